"""What all figures share: their style, the title above, and the legends, caption and notes below."""

import io
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib
import matplotlib.style
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .lettering import LEADING, SIZE, fit, fonts_for, height_of, width_of

INK = "#222222"
GREY = "#666666"
PALE = "#c4c4c4"
POINTS = 72  # in an inch
MARGIN = 4
ROW = 1.5 * SIZE
_TITLE = 10
_SMALL = 7

_STYLE = {
    "font.size": SIZE,
    "text.color": INK,
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": SIZE,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 4,
    "figure.labelsize": SIZE,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "lines.linewidth": 1.1,
}


def house_style(table: pd.DataFrame) -> AbstractContextManager[None]:
    """Of the user's own style only the font is kept, since the layout counts on the rest."""
    texts = {cell for cell in table.to_numpy().ravel() if isinstance(cell, str)}
    fonts = fonts_for("".join(texts) + str(table.attrs))
    style: AbstractContextManager[None] = matplotlib.style.context(["default", _STYLE, {"font.family": fonts}])
    return style


class PaperFigure(Figure):  # type: ignore[misc, unused-ignore]
    """A figure that pyplot does not know of. `caption` has its title, caption and notes, for a manuscript."""

    caption = ""

    def savefig(self, *args: Any, **options: Any) -> None:
        # Journals refuse matplotlib's Type 3 fonts, and ask for 300 dots an inch.
        settings: dict[Any, Any] = {"pdf.fonttype": 42, "ps.fonttype": 42}
        if matplotlib.rcParams["savefig.dpi"] == "figure":
            settings["savefig.dpi"] = 300
        with matplotlib.rc_context(settings):
            super().savefig(*args, **options)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """A notebook learns to show figures only when pyplot makes one."""
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=2 * self.dpi, facecolor=self.get_facecolor())
        return image.getvalue(), {"width": round(self.get_figwidth() * self.dpi)}


class Sheet:
    """A figure in the making. Lengths are in points. Add its legends, then `divide` it into axes."""

    def __init__(self, about: Mapping[Any, Any], inches: float, has_caption: bool) -> None:
        self.figure = PaperFigure((inches, inches), dpi=120, layout="constrained")
        FigureCanvasAgg(self.figure)
        self.width = inches * POINTS - 2 * MARGIN
        self.field: str = about.get("by", "")
        self._title: str = about["title"]
        self._notes: list[str] = [about["caption"], *map(_as_sentence, about.get("notes", []))]
        self._has_caption = has_caption
        self._legends: list[Any] = []

    def legend(self, title: str, entries: Sequence[tuple[object, Any]], **options: Any) -> None:
        """Entries are labels with their handles."""
        handle_and_gaps = 4.2 * SIZE
        labels = [fit(label, max(self.width / 2 - handle_and_gaps, 120), 2) for label, _ in entries]
        columns = max(1, int(self.width // (max(map(width_of, labels)) + handle_and_gaps)))
        legend = self.figure.legend(
            [handle for _, handle in entries],
            ["-"] * len(entries),
            title=fit(title, self.width, weight="bold"),
            title_fontproperties={"weight": "bold"},
            alignment="left",
            loc="lower left",
            ncols=columns,
            handletextpad=0.6,
            columnspacing=1.6,
            **options,
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)  # only now, since matplotlib drops labels that start with an underscore
        self._legends.append(legend)

    def divide(self, height: float, rows: int = 1, columns: int = 1, **options: Any) -> list[Any]:
        """Axes, row by row, which with their own labels are this high. The rest is added around them."""
        figure = self.figure
        figure.caption = " ".join([_as_sentence(self._title), *self._notes])
        title = fit(self._title, self.width, 3, _TITLE, "bold") if self._has_caption else ""
        notes = fit(" ".join(self._notes), self.width, 60, _SMALL) if self._has_caption else ""
        bottom = MARGIN + height_of(notes, _SMALL) + 6 * bool(notes)
        places = []
        for legend in reversed(self._legends):
            places.append((legend, bottom))
            bottom += legend.get_window_extent().height * POINTS / figure.dpi + 7
        total = bottom + height + height_of(title, _TITLE) + 2 * MARGIN
        figure.set_figheight(total / POINTS)
        left = MARGIN / (self.width + 2 * MARGIN)
        for legend, place in places:
            legend.set_bbox_to_anchor((left, place / total))
        if self._has_caption:
            figure.text(left, 1 - MARGIN / total, title, size=_TITLE, weight="bold", va="top")
            figure.text(left, MARGIN / total, notes, size=_SMALL, color=GREY, va="bottom", linespacing=LEADING - 0.05)
        # The figure's own x label would go below the caption, so the axes get a part of their own.
        parts = figure.add_gridspec(3, 1, height_ratios=[total - bottom - height, height, bottom], hspace=0)
        self.body = figure.add_subfigure(parts[1], facecolor="none")
        all_axes = list(self.body.subplots(rows, columns, squeeze=False, **options).flat)
        for axes in all_axes:
            axes.tick_params(length=2, width=0.5, pad=2, color=GREY, labelcolor=INK, labelsize=SIZE)
            axes.tick_params("x", labelsize=_SMALL)
        return all_axes


def _as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))


def dot(colour: str, size: float = 4.5, **style: Any) -> Any:
    """A handle for a legend."""
    return Line2D([], [], **{"color": colour, "marker": "o", "markersize": size, "linestyle": "", **style})


def in_percent(axis: Any, steps: int = 3, unit: str = "%") -> None:
    axis.set_major_locator(MaxNLocator(steps, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 8) + 0:g}{unit}".replace("-", "−")))
    axis.grid(True)


def as_rows(axes: Any, top: float, bottom: float) -> None:
    """Makes the y axis a list that runs down the page."""
    axes.set(ylim=(bottom, top), yticks=[])
    axes.tick_params("y", length=0, pad=3)
    axes.spines["left"].set_visible(False)
