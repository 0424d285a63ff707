"""A working day with a workspace: each operation once, as the command, Python and HTTP spell it."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Step:
    command: str
    route: str | None  # None where HTTP has no such operation, since it would name a file
    arguments: dict[str, Any] = field(default_factory=dict)
    python: Callable[[Any], object] | None = None  # by default, the route's namesake with the same arguments
    upload: str = ""

    @property
    def words(self) -> list[str]:
        return shlex.split(self.command)

    def call(self, workspace: Any) -> object:
        if self.python:
            return self.python(workspace)
        return getattr(workspace, str(self.route).split("/")[1])(**self.arguments)


def steps(word: str, page: str) -> dict[str, Step]:
    """The folder holds first.jsonl, more.jsonl and queries.jsonl. `word` is a top word of t9."""
    return {
        "preview": Step(
            "preview first.jsonl", "uploads/preview", {}, lambda ws: ws.preview("first.jsonl"), "first.jsonl"
        ),
        "build": Step(
            "build first.jsonl -o ws --topics 8,40",
            "uploads/build",
            {"topics": [8, 40]},
            lambda ws: ws.build("first.jsonl", "ws", topics=[8, 40]),
        ),
        "info": Step("info ws --methods", "api/info", {"methods": True}),
        "topics": Step("topics ws", "api/topics"),
        "document": Step("document ws 7", "api/document", {"id": "7"}),
        "search, a word": Step(f"search ws {word}", "api/search", {"query": word}),
        "search, a page": Step(f"search ws '{page}'", "api/search", {"query": page}),
        "search, 100 queries": Step(
            "search ws --queries queries.jsonl", None, {}, lambda ws: ws.search_each("queries.jsonl")
        ),
        "infer 1%": Step("infer ws more.jsonl", None, {}, lambda ws: ws.infer("more.jsonl")),
        "shares": Step("shares ws --by source", "api/shares", {"by": "source"}),
        "trends": Step("trends ws", "api/trends"),
        "effects": Step("effects ws --by source --by date", "api/effects", {"by": ["source", "date"]}),
        "drift": Step("drift ws t9", "api/drift", {"topics": ["t9"]}, lambda ws: ws.drift("t9")),
        "findings": Step("findings ws", "api/findings"),
        "review": Step("review ws", "api/review"),
        "score": Step("score ws", "jobs/score"),
        "count": Step("count ws", "jobs/count"),
        "map": Step("map ws", "jobs/map"),
        "figure": Step("figure ws topics", "api/figure", {"kind": "topics"}),
        "report": Step("report ws -o report.html", "download/report.html", {}, lambda ws: ws.report("report.html")),
        "label": Step("label ws -o rows.csv", "download/label.csv", {}, lambda ws: ws.label("rows.csv")),
        "export": Step("export ws -o tables", None, {}, lambda ws: ws.export("tables")),
        "append 1%": Step(
            "import more.jsonl -o ws --append",
            "uploads/import",
            {"append": True},
            lambda ws: ws.import_documents("more.jsonl", append=True),
            "more.jsonl",
        ),
        "changes": Step("changes ws", "jobs/changes"),
        "mark": Step("mark ws t10 good", "api/mark", {"topics": ["t10"], "verdict": "good"}),
        "assign": Step("assign ws 7 --topic t10", "api/assign", {"documents": ["7"], "topic": "t10"}),
        "ban": Step(f"ban ws t9 {word}", "jobs/ban", {"topic": "t9", "words": [word]}, lambda ws: ws.ban("t9", word)),
        "unban": Step(
            f"unban ws t9 {word}", "jobs/unban", {"topic": "t9", "words": [word]}, lambda ws: ws.unban("t9", word)
        ),
        "merge": Step("merge ws t11 t12", "jobs/merge", {"topics": ["t11", "t12"]}, lambda ws: ws.merge("t11", "t12")),
        "split": Step("split ws t13", "jobs/split", {"topic": "t13"}),
        "adopt": Step("adopt ws --where batch=b1", "jobs/adopt", {"where": ["batch=b1"]}),
        "improve": Step("improve ws", "jobs/improve"),
        "compare": Step("compare ws 1", "api/compare", {"first": "1"}),
        "undo": Step("undo ws", "api/undo"),
        "train": Step("train ws --topics 40", "jobs/train", {"topics": 40}),
        "tune": Step("tune ws --recipe baseline --topics 20", "jobs/tune", {"recipe": "baseline", "topics": 20}),
        "bank": Step("bank ws --models 2", "jobs/bank_grow", {"models": 2}, lambda ws: ws.bank.grow(models=2)),
        "use": Step("use ws 1", "jobs/use", {"model": "1"}),
        "models": Step("models ws", "api/models"),
        "rename": Step("rename ws 1 First", "api/rename", {"model": 1, "name": "First"}),
        "history": Step("history ws", "api/history"),
        "assess queries": Step(
            "assess ws queries queries.jsonl", None, {}, lambda ws: ws.assessment.add_queries("queries.jsonl")
        ),
        "assess pool": Step("assess ws pool", "jobs/assess_pool", {}, lambda ws: ws.assessment.pool()),
        "remove": Step("remove ws 8", "jobs/remove", {"ids": ["8"]}, lambda ws: ws.remove("8")),
        "prune": Step("prune ws --keep 1", "jobs/prune", {"keep": 1}),
        "erase": Step(
            "remove ws 9 --erase", "jobs/remove", {"ids": ["9"], "erase": True}, lambda ws: ws.remove("9", erase=True)
        ),
        "verify": Step("verify ws", "jobs/verify"),
    }
