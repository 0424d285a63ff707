"""Whether correcting helps: a reviewer who knows the labels marks topics and improves, and NMI is followed."""

import csv
import json
import shutil
import statistics
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from commands import parser_of, run_json
from records import read_records
from sklearn.metrics import normalized_mutual_info_score

ROUNDS = 3
TOPICS = {
    "short/banking77": 77,
    "short/stackoverflow": 20,
    "short/searchsnippets": 8,
    "short/agnews": 4,
    "short/tweet": 89,
    "20ng": 20,
    "bbc": 5,
    "reuters21578": 20,
    "ru_rt": 10,
}


def label_of(record: dict[str, Any]) -> str | None:
    """A Reuters story has a label if it has exactly one of `topics`."""
    labels = record.get("topics", [record.get("label")])
    return str(labels[0]) if len(labels) == 1 and labels[0] is not None else None


def prepare(source: Path, target: Path) -> list[str | None]:
    """Writes the texts alone, and gives their labels."""
    records = read_records(source)
    texts = ({key: record[key] for key in ("id", "title", "text") if key in record} for record in records)
    target.write_text("".join(json.dumps(text) + "\n" for text in texts), encoding="utf-8")
    return [label_of(record) for record in records]


def labelled_topics(binary: Path, workspace: Path, labels: list[str | None]) -> list[tuple[str, str]]:
    """The largest subject topic and the label of each document that has one."""
    tables = workspace.parent / "tables"
    run_json(binary, "export", workspace, "-o", tables, "--force")
    with (tables / "theta.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    subjects = [column for column, name in enumerate(header) if column > 0 and not name.startswith("bg")]
    largest = (header[max(subjects, key=lambda column: float(row[column]))] for row in rows)
    return [(topic, label) for topic, label in zip(largest, labels, strict=True) if label is not None]


def by_purity(pairs: list[tuple[str, str]]) -> list[str]:
    """The topics, the purest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for topic, label in pairs:
        counts[topic][label] += 1
    return sorted(counts, key=lambda topic: -max(counts[topic].values()) / counts[topic].total())


def review(binary: Path, workspace: Path, labels: list[str | None]) -> list[float]:
    """NMI at first, and after each round."""
    pairs = labelled_topics(binary, workspace, labels)
    scores = [normalized_mutual_info_score(*zip(*pairs, strict=True))]
    for _ in range(ROUNDS):
        topics = by_purity(pairs)
        run_json(binary, "mark", workspace, *topics[: round(len(topics) / 3)], "good")
        run_json(binary, "mark", workspace, *topics[-max(1, round(len(topics) / 5)) :], "bad")
        run_json(binary, "improve", workspace)
        pairs = labelled_topics(binary, workspace, labels)
        scores.append(normalized_mutual_info_score(*zip(*pairs, strict=True)))
    return scores


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--corpora", nargs="+", choices=TOPICS, default=list(TOPICS))
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("| Corpus | Topics | Built | Round 1 | Round 2 | Round 3 | Gain |\n|---|---|---|---|---|---|---|")
    gains = []
    for name in args.corpora:
        folder = args.work / Path(name).name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        labels = prepare(args.data / f"{name}.jsonl.gz", folder / "texts.jsonl")
        options = ["--topics", TOPICS[name], "--seed", args.seed]
        run_json(args.binary, "build", folder / "texts.jsonl", "-o", folder / "model", *options)
        scores = review(args.binary, folder / "model", labels)
        gains.append(scores[-1] - scores[0])
        cells = " | ".join(f"{score:.3f}" for score in scores)
        print(f"| {folder.name} | {TOPICS[name]} | {cells} | {gains[-1]:+.3f} |", flush=True)
    print(f"\nMean gain {statistics.mean(gains):+.3f}, least {min(gains):+.3f}")


if __name__ == "__main__":
    main()
