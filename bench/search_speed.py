"""Times search on generated documents, beside bm25s and a dense scan of the topic vectors. All use one thread."""

import argparse
import functools
import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import bm25s
import numpy as np
import pandas as pd
from commands import measure, run, run_json
from generated import WORDS, Language

LENGTH = 120
QUERIES = 200
QUERY_LENGTH = 500
SHOPS = 10  # values of a field to filter by
LEVELS = (8, 40, 200)
NAMES = np.array([f"w{number}" for number in range(WORDS)], dtype=object)


def write_texts(path: Path, texts: Any) -> None:
    with path.open("w", encoding="utf-8") as out:
        for number, tokens in enumerate(texts):
            print(json.dumps({"id": number, "text": " ".join(NAMES[tokens]), "shop": f"s{number % SHOPS}"}), file=out)


def timed(calls: Iterator[Callable[[], Any]]) -> tuple[list[float], list[Any]]:
    """The first ten are run once before, to compile and to warm the caches."""
    waiting, seconds, results = list(calls), [], []
    for call in waiting[:10] + waiting:
        start = time.perf_counter()
        results.append(call())
        seconds.append(time.perf_counter() - start)
    return seconds[10:], results[10:]


def time_bm25s(documents: Any, queries: Any) -> dict[str, list[float]]:
    numbers = list(range(WORDS))  # shared, so that the lists hold no new objects
    corpus = bm25s.tokenization.Tokenized(
        [[numbers[w] for w in row.tolist()] for row in documents], dict(zip(NAMES, numbers, strict=True))
    )
    index = bm25s.BM25()
    index.index(corpus, show_progress=False)
    seconds = {}
    for backend in ("numpy", "numba"):
        index.backend = backend
        search = functools.partial(index.retrieve, k=10, show_progress=False)
        seconds[f"bm25s, {backend}"] = timed(functools.partial(search, [list(NAMES[query])]) for query in queries)[0]
    return seconds


def unit_rows(theta: Any) -> Any:
    subjects = np.asarray(theta, np.float32)[:, :-1]
    return subjects / np.maximum(np.linalg.norm(subjects, axis=1, keepdims=True), 1e-30)


def time_scan(binary: Path, workspace: Path, queries: Path) -> tuple[list[float], list[Any]]:
    """The mean cosine over the levels as one product of BLAS, from vectors that are ready in memory."""
    stored, asked = [], []
    for level in range(1, len(LEVELS) + 1):
        tables = workspace.parent / "tables"
        run(binary, "export", workspace, "-o", tables, "--level", level, "--force")
        stored.append(unit_rows(pd.read_csv(tables / "theta.csv", index_col=0, dtype=np.float32)))
        inferred = run_json(binary, "infer", workspace, queries, "--level", level)
        asked.append(unit_rows([document["theta"] for document in inferred["documents"]]))
    matrix = np.ascontiguousarray(np.hstack(stored))

    def scan(query: Any) -> Any:
        return np.argpartition(matrix @ query, -10)[-10:]

    return timed(functools.partial(scan, query) for query in np.hstack(asked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="folder with topicsmith and topicsmith_search_bench")
    parser.add_argument("--work", type=Path, required=True, help="a workspace that is there is used again")
    parser.add_argument("--documents", type=int, default=1_000_000)
    args = parser.parse_args()
    binary, workspace, asked = args.bin / "topicsmith", args.work / "workspace", args.work / "queries.jsonl"
    language = Language()
    queries = language.texts(QUERIES, QUERY_LENGTH)
    documents = np.vstack([language.texts(args.documents // 50, LENGTH).astype(np.int32) for _ in range(50)])
    if not workspace.exists():
        args.work.mkdir(parents=True, exist_ok=True)
        write_texts(asked, queries)
        write_texts(args.work / "documents.jsonl", documents)
        options = ["--topics", ",".join(map(str, LEVELS)), "--online", "--passes", "2"]
        built = measure(binary, "build", args.work / "documents.jsonl", "-o", workspace, *options)
        print("build: {:.0f} s, {:.0f} MB".format(*built), flush=True)

    seconds, hits = time_bm25s(documents, queries), {}
    seconds["exact topic scan"], exact = time_scan(binary, workspace, asked)
    for method in ("auto", "bm25", "tfidf", "topics", "cascade"):
        lines = [
            line.split() for line in run(args.bin / "topicsmith_search_bench", workspace, asked, method).splitlines()
        ]
        seconds[method], hits[method] = [float(line[0]) for line in lines], [set(map(int, line[1:])) for line in lines]
    print("| | Median, ms | 95th percentile, ms |\n|---|---|---|")
    for name, times in seconds.items():
        print(f"| {name} | {np.median(times) * 1e3:.1f} | {np.quantile(times, 0.95) * 1e3:.1f} |")
    kept = np.mean([len(ours & set(best)) / 10 for ours, best in zip(hits["cascade"], exact, strict=True)])
    print(f"The cascade keeps {kept:.1%} of the scan's top 10")


if __name__ == "__main__":
    main()
