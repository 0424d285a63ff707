"""Gives the documents of all partitions distinct ids, as one machine would. The library sees one partition alone."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _core
from ._json_lines import index_role
from .errors import InputError, Note


@dataclass
class Naming:
    """How a partition's own ids become those of the whole."""

    is_strict: bool  # a repeat is an error
    number_prefix: str | None  # if the documents had no ids, and got their numbers
    start: int = 0
    repeats: list[int] = field(default_factory=list)  # rows

    def apply(self, shard: _core.Shard) -> list[str]:
        return shard.ids_in_whole(self.number_prefix, self.start, self.repeats)

    def hashes(self, shard: _core.Shard) -> NDArray[np.uint64]:
        return np.asarray(pd.util.hash_array(np.array(self.apply(shard), dtype=object), categorize=False))


def is_named_by_index(documents: Any, arguments: dict[str, Any]) -> bool:
    """Whether the ids are an index of another name. That may repeat in the whole, as it then is a field."""
    if not isinstance(documents, pd.DataFrame | pd.Series):
        return False
    index, key = documents.index, arguments.get("id") or "id"
    if index.name in (None, key) or key in getattr(documents, "columns", ()):
        return False
    return index.is_unique and index_role(index, arguments) == key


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
