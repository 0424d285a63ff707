"""Gives each of `count`'s suggestions the call that trains it."""

from typing import Any

import pandas as pd

from . import frames
from ._handle import Handle

_OF_COUNT_ALONE = {"grid", "all", "restarts", "renormalize", "stability", "whole_documents", "plot", "force", "threads"}


def _as_source(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_source, value))}]"
    return getattr(value, "__name__", None) or repr(str(value) if hasattr(value, "__fspath__") else value)


def count(handle: Handle, operation: str, given: dict[str, Any]) -> pd.DataFrame:
    settings = "".join(
        f", {name}={_as_source(value)}"
        for name, value in given.items()
        if value is not None and name not in _OF_COUNT_ALONE
    )
    report = handle.call(operation, given)
    for suggestion in report["suggestions"]:
        suggestion["command"] = f"workspace.train(topics={suggestion['topics']}{settings})"
    return frames.count_frame(report)
