"""`Workspace.assessment`: people judge search results, and the methods are scored."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from . import options as opt
from ._handle import Handle
from ._inputs import Documents
from .frames import assessment_frame, frame_of


class Assessment:
    """The methods that record something return the numbers of queries, answers and judgements so far."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def add_queries(self, queries: Documents, **options: Unpack[opt.InputOptions]) -> dict[str, int]:
        arguments = dict(options)
        return dict(self._handle.call("assess_queries", arguments, **self._handle.attach(queries, arguments)))

    def found(
        self, assessor: str, query: str, documents: Iterable[str], seconds: float | None = None
    ) -> dict[str, int]:
        """The first task: what an assessor found on their own."""
        arguments = {"assessor": assessor, "query": query, "documents": list(documents), "seconds": seconds}
        return dict(self._handle.call("assess_found", arguments))

    def pool(self, methods: Sequence[str] = (), runs: Sequence[opt.FilePath] = ()) -> dict[str, int]:
        """Runs the methods, by default all, and keeps their hits and those of TREC runs for judging."""
        return dict(self._handle.call("assess_pool", {"methods": methods, "runs": runs}))

    def sheet(self, assessor: str, k: int = 20) -> pd.DataFrame:
        """What an assessor has still to judge, with nothing of its origin."""
        items = self._handle.call("assess_sheet", {"assessor": assessor, "k": k})["items"]
        return frame_of(items, "query query_text document title text")

    def judge(self, assessor: str, grades: pd.DataFrame | opt.FilePath) -> dict[str, int]:
        """The second task: a sheet with a column `grade`, or a file. Rows without a grade are passed over."""
        arguments: dict[str, Any] = {"assessor": assessor}
        if isinstance(grades, pd.DataFrame):
            filled = grades.dropna(subset="grade")
            arguments.update(queries=filled["query"], documents=filled["document"])
            arguments["grades"] = [int(grade) if grade == int(grade) else grade for grade in filled["grade"]]
        else:
            arguments["path"] = grades
        return dict(self._handle.call("assess_judge", arguments))

    def report(self, k: int = 10) -> pd.DataFrame:
        """A row for each method and assessor."""
        return assessment_frame(self._handle.call("assess_report", {"k": k}))

    def score(
        self,
        qrels: opt.FilePath,
        queries: Documents = None,
        *,
        methods: Sequence[str] = (),
        runs: Sequence[opt.FilePath] = (),
        k: int = 10,
    ) -> pd.DataFrame:
        """The same against ready TREC judgements. Nothing is stored."""
        arguments = {"qrels": qrels, "methods": methods, "runs": runs, "k": k}
        attachments = {} if queries is None else self._handle.attach(queries, arguments)
        return assessment_frame(self._handle.call("assess_score", arguments, **attachments))

    def export(self, folder: opt.FilePath, *, force: bool = False) -> list[Path]:
        """Writes the judgements and the runs as TREC files."""
        return [Path(name) for name in self._handle.call("assess_export", {"folder": folder, "force": force})["files"]]
