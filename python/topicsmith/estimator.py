"""The model as a scikit-learn transformer. It lives in memory, and writes no file."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data
from typing_extensions import Self

from . import _core
from ._arguments import take_regularizers
from ._inputs import as_csr
from ._running import as_json, run


class TopicModel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Topics of a documents × features matrix of counts.

    Parameters
    ----------
    n_components : int
        Subject topics. Background topics come on top.
    model : {"auto", "plsa", "lda", "artm", "tless"}
    passes : int or None
        By default `fit` goes on until the topics settle, and `partial_fit` takes ten.
    background : int or None
        Background topics, which take up common words; by default one for "auto" and "artm".
    regularizers : str, function, or a list of them
        As for `Workspace.train`.
    random_state : int, RandomState or None
    n_jobs : int or None
        Threads; None and -1 mean one per core. Results do not depend on it.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
        p(feature | topic). A dead topic's row is zeros.
    background_components_ : ndarray of shape (background, n_features)

    Examples
    --------
    >>> counts = [[5, 4, 0, 0], [4, 5, 0, 0], [0, 0, 5, 4], [0, 0, 4, 5]]
    >>> TopicModel(2, random_state=0).fit_transform(counts).round().sum(axis=0).tolist()
    [2.0, 2.0]
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        model: str = "auto",
        passes: int | None = None,
        background: int | None = None,
        regularizers: Any = None,
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.model = model
        self.passes = passes
        self.background = background
        self.regularizers = regularizers
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Trains from the start."""
        return self._fit(X, None)

    def partial_fit(self, X: Any, y: Any = None) -> Self:
        """Trains on one more batch, whose counters are added to those of the earlier ones."""
        return self._fit(X, getattr(self, "model_", None))

    def transform(self, X: Any) -> NDArray[np.float64]:
        """Each document's shares of the subject topics, which sum to 1. They are equal for an empty document."""
        return self._apply(X)[0].astype(np.float64)

    def score(self, X: Any, y: Any = None) -> float:
        """The log-likelihood, with each document's own topics. For "auto" a count n above 1 weighs 1 + ln n."""
        return self._apply(X)[1]

    def _counts(self, X: Any, reset: bool) -> Any:
        X = validate_data(self, X, accept_sparse="csr", reset=reset)
        check_non_negative(X, "TopicModel")
        return as_csr(X.astype(np.float32))

    def _fit(self, X: Any, earlier: _core.Model | None) -> Self:
        counts = self._counts(X, reset=earlier is None)
        seed = self.random_state
        if not isinstance(seed, numbers.Integral):
            seed = check_random_state(seed).randint(2**31)
        arguments = {"topics": self.n_components, "model": self.model, "passes": self.passes, "seed": seed}
        arguments.update(background=self.background, regularizers=self.regularizers)
        attachments = take_regularizers(arguments)
        settings = as_json(arguments)
        self.model_ = run(lambda job: _core.fit_matrix(job, counts, settings, earlier, self.n_jobs, attachments))
        components = self.model_.components(self.n_features_in_).astype(np.float64)
        self.components_, self.background_components_ = np.split(components, [self.n_components])
        self._n_features_out = self.n_components
        return self

    def _apply(self, X: Any) -> tuple[NDArray[np.float32], float]:
        check_is_fitted(self, "model_")
        counts = self._counts(X, reset=False)
        return run(lambda job: self.model_.transform(job, counts, self.n_jobs))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags
