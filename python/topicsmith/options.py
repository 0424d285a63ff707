"""The keyword arguments that several methods share. Each means what the command's option of that name does."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from . import hooks
from .errors import UsageError

FilePath: TypeAlias = str | os.PathLike[str]
Period: TypeAlias = Literal["day", "week", "month", "quarter", "year"]


class Threads(TypedDict, total=False):
    threads: int


class _Input(TypedDict, total=False):
    text: str | Sequence[str]
    id: str
    ids: Iterable[Any]
    """One for each document that is in memory."""
    vocabulary: Iterable[str]
    """One word for each column of a matrix."""
    id_prefix: str
    split: int
    format: str
    encoding: str
    delimiter: str
    header: bool
    quotes: bool
    list_separator: str
    has_ids: bool
    vocab: FilePath
    zero_based: bool
    transpose: bool
    client: str
    code: str
    amount: str
    quantity: str
    clients: Any
    """A file or a data frame."""
    decimal: Literal["point", "comma"]
    spending: Literal["positive", "negative"]


class InputOptions(Threads, _Input, total=False):
    pass


class _Modalities(TypedDict, total=False):
    modalities: str | Sequence[str] | Mapping[str, float | str | None]
    """Such as `["tags", "author:5%"]` or `{"tags": 2}`."""


class Modalities(Threads, _Modalities, total=False):
    pass


class _Import(_Input, total=False):
    date: str
    date_order: Literal["dmy", "mdy"]
    language: str
    stop_words: FilePath | Iterable[str]
    """A file, or the words."""
    default_stop_words: bool
    lemmas: FilePath
    lemmatizer: hooks.Lemmatizer | Literal["ru"]
    """Asked once for each word. Its answers are stored, so queries and the command need no function."""
    min_df: int | str
    max_df: int | str
    max_words: int
    phrases: bool
    dictionary: FilePath
    cooc: FilePath
    load_model: FilePath
    groups: Any
    """A file, a data frame, or a dict from codes to groups."""
    weight: Literal["log", "amount", "count"]
    bands: bool
    linked: bool
    per: Period
    exclude: str | Sequence[str]
    min_purchases: int
    append: bool
    force: bool


class ImportOptions(Modalities, _Import, total=False):
    pass


class ModelOptions(Modalities, total=False):
    """These are the keys of a settings file, but for the last three."""

    model: Literal["auto", "plsa", "lda", "artm", "tless"]
    start: Literal["spectral", "random", "anchor", "cdc"]
    background: int
    passes: int
    doc_passes: int
    seed: int
    online: bool | Mapping[str, float]
    regularizers: str | hooks.TopicFunction | Sequence[str | Mapping[str, Any] | hooks.TopicFunction]
    """Such as `"0.1 Decorrelation"`. A function returns r_wt, which is added to the counters."""
    transaction_weights: Mapping[str, float]
    damp_counts: bool
    parent_weight: float
    alpha: float
    beta: float
    alternate: bool
    dense: bool
    memory: str
    """Such as `"8G"`."""
    seed_words: Mapping[str, Sequence[str]]
    """By the topic's name."""
    config: FilePath


class TrainOptions(ModelOptions, total=False):
    topics: int | Sequence[int]
    checkpoint_every: int


class BuildOptions(_Import, TrainOptions, total=False):
    pass


class SearchOptions(Threads, total=False):
    k: int
    method: Literal["auto", "topics", "cascade", "bm25", "tfidf"]
    where: str | Sequence[str] | Mapping[str, Any]
    """Such as `"year>=2020"` or `{"label": "sport"}`."""
    since: str
    until: str
    level: int
    measure: str
    threshold: float
    candidates: int
    use_topics: bool


class QueryOptions(_Input, SearchOptions, total=False):
    pass


class TrendOptions(Threads, total=False):
    level: int
    where: str | Sequence[str] | Mapping[str, Any]


class GroupOptions(TrendOptions, total=False):
    by: str
    """A field. Without it, documents are grouped by date."""
    period: Period
    top: int


class ScoreOptions(Threads, total=False):
    of: int | str
    reference: FilePath
    held_out: FilePath
    label: str
    runs: int
    top: int
    counting: Literal["exact", "gensim"]
    window: int
    topic_priors: bool
    segment_gap: int
    segment_ptw: bool
    segment_specificity: Literal["maximum", "average"]
    plot: FilePath
    force: bool
    whole_documents: bool


def as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return [value] if isinstance(value, str | Mapping) or not isinstance(value, Iterable) else list(value)


def prepare_import(arguments: dict[str, Any]) -> dict[str, Any]:
    """Rewrites the arguments as the library takes them, and returns the attachments."""
    if isinstance(modalities := arguments.get("modalities"), Mapping):
        arguments["modalities"] = [
            name if weight is None else f"{name}:{weight}" for name, weight in modalities.items()
        ]
    if not isinstance(arguments.get("stop_words"), str | os.PathLike | None):
        arguments["more_stop_words"] = sorted(arguments.pop("stop_words"))
    lemmatizer = arguments.pop("lemmatizer", None)
    if lemmatizer is None:
        return {}
    if lemmatizer != "ru" and not callable(lemmatizer):
        raise UsageError('lemmatizer takes a function, or "ru"')
    return {"lemmatizer": hooks.as_lemmatizer(hooks.russian_lemma if lemmatizer == "ru" else lemmatizer)}


def prepare_training(arguments: dict[str, Any], with_modalities: bool = True) -> dict[str, Any]:
    """The same. The settings move into the argument `training`."""
    keys = TrainOptions.__optional_keys__ - {"threads", "config"} - (set() if with_modalities else {"modalities"})
    training = {key: value for key in sorted(keys) if (value := arguments.pop(key, None)) is not None}
    if "modalities" in training and not isinstance(training["modalities"], Mapping):
        choices = [choice.rsplit(":", 1) for choice in as_list(training["modalities"])]
        training["modalities"] = {name: weight[0] if weight else None for name, *weight in choices}
    if seeds := training.pop("seed_words", None):
        training["seeded_topics"] = [{"name": name, "words": as_list(words)} for name, words in seeds.items()]
    regularizers = as_list(training.get("regularizers"))
    if regularizers:
        training["regularizers"] = [item for item in regularizers if not callable(item)]
    arguments["training"] = training
    return own_regularizers([item for item in regularizers if callable(item)])


def own_regularizers(functions: hooks.TopicFunction | Sequence[hooks.TopicFunction]) -> dict[str, Any]:
    if not all(map(callable, as_list(functions))):
        raise UsageError("these regularizers must be functions. Give the library's own to train()")
    terms = [hooks.as_regularizer(function) for function in as_list(functions)]
    return {"regularizer": lambda *state: sum(term(*state) for term in terms)} if terms else {}


def prepare_search(arguments: dict[str, Any]) -> None:
    if isinstance(where := arguments.get("where"), Mapping):
        where = {field: as_list(values) for field, values in where.items()}
        if empty := [field for field, values in where.items() if not values]:
            raise UsageError(f"where gives no value for {empty[0]!r}")
        arguments["where"] = [f"{field}={value}" for field, values in where.items() for value in values]


def prepare_judge(arguments: dict[str, Any]) -> dict[str, Any]:
    """For `measure` and `is_good`, either of which may be a function."""
    if (test := arguments.pop("is_good", None)) is not None:
        if any(arguments.get(key) is not None for key in ("measure", "good", "bad")):
            raise UsageError("is_good takes the place of measure, good and bad")
        arguments.update(measure=test, good=0.5)
        if "bad" in arguments:
            arguments["bad"] = -1
    return {"judge": hooks.as_judge(arguments.pop("measure"))} if callable(arguments.get("measure")) else {}
