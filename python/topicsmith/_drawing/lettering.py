"""Finds fonts for a figure's text, measures it, and fits it into a width. Lengths are in points."""

import re
import unicodedata
import warnings
from bisect import bisect_right

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

SIZE = 7.5
LEADING = 1.25
_SLACK = 1.04  # glyphs grow a little when they are fitted to pixels


def fonts_for(text: str) -> list[str]:
    """The user's own font, then installed ones for the letters that it lacks."""
    own = font_manager.get_font(font_manager.findfont(FontProperties()))
    families = [own.family_name]
    lacking = {letter for letter in set(one_line(text) + "…−") if not own.get_char_index(ord(letter))}
    upright = [entry for entry in font_manager.fontManager.ttflist if entry.style == "normal"]
    for entry in sorted(upright, key=lambda entry: ("Sans" not in entry.name, entry.weight != 400, entry.name)):
        if not lacking:
            break
        if entry.name.startswith("Last Resort"):  # it has a box for every letter
            continue
        try:
            font = font_manager.get_font(entry.fname)
        except (OSError, RuntimeError):  # matplotlib's list outlives the files
            continue
        if found := {letter for letter in lacking if font.get_char_index(ord(letter))}:
            families.append(entry.name)
            lacking -= found
    return families


def one_line(text: object) -> str:
    """Without control characters, which an SVG file may not hold."""
    return " ".join("".join(" " if unicodedata.category(letter) == "Cc" else letter for letter in str(text)).split())


def width_of(text: str, size: float = SIZE, weight: str = "normal") -> float:
    font = FontProperties(size=size, weight=weight)
    with warnings.catch_warnings(action="ignore"):  # drawing tells of a missing letter
        widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n")]
    return _SLACK * float(max(widths))


def height_of(text: str, size: float = SIZE) -> float:
    return len(text.splitlines()) * size * LEADING


def fit(text: object, width: float, lines: int = 1, size: float = SIZE, weight: str = "normal") -> str:
    """Wraps it, between words where it has any. What needs more lines ends in an ellipsis."""

    def letters_that_fit(line: str, end: str = "") -> int:
        lengths = range(1, min(len(line), int(4 * width / size)) + 1)
        return max(1, bisect_right(lengths, width, key=lambda length: width_of(line[:length] + end, size, weight)))

    rest, done = one_line(text), list[str]()
    while width_of(rest[:400], size, weight) > width and len(rest) > 1:
        if len(done) + 1 == lines:
            rest = rest[: letters_that_fit(rest, "…")].rstrip(" ,") + "…"
            break
        most = letters_that_fit(rest)
        words = re.match(r".+(?= )", rest[: most + 1])
        end = words.end() if words else most
        done.append(rest[:end])
        rest = rest[end:].lstrip()
    return "\n".join([*done, rest])
