"""Takes out of a call's arguments what JSON cannot hold, and returns it as the library's attachments."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import hooks
from .errors import UsageError


def check_call(method: Callable[..., Any], unknown: Mapping[str, Any], /, **required: Any) -> None:
    if unknown:
        keywords = ", ".join(list(inspect.signature(method).parameters)[:-1])
        raise UsageError(f"unknown option {next(iter(unknown))!r}; here there are {keywords}")
    if missing := [name for name, value in required.items() if value is None]:
        raise UsageError(f"{missing[0]} is missing")


def take_regularizers(arguments: dict[str, Any]) -> dict[str, Any]:
    given = arguments.pop("regularizers", None)
    is_one = isinstance(given, str | Mapping) or not isinstance(given, Iterable)
    regularizers = [] if given is None else [given] if is_one else list(given)
    if written := [item for item in regularizers if not callable(item)]:
        arguments["regularizers"] = written
    terms = [hooks.as_regularizer(item) for item in regularizers if callable(item)]
    return {"regularizer": lambda *state: sum(term(*state) for term in terms)} if terms else {}


def take_word_lists(arguments: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(arguments.get("stop_words"), str | os.PathLike | None):
        arguments["more_stop_words"] = sorted(arguments.pop("stop_words"))
    lemmatizer = arguments.pop("lemmatizer", None)
    if lemmatizer is None:
        return {}
    if lemmatizer != "ru" and not callable(lemmatizer):
        raise UsageError('lemmatizer takes a function, or "ru"')
    return {"lemmatizer": hooks.as_lemmatizer(hooks.russian_lemma if lemmatizer == "ru" else lemmatizer)}


def take_vectors(arguments: dict[str, Any], of_one_query: bool) -> dict[str, Any]:
    """An array or a function. A file's name stays."""
    if isinstance(arguments.get("vectors"), str | os.PathLike | None):
        return {}
    vectors = arguments.pop("vectors")
    if callable(vectors):
        return {"embedder": hooks.as_embedder(vectors)}
    return {"vectors": hooks.as_vector_table(np.atleast_2d(vectors) if of_one_query else vectors)}


def take_judge(arguments: dict[str, Any], marks_bad: bool) -> dict[str, Any]:
    """For `measure` and `is_good`, either of which may be a function."""
    if (test := arguments.pop("is_good", None)) is not None:
        if arguments.keys() & {"measure", "good", "bad"}:
            raise UsageError("is_good takes the place of measure, good and bad")
        arguments.update(measure=test, good=0.5)
        if marks_bad:
            arguments.update(auto=True, bad=-1)
    return {"judge": hooks.as_judge(arguments.pop("measure"))} if callable(arguments.get("measure")) else {}


def spread_corrections(arguments: dict[str, Any]) -> None:
    """A table that is a data frame, a series or a dict becomes its ids and topics."""
    table = arguments.get("table")
    if isinstance(table, pd.DataFrame):
        if "topic" not in table:
            raise UsageError("the table needs the column topic, and the ids in its column id or in its index")
        if "weight" in table:
            arguments["weights"] = [str(weight) for weight in table["weight"]]
        table = (table.set_index("id") if "id" in table else table)["topic"]
    if isinstance(table, pd.Series | Mapping) and not arguments.keys() & {"documents", "topic"}:
        del arguments["table"]
        rows = list(table.items())
        arguments.update(documents=[row[0] for row in rows], topics=["" if pd.isna(row[1]) else row[1] for row in rows])


def spread_sheet(arguments: dict[str, Any]) -> None:
    """A judging sheet that is a data frame becomes its filled columns."""
    if isinstance(arguments.get("path"), pd.DataFrame):
        filled = arguments.pop("path").dropna(subset="grade")
        arguments.update(queries=filled["query"], documents=filled["document"])
        arguments["grades"] = [int(grade) if grade == int(grade) else grade for grade in filled["grade"]]
