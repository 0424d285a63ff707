"""Turns what Python users hold into what the library reads."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from ._json_lines import encode, has_labels, index_role, with_index_as_columns
from .errors import InputError, UsageError

Documents: TypeAlias = Any
"""A path; a list of texts, token lists, dicts or `Path`s; a matrix of counts; or a pandas or Polars frame or column."""


def as_csr(matrix: Any) -> Any:
    rows = sparse.csr_array(matrix, copy=True)
    rows.check_format()
    rows.sum_duplicates()
    return rows.indptr.astype(np.int64), rows.indices.astype(np.int64), rows.data.astype(np.float32), rows.shape[1]


def attach(documents: Documents, arguments: dict[str, Any], of_clients: bool = False) -> dict[str, Any]:
    """The attachments that hold the documents. Paths go into the arguments, and `ids` and `vocabulary` leave them."""
    if arguments.get("format", "transactions" if of_clients or "client" in arguments else "") == "transactions":
        return _attach_transactions(documents, arguments)
    ids, vocabulary = (_names(arguments.pop(key, None)) for key in ("ids", "vocabulary"))
    if sparse.issparse(documents) or (isinstance(documents, np.ndarray) and documents.ndim == 2):
        if len(set(vocabulary)) < len(vocabulary):
            raise UsageError("the vocabulary has a word twice")
        return {"matrix": (as_csr(documents), vocabulary or _names(range(documents.shape[1])), ids)}
    if vocabulary:
        raise UsageError("vocabulary goes with a matrix of counts")
    if isinstance(documents, str | os.PathLike):
        documents = [Path(documents)]
    elif _is_polars_frame(documents):
        documents = _from_polars(documents.lazy().collect())
    elif isinstance(documents, Mapping):
        raise UsageError("a dict is ambiguous: give a data frame, or its values with ids=")
    if isinstance(documents, pd.Series) and _has_fields_in_index(documents, arguments):
        documents = documents.to_frame("text")
    if isinstance(documents, pd.DataFrame):
        return _attach_frame(documents, ids, arguments)
    if isinstance(documents, pd.Series) and not ids and documents.index.nlevels == 1 and has_labels(documents):
        ids = _names(documents.index)
    return _attach_items(list(documents), ids, arguments)


def _is_polars_frame(table: Any) -> bool:
    return type(table).__module__.startswith("polars") and hasattr(table, "lazy")


def _from_polars(frame: Any) -> pd.DataFrame:
    """Through Python's values, since `to_pandas` needs pyarrow."""
    columns = frame.to_dict(as_series=False)
    for name, kind in frame.schema.items():
        if str(kind) == "Float32":  # 0.1, not 0.100000001
            columns[name] = [None if text is None else float(text) for text in frame[name].cast(str)]
    return pd.DataFrame(columns, dtype=object)


def _has_fields_in_index(texts: "pd.Series[Any]", arguments: dict[str, Any]) -> bool:
    if not has_labels(texts) or pd.api.types.infer_dtype(texts) != "string":
        return False
    index = texts.index
    return index.nlevels > 1 or index_role(index, arguments) != "id" or (index.name is not None and not index.is_unique)


def _attach_transactions(documents: Documents, arguments: dict[str, Any]) -> dict[str, Any]:
    attachments = {}
    tables = {
        "documents": documents,
        "clients": arguments.pop("clients", None),
        "groups": arguments.pop("groups", None),
    }
    for key, table in tables.items():
        named = [table] if isinstance(table, str | os.PathLike) else table
        if isinstance(named, list) and all(isinstance(path, str | os.PathLike) for path in named):
            arguments["paths" if key == "documents" else key] = [Path(path).expanduser() for path in named]
            continue
        if table is None:
            continue
        if key == "documents" and _has_float_column(table, arguments.get("amount")):
            arguments.setdefault("decimal", "point")
        text = _as_csv(table, arguments.get({"clients": "client", "groups": "code"}.get(key, "")))
        try:
            attachments[key] = text.encode(arguments.get("encoding") or "utf-8")
        except UnicodeEncodeError as error:
            raise UsageError(f"{key}: {error}. Read the files into frames, and leave out encoding") from error
    return attachments


def _has_float_column(table: Any, name: str | None) -> bool:
    if _is_polars_frame(table):
        return "Float" in str(table.lazy().collect_schema().get(name))
    return isinstance(table, pd.DataFrame) and name in table and pd.api.types.is_float_dtype(table.dtypes.get(name))


def _as_csv(table: Any, key: str | None) -> str:
    """`key` names the column by which a side table is joined."""
    if _is_polars_frame(table):
        return str(table.lazy().collect().write_csv())
    if isinstance(table, Mapping | pd.Series):
        value = getattr(table, "name", None) or "group"
        return pd.DataFrame(list(table.items()), columns=["key", value], dtype=object).to_csv(index=False)
    frame = pd.DataFrame(table)
    has_index = (frame.index.nlevels == 1 and has_labels(frame)) or all(frame.index.names)
    if key and key not in frame and not has_index and not frame.index.equals(pd.RangeIndex(len(frame))):
        raise UsageError(f"either the index or the first column may be the key. Name that one {key!r}")
    return frame.to_csv(index=has_index)


def _names(values: Iterable[Any] | None) -> list[str]:
    return [] if values is None else [str(value) for value in values]


def _attach_frame(frame: pd.DataFrame, ids: list[str], arguments: dict[str, Any]) -> dict[str, Any]:
    if ids and arguments.get("id") is not None:
        raise UsageError("give either ids or the column id, not both")
    if ids:
        frame = frame.assign(id=ids)
    return {"documents": encode(with_index_as_columns(frame, arguments, frame.index.is_unique))}


def _attach_items(items: list[Any], ids: list[str], arguments: dict[str, Any]) -> dict[str, Any]:
    if ids and len(ids) != len(items):
        raise UsageError(f"there are {len(ids)} ids for {len(items)} documents")
    present = [item for item in items if not _is_missing(item)]
    if not items:
        raise InputError("there are no documents")
    if all(isinstance(item, os.PathLike) for item in items):
        return _attach_paths([Path(item) for item in items], ids, arguments)
    if all(isinstance(item, Mapping) for item in items):
        return _attach_frame(pd.DataFrame(items, dtype=object), ids, arguments)
    if all(isinstance(item, str) for item in present):
        rows = [{"text": "" if _is_missing(item) else item} for item in items]
        for row, name in zip(rows, ids, strict=False):
            row["id"] = name
        return {"documents": "\n".join(map(json.dumps, rows)).encode()}
    if any(isinstance(item, str | bytes) or not isinstance(item, Iterable) for item in present):
        raise UsageError("the documents must be all texts, all lists of tokens, all dicts or all Paths")
    lists = [[] if _is_missing(item) else list(item) for item in items]
    if not all(isinstance(token, str) for tokens in lists for token in tokens):
        raise UsageError("tokens must be strings. Give counts as a NumPy array or a SciPy matrix")
    return {"token_lists": (lists, ids)}


def _is_missing(item: Any) -> bool:
    return item is None or item is pd.NA or (isinstance(item, float) and item != item)


def _attach_paths(paths: list[Path], ids: list[str], arguments: dict[str, Any]) -> dict[str, Any]:
    if ids:
        raise UsageError("files have their own ids; name their field with id=")
    arguments["paths"] = [path.expanduser() for path in paths]
    return {}
