"""tomotopy: 1,000 Gibbs iterations."""

import time

import numpy as np
import tomotopy

from .task import THREADS, Task


def train(task: Task) -> float:
    start = time.perf_counter()
    ids, texts = task.read()
    model = tomotopy.LDAModel(k=task.topics, seed=task.seed)
    for text in texts:
        model.add_doc(text)
    model.train(1000, workers=THREADS)
    seconds = time.perf_counter() - start
    phi = np.array([model.get_topic_word_dist(topic) for topic in range(task.topics)]).T
    task.save(list(model.used_vocabs), phi, ids, [document.get_topic_dist() for document in model.docs])
    return seconds
