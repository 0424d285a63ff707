"""Runs the library's calls so that they show progress and stop on Ctrl-C."""

import itertools
import json
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from tqdm import tqdm

from . import _core
from .errors import Note

T = TypeVar("T")


def run(work: Callable[[_core.Job], T], on_cancel: Callable[[], None] | None = None) -> T:
    """Python sees a signal only on its main thread, so that one waits while another works."""
    job = _core.Job()
    with ThreadPoolExecutor(1) as executor:  # leaving it waits for the library to clean up
        try:
            result = executor.submit(work, job)
            if not wait([result], 0.5).done:
                _show_progress(job, lambda: bool(wait([result], 0.1).done))
        except BaseException:
            job.cancel()
            if on_cancel:
                on_cancel()
            raise
    return result.result()


def _show_progress(job: _core.Job, has_ended: Callable[[], bool]) -> None:
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    layout = "{desc} {percentage:3.0f}%|{bar:24}| {elapsed}<{remaining}"
    with tqdm(total=1, leave=False, disable=not is_watched, bar_format=layout) as bar:
        shown = ""
        while not has_ended():
            stage, fraction = job.progress()
            if stage != shown:
                shown = stage
                bar.reset()
                bar.set_description_str(stage)
            bar.n = min(fraction or 0, 1)
            bar.refresh()


def as_json(arguments: Mapping[str, Any]) -> str:
    return json.dumps({key: value for key, value in arguments.items() if value is not None}, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):  # of NumPy or pandas
        return value.tolist()
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    if isinstance(value, Decimal):
        return str(value)
    raise TypeError(f"a value of type {type(value).__name__} cannot be an option")


def _depth_in_package() -> int:
    """So that a note points at the user's line."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return 1 + len(list(itertools.takewhile(lambda name: Path(name).parent == Path(__file__).parent, files)))


def result_of(text: str) -> Any:
    result = json.loads(text)
    for note in result.get("notes", []):
        warnings.warn(note, Note, stacklevel=_depth_in_package())
    return result
