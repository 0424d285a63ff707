"""A small workspace with a long history, every command that writes or reads it, and what each gives without a fault."""

import contextlib
import functools
import json
import re
import shutil
import sqlite3
import subprocess
import time
from dataclasses import dataclass

from stored_files import FORMAT_1, files_in
from tiny_encoder import write_encoder

HISTORY = [
    "build ../posts.jsonl -o ws --topics 3",
    "mark ws t1 good --name First",
    "import ../more.jsonl -o ws --append",
    "tune ws --recipe ../recipe.toml",
    "train ws --topics 4",
    "bank ws --models 2",
    "assess ws queries ../queries.jsonl",
    "assess ws found --assessor A --query q1 --minutes 2 food1",
]
WRITERS = {
    "first build": "build ../posts.jsonl -o ws --topics 3",
    "first import": "import ../posts.jsonl -o ws",
    "build": "build ../posts.jsonl -o ws --force --topics 2,4",
    "import": "import ../posts.jsonl -o ws --force",
    "append": "import ../late.jsonl -o ws --append",
    "merging append": "import ../posts.jsonl -o ws --append --id-prefix again",
    "encode": "import -o ws --encoder ../encoder",
    "first build with an encoder": "build ../posts.jsonl -o ws --topics 3 --encoder ../encoder",
    "migrating mark": "mark ws t1 bad",
    "migrating append": "import ../late.jsonl -o ws --append",
    "replace": "import ../more.jsonl -o ws --append --replace",
    "remove": "remove ws space3 sport5",
    "erase": "remove ws food1 space3 --erase",
    "train": "train ws --topics 5",
    "train with checkpoints": "train ws --topics 2,5 --checkpoint-every 0",
    "first build with checkpoints": "build ../posts.jsonl -o ws --topics 2,5 --checkpoint-every 0",
    "mark": "mark ws t2 bad",
    "assign": "assign ws food1 space0 --topic none",
    "improve": "improve ws",
    "merge": "merge ws t1 t2",
    "split": "split ws t1",
    "ban": "ban ws t1 garlic orbit хоккей",
    "adopt": "adopt ws --where label=food",
    "rename": "rename ws 1 Early",
    "map": "map ws",
    "undo": "undo ws",
    "restore": "undo ws --to 1",
    "prune": "prune ws --keep 1",
    "bank": "bank ws --models 2 --seed 5",
    "bank use": "bank ws --use",
    "tune": "tune ws --recipe ../recipe.toml --seed 5",
    "tune use": "tune ws --use 1",
    "assess": "assess ws found --assessor B --query q1 --minutes 3 food4",
    "export": "export ws -o out --force",
    "report": "report ws -o out/report.html --force",
    "label": "label ws -o out/rows.csv --force",
}
READERS = [
    "info ws",
    "verify ws",
    "history ws",
    "topics ws",
    "search ws garlic",
    "search ws --doc space0 --method cascade",
    "infer ws ../late.jsonl",
    "shares ws --by label",
    "trends ws",
    "drift ws t1",
    "score ws",
    "count ws --topics 2:4:1 --restarts 1 --passes 2",
    "compare ws 1",
    "mark ws",
    "bank ws --score",
    "tune ws --list",
    "assess ws report",
    "prune ws --keep 1 --dry-run",
    "label ws",
    "export ws -o read --force",
    "export ws -o read --force --format vw",
    "report ws -o read/report.html --documents 2 --force",
]
OLD_OUTPUTS = ["phi.csv", "theta.csv", "topics.csv", "documents.csv", "report.html", "rows.csv"]


@dataclass
class State:
    """Parts hold their files' checksums, so two workspaces that verify and have the same rows are the same."""

    revisions: list
    parts: list
    outputs: dict
    assessments: list


class Copy:
    """A folder with a workspace `ws` and earlier outputs in `out`. The inputs are in its parent."""

    def __init__(self, binary, folder):
        self.binary = binary
        self.folder = folder
        self.workspace = folder / "ws"

    def start(self, command, **options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "errors": "replace"}
        return subprocess.Popen([self.binary, *command.split(), "--json"], cwd=self.folder, **pipes, **options)

    def finish(self, process):
        stdout, stderr = process.communicate(timeout=120)
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def run(self, command, **options):
        return self.finish(self.start(command, **options))

    def succeed(self, command):
        done = self.run(command)
        assert done.returncode == 0, done
        return done

    def answer(self, done):
        """All that a reader gave, but for the clock, and the sizes that depend on when it looked."""
        written = files_in(self.folder / "read")
        shutil.rmtree(self.folder / "read", ignore_errors=True)
        return done.returncode, re.sub(r'"(time|files|bytes)":\d+', "", done.stdout), written

    def portable(self, row):
        """Without the clock, or the place of the encoder's folder."""
        return json.loads(row.replace(str(self.folder.parent), "")) | {"time": 0}

    def state(self):
        verified = self.run("verify ws")
        outputs = {name: data for name, data in files_in(self.folder / "out").items() if not name.endswith(".partial")}
        if re.search("is not a workspace|no import has finished", verified.stderr):
            return State([], [], outputs, [])
        assert verified.returncode == 0, verified
        with contextlib.closing(sqlite3.connect(self.workspace / "catalogue.sqlite")) as catalogue:
            tables = {name for (name,) in catalogue.execute("SELECT name FROM sqlite_schema")}
            revisions, parts, assessments = (
                [self.portable(body) for (body,) in catalogue.execute(f"SELECT body FROM {table}")]
                if table in tables
                else []
                for table in ("revisions", "parts", "assessments")
            )
        return State(revisions, parts, outputs, assessments)

    def names(self):
        return {str(path.relative_to(self.folder)) for path in self.folder.rglob("*")}


@dataclass
class Outcome:
    old: State
    new: State
    names: set  # of the files and folders afterwards
    seconds: float

    def judge(self, found):
        """Fails unless the state is one that the command may leave."""
        if found in (self.old, self.new):
            return "old" if found == self.old else "new"
        if found.outputs != self.old.outputs:
            assert any(found.outputs.items() <= state.outputs.items() for state in (self.old, self.new))
            assert (found.revisions, found.parts) == (self.old.revisions, self.old.parts)
            return "some outputs"
        assert {revision["command"] for revision in found.revisions[len(self.old.revisions) :]} == {"trial"}
        assert found.revisions == self.new.revisions[: len(found.revisions)]
        assert found.parts == self.new.parts[: len(found.parts)]
        return "old, with trials"


class Sample:
    def __init__(self, binary, folder, posts):
        self.binary = binary
        self.folder = folder
        dated = [post | {"date": f"2024-{1 + number % 12:02}-15"} for number, post in enumerate(posts)]
        queries = [{"id": "q1", "text": "garlic soup"}]
        inputs = {"posts": dated[:-20], "more": dated[-20:-10], "late": dated[-10:], "queries": queries}
        for name, records in inputs.items():
            (folder / f"{name}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        (folder / "recipe.toml").write_text(
            '[[stages]]\npasses = 3\nvary = { regularizer = "SmoothPhi", values = [0.1, 0.2] }'
        )
        write_encoder(folder / "encoder", ["rocket orbit moon", "bread garlic soup"])
        self.original = Copy(binary, folder / "original")
        (self.original.folder / "out").mkdir(parents=True)
        for name in OLD_OUTPUTS:
            (self.original.folder / "out" / name).write_text("of an earlier model")
        for command in HISTORY:
            self.original.succeed(command)
        self.outcome = functools.cache(self._outcome)
        self.answer = functools.cache(self._answer)
        self._after = functools.cache(self._copy_after)

    def copy(self, writer="", name="copy", parent=None):
        """As the writer needs it. It replaces the last copy of that name."""
        folder = (parent or self.folder) / name
        shutil.rmtree(folder, ignore_errors=True)
        left_out = shutil.ignore_patterns("ws") if writer.startswith(("first", "migrating")) else None
        shutil.copytree(self.original.folder, folder, ignore=left_out)
        if writer.startswith("migrating"):
            shutil.copytree(FORMAT_1, folder / "ws")
        return Copy(self.binary, folder)

    def _outcome(self, writer):
        copy = self.copy(writer, "undisturbed")
        old = copy.state()
        start = time.perf_counter()
        copy.succeed(WRITERS[writer])
        seconds = time.perf_counter() - start
        outcome = Outcome(old, copy.state(), copy.names(), seconds)
        assert outcome.new != old
        return outcome

    def _copy_after(self, *writers):
        copy = self.copy(name="after " + ", ".join(writers))
        for writer in writers:
            copy.succeed(WRITERS[writer])
        return copy

    def _answer(self, reader, *writers):
        copy = self._after(*writers)
        return copy.answer(copy.run(reader) if writers else copy.succeed(reader))
