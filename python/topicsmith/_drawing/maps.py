"""The maps of topics and of documents, with as many names as have room. Lengths are in points."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb
from numpy.typing import NDArray

from .lettering import SIZE, fit, height_of, width_of
from .sheet import GREY, PALE, POINTS, Sheet, dot

_HEIGHT = 0.85  # of the width
_NAME_SIZE = 7
_MOST_NAMES = 45
_GAPS = (0.0, 5, 10, 17, 26, 38)  # between a disc and its name
# Above and below first, then beside, then between those.
_DIRECTIONS = np.array([(math.sin(turn), math.cos(turn)) for turn in np.array([0, 4, 2, 6, 1, 3, 5, 7]) * math.pi / 4])


def draw_topics(sheet: Sheet, table: pd.DataFrame) -> None:
    # The area of a share of 1. The layout has room for a sixth of its square.
    side, largest = _HEIGHT * sheet.width, max(table["share"].max(), 1e-9)
    area = min(side**2 / 9, math.pi * (0.08 * side) ** 2 / largest)
    if (table["family"] != table["topic"]).any():
        families = table.drop_duplicates("family")
        sheet.legend("Broad topic", list(zip(families["family_name"], map(dot, families["colour"]), strict=True)))
    _size_legend(sheet, area, largest)
    opacity = np.where(np.arange(len(table)) < _MOST_NAMES, 0.85, 0.25)
    discs = table.assign(label=table["name"], radius=np.sqrt(table["share"] * area / math.pi), opacity=opacity)
    _draw_map(sheet, discs, care=12, xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))


def _size_legend(sheet: Sheet, area: float, largest: float) -> None:
    """The three largest round shares whose discs fit into a legend."""
    rounds = [digit * 10.0**power for power in range(-12, 0) for digit in (1, 2, 5)]
    diameters = {share: 2 * math.sqrt(share * area / math.pi) for share in rounds if share <= largest}
    shown = [share for share, diameter in diameters.items() if diameter <= 42][-3:]
    entries = [(f"{100 * share:g}%", dot(PALE, diameters[share], markeredgewidth=0)) for share in shown]
    side = max(diameters[shown[-1]] / SIZE, 1)
    sheet.legend("Topic's share", entries, handleheight=1.3 * side, handlelength=side)


def draw_documents(sheet: Sheet, table: pd.DataFrame) -> None:
    if len(without := table[table["topic"].isna()]):
        sheet.legend("", [("No topic fits", dot(without["colour"].iloc[0], 3))])
    radius = np.clip(0.13 * sheet.width / math.sqrt(len(table)), 0.7, 2.5)
    _draw_map(sheet, table.assign(radius=radius, opacity=0.75), care=3, xmargin=0.07, ymargin=0.07)


def _draw_map(sheet: Sheet, discs: pd.DataFrame, care: float, **limits: Any) -> None:
    """A name goes `care` points further from its disc to cut a point less deep into another."""
    (axes,) = sheet.divide(_HEIGHT * sheet.width + 24)
    axes.set(xticks=[], yticks=[], **limits)
    axes.set_xlabel("First dimension (no unit)", color=GREY)
    axes.set_ylabel("Second dimension (no unit)", color=GREY)
    axes.spines[:].set(visible=True, color=PALE)
    sizes, opacities = (2 * discs["radius"]) ** 2, discs["opacity"].to_numpy(float)
    axes.scatter(discs["x"], discs["y"], sizes, list(discs["colour"]), alpha=opacities, linewidths=0)
    count = axes.set_title("Topics", loc="right", color=GREY, weight="normal", size=_NAME_SIZE)  # keeps its room
    sheet.figure.draw_without_rendering()
    axes.autoscale(False)
    named, total = _name_discs(axes, discs, care * opacities), discs["label"].count()
    count.set_text(f"{named} of {total:,} topics are named" if named < total else " ")


def _name_discs(axes: Any, discs: pd.DataFrame, care: NDArray[Any]) -> int:
    """Each name in turn takes the best free place around its disc, or is left out. Returns how many found one."""
    scale = POINTS / axes.figure.dpi
    centres, radii = axes.transData.transform(discs[["x", "y"]].to_numpy(float)) * scale, discs["radius"].to_numpy()
    frame = axes.get_window_extent().extents * scale
    taken = np.empty((0, 4))  # left, bottom, right, top
    for n in np.flatnonzero(discs["label"].notna())[:_MOST_NAMES]:
        text = fit(discs["label"][n], 72, 3, _NAME_SIZE)
        half = np.array([width_of(text, _NAME_SIZE), height_of(text, _NAME_SIZE)]) / 2 + 1.2
        gaps = np.repeat(_GAPS, len(_DIRECTIONS))
        directions = np.tile(_DIRECTIONS, (len(_GAPS), 1))
        middles = centres[n] + directions * (radii[n] + gaps[:, None]) + np.sign(directions.round(3)) * half
        boxes = np.hstack([middles - half, middles + half])
        is_inside = (boxes[:, :2] > frame[:2]).all(1) & (boxes[:, 2:] < frame[2:]).all(1)
        overlaps = (boxes[:, None, :2] < taken[:, 2:]) & (boxes[:, None, 2:] > taken[:, :2])
        is_taken = np.any(np.all(overlaps, axis=2), axis=1)
        # places × discs: how far each box lies from each disc's edge
        apart = np.linalg.norm(np.maximum(np.abs(centres - middles[:, None]) - half, 0), axis=2) - radii
        costs = np.where(is_inside & ~is_taken, gaps + np.maximum(-apart, 0) @ care, np.inf)
        best = costs.argmin()
        if np.isinf(costs[best]):
            continue
        taken = np.vstack([taken, boxes[best]])
        is_mistakable = (discs["topic"][apart[best] < apart[best, n] + 3] != discs["topic"][n]).any()
        to_data = axes.transData.inverted().transform
        if is_mistakable or apart[best].min() > 4:
            line = to_data(np.array([centres[n], centres[n].clip(boxes[best, :2], boxes[best, 2:])]) / scale)
            axes.plot(*line.T, color=GREY, linewidth=0.4, marker="o", markersize=1, markevery=[0])
        _write_name(axes, text, to_data(middles[best] / scale), discs["colour"][n])
    return len(taken)


def _write_name(axes: Any, text: str, place: NDArray[Any], colour: str) -> None:
    dark = tuple(0.55 * part for part in to_rgb(colour))  # the colour itself is too light for small text
    backing = {"boxstyle": "round,pad=0.1", "facecolor": "white", "alpha": 0.6, "linewidth": 0}
    axes.text(*place, text, color=dark, ha="center", va="center", size=_NAME_SIZE, in_layout=False, bbox=backing)
