"""Figures with a small panel for each topic: its words, and its shares by time, by group and by several fields."""

import itertools
import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from .lettering import SIZE, fit, height_of, width_of
from .sheet import GREY, PALE, ROW, Sheet, as_rows, dot, in_percent

# Okabe and Ito's, which the colour-blind can tell apart. Dashes do the same in grey print.
_GROUP_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"]
_GROUP_DASHES = ["-", (0, (4, 1.2)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2))]
_GAP = 10  # between panels
_TICKS = 18  # the height of an x axis


class _Grid:
    """As many panels in a row as fit, in rows that are about equally full."""

    def __init__(self, sheet: Sheet, table: pd.DataFrame, least_width: float, shared_labels: float = 0) -> None:
        self.sheet = sheet
        self.topics = [rows for _, rows in table.groupby("topic", sort=False)]
        room = sheet.width - shared_labels
        self.rows = math.ceil(len(self.topics) / max(1, room // least_width))
        self.columns = math.ceil(len(self.topics) / self.rows)
        self.width = room / self.columns - _GAP

    def panels(self, height: float, labels: float, x: str, y: str, **options: Any) -> list[tuple[Any, pd.DataFrame]]:
        """Titled axes, each with its topic's rows. `labels` is what its own y labels take of a panel's width."""
        titles = [fit(rows["name"].iloc[0], self.width - labels, 3, weight="bold") for rows in self.topics]
        starts = range(0, len(titles), self.columns)
        heads = sum(max(map(height_of, titles[start : start + self.columns])) + _GAP for start in starts)
        x = fit(x, self.sheet.width - 2 * ROW, 3)
        total = heads + self.rows * (height + _TICKS) + height_of(x)
        all_axes = self.sheet.divide(total, self.rows, self.columns, **options)
        self.sheet.body.supxlabel(x)
        if y:
            self.sheet.body.supylabel(y)
        for axes in all_axes[len(titles) :]:
            axes.remove()
        for axes, title in zip(all_axes, titles, strict=False):
            axes.set_title(title)
        return list(zip(all_axes, self.topics, strict=False))


def draw_words(sheet: Sheet, table: pd.DataFrame) -> None:
    """The words lie on their bars, so that a long one has the panel's whole width."""
    usual = float(np.quantile([width_of(word[:60]) for word in table["word"]], 0.95))
    grid = _Grid(sheet, table, float(np.clip(usual + 2 * _GAP, 108, 220)))
    most = max(map(len, grid.topics))
    for axes, rows in grid.panels(most * ROW, 0, "Weight in the topic", ""):
        colour = rows["colour"].iloc[0]
        axes.barh(range(len(rows)), rows["weight"], 0.86, color=colour, alpha=0.38)
        as_rows(axes, -0.6, most - 0.4)
        for row, word in enumerate(rows["word"]):
            place = {"xycoords": ("axes fraction", "data"), "textcoords": "offset points", "in_layout": False}
            axes.annotate(fit(word, grid.width - 6), (0, row), (3, -0.35 * SIZE), **place)
        axes.spines["left"].set(visible=True, color=colour, linewidth=1.5, capstyle="butt")
        in_percent(axes.xaxis)
        axes.grid(False)


def draw_time(sheet: Sheet, table: pd.DataFrame) -> None:
    groups = list(table["group"].dropna().unique())
    styles: dict[Any, dict[str, Any]] = {
        group: {"color": _GROUP_COLOURS[n % len(_GROUP_COLOURS)], "linestyle": _GROUP_DASHES[n % len(_GROUP_DASHES)]}
        for n, group in enumerate(groups)
    }
    if groups:
        sheet.legend(sheet.field, [(group, Line2D([], [], **style)) for group, style in styles.items()])
    else:
        sheet.legend("", [("Share", Line2D([], [], color=GREY)), ("95% interval", Patch(color=PALE, linewidth=0))])
    grid = _Grid(sheet, table, 140, ROW)
    periods = table.drop_duplicates("start").sort_values("start")
    days = _days(periods)
    ticks = _period_ticks(periods, grid.width - 30)
    half = (days[-1] - days[0]) / (2 * len(days) - 2) if len(days) > 1 else np.timedelta64(1, "D")
    for axes, rows in grid.panels(min(0.5 * grid.width, 150), 26, "Date", "Topic's share"):
        for group, series in rows.groupby("group", sort=False, dropna=False):
            _draw_series(axes, series, styles.get(group, {"color": rows["colour"].iloc[0]}), 0.13 if groups else 0.25)
        axes.set_xticks(days[list(ticks)], list(ticks.values()))
        axes.tick_params("x", pad=4)  # clear of the other axis's 0%
        axes.set_xlim(days[0] - half, days[-1] + half)
        axes.set_ylim(bottom=0)
        in_percent(axes.yaxis, 4)


def _days(rows: pd.DataFrame) -> Any:
    return np.array(list(rows["start"]), "datetime64[h]")


def _draw_series(axes: Any, series: pd.DataFrame, style: dict[str, Any], opacity: float) -> None:
    days, colour = _days(series), style["color"]
    share, low, high = (series[column].to_numpy(float) for column in ("share", "low", "high"))
    axes.fill_between(days, low, high, color=colour, alpha=opacity, linewidth=0)
    # A period between two gaps has no line, and one between two without intervals has no band.
    axes.plot(days, share, marker="o", markersize=2, markevery=list(_is_alone(share)), **style)
    alone = _is_alone(low)
    axes.vlines(days[alone], low[alone], high[alone], color=colour, alpha=2 * opacity, linewidth=1.5)


def _is_alone(values: Any) -> Any:
    known = np.pad(~np.isnan(values), 1)
    return known[1:-1] & ~known[:-2] & ~known[2:]


def _period_ticks(periods: pd.DataFrame, width: float) -> dict[int, str]:
    """Labels by the periods' numbers: of years if several begin, else of as many periods as have room."""
    starts, days = list(periods["start"]), _days(periods).astype(float)
    years = {n: day[:4] for n, day in enumerate(starts) if (day[:4] != starts[n - 1][:4] if n else day[5:7] == "01")}
    ticks = years if len(years) >= 3 else dict(enumerate(periods["period"]))
    apart = np.ptp(days) * (max(map(width_of, ticks.values())) + SIZE) / width
    numbers = list(ticks)
    step = next(step for step in itertools.count(1) if (np.diff(days[numbers[::step]]) >= apart).all())
    return {n: ticks[n] for n in numbers[(len(numbers) - 1) % step // 2 :: step]}


def draw_groups(sheet: Sheet, table: pd.DataFrame) -> None:
    table = table.assign(heading=sheet.field, label=table["group"], estimate=table["share"], line=table["overall"])
    for axes in _forest(sheet, table, "Topic's share", "Overall share"):
        axes.set_xlim(left=0)
        in_percent(axes.xaxis)


def draw_effects(sheet: Sheet, table: pd.DataFrame) -> None:
    headings, labels = zip(*map(_contrast, table.to_dict("records")), strict=True)
    table = table.assign(heading=headings, label=labels, estimate=table["effect"], line=0)
    for axes in _forest(sheet, table, "Difference in the topic's share, in points", "No difference", sharex=True):
        in_percent(axes.xaxis, 4, "")
        axes.tick_params("x", labelbottom=True)


def _contrast(row: Any) -> tuple[str, str]:
    """Its heading and its label."""
    field, value, reference = row["field"], row["value"], row["reference"]
    return {
        "value": (f"{field} (vs {reference})", value),
        "item": (f"{field} (vs without)", value),
        "number": (field, "one unit more"),
        "date": (field, f"{reference} to {value}"),
    }[row["kind"]]


def _forest(sheet: Sheet, table: pd.DataFrame, x: str, line_name: str, **options: Any) -> list[Any]:
    """For each `label` under its `heading`, a dot at `estimate` with its interval, beside a dashed `line`."""
    dashes: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "linestyle": (0, (3, 2))}
    entries = [
        ("Differs beyond chance", dot(GREY, linestyle="-")),
        ("Does not", dot(GREY, linestyle="-", markerfacecolor="white")),
        (line_name, Line2D([], [], **dashes)),
    ]
    sheet.legend("Estimates with 95% intervals", entries)
    room = min(0.36 * sheet.width, 100)
    lines: dict[tuple[str, ...], tuple[str, str]] = {}  # a text and its weight, by heading, or by heading and label
    for heading, labels in table.groupby("heading", sort=False)["label"]:
        lines[str(heading),] = fit(heading, room, 3, weight="bold"), "bold"
        lines |= {(str(heading), label): (fit(label, room, 2), "normal") for label in labels.unique()}
    heights = np.array([height_of(text) + 2 for text, _ in lines.values()])
    places = dict(zip(lines, heights.cumsum() - heights / 2, strict=True))
    grid = _Grid(sheet, table, 88, max(width_of(text, weight=weight) for text, weight in lines.values()) + 4)
    panels = grid.panels(heights.sum() + 2, 0, x, "", sharey=True, **options)
    for axes, rows in panels:
        colour, y = rows["colour"].iloc[0], [places[key] for key in zip(rows["heading"], rows["label"], strict=True)]
        axes.axvline(rows["line"].iloc[0], **dashes)
        axes.hlines(y, rows["low"].astype(float), rows["high"].astype(float), color=colour)
        faces = [colour if differs else "white" for differs in rows["differs"]]
        axes.scatter(rows["estimate"], y, 17, faces, edgecolors=colour, linewidths=0.9, zorder=3, clip_on=False)
        axes.margins(x=0.08)
        as_rows(axes, 0, heights.sum() + 2)
    for axes, _ in panels[:: grid.columns]:
        axes.set_yticks(list(places.values()), [text for text, _ in lines.values()])
        for label, (_, weight) in zip(axes.get_yticklabels(), lines.values(), strict=True):
            label.set_weight(weight)
    return [axes for axes, _ in panels]
