"""Plants two new subjects and a surge in an appended batch, and scores what `changes` and `adopt` make of them."""

import argparse
import csv
import json
import random
import shutil
import statistics
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from commands import parser_of, run_json
from records import read_records

BATCH = 1500
CORPORA = {  # the file, its topics, and the trials
    "banking77": ("short/banking77", 77, 20),
    "stackoverflow": ("short/stackoverflow", 20, 5),
    "tweet": ("short/tweet", 89, 20),
    "20ng": ("20ng", 20, 5),
    "ru_rt": ("ru_rt", 30, 5),
}
RUNS = [
    *(f"{name}{how}" for name in ("banking77", "stackoverflow", "tweet") for how in ("+vectors", "")),
    "20ng",
    "ru_rt",
]


@dataclass
class Draw:
    """Documents by their numbers in the corpus."""

    new: list[str]
    surge: str
    old: list[int]
    planted: list[int]
    quiet: list[int]


def draw(labels: list[str], seed: int) -> Draw:
    """Three fifths of the corpus are old. Both batches come from the rest, so the surge takes nothing from the old."""
    generator = random.Random(seed)
    size = min(BATCH, len(labels) // 8)
    *new, surge = generator.sample(
        sorted(x for x, n in Counter(labels).items() if x and n * size >= 8 * len(labels)), 3
    )
    order = generator.sample(range(len(labels)), len(labels))
    old, rest = order[: len(order) * 3 // 5], order[len(order) * 3 // 5 :]
    planted = sorted(rest, key=lambda d: generator.random() / (3 if labels[d] == surge else 1))[:size]
    quiet = [d for d in rest if labels[d] not in new][:size]
    return Draw(new, surge, [d for d in old if labels[d] not in new], planted, quiet)


class Trials:
    def __init__(self, name: str, args: argparse.Namespace) -> None:
        self.args, self.workspace = args, args.work / "workspace"
        path, self.topics, self.count = CORPORA[name.removesuffix("+vectors")]
        self.records = read_records(args.data / f"{path}.jsonl.gz")
        self.labels = [record.get("label") or "" for record in self.records]
        self.vectors = None
        if name.endswith("+vectors"):
            encoded = args.work / name
            if not encoded.exists():
                self.run("import", *self.files(list(range(len(self.records)))), "--encoder", "auto", "--force")
                self.run("export", self.workspace, "-o", encoded, "--format", "npy")
            self.vectors = np.load(encoded / "vectors.npy")

    def run(self, *arguments: object) -> Any:
        return run_json(self.args.binary, *arguments, *(["--threads", self.args.threads] if self.args.threads else []))

    def files(self, documents: list[int]) -> list[object]:
        """The arguments that import them, without their labels."""
        texts, vectors = self.args.work / "texts.jsonl", self.args.work / "vectors.npy"
        rows = ({"id": str(d), **{key: self.records[d].get(key) for key in ("title", "text")}} for d in documents)
        texts.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        if self.vectors is None:
            return [texts, "-o", self.workspace]
        np.save(vectors, self.vectors[documents])
        return [texts, "-o", self.workspace, "--vectors", vectors]

    def changes_after(self, batch: list[int]) -> Any:
        self.run("import", *self.files(batch), "--append")
        return self.run("changes", self.workspace)

    def main_topics(self, documents: list[int]) -> Counter[str]:
        tables = self.args.work / "tables"
        self.run("export", self.workspace, "-o", tables, "--force")
        with (tables / "documents.csv").open(encoding="utf-8-sig", newline="") as file:
            topics = {row["id"]: row["topic"] for row in csv.DictReader(file)}
        return Counter(topics[str(d)] for d in documents if topics[str(d)])

    def trial(self, seed: int) -> dict[str, list[float]]:
        drawn = draw(self.labels, seed)
        shutil.rmtree(self.workspace, ignore_errors=True)
        self.run("build", *self.files(drawn.old), "--topics", self.topics)
        quiet = self.changes_after(drawn.quiet)
        self.run("undo", self.workspace)
        report = self.changes_after(drawn.planted)

        cover = dict.fromkeys(drawn.new, 0.0)
        false = 0
        for group in report["new"]:
            label, count = Counter(self.labels[int(d)] for d in group["documents"]).most_common(1)[0]
            if label in cover and 2 * count > len(group["documents"]):
                cover[label] = max(cover[label], count / sum(self.labels[d] == label for d in drawn.planted))
            else:
                false += 1
        surging = self.main_topics([d for d in drawn.planted if self.labels[d] == drawn.surge])
        surged = {topic for topic, count in surging.items() if 10 * count >= surging.total()}
        first = [topic["id"] for topic in report["grown"][:3]]
        adopted = [self.run("adopt", self.workspace, group["id"]) for group in report["new"][:1]]
        return {
            "found": [share > 0 for share in cover.values()],
            "half": [share >= 0.5 for share in cover.values()],
            "false": [false],
            "surge": [surging.most_common(1)[0][0] in first],
            "part": [any(4 * surging[topic] >= surging.total() for topic in first)],
            "others": [sum(topic["id"] not in surged for topic in report["grown"])],
            "quiet": [not (quiet["new"] or quiet["grown"] or quiet["shrunk"])],
            "moved": [done["moved"] / done["old"] for done in adopted],
            "held": [topic["held"] / topic["documents"] for done in adopted for topic in done["topics"]],
        }


def table_row(name: str, trials: list[dict[str, list[float]]]) -> str:
    scores = {key: [value for trial in trials for value in trial[key]] or [0] for key in trials[0]}
    counts = {key: f"{sum(values)} of {len(values)}" for key, values in scores.items()}
    mean = {key: statistics.mean(values) for key, values in scores.items()}
    return (
        f"| {name} | {counts['found']} | {sum(scores['half'])} | {mean['false']:.2f} ({max(scores['false'])}) "
        f"| {counts['surge']} | {sum(scores['part'])} | {mean['others']:.2f} | {counts['quiet']} "
        f"| {mean['moved']:.1%} ({max(scores['moved']):.1%}) | {mean['held']:.0%} |"
    )


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("runs", nargs="*", default=RUNS, help="such as banking77+vectors or 20ng")
    parser.add_argument("--trials", type=int, help="of every run, in place of its own number")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    print("| Corpus | Found | Half | False (most) | Surge | A quarter | Other topics | Quiet | Moved (most) | Held |")
    for name in args.runs:
        trials = Trials(name, args)
        seeds = range(args.first_seed, args.first_seed + (args.trials or trials.count))
        print(table_row(name, [trials.trial(seed) for seed in seeds]), flush=True)


if __name__ == "__main__":
    main()
