"""Scores the topics that `--encoder auto` gives against labels, and times the whole build beside BERTopic."""

import argparse
import gzip
import importlib
import json
import shutil
import statistics
from pathlib import Path

from commands import measure, parser_of, run_json
from peers.task import THREADS, Task
from records import read_records
from scoring.labels import corpus_nmi
from short_texts import CORPORA, write_tokens

OTHERS = {"20ng": 20, "bbc": 5, **{f"languages/sib200_{language}": 7 for language in ("ru", "es", "ja")}}


def build(corpus: Path, topics: int, args: argparse.Namespace) -> tuple[float, float]:
    """From nothing. Gives the seconds and the peak megabytes, and exports the model."""
    workspace = args.work / "workspace"
    shutil.rmtree(workspace, ignore_errors=True)
    options = ["--topics", topics, "--threads", THREADS, "--encoder", "auto"]
    cost = measure(args.binary, "build", corpus, "-o", workspace, *options)
    run_json(args.binary, "export", workspace, "-o", args.work / "tables", "--force")
    return cost


def nmi(corpus: Path, args: argparse.Namespace, tables: str = "tables") -> float:
    return corpus_nmi(corpus, args.work / tables)


def report(name: str, corpus: Path, topics: int, args: argparse.Namespace) -> float:
    seconds, megabytes = build(corpus, topics, args)
    score = nmi(corpus, args)
    print(f"| {name} | {score:.3f} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
    return score


def two_languages(args: argparse.Namespace, *, translated: bool) -> None:
    """SIB-200 in English and Russian: each sentence in both, or else in one of them."""
    rows = [
        {"id": f"{language}{row['id']}", "text": row["text"], "subject": row["label"], "language": language}
        for turn, language in enumerate(("en", "ru"))
        for number, row in enumerate(read_records(args.data / "languages" / f"sib200_{language}.jsonl.gz"))
        if translated or number % 2 == turn
    ]
    for field in ("subject", "language"):
        with gzip.open(args.work / f"{field}.jsonl.gz", "wt", encoding="utf-8") as file:
            file.writelines(json.dumps(row | {"label": row[field]}) + "\n" for row in rows)
    name = f"sib200 en and ru, {'translated' if translated else 'different sentences'}"
    report(name, args.work / "subject.jsonl.gz", 7, args)
    print(f"| The same, against the language | {nmi(args.work / 'language.jsonl.gz', args):.3f} | | |")


def bertopic(corpus: Path, topics: int, args: argparse.Namespace) -> None:
    task = Task(corpus, args.work / "all.vw", topics, 1, args.work / "bertopic")
    task.out.mkdir(exist_ok=True)
    (args.work / "embeddings.npz").unlink(missing_ok=True)
    shutil.rmtree(args.work / "workspace", ignore_errors=True)
    write_tokens(task, args)
    seconds = importlib.import_module("peers.bertopic_minilm").train(task)
    print(f"| The same by BERTopic | {nmi(corpus, args, 'bertopic'):.3f} | {seconds:.1f} | |", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--no-bertopic", action="store_true")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    print("| Corpus | NMI | Seconds | Peak MB |")
    scores = []
    for corpus in CORPORA:
        path = args.data / "short" / f"{corpus.name}.jsonl.gz"
        scores.append(report(corpus.name, path, corpus.topics, args))
        if corpus.name == "banking77" and not args.no_bertopic:
            bertopic(path, corpus.topics, args)
    print(f"| Mean of the short ones | {statistics.mean(scores):.3f} | | |")
    for name, topics in OTHERS.items():
        report(name, args.data / f"{name}.jsonl.gz", topics, args)
    two_languages(args, translated=True)
    two_languages(args, translated=False)


if __name__ == "__main__":
    main()
