"""The tree: broad topics on the left, each joined to its finer ones, and the shares of the finest as bars."""

from typing import Any

import numpy as np
import pandas as pd

from .lettering import fit, width_of
from .sheet import ROW, Sheet, as_rows, in_percent

_BARS = 0.15  # of the width
_AMOUNT_SIZE = 6.5
_LEAST_COLUMN = 95  # for a broader level, where there is room
_JOINT = 16  # the room for the lines between two levels


def draw_tree(sheet: Sheet, table: pd.DataFrame) -> None:
    finest, rows = int(table["level"].max()), round(table["y"].max()) + 1
    amount_width = width_of(_amount(table.loc[table["size"].idxmax()]), _AMOUNT_SIZE) + 6
    names_width = (1 - _BARS) * sheet.width - amount_width - 12
    column, last = _column_widths(table, names_width)
    names_width = last + column * (finest - 1)
    ratios = [names_width, sheet.width - 12 - names_width]
    tree, bars = sheet.divide(rows * ROW + 48, 1, 2, sharey=True, width_ratios=ratios)
    as_rows(bars, -0.6, rows - 0.4)
    tree.set_xlim(0, names_width)
    tree.set_axis_off()
    for level in range(finest if finest > 1 else 0):
        tree.annotate(
            f"Level {level + 1}", (level * column, 1), xycoords=("data", "axes fraction"), va="bottom", weight="bold"
        )

    for topic in table.to_dict("records"):
        left, is_finest = (topic["level"] - 1) * column + 3, topic["level"] == finest
        children = table[(table["parent"] == topic["topic"]) & (table["level"] == topic["level"] + 1)]
        name = fit(topic["name"], last - 10) if is_finest else _broad_label(topic, len(children), column - _JOINT - 10)
        tree.plot(left, topic["y"], "o", color=topic["colour"], markersize=3.5 if is_finest else 5, clip_on=False)
        tree.text(left + 6, topic["y"], name, va="center", in_layout=False)
        if len(children):
            joint = left + column - _JOINT / 2
            line = {"color": topic["colour"], "linewidth": 0.7, "capstyle": "projecting", "zorder": 1}
            tree.hlines(topic["y"], left + 8 + width_of(name), joint, **line)
            tree.vlines(joint, children["y"].min(), children["y"].max(), **line)
            tree.hlines(children["y"], joint, left + column, **line)

    leaves = table[table["level"] == finest]
    drawn = bars.barh(leaves["y"], leaves["share"], 0.7, color=list(leaves["colour"]))
    amounts = [_amount(topic) for topic in leaves.to_dict("records")]
    bars.bar_label(drawn, amounts, padding=2, size=_AMOUNT_SIZE, in_layout=False)
    bars.set_xlim(0, max(leaves["share"].max(), 1e-3) / (1 - amount_width / ratios[1]))
    in_percent(bars.xaxis, int(np.clip(ratios[1] // 40, 1, 4)))
    bars.grid(False)
    bars.set_xlabel("Share (size)")


def _column_widths(table: pd.DataFrame, room: float) -> tuple[float, float]:
    """Of each broader level, and of the finest. What they do not need goes to the bars."""
    finest = int(table["level"].max())
    needed = table["name"].str[:200].map(width_of) + _JOINT
    is_finest = table["level"] == finest
    if finest == 1:
        return 0, min(needed.max(), room)
    # The finest names have one line each, so they get up to twice a broader level's width, but never the less.
    most = float(np.clip(room - _LEAST_COLUMN * (finest - 1), room / finest, room * 2 / (finest + 1)))
    last = min(needed[is_finest].max(), most)
    return min(max(needed[~is_finest].max() + _JOINT, _LEAST_COLUMN), (room - last) / (finest - 1)), last


def _broad_label(topic: Any, children: int, width: float) -> str:
    """It may have a line for each child. The last is for its share and size, as far as they fit."""
    name = fit(topic["name"], width, int(np.clip(children - 1, 1, 3)))
    amounts = [text for text in (_amount(topic), f"{topic['share']:.1%}") if width_of(text) <= width]
    return f"{name}\n{amounts[0]}" if children > 1 and amounts else name


def _amount(topic: Any) -> str:
    return f"{topic['share']:.1%} ({topic['size']:,.0f})"
