"""GSDMM (Yin and Wang, 2014): a collapsed Gibbs sampler that gives each text one topic. α = β = 0.1, 30 sweeps."""

import time
from typing import Any

import numba
import numpy as np

from .task import Task


def sample(words: Any, ends: Any, terms: int, topics: int, seed: int) -> tuple[Any, Any]:
    """A text's words are sorted, and end at its entry of `ends`. Returns n_wt and each text's topic."""
    alpha, beta = 0.1, 0.1
    np.random.seed(seed)  # noqa: NPY002  (Numba has only this generator)
    chosen = np.random.randint(0, topics, len(ends))  # noqa: NPY002
    n_wt, n_t, sizes = np.zeros((terms, topics)), np.zeros(topics), np.zeros(topics)
    for sweep in range(31):
        for d in range(len(ends)):
            text = words[ends[d - 1] if d > 0 else 0 : ends[d]]
            if sweep > 0:
                sizes[chosen[d]] -= 1
                n_t[chosen[d]] -= len(text)
                for word in text:
                    n_wt[word, chosen[d]] -= 1
                odds, repeat = sizes + alpha, 0
                for i in range(len(text)):
                    repeat = repeat + 1 if i > 0 and text[i] == text[i - 1] else 0
                    odds *= (n_wt[text[i]] + beta + repeat) / (n_t + terms * beta + i)
                    odds /= odds.max()
                sums = np.cumsum(odds)
                chosen[d] = np.searchsorted(sums, np.random.random() * sums[-1])  # noqa: NPY002
            sizes[chosen[d]] += 1
            n_t[chosen[d]] += len(text)
            for word in text:
                n_wt[word, chosen[d]] += 1
    return n_wt + beta, chosen


compiled = numba.njit("(int64[:], int64[:], int64, int64, int64)")(sample)


def train(task: Task) -> float:
    start = time.perf_counter()
    ids, texts = task.read()
    vocabulary = sorted({word for text in texts for word in text})
    numbers = {word: number for number, word in enumerate(vocabulary)}
    words = np.array([numbers[word] for text in texts for word in sorted(text)])
    phi, chosen = compiled(words, np.cumsum([len(text) for text in texts]), len(vocabulary), task.topics, task.seed)
    seconds = time.perf_counter() - start
    task.save(vocabulary, phi, ids, np.eye(task.topics)[chosen])
    return seconds
