"""gensim: online variational LDA, 10 passes."""

import time

from gensim.corpora import Dictionary
from gensim.models import LdaModel

from .task import Task


def train(task: Task) -> float:
    start = time.perf_counter()
    ids, texts = task.read()
    dictionary = Dictionary(texts)
    counts = [dictionary.doc2bow(text) for text in texts]
    model = LdaModel(counts, num_topics=task.topics, id2word=dictionary, passes=10, random_state=task.seed)
    seconds = time.perf_counter() - start
    task.save([dictionary[i] for i in range(len(dictionary))], model.get_topics().T, ids, model.inference(counts)[0])
    return seconds
