"""`Workspace.plot`: the library's figures in matplotlib, which is loaded only when one is drawn."""

import importlib.util
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pandas as pd

from ._operations import WorkspaceOperations
from .errors import Error, Note, UsageError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TopicIds = str | Iterable[str] | None

_EFFECTS = {
    "kind": "effects",
    "title": "What goes with each topic's share",
    "caption": "A dot is a difference in share with the other fields held equal, and its line the 95% interval.",
}


class Plots:
    """Each method returns a matplotlib `Figure`, which a notebook shows and `savefig` writes as PDF, SVG or PNG.

    They take the keywords of `Workspace.figure`, such as `level`, and two more: `width` in inches, and `caption=False`,
    which leaves out the title, the caption and the notes. The figure's attribute `caption` has those either way.
    """

    def __init__(self, workspace: WorkspaceOperations) -> None:
        self._workspace = workspace

    def __call__(
        self, what: str | pd.DataFrame, /, *, width: float = 6.5, caption: bool = True, **options: Any
    ) -> "Figure":
        """Draws a kind of figure, or a table from `figure` or `effects`, which you may filter or recolour first."""
        if importlib.util.find_spec("matplotlib") is None:
            raise Error("figures need matplotlib. Install it with: pip install matplotlib")
        from . import _drawing

        if isinstance(what, str) and what not in _drawing.DRAWERS:
            raise UsageError(f"unknown figure {what!r}; there are {', '.join(_drawing.DRAWERS)}")
        if not 3 <= width <= 30:
            raise UsageError("width is in inches, from 3 to 30")
        with warnings.catch_warnings(action="ignore", category=Note):  # the figure shows them
            table = self._table(what, **options) if isinstance(what, str) else self._own_table(what, options)
        if table.empty:
            raise UsageError("the table has no rows, so there is nothing to draw")
        with _drawing.house_style(table):
            sheet = _drawing.Sheet(table.attrs, width, caption)
            _drawing.DRAWERS[table.attrs["kind"]](sheet, table.reset_index(drop=True))
        return sheet.figure

    def words(self, topics: TopicIds = None, words: int | None = None, **options: Any) -> "Figure":
        """The likeliest words of these topics, or of the largest."""
        return self("words", topics=topics, words=words, **options)

    def topics(self, **options: Any) -> "Figure":
        """A map on which like topics lie close."""
        return self("topics", **options)

    def documents(self, **options: Any) -> "Figure":
        """A map of a sample of the documents, in the colours of their main topics."""
        return self("documents", **options)

    def tree(self, **options: Any) -> "Figure":
        """All topics with their shares and sizes, each under its broader one."""
        return self("tree", **options)

    def time(
        self, topics: TopicIds = None, *, by: str | None = None, period: str | None = None, **options: Any
    ) -> "Figure":
        """Shares by period, with intervals. `by` a field, there is a line for each of its values."""
        return self("time", topics=topics, by=by, period=period, **options)

    def groups(self, by: str, topics: TopicIds = None, **options: Any) -> "Figure":
        """Shares by the values of a field, with intervals."""
        return self("groups", by=by, topics=topics, **options)

    def effects(self, by: str | Iterable[str], topics: TopicIds = None, **options: Any) -> "Figure":
        """A forest plot of `Workspace.effects`, whose keywords it takes."""
        return self("effects", by=by, topics=topics, **options)

    def _table(self, kind: Any, /, topics: TopicIds = None, **options: Any) -> pd.DataFrame:
        if kind != "effects":
            return self._workspace.figure(kind, topics, **options)
        ids = [topics] if isinstance(topics, str) else [] if topics is None else list(topics)
        effects = self._workspace.effects(*ids, **options)
        if ids:
            return self._as_figure(effects)
        # The topics of the other figures of panels, with their note.
        usual = self._workspace.figure("words", words=1, level=options.get("level"))
        table = effects.set_index("topic").loc[usual["topic"]].reset_index()
        table.attrs["notes"] = usual.attrs["notes"] + effects.attrs["notes"]
        return self._as_figure(table)

    def _own_table(self, table: object, options: dict[str, Any]) -> pd.DataFrame:
        if options:
            raise UsageError(f"a table is drawn as it is, so it takes no {next(iter(options))}")
        if isinstance(table, pd.DataFrame) and "kind" in table.attrs:
            return table
        if isinstance(table, pd.DataFrame) and "effect" in table:
            return self._as_figure(table)
        raise UsageError("plot takes a figure's name, or a table from figure() or effects()")

    def _as_figure(self, effects: pd.DataFrame) -> pd.DataFrame:
        colours = self._workspace.figure("tree").set_index("topic")["colour"]
        table = effects.assign(colour=effects.get("colour", effects["topic"].map(colours).fillna("grey")))
        table.attrs = _EFFECTS | effects.attrs
        return table
