"""Scores search by subject: a held-out document is the query, and a hit is relevant if it has the same labels."""

import json
import random
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

from commands import parser_of, run
from records import read_records

# The field of labels, and the share of two documents' labels that they must have in common, beyond one.
CORPORA = {"20ng": ("label", 0.0), "reuters21578": ("topics", 0.0), "ru_rt": ("tags", 0.25)}
QUERIES = 150
LEAST_WORDS = 150
DEPTHS = [5, 20, 100]
MODELS = {"default": [], "flat": ["--topics", "200"], "tree": ["--topics", "10,50,200"]}
METHODS = {
    "tfidf": ("default", ["--method", "tfidf"]),
    "bm25": ("default", ["--method", "bm25"]),
    "topics, flat 200": ("flat", ["--method", "topics"]),
    "cascade, 10,50,200": ("tree", ["--method", "cascade"]),
    "auto --no-topics": ("default", ["--no-topics"]),
    "auto": ("default", []),
    "auto, 10,50,200": ("tree", []),
}


def labels_of(record: dict[str, Any], field: str) -> set[str]:
    value = record.get(field) or []
    return {value} if isinstance(value, str) else set(value)


def hold_out(corpus: Path, field: str, folder: Path, seed: int) -> dict[str, set[str]]:
    """Writes the labelled documents as queries and as documents, without their labels, which it returns."""
    records = [record for record in read_records(corpus) if labels_of(record, field)]
    long = [record["id"] for record in records if len(record["text"].split()) > LEAST_WORDS]
    asked = set(random.Random(seed).sample(long, QUERIES))
    folder.mkdir(parents=True, exist_ok=True)
    for name, is_query in (("queries.jsonl", True), ("docs.jsonl", False)):
        own = [record for record in records if (record["id"] in asked) == is_query]
        lines = [json.dumps({key: record.get(key, "") for key in ("id", "title", "text")}) + "\n" for record in own]
        (folder / name).write_text("".join(lines), encoding="utf-8")
    return {record["id"]: labels_of(record, field) for record in records}


def precisions(trec: str, labels: dict[str, set[str]], least_share: float) -> list[float]:
    """At each depth. A hit that is missing counts as wrong."""
    right = defaultdict(list)
    for query, _, document, *_ in map(str.split, trec.splitlines()):
        shared, either = labels[query] & labels[document], labels[query] | labels[document]
        right[query].append(len(shared) >= max(1, least_share * len(either)))
    return [sum(sum(hits[:depth]) for hits in right.values()) / (depth * QUERIES) for depth in DEPTHS]


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--seed", type=int, default=0, help="of the choice of queries")
    args = parser.parse_args()
    rows = defaultdict(list)
    for name, (field, least_share) in CORPORA.items():
        folder = args.work / f"{name}-{args.seed}"
        labels = hold_out(args.data / f"{name}.jsonl.gz", field, folder, args.seed)
        for model, options in MODELS.items():
            if not (folder / model).exists():  # training takes most of the time
                run(args.binary, "build", folder / "docs.jsonl", "-o", folder / model, *options)
        for method, (model, options) in METHODS.items():
            search = ["search", folder / model, "--queries", folder / "queries.jsonl", "-k", max(DEPTHS), "--trec"]
            rows[method].append(precisions(run(args.binary, *search, *options), labels, least_share))

    print("| Precision at", " / ".join(map(str, DEPTHS)), "|", " | ".join(CORPORA), "| Mean |")
    print("|---" * (len(CORPORA) + 2) + "|")
    for method, own in rows.items():
        means = [statistics.mean(column) for column in zip(*own, strict=True)]
        cells = [" / ".join(f"{value:.3f}" for value in row) for row in [*own, means]]
        print(f"| {method} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
