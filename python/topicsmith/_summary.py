"""How a workspace shows itself at the prompt and in a notebook. Neither fails on a folder that cannot be read."""

import warnings
from collections.abc import Mapping
from html import escape
from typing import Any

from ._handle import Handle
from .errors import Error, Note
from .frames import faint, html_table, share_bar, topic_contents, topic_frame

_SHOWN_TOPICS = 12


def _quietly(handle: Handle, operation: str, **options: Any) -> Any:
    with warnings.catch_warnings(action="ignore", category=Note):
        return handle.call(operation, options)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def _size(info: Mapping[str, Any]) -> str:
    documents = _counted(info["documents"], "profile" if info["profiles"] else "document")
    if info["model"] is None:
        return f"{documents}, no model"
    *broader, finest = (level["topics"] for level in info["model"]["levels"])
    return f"{documents}, {''.join(f'{count:,} → ' for count in broader)}{_counted(finest, 'topic')}"


def as_text(handle: Handle) -> str:
    try:
        state = _size(_quietly(handle, "info"))
    except Error as error:
        state = str(error)
    return f"<Workspace {str(handle.path)!r}: {state}>"


def as_html(handle: Handle) -> str:
    """It sets no colour of text or background, so it suits any theme."""
    try:
        info = _quietly(handle, "info")
        body = _topics(handle) if info["model"] else f"<p>{faint('train() finds its topics.')}</p>"
        state = _size(info)
    except Error as error:
        state, body = str(error), ""
    head = f'<p><b title="{escape(str(handle.path))}">{escape(handle.path.name)}</b>: {escape(state)}</p>'
    return f'<div class="tex2jax_ignore mathjax_ignore">{head}{body}</div>'


def _topics(handle: Handle) -> str:
    """The largest of the top level."""
    topics = topic_frame(_quietly(handle, "topics", level=1, words=7, documents=0))
    subjects = topics[~topics["background"] & ~topics["dead"]].sort_values("share", ascending=False, kind="stable")
    rows = [
        (
            faint(str(name)),
            f"<b>{escape(topic['name'])}</b>",
            share_bar(topic["share"], subjects["share"].max()),
            topic_contents(topic),
        )
        for name, topic in subjects.head(_SHOWN_TOPICS).iterrows()
    ]
    rest = f"And {len(subjects) - len(rows):,} more. " * (len(subjects) > len(rows))
    return html_table(rows, len(rows)) + f"<p>{faint(rest + 'topics() lists them all, and plot draws them.')}</p>"
