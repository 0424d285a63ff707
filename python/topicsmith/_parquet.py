"""Parquet files for the library, which calls this from the command and from Python alike."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from . import _json_lines


def _index_of(file: Any) -> "pd.Index[Any]":
    """That pandas saved. It is read whole, since a batch may have an id for each row where the file has not."""
    saved = (file.schema_arrow.pandas_metadata or {}).get("index_columns", [])
    numbers = pd.RangeIndex(file.metadata.num_rows)
    if saved and isinstance(saved[0], dict):
        ranged = pd.RangeIndex(saved[0]["start"], saved[0]["stop"], saved[0]["step"], name=saved[0]["name"])
        return ranged if len(ranged) == len(numbers) else numbers
    return file.read(saved).to_pandas().index if saved else numbers


def json_lines(path: bytes, piece_bytes: int) -> Iterator[bytes]:
    """The rows, in pieces of that size but for the last. Only one batch of them is in memory."""
    try:
        import pyarrow as pa
        from pyarrow import parquet
    except ImportError as error:
        raise ImportError("Parquet files need pyarrow. Run: pip install pyarrow") from error
    rest = codecs.BOM_UTF8  # so that an encoding which is named for other files does not apply
    try:
        with Path(os.fsdecode(path)).open("rb") as stream:
            file = parquet.ParquetFile(stream)
            index = _index_of(file)
            done = 0
            for batch in file.iter_batches(batch_size=2000):
                frame = pa.Table.from_batches([batch]).to_pandas(integer_object_nulls=True)
                frame.index = index[done : done + len(frame)]
                done += len(frame)
                frame = _json_lines.with_index_as_columns(frame, {}, index.is_unique)
                rest += _json_lines.encode(frame)
                whole = len(rest) - len(rest) % piece_bytes
                yield from (rest[start : start + piece_bytes] for start in range(0, whole, piece_bytes))
                rest = rest[whole:]
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"it is cut short, damaged or not Parquet ({error}). Copy it again") from error
    yield rest
