"""MALLET: 1,000 Gibbs iterations with optimised priors."""

import subprocess
import time

import pandas as pd

from .task import THREADS, Task


def mallet(command: str, options: dict[str, object]) -> None:
    arguments = [str(part) for name, value in options.items() for part in (f"--{name}", value)]
    subprocess.run(["mallet", command, *arguments], check=True, capture_output=True)


def train(task: Task) -> float:
    instances, weights, mixtures = (task.out / name for name in ("instances", "weights.tsv", "mixtures.tsv"))
    start = time.perf_counter()
    mallet(
        "import-file",
        {
            "input": task.tokens,
            "output": instances,
            "keep-sequence": "true",
            "encoding": "UTF-8",
            "token-regex": r"\S+",
            "line-regex": r"^(\S+)\s(.*)$",
            "name": 1,
            "label": 0,
            "data": 2,
        },
    )
    mallet(
        "train-topics",
        {
            "input": instances,
            "num-topics": task.topics,
            "num-iterations": 1000,
            "optimize-interval": 10,
            "num-threads": THREADS,
            "random-seed": task.seed,
            "topic-word-weights-file": weights,
            "output-doc-topics": mixtures,
        },
    )
    seconds = time.perf_counter() - start
    cells = pd.read_csv(weights, sep="\t", names=["topic", "word", "weight"], keep_default_na=False)
    phi = cells.pivot_table(index="word", columns="topic", values="weight")
    theta = pd.read_csv(mixtures, sep="\t", header=None, dtype={1: str})
    task.save(list(phi.index), phi, list(theta[1]), theta.iloc[:, 2:])
    return seconds
