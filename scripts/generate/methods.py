"""What Python adds to each operation: its method's name, which arguments may go without keywords, and its result.

An operation that the command has and METHODS lacks becomes a method of Workspace that returns a dict.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Extra:
    """A keyword that only Python has, since its value cannot be JSON."""

    name: str
    type: str
    help: str


@dataclass(frozen=True)
class Method:
    name: str  # with its class
    operation: str
    positional: str = ""  # the last may start with *
    result: str = "as_dict"  # a function of frames.py
    required: str = ""
    without: str = ""
    renamed: dict[str, str] = field(default_factory=dict)  # keywords by the operation's options
    types: dict[str, str] = field(default_factory=dict)
    extras: tuple[Extra, ...] = ()
    fixed: dict[str, bool] = field(default_factory=dict)
    summary: str = ""
    body: str = "return frames.{result}(self._handle.call({call}))"


JSON_ONLY = {"training", "seeded_topics", "more_stop_words", "texts"}

TYPES = {
    "paths": "Documents",
    "clients": "Documents",
    "groups": "Documents",
    "stop_words": "FilePath | Iterable[str]",
    "min_df": "int | str",
    "max_df": "int | str",
    "good": "float | str",
    "bad": "float | str",
    "of": "int | FilePath",
    "first": "int | FilePath",
    "second": "int | FilePath",
    "recipe": "FilePath",
    "vectors": "FilePath | ArrayLike | Embedder",
    "regularizers": "str | TopicFunction | Sequence[str | Mapping[str, Any] | TopicFunction]",
}

HELP = {
    "paths": "Files, texts, lists of tokens, a data frame or a matrix of counts",
    "clients": "A file or a data frame of the clients' attributes",
    "groups": "A file, a data frame, or a dict from codes to their readable groups",
    "stop_words": "More words to leave out, or a file of them",
    "modalities": 'Fields to train on, such as ["tags", "author:5%"] or {"tags": 2}',
    "regularizers": 'Such as "0.1 Decorrelation". A function returns r_wt, which is added to the counters',
    "encoder": 'Sentence vectors for topics and search, by this model: "auto", a name on the hub, or a folder',
    "vectors": "Your own sentence vectors: an array or a .npy file with a row for each text, or a function of texts",
    "seed_words": "Topics to look for, as lists of words by their names",
    "where": 'Only these documents, such as "year>=2020" or {"label": "sport"}',
    "tokens": 'Tags or the like for the query, such as {"tags": "space"}',
    "restart": "The share of the unmarked topics that each round starts anew, from 0 to 1",
}

# Each comes after this option, wherever a method has it.
EXTRAS = {
    "id": (Extra("ids", "Iterable[Any]", "One for each document that is in memory"),),
    "vocab": (Extra("vocabulary", "Iterable[str]", "One word for each column of a matrix"),),
    "lemmas": (Extra("lemmatizer", 'Lemmatizer | Literal["ru"]', "Asked once for each word; its answers are stored"),),
    "good": (Extra("is_good", "TopicFunction", "Returns a truth value for each topic, in place of a measure"),),
}

_DOCUMENTS = {"paths": "documents"}
_QUERIES = {"paths": "queries"}
_OWN_MEASURE = {"measure": "str | TopicFunction"}

METHODS = [
    Method(
        "Workspace.build",
        "build",
        "documents path",
        result="",
        required="documents path",
        renamed=_DOCUMENTS,
        extras=(
            Extra("path", "FilePath", "The workspace's folder"),
            Extra("tokenizer", "Tokenizer", "Replaces the built-in words, stop words and stems"),
        ),
        body="workspace = cls(path, tokenizer=tokenizer)\nworkspace._handle.call({call})\nreturn workspace",
    ),
    Method("Workspace.import_documents", "import", "documents", renamed=_DOCUMENTS),
    Method("Workspace.preview", "preview", "documents", required="documents", renamed=_DOCUMENTS),
    Method("Workspace.remove", "remove", "*ids"),
    Method("Workspace.topics", "topics", "level", "topic_frame"),
    Method(
        "Workspace.infer", "infer", "documents level", "inferred_frame", "documents", "predict k segments", _DOCUMENTS
    ),
    Method(
        "Workspace.infer_labels",
        "infer",
        "documents level",
        "inferred_label_frame",
        required="documents",
        without="predict k segments",
        renamed=_DOCUMENTS,
        summary="Find the main topic of each new document",
    ),
    Method(
        "Workspace.label",
        "label",
        "path",
        "labelled_rows",
        types={"ids": "Iterable[Any]"},
        summary="Your own rows with their topics, as a file or else as a data frame",
    ),
    Method(
        "Workspace.predict",
        "infer",
        "documents modality",
        "guess_frame",
        required="documents modality",
        without="segments",
        renamed={**_DOCUMENTS, "predict": "modality"},
        summary="Hide a modality, such as tags, and guess its tokens for each document",
    ),
    Method(
        "Workspace.segments",
        "infer",
        "documents level",
        "segment_frame",
        required="documents",
        without="predict k segments",
        renamed=_DOCUMENTS,
        fixed={"segments": True},
        summary="Cut each text into stretches by topic",
    ),
    Method("Workspace.search", "search", "query", "hit_frame"),
    Method("Workspace.search_each", "search_each", "queries", "query_frame", "queries", renamed=_QUERIES),
    Method("Workspace.document", "document", "id", without="ids"),
    Method("Workspace.shares", "shares", "*topics", "share_frame"),
    Method("Workspace.trends", "trends", "*topics", "trend_frame"),
    Method("Workspace.effects", "effects", "*topics", "effect_frame"),
    Method("Workspace.drift", "drift", "*topics", "drift_frame"),
    Method("Workspace.changes", "changes", "since"),
    Method("Workspace.adopt", "adopt", "*group_ids"),
    Method(
        "Workspace.score",
        "score",
        "measures",
        "score_frame",
        extras=(Extra("own", "Mapping[str, TopicFunction]", "Each returns one number, or one for each topic"),),
        body="return _matrices.score_with(self._handle, own, {call})",
    ),
    Method(
        "Workspace.count",
        "count",
        "topics",
        "count_frame",
        renamed={"grid": "topics"},
        types={"grid": "Iterable[int]"},
        body="return _counting.count(self._handle, {call})",
    ),
    Method("Workspace.tune", "tune", "recipe", "trial_frame"),
    Method("Workspace.experiments", "experiments", result="experiment_frame"),
    Method("Workspace.use", "use", "model", types={"model": "int | str"}),
    Method("Workspace.compare", "compare", "first second", "pair_frame"),
    Method("Workspace.export", "export", "folder format", "written_paths"),
    Method("Workspace.map", "map", "level", "place_frame"),
    Method("Workspace.figure", "figure", "kind topics", "figure_frame"),
    Method("Workspace.report", "report", "path", "written_path"),
    Method("Workspace.mark", "mark", "topics verdict", "mark_frame", "topics"),
    Method("Workspace.marks", "marks", result="mark_frame"),
    Method(
        "Workspace.assign",
        "assign",
        "documents topic",
        "correction_frame",
        without="topics weights",
        types={"table": "pd.DataFrame | Mapping[Any, str] | FilePath"},
    ),
    Method("Workspace.unassign", "unassign", "documents", "correction_frame"),
    Method("Workspace.corrections", "corrections", result="correction_frame"),
    Method(
        "Workspace.improve",
        "improve",
        "rounds",
        "edit_frame",
        types=_OWN_MEASURE,
        extras=(Extra("regularizers", "Sequence[TopicFunction]", "Each returns r_wt, which is added to the counters"),),
    ),
    Method("Workspace.merge", "merge", "*topics", "edit_frame"),
    Method("Workspace.split", "split", "topic into", "edit_frame"),
    Method("Workspace.ban", "ban", "topic *words", "edit_frame"),
    Method("Workspace.unban", "unban", "topic *words", "edit_frame"),
    Method("Workspace.rename", "rename", "model name"),
    Method("Workspace.history", "history", result="history_frame"),
    Method("Workspace.undo", "undo", "to"),
    Method("Workspace.prune", "prune", "keep"),
    Method("Bank.grow", "bank_grow", result="bank_frame", types=_OWN_MEASURE),
    Method("Bank.topics", "bank", result="bank_frame"),
    Method("Bank.score", "bank_score", "of", "match_frame"),
    Method("Bank.use", "bank_use"),
    Method("Bank.take", "bank_take", "source", "bank_frame"),
    Method("Assessment.add_queries", "assess_queries", "queries", required="queries", renamed=_QUERIES),
    Method("Assessment.found", "assess_found", "assessor query documents seconds", required="documents"),
    Method("Assessment.pool", "assess_pool", "methods runs"),
    Method("Assessment.sheet", "assess_sheet", "assessor k", "sheet_frame"),
    Method(
        "Assessment.judge",
        "assess_judge",
        "assessor grades",
        required="grades",
        without="grades queries documents",
        renamed={"path": "grades"},
        types={"path": "pd.DataFrame | FilePath"},
        summary="Second task: record the column `grade` of a sheet. Rows without a grade are passed over",
    ),
    Method("Assessment.reword", "assess_reword", "query text"),
    Method("Assessment.withdraw", "assess_withdraw", "query assessor documents"),
    Method("Assessment.progress", "assess_progress", "assessor"),
    Method("Assessment.report", "assess_report", "k", "assessment_frame"),
    Method("Assessment.score", "assess_score", "qrels queries", "assessment_frame", renamed=_QUERIES),
    Method("Assessment.export", "assess_export", "folder", "written_paths"),
]
