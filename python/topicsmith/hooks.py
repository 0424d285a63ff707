"""What users' own functions are given, and how their results reach the library."""

import functools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import UsageError


@dataclass(frozen=True)
class Topics:
    """One level of a model, as copies. Background topics come last.

    >>> phi = np.array([[0.9], [0.1]], np.float32)
    >>> Topics(phi, np.array(["orbit", "soup"]), np.array(["text", "text"]), ["t1"]).top_words(1)
    [['orbit']]
    """

    phi: NDArray[np.float32]
    """Tokens × topics: p(token | topic) within each modality."""
    tokens: NDArray[np.str_]
    modalities: NDArray[np.str_]
    """Of each token. The main modality comes first."""
    ids: list[str]
    n_wt: NDArray[np.float64] | None = None
    """For a regulariser: the counters that the next phi is made of."""
    theta: NDArray[np.float32] | None = None
    """For `Workspace.score`: documents × topics."""

    def top_words(self, count: int = 10) -> list[list[str]]:
        """Each topic's likeliest tokens of the main modality."""
        main = self.phi[self.modalities == self.modalities[0]]
        tops = np.argsort(-main, axis=0, kind="stable")[:count].T
        return [[str(self.tokens[row]) for row in rows if main[row, t] > 0] for t, rows in enumerate(tops)]


TopicFunction: TypeAlias = Callable[[Topics], ArrayLike]
Tokenizer: TypeAlias = Callable[[str], Iterable[str]]
Lemmatizer: TypeAlias = Callable[[str], str | None]
Embedder: TypeAlias = Callable[[list[str]], ArrayLike]
_Names: TypeAlias = tuple[list[str], list[str]]


def topics_of(phi: NDArray[np.float32], names: _Names, ids: list[str], **more: Any) -> Topics:
    return Topics(phi, np.array(names[1], dtype=object), np.array(names[0], dtype=object), ids, **more)


def as_regularizer(function: TopicFunction) -> Callable[..., NDArray[np.float32]]:
    def terms(phi: NDArray[np.float32], n_wt: NDArray[np.float64], names: _Names, ids: list[str]) -> Any:
        given = np.asarray(function(topics_of(phi, names, ids, n_wt=n_wt)), dtype=np.float32)
        if given.shape != phi.shape or not np.isfinite(given).all():
            raise UsageError(f"a regulariser must return finite numbers of the shape of phi, {phi.shape}")
        return np.ascontiguousarray(given).ravel()

    return terms


def as_judge(function: TopicFunction) -> Callable[..., list[float | None]]:
    def scores(phi: NDArray[np.float32], names: _Names, ids: list[str]) -> list[float | None]:
        given = np.asarray(function(topics_of(phi, names, ids)), dtype=np.float64)
        if given.shape != (len(ids),):
            raise UsageError(f"a score must have one value for each of the {len(ids)} topics, background ones too")
        return [float(value) if np.isfinite(value) else None for value in given]

    return scores


def as_tokenizer(function: Tokenizer) -> Callable[[str], list[str]]:
    def tokens(text: str) -> list[str]:
        given = function(text)
        found = [] if isinstance(given, str) else list(given)
        if isinstance(given, str) or not all(isinstance(token, str) for token in found):
            raise UsageError("a tokenizer must return a list of strings")
        return [token for token in found if token]

    return tokens


def as_lemmatizer(function: Lemmatizer) -> Lemmatizer:
    def lemma(form: str) -> str | None:
        given = function(form)
        if not isinstance(given, str | None):
            raise UsageError("a lemmatizer must return a string or None")
        return given

    return lemma


def as_vector_table(vectors: ArrayLike) -> tuple[NDArray[np.uint8], int, int, int]:
    """Its bytes, rows, columns and bytes of an item. An array of floats is not copied."""
    try:
        array = np.asarray(vectors)
        if array.dtype not in (np.float16, np.float32, np.float64):
            array = array.astype(np.float64, casting="unsafe" if array.dtype == object else "same_kind")
    except (TypeError, ValueError) as error:
        raise UsageError(f"vectors must be a dense matrix of numbers, a row for each text: {error}") from error
    if array.ndim != 2:
        raise UsageError(f"vectors must be a matrix with a row for each text, and these have the shape {array.shape}")
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8), array.shape[0], array.shape[1], array.itemsize


def as_embedder(function: Embedder) -> Callable[[list[str]], Any]:
    def table(texts: list[str]) -> Any:
        count = len(texts)
        found = as_vector_table(function(texts))
        if found[1] != count:
            raise UsageError(f"the function for vectors returned {found[1]} rows for {count} texts")
        return found

    return table


@functools.cache
def _morphology() -> Any:
    try:
        import pymorphy3
    except ImportError as error:
        raise UsageError("Russian lemmas need the extra `ru`. Run: pip install pymorphy3") from error
    return pymorphy3.MorphAnalyzer()


def russian_lemma(form: str) -> str | None:
    """A lemmatizer that uses pymorphy3, and leaves other languages to the stemmer.

    >>> russian_lemma("людьми"), russian_lemma("people")
    ('человек', None)
    """
    return str(_morphology().parse(form)[0].normal_form) if re.fullmatch("[а-яё]+", form) else None
