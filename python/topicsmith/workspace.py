"""The command's operations, on the same folders."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, Unpack

import pandas as pd

from . import _inputs, _matrices, frames, hooks
from . import options as opt
from ._handle import Handle
from ._inputs import Documents
from .assessment import Assessment
from .bank import Bank
from .errors import UsageError
from .workbench import Workbench


class Workspace:
    """A folder of documents with their models. It always shows the folder's current state.

    Changes are stored at once; one that fails or is interrupted leaves the folder as it was. Pickling keeps the path.

    >>> texts = ["rocket orbit launch", "bread butter oven"] * 10
    >>> workspace = Workspace.build(texts, "notes", topics=2)
    >>> sorted(sorted(words) for words in workspace.topics(words=3).query("not background").words)
    [['bread', 'butter', 'oven'], ['launch', 'orbit', 'rocket']]
    >>> workspace.search("a rocket", k=1).snippet[0]
    'rocket orbit launch'
    """

    def __init__(self, path: opt.FilePath, *, tokenizer: hooks.Tokenizer | None = None) -> None:
        """`tokenizer` replaces the built-in words, stop words and stems. Give the same one whenever you open it."""
        self._handle = Handle(path, tokenizer)

    @property
    def path(self) -> Path:
        return self._handle.path

    @property
    def bank(self) -> Bank:
        return Bank(self._handle)

    @property
    def assessment(self) -> Assessment:
        return Assessment(self._handle)

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    @classmethod
    def build(
        cls,
        documents: Documents,
        path: opt.FilePath,
        *,
        tokenizer: hooks.Tokenizer | None = None,
        **options: Unpack[opt.BuildOptions],
    ) -> Self:
        """Imports, trains and indexes. `force=True` replaces the documents that the folder has."""
        workspace, arguments = cls(path, tokenizer=tokenizer), dict(options)
        attachments = opt.prepare_training(arguments, with_modalities=False) | workspace._importing(
            documents, arguments
        )
        workspace._handle.call("build", arguments, **attachments)
        return workspace

    def import_documents(self, documents: Documents, **options: Unpack[opt.ImportOptions]) -> dict[str, Any]:
        """Reads documents without training. `append=True` adds them to those that are there."""
        arguments = dict(options)
        return dict(self._handle.call("import", arguments, **self._importing(documents, arguments)))

    def _importing(self, documents: Documents, arguments: dict[str, Any]) -> dict[str, Any]:
        if arguments.get("append"):
            return opt.prepare_import(arguments) | self._handle.attach(documents, arguments)
        return opt.prepare_import(arguments) | _inputs.attach(documents, arguments) | self._handle.new_tokenizer()

    def train(self, **options: Unpack[opt.TrainOptions]) -> dict[str, Any]:
        """Trains a new model version and makes it current."""
        arguments = dict(options)
        return dict(self._handle.call("train", arguments, **opt.prepare_training(arguments)))

    def info(self) -> dict[str, Any]:
        """Counts, and the model's settings."""
        return dict(self._handle.call("info"))

    def verify(self) -> dict[str, Any]:
        """Checks every stored file. `ok` says whether all are whole, and `problems` names the others."""
        return dict(self._handle.call("verify"))

    def topics(self, level: int | None = None, *, words: int = 10, documents: int = 3) -> frames.TopicFrame:
        """The topics of all levels, or of one; levels count from 1."""
        return frames.topic_frame(self._handle.call("topics", {"level": level, "words": words, "documents": documents}))

    def phi(self, level: int | None = None) -> pd.DataFrame:
        """p(token | topic) by (modality, token). By default it is of the finest level."""
        return _matrices.phi_frame(self._handle.service.open(level))

    def theta(self, level: int | None = None) -> pd.DataFrame:
        """p(topic | document) in input order. `attrs["empty"]` lists the ids whose rows are only uniform.

        Of clients, `attrs["thin"]` lists those with few purchases.
        """
        return _matrices.theta_frame(self._handle.service.open(level))

    def ldavis(self, level: int | None = None) -> dict[str, Any]:
        """The arguments of `pyLDAvis.prepare`, without dead topics and empty documents.

        pyLDAvis numbers the topics from 1, in the order of the live ones in `topics(level)`.
        """
        return _matrices.ldavis_arguments(self._handle.service.open(level))

    def infer(
        self, documents: Documents, level: int | None = None, **options: Unpack[opt.InputOptions]
    ) -> pd.DataFrame:
        """The topics of new documents, as `theta` gives those of stored ones."""
        return frames.inferred_frame(self._infer(documents, {"level": level, **options}))

    def predict(
        self,
        documents: Documents,
        modality: str,
        *,
        k: int = 5,
        level: int | None = None,
        **options: Unpack[opt.InputOptions],
    ) -> pd.DataFrame:
        """Hides a modality, such as tags, and guesses `k` of its tokens for each document."""
        found = self._infer(documents, {"predict": modality, "k": k, "level": level, **options})["documents"]
        return frames.frame_of(
            [{"id": row["id"], **guess} for row in found for guess in row["predicted"]], "id word weight"
        )

    def segments(
        self, documents: Documents, level: int | None = None, **options: Unpack[opt.InputOptions]
    ) -> pd.DataFrame:
        """Cuts each text into stretches by topic. `begin` and `end` count bytes of UTF-8."""
        found = self._infer(documents, {"segments": True, "level": level, **options})["documents"]
        rows = [{"id": row["id"], **segment} for row in found for segment in row["segments"]]
        return frames.frame_of(rows, "id begin end topic name text")

    def _infer(self, documents: Documents, arguments: dict[str, Any]) -> Any:
        if isinstance(documents, str) and (len(documents) > 255 or not Path(documents).exists()):
            raise UsageError("there is no such file. Put a single text in a list")
        return self._handle.call("infer", arguments, **self._handle.attach(documents, arguments))

    def search(
        self,
        query: str | None = None,
        *,
        doc: str | Iterable[str] | None = None,
        topic: str | Iterable[str] | None = None,
        tokens: Mapping[str, str | Sequence[str]] | None = None,
        relevant: Iterable[str] | None = None,
        not_relevant: Iterable[str] | None = None,
        **options: Unpack[opt.SearchOptions],
    ) -> frames.HitFrame:
        """The documents about a text, stored documents, topics or tags such as `tokens={"tags": "space"}`."""
        arguments = {"query": query, "doc": doc, "topic": topic, "tokens": tokens, **options}
        arguments.update(relevant=relevant, not_relevant=not_relevant)
        opt.prepare_search(arguments)
        attachments = {} if query is None else self._handle.attach_tokenizer()
        return frames.hit_frame(self._handle.call("search", arguments, **attachments))

    def search_each(self, queries: Documents, **options: Unpack[opt.QueryOptions]) -> pd.DataFrame:
        """Many queries in parallel, in any form that documents may have. A row for each query and hit."""
        arguments = dict(options)
        opt.prepare_search(arguments)
        results = self._handle.call("search_each", arguments, **self._handle.attach(queries, arguments))["results"]
        rows = [
            {"query": result["query"], "rank": rank, **hit}
            for result in results
            for rank, hit in enumerate(result["hits"], 1)
        ]
        return frames.frame_of(rows, "query rank " + frames.HIT_COLUMNS)

    def shares(self, *topics: str, **options: Unpack[opt.GroupOptions]) -> pd.DataFrame:
        """A row for each topic and group: its share with a 95% interval, and whether it differs beyond chance."""
        return self._table(
            "shares", {"topics": topics, **options}, "topic name group documents share low high overall p differs"
        )

    def trends(self, *topics: str, **options: Unpack[opt.TrendOptions]) -> pd.DataFrame:
        """A row for each topic: how its share changed from the first date to the last."""
        return self._table("trends", {"topics": topics, **options}, "topic name share change low high p trend")

    def drift(self, *topics: str, words: int = 10, **options: Unpack[opt.GroupOptions]) -> pd.DataFrame:
        """The words that set each group apart within these topics."""
        return self._table("drift", {"topics": topics, "words": words, **options}, "topic group word weight overall")

    def _table(self, operation: str, arguments: dict[str, Any], columns: str) -> pd.DataFrame:
        opt.prepare_search(arguments)
        report = self._handle.call(operation, arguments)
        return frames.frame_of(report["rows"], columns, report)

    def score(
        self,
        measures: str | Sequence[str] | None = None,
        *,
        own: Mapping[str, hooks.TopicFunction] | None = None,
        level: int | None = None,
        **options: Unpack[opt.ScoreOptions],
    ) -> pd.DataFrame:
        """A row for each subject topic. `attrs["scores"]` has the model's values.

        Each function of `own` gets `Topics` with `theta`, and returns one number, or one for each topic.
        """
        if own and "of" in options:
            raise UsageError("own scores are of the current model, so they do not go with `of`")
        report = self._handle.call("score", {"measures": measures, "level": level, **options})
        frame = pd.DataFrame([topic.pop("scores") | topic for topic in report.pop("topics")]).set_index("id")
        if own:
            _matrices.add_own_scores(self._handle.service.open(level), own, frame, report["scores"])
        frame.attrs.update(report)
        return frame

    def count(
        self,
        topics: Iterable[int] = range(5, 101, 5),
        *,
        restarts: int | None = None,
        renormalize: Literal["entropy", "kl", "random"] | None = None,
        stability: int | None = None,
        whole_documents: bool = False,
        plot: opt.FilePath | None = None,
        force: bool | None = None,
        **options: Unpack[opt.ModelOptions],
    ) -> pd.DataFrame:
        """Each criterion's mean for each number of topics. `attrs["recommended"]` is a range, or None."""
        arguments: dict[str, Any] = {"grid": ",".join(map(str, topics)), "restarts": restarts, **options}
        arguments.update(
            renormalize=renormalize, stability=stability, whole_documents=whole_documents, plot=plot, force=force
        )
        report = self._handle.call("count", arguments, **opt.prepare_training(arguments))
        curves = {criterion["name"]: criterion["mean"] for criterion in report["criteria"]}
        frame = pd.DataFrame(curves, pd.Index(report["topics"], name="topics"), dtype=float)
        frame.attrs.update(report)
        return frame

    def tune(
        self,
        recipe: opt.FilePath = "baseline",
        *,
        topics: int | Sequence[int] | None = None,
        seed: int | None = None,
        **options: Unpack[opt.Threads],
    ) -> pd.DataFrame:
        """Runs a shipped recipe or a TOML file, and makes its best model current. A row for each trial."""
        report = self._handle.call("tune", {"recipe": recipe, "topics": topics, "seed": seed, **options})
        frame = pd.json_normalize(report.pop("trials"))
        frame.attrs.update(report)
        return frame

    def experiments(self) -> pd.DataFrame:
        """The trials of every finished `tune`."""
        return pd.json_normalize(self._handle.call("experiments")["experiments"], "trials", ["recipe", "version"])

    def use(self, model: int | str) -> dict[str, Any]:
        """Makes an earlier version, or a trial such as "trial-12", current."""
        return dict(self._handle.call("use", {"model": model}))

    def compare(
        self,
        first: int | opt.FilePath | None = None,
        second: int | opt.FilePath | None = None,
        *,
        level: int | None = None,
    ) -> pd.DataFrame:
        """Matches two versions, trials or workspaces topic by topic; by default the last two versions."""
        report = self._handle.call("compare", {"first": first, "second": second, "level": level})
        return pd.json_normalize(report["pairs"], sep="_")

    def export(
        self,
        folder: opt.FilePath,
        format: Literal["csv", "bigartm", "vw", "uci"] = "csv",
        *,
        level: int | None = None,
        force: bool = False,
    ) -> list[Path]:
        """Writes the model or the documents for other tools."""
        report = self._handle.call("export", {"folder": folder, "format": format, "level": level, "force": force})
        return [Path(name) for name in report["files"]]

    def report(
        self, path: opt.FilePath, *, documents: int = 0, by: str | Sequence[str] = (), force: bool = False
    ) -> Path:
        """Writes the topics as one page to share. It holds text only of `documents` typical ones for each topic."""
        return Path(
            self._handle.call("report", {"path": path, "documents": documents, "by": by, "force": force})["files"][0]
        )

    def serve(self, port: int = 0) -> Workbench:
        """Starts the workbench in a process of its own."""
        return Workbench(self.path, port)

    def mark(
        self,
        topics: str | Iterable[str],
        verdict: Literal["good", "bad", "neutral", "none"] | None = None,
        *,
        name: str | None = None,
        note: str | None = None,
    ) -> pd.DataFrame:
        """Marks or names topics. Marks last across versions."""
        return frames.mark_frame(
            self._handle.call("mark", {"topics": topics, "verdict": verdict, "name": name, "note": note})
        )

    def marks(self) -> pd.DataFrame:
        """Every mark, on topics of earlier models too."""
        return frames.mark_frame(self._handle.call("marks"))

    def improve(
        self,
        rounds: int = 1,
        *,
        add: int = 0,
        level: int | None = None,
        auto: bool = False,
        measure: str | hooks.TopicFunction | None = None,
        is_good: hooks.TopicFunction | None = None,
        good: float | str | None = None,
        bad: float | str | None = None,
        guarded: bool | None = None,
        method: Literal["itar2", "itar", "fix"] = "itar2",
        strength: float = 1,
        restart: float | None = None,
        random_start: bool = False,
        seed: int | None = None,
        regularizers: Sequence[hooks.TopicFunction] = (),
        **options: Unpack[opt.Threads],
    ) -> pd.DataFrame:
        """Keeps the good topics and retrains the rest. Says of each topic whether it was kept, changed, found or lost.

        `is_good` returns a truth value for each topic, and implies `auto`. Rounds are guarded unless a function judges.
        """
        arguments: dict[str, Any] = {"rounds": rounds, "add": add, "level": level, "seed": seed, **options}
        arguments.update(auto=auto or is_good is not None, measure=measure, is_good=is_good, good=good, bad=bad)
        arguments.update(method=method, strength=strength, restart=restart, random_start=random_start)
        attachments = opt.prepare_judge(arguments) | opt.own_regularizers(regularizers)
        arguments["guarded"] = not (arguments["auto"] and "judge" in attachments) if guarded is None else guarded
        return frames.edit_frame(self._handle.call("improve", arguments, **attachments))

    def merge(self, *topics: str, name: str | None = None) -> pd.DataFrame:
        """Makes one topic of several."""
        return frames.edit_frame(self._handle.call("merge", {"topics": topics, "name": name}))

    def split(self, topic: str, into: int = 2) -> pd.DataFrame:
        """Makes several topics of one."""
        return frames.edit_frame(self._handle.call("split", {"topic": topic, "into": into}))

    def ban(self, topic: str, *words: str) -> pd.DataFrame:
        """Takes words, phrases or tags out of a topic."""
        return frames.edit_frame(self._handle.call("ban", {"topic": topic, "words": words}))

    def history(self) -> pd.DataFrame:
        """A row for each command so far."""
        frame = pd.DataFrame(self._handle.call("history")["steps"]).set_index("step")
        return frame.assign(time=pd.to_datetime(frame["time"], unit="s", utc=True))

    def undo(self, to: int | None = None) -> dict[str, Any]:
        """Takes back the last command, or goes to what a step of the history left."""
        return dict(self._handle.call("undo", {"to": to}))

    def prune(self, keep: int | None = None, *, dry_run: bool = False) -> dict[str, Any]:
        """Deletes the files of all but the last `keep` steps, by default 10, and says what went and its bytes."""
        return dict(self._handle.call("prune", {"keep": keep, "dry_run": dry_run}))
