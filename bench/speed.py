"""Times Topicsmith beside BigARTM on one corpus, and checks that both compute the same model."""

import argparse
import gzip
import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from commands import measure, median_pass, run
from peers.bigartm_plsa import new_model, read_batches
from peers.task import THREADS
from sklearn.feature_extraction.text import CountVectorizer

PASSES = 10
BUILD_TOPICS = 50


def count_words(corpus: Path, tokens: Path) -> tuple[int, float]:
    """Writes the counts that both tools train on. Returns their number, and the seconds that CountVectorizer took."""
    with gzip.open(corpus, "rt", encoding="utf-8") as lines:
        texts = [f"{record.get('title') or ''} {record['text']}" for record in map(json.loads, lines)]
    vectorizer = CountVectorizer(stop_words="english", min_df=5, max_df=0.3, token_pattern=r"[^\W\d_]{3,}")
    start = time.perf_counter()
    counts = vectorizer.fit_transform(texts)
    seconds = time.perf_counter() - start
    words = vectorizer.get_feature_names_out()
    with tokens.open("w", encoding="utf-8") as out:
        for number, row in enumerate(counts):
            print(f"d{number}", *(f"{words[w]}:{n}" for w, n in zip(row.indices, row.data, strict=True)), "", file=out)
    print(f"{counts.shape[0]:,} documents, {counts.shape[1]:,} words, {counts.nnz:,} non-zero counts")
    return counts.nnz, seconds


def time_bigartm(batches: Any, topics: int) -> list[float]:
    model = new_model(batches, topics, seed=1)
    seconds = []
    for _ in range(PASSES):
        start = time.perf_counter()
        model.fit_offline(batches, num_collection_passes=1)
        seconds.append(time.perf_counter() - start)
    return seconds


def compare_passes(bin_folder: Path, workspace: Path, cells: int, bigartm: dict[int, list[float]]) -> None:
    """With the best instructions of this processor, and with AVX2."""
    for simd in ([], ["AVX2"]):
        peak = float(run(bin_folder / "topicsmith_fma_peak", THREADS, *simd))
        print(f"\nMedian of {PASSES} PLSA passes, {' '.join(simd) or 'the best instructions'}: peak {peak:.0f} GFLOP/s")
        print(
            "| Topics | BigARTM | Topicsmith | Ratio | Share of the peak | Gain over one thread |\n" + "|---" * 6 + "|"
        )
        for topics, passes in bigartm.items():
            theirs = statistics.median(passes)
            ours, alone = (median_pass(bin_folder, workspace, "plsa", topics, PASSES, n, *simd) for n in (THREADS, 1))
            gigaflops = 4 * topics * cells * 11 / ours / 1e9  # 10 document passes, and the counters
            print(
                f"| {topics} | {theirs:.3f} s | {ours:.4f} s | {theirs / ours:.1f}× | {gigaflops / peak:.0%} "
                f"| {alone / ours:.2f}× |",
                flush=True,
            )


def trained_phi(binary: Path, workspace: Path, topics: int, passes: int) -> Any:
    run(binary, "train", workspace, "--model", "plsa", "--topics", topics, "--passes", passes)
    run(binary, "export", workspace, "-o", workspace.parent / "tables", "--force")
    table = pd.read_csv(workspace.parent / "tables" / "phi.csv", keep_default_na=False, dtype={"token": str})
    return table.drop(columns="modality").set_index("token")


def compare_models(binary: Path, workspace: Path, batches: Any, topics: int) -> None:
    """Gives BigARTM our random start, and compares the two Φ after the same passes."""
    model = new_model(batches, topics, seed=1)
    layout, cells = model.master.attach_model(model.model_pwt)
    cells[:] = trained_phi(binary, workspace, topics, 0).loc[list(layout.token)].to_numpy()
    model.fit_offline(batches, num_collection_passes=PASSES)
    theirs, tokens, _ = model.get_phi_dense()
    ours = trained_phi(binary, workspace, topics, PASSES).loc[[token for _, token in tokens]].to_numpy()
    gaps = np.abs(ours - theirs)
    print(
        f"Φ after {PASSES} passes from one start, {topics} topics: largest gap {gaps.max():.1e} "
        f"(largest entry {ours.max():.1e}); largest sum of gaps in a topic {gaps.sum(0).max():.1e}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, required=True, help="the folder of the built programs")
    parser.add_argument("--corpus", type=Path, required=True, help="gzip JSON Lines with a text field")
    args = parser.parse_args()
    binary = args.bin / "topicsmith"
    print(run(binary, "--version").strip(), f"with {THREADS} threads")

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tokens, workspace = folder / "counts.vw", folder / "counts"
        cells, vectorizer_seconds = count_words(args.corpus, tokens)
        batches = read_batches(tokens, folder / "batches")
        run(binary, "import", tokens, "-o", workspace)

        bigartm = {topics: time_bigartm(batches, topics) for topics in (20, BUILD_TOPICS, 200)}
        compare_passes(args.bin, workspace, cells, bigartm)

        print()
        compare_models(binary, workspace, batches, BUILD_TOPICS)
        seconds, megabytes = measure(
            binary, "build", args.corpus, "-o", folder / "news", "--topics", BUILD_TOPICS, "--threads", THREADS
        )
        baseline = vectorizer_seconds + sum(bigartm[BUILD_TOPICS])
        print(
            f"build at {BUILD_TOPICS} topics: {seconds:.1f} s, {megabytes:.0f} MB. CountVectorizer "
            f"({vectorizer_seconds:.1f} s) and {PASSES} BigARTM passes: {baseline:.1f} s, {baseline / seconds:.1f}×"
        )


if __name__ == "__main__":
    main()
