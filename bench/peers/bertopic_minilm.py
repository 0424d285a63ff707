"""BERTopic: clusters of MiniLM embeddings of the raw text, described in the task's tokens."""

import gzip
import json
import time

import numpy as np
from bertopic import BERTopic
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import CountVectorizer

from .task import Task


def embed(task: Task, name: str) -> tuple[dict[str, NDArray[np.float32]], float]:
    """Embeddings by document id and the seconds per document. The folds of a corpus share them."""
    stored = task.out.parent / "embeddings.npz"
    if not stored.exists():
        with gzip.open(task.corpus, "rt", encoding="utf-8") as lines:
            records = [json.loads(line) for line in lines]
        encoder = SentenceTransformer(f"sentence-transformers/{name}")
        start = time.perf_counter()
        vectors = encoder.encode([f"{record.get('title') or ''}\n{record['text']}" for record in records])
        pace = (time.perf_counter() - start) / len(records)
        np.savez(stored, ids=[str(record["id"]) for record in records], vectors=vectors, pace=pace)
    arrays = np.load(stored)
    return dict(zip(arrays["ids"], arrays["vectors"], strict=True)), float(arrays["pace"])


def train(task: Task, encoder: str = "all-MiniLM-L6-v2") -> float:
    by_id, pace = embed(task, encoder)
    ids, texts = task.read()
    documents, vectors = [" ".join(text) for text in texts], np.array([by_id[name] for name in ids])
    vectorizer = CountVectorizer(analyzer=str.split)
    np.random.seed(task.seed)  # noqa: NPY002  (a seed given to UMAP would limit it to one thread)
    start = time.perf_counter()
    model = BERTopic(language="multilingual", vectorizer_model=vectorizer, nr_topics=task.topics + 1)
    assigned, _ = model.fit_transform(documents, vectors)
    if -1 in assigned:  # NMI needs a topic for every document
        assigned = model.reduce_outliers(documents, assigned, strategy="embeddings", embeddings=vectors)
        model.update_topics(documents, topics=assigned, vectorizer_model=vectorizer)
    seconds = time.perf_counter() - start + pace * len(ids)
    phi = model.c_tf_idf_.toarray().T
    task.save(list(model.vectorizer_model.get_feature_names_out()), phi, ids, np.eye(phi.shape[1])[assigned])
    return seconds
