"""A corpus with a planted tree of topics, whose words follow Zipf's law."""

from typing import Any

import numpy as np

WORDS = 200_000
TOPIC_WORDS = 2_000
BRANCHES = (8, 5, 5)
COMMON_SHARE = 0.4  # of the tokens, which come from no topic


def zipf_ranks(generator: Any, size: int, shape: Any) -> Any:
    weights = np.cumsum(1 / np.arange(1, size + 1))
    return np.searchsorted(weights, generator.random(shape) * weights[-1])


class Language:
    def __init__(self, seed: int = 1) -> None:
        self.generator = np.random.default_rng(seed)
        self.sizes = np.cumprod(BRANCHES)
        # A node's words are drawn from the whole vocabulary, the common ones more often.
        self.words = [100 + zipf_ranks(self.generator, WORDS - 100, (size, TOPIC_WORDS)) for size in self.sizes]
        for words in self.words:
            words[:, :100] = self.generator.integers(1_000, 50_000, (len(words), 100))

    def texts(self, count: int, length: int) -> Any:
        """Word numbers, texts × length. A text mixes three leaves, and a leaf's words are its own or an ancestor's."""
        shape = (count, length)
        leaves = self.generator.integers(0, self.sizes[-1], (count, 3))
        shares = np.cumsum(self.generator.dirichlet([2, 0.7, 0.3], count), axis=1)
        draws = self.generator.random(shape)
        leaf = np.take_along_axis(leaves, (draws > shares[:, :1]).astype(int) + (draws > shares[:, 1:2]), axis=1)
        ranks, depth = zipf_ranks(self.generator, TOPIC_WORDS, shape), self.generator.integers(0, len(BRANCHES), shape)
        tokens = zipf_ranks(self.generator, WORDS, shape)
        topical = self.generator.random(shape) > COMMON_SHARE
        for level, words in enumerate(self.words):
            chosen = topical & (depth == level)
            tokens[chosen] = words[leaf[chosen] // (self.sizes[-1] // self.sizes[level]), ranks[chosen]]
        return tokens
