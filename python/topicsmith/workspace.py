"""The command's operations, on the same folders. Their methods are generated into `_operations`."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core, _matrices, _summary
from ._operations import AssessmentOperations, BankOperations, WorkspaceOperations
from .plots import Plots
from .workbench import Workbench


class Bank(BankOperations):
    """The good, distinct topics of many models."""


class Assessment(AssessmentOperations):
    """People judge search results, and the methods are scored.

    The methods that record something return the numbers of queries, answers and judgements so far.
    """


class Workspace(WorkspaceOperations):
    """A folder of documents with their models. It always shows the folder's current state.

    Changes are stored at once; one that fails or is interrupted leaves the folder as it was. Pickling keeps the path.

    >>> texts = ["rocket orbit launch", "bread butter oven"] * 10
    >>> workspace = Workspace.build(texts, "notes", topics=2)
    >>> sorted(sorted(words) for words in workspace.topics(words=3).query("not background").words)
    [['bread', 'butter', 'oven'], ['launch', 'orbit', 'rocket']]
    >>> workspace.search("a rocket", k=1).snippet[0]
    'rocket orbit launch'
    """

    @property
    def path(self) -> Path:
        return self._handle.path

    @property
    def bank(self) -> Bank:
        return Bank(self._handle)

    @property
    def assessment(self) -> Assessment:
        return Assessment(self._handle)

    @property
    def plot(self) -> Plots:
        """Figures for a paper, such as `plot.words()` and `plot.time()`. They need matplotlib."""
        return Plots(self)

    def __repr__(self) -> str:
        return _summary.as_text(self._handle)

    def _repr_html_(self) -> str:
        return _summary.as_html(self._handle)

    def phi(self, level: int | None = None) -> pd.DataFrame:
        """p(token | topic) by (modality, token). By default it is of the finest level."""
        return _matrices.phi_frame(self._handle.service.open(level))

    def theta(self, level: int | None = None) -> pd.DataFrame:
        """p(topic | document) in input order. `attrs["empty"]` lists the ids whose rows are only uniform.

        A row's largest value may be a background topic's, so take the main topics from `main_topics` or `label`.
        Of clients, `attrs["thin"]` lists those with few purchases.
        """
        return _matrices.theta_frame(self._handle.service.open(level))

    def main_topics(self, level: int | None = None) -> pd.DataFrame:
        """Each document's main `topic` and its `weight`, in input order. They are "" and 0 where it has none."""
        return _matrices.main_topic_frame(self._handle.service.open(level))

    def vectors(self) -> NDArray[np.float32]:
        """Each document's sentence vector at unit length, in input order. It is zeros where there is none."""
        return _core.stored_vectors(self._handle.service)

    def ldavis(self, level: int | None = None) -> dict[str, Any]:
        """The arguments of `pyLDAvis.prepare`, without dead topics and empty documents.

        pyLDAvis numbers the topics from 1, in the order of the live ones in `topics(level)`.
        """
        return _matrices.ldavis_arguments(self._handle.service.open(level))

    def serve(self, port: int = 0) -> Workbench:
        """Starts the workbench in a process of its own."""
        return Workbench(self.path, port)
