"""Scores Topicsmith's default topics beside other tools'."""

import argparse
import functools
import importlib
import statistics
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from commands import run
from peers.task import THREADS, Task
from scoring.topics import RUNS, Folds

PEERS = {
    "mallet": "mallet_lda",
    "tomotopy": "tomotopy_lda",
    "bigartm": "bigartm_plsa",
    "gensim": "gensim_lda",
    "nmf": "sklearn_nmf",
    "bertopic": "bertopic_minilm",
}
MEASURES = {"nmi": ".3f", "stability": ".2f", "npmi": ".3f", "perplexity": ".0f", "seconds": ".1f"}
Scores = dict[str, float]


@dataclass(frozen=True)
class Corpus:
    name: str
    topics: int
    label: str = "label"
    english: bool = True


CORPORA = [
    Corpus("20ng", 20),
    Corpus("bbc", 5),
    Corpus("reuters21578", 20, "topics"),
    Corpus("ru_rt", 10, english=False),
]


def train_topicsmith(binary: Path, task: Task) -> float:
    """Times the whole build: reading, training and indexing."""
    workspace = task.out / "workspace"
    options = ["--topics", task.topics, "--seed", task.seed, "--threads", THREADS]
    start = time.perf_counter()
    run(binary, "build", task.tokens, "-o", workspace, "--force", *options)
    seconds = time.perf_counter() - start
    run(binary, "export", workspace, "-o", task.out, "--force")
    return seconds


folds_of = functools.cache(Folds)  # every tool gets the same


def measure(tool: str, corpus: Corpus, args: argparse.Namespace) -> Scores:
    source, folder = args.data / f"{corpus.name}.jsonl.gz", args.work / corpus.name
    folds = folds_of(source, corpus.label)
    tasks = [
        Task(source, folder / f"train{fold}.vw", corpus.topics, fold + 1, folder / tool / str(fold))
        for fold in range(RUNS)
    ]
    seconds = []
    for fold, task in enumerate(tasks):
        task.out.mkdir(parents=True, exist_ok=True)
        folds.write_tokens(fold, task.tokens)
        timing = task.out / "seconds"
        if tool == "topicsmith":
            timing.write_text(str(train_topicsmith(args.binary, task)))
        elif not (args.resume and timing.exists()):
            timing.write_text(str(importlib.import_module(f"peers.{PEERS.get(tool, tool)}").train(task)))
        seconds.append(float(timing.read_text()))
    return folds.score([task.out for task in tasks]) | {"seconds": statistics.mean(seconds)}


def print_table(results: dict[str, dict[str, Scores]]) -> None:
    print(f"\n| Corpus | Tool | {' | '.join(MEASURES)} |\n|{'---|' * (2 + len(MEASURES))}")
    for corpus in CORPORA:
        for tool, by_corpus in results.items():
            if corpus.name in by_corpus:
                cells = " | ".join(format(by_corpus[corpus.name][name], style) for name, style in MEASURES.items())
                print(f"| {corpus.name}, {corpus.topics} topics | {tool} | {cells} |")


def print_comparison(ours: dict[str, Scores], mallet: dict[str, Scores]) -> None:
    def gains(name: str) -> list[float]:
        return [ours[corpus][name] - mallet[corpus][name] for corpus in ours]

    def ratios(name: str) -> list[float]:
        return [ours[corpus][name] / mallet[corpus][name] for corpus in ours]

    print("\nAgainst MALLET")
    print(f"  NMI         mean {statistics.mean(gains('nmi')):+.3f}, worst {min(gains('nmi')):+.3f}")
    print(f"  stability   mean {statistics.mean(scores['stability'] for scores in ours.values()):.3f}")
    print(f"  NPMI        mean {statistics.mean(gains('npmi')):+.3f}")
    print(f"  perplexity  mean {statistics.mean(ratios('perplexity')) - 1:+.1%}")
    print(f"  speed       {1 / max(ratios('seconds')):.0f}x to {1 / min(ratios('seconds')):.0f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True, help="the topicsmith command")
    parser.add_argument("--data", type=Path, required=True, help="folder with the corpora as NAME.jsonl.gz")
    parser.add_argument("--work", type=Path, required=True, help="folder for the runs")
    parser.add_argument("--tools", nargs="+", choices=["topicsmith", *PEERS], default=["topicsmith", *PEERS])
    parser.add_argument("--resume", action="store_true", help="keep the peers' finished runs")
    args = parser.parse_args()
    results: dict[str, dict[str, Scores]] = {tool: {} for tool in args.tools}
    for tool in args.tools:
        for corpus in CORPORA:
            if corpus.english or tool != "bertopic":
                results[tool][corpus.name] = measure(tool, corpus, args)
                print(tool, corpus.name, results[tool][corpus.name], file=sys.stderr, flush=True)
    print_table(results)
    if {"topicsmith", "mallet"} <= results.keys():
        print_comparison(results["topicsmith"], results["mallet"])


if __name__ == "__main__":
    main()
