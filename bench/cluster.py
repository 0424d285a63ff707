"""Seconds and bytes for a pass on a loopback Dask cluster, beside one machine's."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dask.bag
import pandas as pd
import psutil
from distributed import Client, LocalCluster

from topicsmith import Topics, Workspace
from topicsmith.dask import train

TOPICS = 50


def per_pass(fit: Callable[..., Workspace]) -> tuple[float, float, pd.DataFrame]:
    """A regulariser that adds nothing marks each M-step."""
    marks: list[tuple[float, int]] = []

    def mark(topics: Topics) -> Any:
        marks.append((time.perf_counter(), psutil.net_io_counters(pernic=True)["lo"].bytes_sent))
        return 0 * topics.phi

    with tempfile.TemporaryDirectory() as folder:
        phi = fit(
            Path(folder) / "model", topics=TOPICS, model="plsa", passes=8, min_df="0.03%", regularizers=mark
        ).phi()
    seconds, sent = (statistics.median(b[i] - a[i] for a, b in zip(marks, marks[1:], strict=False)) for i in (0, 1))
    return seconds, sent / 1e6, phi


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    texts = pd.read_json(parser.parse_args().corpus, lines=True)["text"].tolist()
    print("| Documents | Terms | Where | Seconds a pass | MB a pass | Largest gap in Φ |\n|---|---|---|---|---|---|")
    for copies in (1, 16):
        documents = texts * copies
        seconds, _, expected = per_pass(
            lambda path, own=documents, **more: Workspace.build(own, path, phrases=False, threads=1, **more)
        )
        lead = f"| {len(documents):,} | {len(expected):,} |"
        print(f"{lead} One thread | {seconds:.2f} | | |", flush=True)
        bag = dask.bag.from_delayed(
            [
                dask.delayed(list.__mul__)(dask.delayed(half, traverse=False), copies)
                for half in (texts[::2], texts[1::2])
            ]
        )
        for workers in (1, 2):
            options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
            with LocalCluster(n_workers=workers, **options) as cluster, Client(cluster) as client:
                seconds, sent, phi = per_pass(lambda path, own=bag, on=client, **more: train(on, own, path, **more))
            gap = abs(phi.to_numpy() - expected.to_numpy()).max()
            print(
                f"{lead} {workers} worker{'s' * (workers > 1)} | {seconds:.2f} | {sent:.0f} | {gap:.0e} |", flush=True
            )


if __name__ == "__main__":
    main()
