"""Scores the default topics of short texts against their labels, beside BERTopic and a Gibbs sampler."""

import argparse
import importlib
import statistics
import time

import quality
from commands import parser_of, run_json
from peers.task import THREADS, Task
from records import read_records
from scoring.labels import corpus_nmi

CORPORA = [
    quality.Corpus("banking77", 77),
    quality.Corpus("stackoverflow", 20),
    quality.Corpus("searchsnippets", 8),
    quality.Corpus("agnews", 4),
    quality.Corpus("tweet", 89),
]
TOOLS = ["topicsmith", "gsdmm", "bertopic"]


def write_tokens(task: Task, args: argparse.Namespace) -> None:
    """The peers get the words that Topicsmith trains on, so that no tool gains by its stop words or stems."""
    workspace, exported = task.tokens.parent / "workspace", task.tokens.parent / "exported"
    run_json(args.binary, "import", task.corpus, "-o", workspace, "--force", "--no-phrases")
    run_json(args.binary, "export", workspace, "-o", exported, "--format", "vw", "--force")
    lines = (exported / "corpus.vw").read_text(encoding="utf-8").splitlines()
    rows = zip(read_records(task.corpus), lines, strict=True)
    task.tokens.write_text("".join(f"{row['id']} {line.partition('|text')[2]}\n" for row, line in rows), "utf-8")


def whole_corpus(tool: str, corpus: quality.Corpus, args: argparse.Namespace) -> quality.Scores:
    """From the raw text, with every document scored."""
    folder = args.work / corpus.name
    task = Task(args.data / f"{corpus.name}.jsonl.gz", folder / "all.vw", corpus.topics, 1, folder / tool / "all")
    task.out.mkdir(parents=True, exist_ok=True)
    if tool == "topicsmith":
        start = time.perf_counter()
        options = ["--topics", corpus.topics, "--threads", THREADS, "--force"]
        run_json(args.binary, "build", task.corpus, "-o", task.out / "workspace", *options)
        seconds = time.perf_counter() - start
        run_json(args.binary, "export", task.out / "workspace", "-o", task.out, "--force")
    else:
        write_tokens(task, args)
        seconds = importlib.import_module(f"peers.{quality.PEERS.get(tool, tool)}").train(task)
    return {"nmi": corpus_nmi(task.corpus, task.out), "seconds": seconds}


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.set_defaults(resume=False)
    args = parser.parse_args()
    print(f"| Tool | Measure | {' | '.join(corpus.name for corpus in CORPORA)} | Mean |")
    for tool in args.tools:
        results = [whole_corpus(tool, corpus, args) for corpus in CORPORA]
        if tool != "bertopic":  # which would take half an hour more
            for scores, corpus in zip(results, CORPORA, strict=True):
                scores["stability"] = quality.measure(tool, corpus, args)["stability"]
        for name in results[0]:
            values = [scores[name] for scores in results]
            cells = " | ".join(f"{value:.3f}" for value in [*values, statistics.mean(values)])
            print(f"| {tool} | {name} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
