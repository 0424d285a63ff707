"""Gives the documents of all partitions distinct ids, as one machine would. The library sees one partition alone."""

import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from ._running import as_json
from .errors import InputError, Note

_TABLES = {"csv", "jsonl", "workbook"}
_READING = {"paths", "format", "encoding", "text", "id", "records", "sheet", "delimiter", "header", "quotes"}


@dataclass
class Naming:
    """How a partition's own ids become those of the whole."""

    is_strict: bool  # a repeat is an error
    number_prefix: str | None  # if the documents had no ids, and got their numbers
    start: int = 0
    repeats: list[int] = field(default_factory=list)  # rows

    def apply(self, ids: list[str]) -> list[str]:
        named = list(ids) if self.number_prefix is None else _numbers(self.number_prefix, self.start, len(ids))
        for row in self.repeats:
            named[row] += f"#{self.start + row + 1}"
        return named

    def hashes(self, ids: list[str]) -> NDArray[np.uint64]:
        return np.asarray(pd.util.hash_array(np.array(self.apply(ids), dtype=object), categorize=False))


def _numbers(prefix: str, start: int, count: int) -> list[str]:
    return [f"{prefix}{number + 1}" for number in range(start, start + count)]


def naming_of(
    documents: Any, ids: list[str], arguments: dict[str, Any], attachments: dict[str, Any], scratch: str
) -> Naming:
    reading = as_json({key: arguments[key] for key in _READING & arguments.keys()})
    preview = json.loads(_core.Service(scratch).call(_core.Job(), "preview", reading, attachments))
    prefix = arguments.get("id_prefix") or ""
    if preview["id"] is None:
        return Naming(False, prefix if ids == _numbers(prefix, 0, len(ids)) else None)
    # A named index may repeat, as it then is a field.
    is_index = isinstance(documents, pd.DataFrame | pd.Series) and documents.index.name not in (None, preview["id"])
    is_index = is_index and preview["id"] not in getattr(documents, "columns", ())
    is_table = all(kind["name"] in _TABLES for kind in preview["formats"])
    return Naming(is_table and bool(preview["text"]) and not is_index, None)


def settle_repeats(
    namings: Sequence[Naming], hashes: Sequence[NDArray[np.uint64]], ids_at: Callable[[list[Any]], list[list[str]]]
) -> None:
    """Refuses them, or lists them in the namings. `ids_at` takes rows for each partition, those of equal hashes."""
    is_shared = pd.Series(np.concatenate(hashes)).duplicated(keep=False).to_numpy()
    if not is_shared.any():
        return
    rows = [np.flatnonzero(part).tolist() for part in np.split(is_shared, [naming.start for naming in namings[1:]])]
    places: dict[str, tuple[int, int]] = {}
    first_repeat = ""
    for partition, (naming, own, ids) in enumerate(zip(namings, rows, ids_at(rows), strict=True)):
        for row, name in zip(own, ids, strict=True):
            if (earlier := places.setdefault(name, (partition, row))) == (partition, row):
                continue
            first_repeat = first_repeat or _repeat(name, (partition, row), earlier)
            if naming.is_strict:
                raise InputError(
                    f"{_repeat(name, (partition, row), earlier)}. Give every document a distinct id, or name another "
                    "field with id="
                )
            naming.repeats.append(row)
    if count := sum(len(naming.repeats) for naming in namings):
        warnings.warn(f"{first_repeat}. Repeated ids got #NUMBER added: {count}", Note, stacklevel=5)


def _repeat(name: str, place: tuple[int, int], earlier: tuple[int, int]) -> str:
    here, there = (f"partition {partition}, document {row + 1}" for partition, row in (place, earlier))
    return f"{here}: the id {name!r} was already used at {there}"
