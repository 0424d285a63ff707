"""Seconds and bytes for a pass on a loopback Dask cluster, beside one machine's."""

import argparse
import itertools
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import dask.bag
import pandas as pd
import psutil
from distributed import Client, LocalCluster

from topicsmith import Workspace
from topicsmith.dask import _Shards, train

PASSES = 6
MODELS: dict[str, dict[str, Any]] = {
    "PLSA, 50 topics": {"topics": 50, "model": "plsa"},
    "Default, 200 topics": {"topics": 200},  # sparse, with phrases
}
READING: dict[str, Any] = {"min_df": "0.03%", "language": "english"}


def on_one_thread(texts: list[str], path: Path, model: dict[str, Any]) -> tuple[float, pd.DataFrame]:
    """The seconds of a pass, from those of a longer and a shorter training, and Φ."""
    workspace = Workspace.build(texts, path, passes=1, keep_repeats=True, **READING, **model)
    seconds = []
    for passes in (5 * PASSES, PASSES):
        start = time.perf_counter()
        workspace.train(passes=passes, keep_repeats=True, threads=1, **model)
        seconds.append(time.perf_counter() - start)
    return (seconds[0] - seconds[1]) / (4 * PASSES), workspace.phi()


def on_cluster(bag: Any, path: Path, model: dict[str, Any], workers: int) -> tuple[float, float, pd.DataFrame]:
    """The seconds and megabytes from one E-step's start to the next one's, and Φ."""
    marks: list[tuple[float, int]] = []
    count = _Shards.count

    def marked(shards: _Shards, step: bytes) -> Any:
        marks.append((time.perf_counter(), psutil.net_io_counters(pernic=True)["lo"].bytes_sent))
        return count(shards, step)

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        LocalCluster(n_workers=workers, **options) as cluster,
        Client(cluster) as client,
        patch.object(_Shards, "count", marked),
    ):
        phi = train(client, bag, path, passes=PASSES, **READING, **model).phi()
    seconds, sent = (statistics.median(b[i] - a[i] for a, b in itertools.pairwise(marks)) for i in (0, 1))
    return seconds, sent / 1e6, phi


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--copies", type=int, nargs="+", default=[16])
    args = parser.parse_args()
    texts = pd.read_json(args.corpus, lines=True)["text"].tolist()
    halves = texts[::2], texts[1::2]
    print("| Model | Documents | Terms | One thread | 1 worker | 2 workers | Scaling | MB a pass | Largest gap in Φ |")
    print("|---" * 9 + "|")
    for (name, model), copies in itertools.product(MODELS.items(), args.copies):
        bag = dask.bag.from_delayed(
            [dask.delayed(list.__mul__)(dask.delayed(half, traverse=False), copies) for half in halves]
        )
        with tempfile.TemporaryDirectory() as folder:
            alone, expected = on_one_thread(halves[0] * copies + halves[1] * copies, Path(folder, "0"), model)
            (one, _, _), (two, sent, phi) = (on_cluster(bag, Path(folder, str(n)), model, n) for n in (1, 2))
        gap = abs(phi.to_numpy() - expected.to_numpy()).max()
        print(
            f"| {name} | {len(texts) * copies:,} | {len(expected):,} | {alone:.2f} s | {one:.2f} s | {two:.2f} s "
            f"| {one / two / 2:.0%} | {sent:.0f} | {gap:.0e} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
