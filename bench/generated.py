"""Corpora with a planted tree of topics, whose words follow Zipf's law."""

from pathlib import Path
from typing import Any

import numpy as np

WORDS = 200_000
TOPIC_WORDS = 2_000
BRANCHES = (8, 5, 5)
COMMON_SHARE = 0.4  # of the tokens, which come from no topic
LETTERS = str.maketrans("0123456789", "bdfgkmptvz")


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


def as_prose(words: list[int]) -> str:
    """Word numbers, spelt with letters alone."""
    return " ".join(f"a{word}o" for word in words).translate(LETTERS)


def write_short_texts(path: Path, count: int, length: int = 20) -> None:
    language, batch = Language(), 100_000
    names = np.array([f" w{number}" for number in range(WORDS)], dtype="S8")  # padded with zeros
    with path.open("wb") as out:
        for first in range(0, count, batch):
            texts = names[language.texts(min(batch, count - first), length)].view(f"S{8 * length}").ravel()
            lines = (b'{"id": %d, "text": "%s"}\n' % (first + i, text[1:]) for i, text in enumerate(texts))
            out.write(b"".join(lines).replace(b"\0", b""))


# The size of each modality's vocabulary, and its mean number of tokens in a document.
MODALITIES = {"text": (200_000, 160), "phrases": (1_100_000, 35), "tags": (5_000, 3), "authors": (50_000, 2)}
TREE = (20, 200, 1_000)


def topical_tokens(generator: Any, size: int, leaves: Any) -> Any:
    """A token for each leaf, by Zipf's law. Node n of a level with N nodes owns the ranks that are n modulo N."""
    ranks = zipf_ranks(generator, size, len(leaves))
    nodes = np.array(TREE)[generator.integers(0, len(TREE), len(leaves))]
    topical = (generator.random(len(leaves)) > COMMON_SHARE) & (ranks >= nodes)
    return np.where(topical, ranks - ranks % nodes + leaves % nodes, ranks)


def write_multimodal(path: Path, documents: int, seed: int = 1) -> None:
    """Vowpal Wabbit text. A document mixes three leaves of the tree, and its length is log-normal."""
    generator, batch, width = np.random.default_rng(seed), 10_000, 9
    spellings = {
        name: np.array([f" {name[0]}{number:07}" for number in range(size)], dtype=f"S{width}")
        for name, (size, _) in MODALITIES.items()
    }
    with path.open("wb") as out:
        for first in range(0, documents, batch):
            count = min(batch, documents - first)
            leaves = generator.integers(0, TREE[-1], (count, 3))
            shares = np.cumsum(generator.dirichlet([2, 0.7, 0.3], count), axis=1)
            scales = generator.lognormal(-0.18, 0.6, count)  # with a mean of 1
            lines = [b"d%d" % (first + number) for number in range(count)]
            for name, (size, mean) in MODALITIES.items():
                lengths = generator.poisson(mean * scales)
                owners = np.repeat(np.arange(count), lengths)
                choices = (generator.random(len(owners))[:, None] > shares[owners, :2]).sum(axis=1)
                text = spellings[name][topical_tokens(generator, size, leaves[owners, choices])].tobytes()
                ends = np.cumsum(lengths) * width
                for number, (begin, end) in enumerate(zip(ends - lengths * width, ends, strict=True)):
                    lines[number] += b" |" + name.encode() + text[begin:end]
            out.write(b"\n".join(lines) + b"\n")
