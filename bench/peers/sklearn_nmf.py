"""scikit-learn: NMF of TF-IDF weights."""

import time

from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import TfidfVectorizer

from .task import Task


def train(task: Task) -> float:
    start = time.perf_counter()
    ids, texts = task.read()
    vectorizer = TfidfVectorizer(analyzer=list)
    model = NMF(task.topics, random_state=task.seed)
    theta = model.fit_transform(vectorizer.fit_transform(texts))
    seconds = time.perf_counter() - start
    # Scaling by each topic's mass makes the loadings of different topics comparable.
    task.save(list(vectorizer.get_feature_names_out()), model.components_.T, ids, theta * model.components_.sum(1))
    return seconds
