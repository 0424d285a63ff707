"""Draws the library's tables with matplotlib. They come chosen, ordered and placed, so nothing is computed here."""

from .maps import draw_documents, draw_topics
from .panels import draw_effects, draw_groups, draw_time, draw_words
from .sheet import Sheet, house_style
from .tree import draw_tree

DRAWERS = {
    "words": draw_words,
    "topics": draw_topics,
    "documents": draw_documents,
    "tree": draw_tree,
    "time": draw_time,
    "groups": draw_groups,
    "effects": draw_effects,
}

__all__ = ["DRAWERS", "Sheet", "house_style"]
