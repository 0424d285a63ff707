"""A data frame as JSON Lines, with its values as the frame prints them."""

import datetime
import decimal
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd


def has_labels(table: "pd.DataFrame | pd.Series[Any]") -> bool:
    """Row numbers are not labels, even after rows were dropped."""
    return table.index.nlevels > 1 or table.index.name is not None or table.index.dtype.kind not in "iu"


def index_role(index: "pd.Index[Any]", arguments: Mapping[str, Any]) -> str | None:
    """The field that an index of one level fills: "id", or another. None if it stays under its own name."""
    name = None if index.name is None else str(index.name)
    if name is not None and name == arguments.get("id"):
        return None
    if index.dtype.kind == "M" or isinstance(index, pd.PeriodIndex) or index.inferred_type == "date":
        return name or "date"
    named = [arguments.get(key) for key in ("text", "date", "modalities")]
    fields = [field for given in named if given for field in ([given] if isinstance(given, str) else given)]
    roles = {"text", "title", "date", *(str(field).split(":")[0].lower() for field in fields)}
    return None if name is not None and name.lower() in roles else arguments.get("id") or "id"


def with_index_as_columns(frame: pd.DataFrame, arguments: Mapping[str, Any], is_unique: bool) -> pd.DataFrame:
    """Labels that tell the rows apart become the ids. Any others, and the levels of a MultiIndex, become fields."""
    columns = {}
    for level in range(frame.index.nlevels if has_labels(frame) else 0):
        index = frame.index.get_level_values(level)
        name = index.name if index.name is not None or index.dtype.kind in "iu" else f"level_{level}"
        if frame.index.nlevels == 1:
            role = index_role(index, arguments)
            is_id = role == (arguments.get("id") or "id")
            fits = role not in frame.columns and (is_unique or not is_id or index.name is None)
            name = role if role is not None and fits else index.name
        if name is not None and name not in frame.columns:
            columns[name] = index
    frame = frame.reset_index(drop=True)
    return pd.concat([pd.DataFrame(columns), frame], axis=1) if columns else frame


def encode(frame: pd.DataFrame) -> bytes:
    columns = [_printed_column(column) for _, column in frame.items()]
    printed = pd.concat(columns, axis=1) if columns else frame
    if frame.columns.nlevels > 1:
        printed.columns = [".".join(str(part) for part in name if part != "") for name in frame.columns]
    lines: str = printed.to_json(orient="records", lines=True, double_precision=15, default_handler=str)
    return lines.encode()


def _printed_column(column: "pd.Series[Any]") -> "pd.Series[Any]":
    if column.dtype.kind in "Mm":
        return column.astype(str).where(column.notna(), None)  # in its own zone; JSON would have it in UTC
    if column.dtype.kind == "f":
        if getattr(column.dtype, "itemsize", 8) < 8:
            column = pd.to_numeric(column.astype(str), errors="coerce")  # 0.1, not 0.100000001
        return column.convert_dtypes()  # pandas holds whole numbers as floats once one is missing
    if column.dtype.kind in "iub" or pd.api.types.infer_dtype(column) in ("string", "empty"):
        return column
    return pd.Series([_printed(value) for value in column], index=column.index, name=column.name, dtype=object)


def _printed(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _printed(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_printed(item) for item in value]
    if value is None or value is pd.NaT or value is pd.NA:
        return None
    if isinstance(value, decimal.Decimal):
        return format(value, "f") if value.is_finite() else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, int) and abs(value) >= 2**63:
        return str(value)
    times = (datetime.date, datetime.time, datetime.timedelta, np.datetime64, pd.Period, pd.Interval)
    return str(value) if isinstance(value, times) else value
