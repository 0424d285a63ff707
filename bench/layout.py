"""The map's layout beside the build and umap-learn: time, true neighbours kept, and agreement of labels.

umap-learn gets the very points that the map is made from, with its defaults and the cosine.
"""

import argparse
import json
import random
import resource
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import umap
from commands import measure, parser_of, run, run_json
from records import read_records
from scipy import sparse
from scipy.spatial import KDTree

NEAREST = 15
SAMPLED = 2000


def write_mixed_texts(path: Path, data: Path, count: int) -> None:
    """Four sets of short texts, and passages of 55 words from five sets of long ones."""
    texts = []
    for name in ("banking77", "stackoverflow", "searchsnippets", "agnews"):
        texts += [(f"{name} {row['label']}", row["text"]) for row in read_records(data / f"short/{name}.jsonl.gz")]
    for name in ("20ng", "reuters21578", "bbc", "scifact/docs", "csfcube/docs"):
        for row in read_records(data / f"{name}.jsonl.gz"):
            label, words = row.get("label") or (row.get("topics") or [""])[0], row.get("text", "").split()
            starts = range(0, min(len(words), 900) - 25, 55)
            texts += [(f"{name} {label}", " ".join(words[start : start + 55])) for start in starts]
    random.Random(1).shuffle(texts)
    path.write_text("".join(json.dumps({"text": text, "label": label}) + "\n" for label, text in texts[:count]))


def timed(work: Callable[..., Any], *arguments: object) -> tuple[Any, str]:
    def processor() -> float:
        return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))

    wall, used = time.perf_counter(), processor()
    result = work(*arguments)
    return result, f"{time.perf_counter() - wall:.1f} ({processor() - used:.1f})"


def read_points(folder: Path) -> Any:
    """Sparse, or with sentence vectors both parts side by side."""
    arrays = (("values", "f4"), ("columns", "u4"), ("offsets", "i8"))
    terms = sparse.csr_matrix(tuple(np.fromfile(folder / name, kind) for name, kind in arrays)).sorted_indices()
    scales = np.fromfile(folder / "scales", "f4")
    if not len(scales):
        return terms
    vectors = np.fromfile(folder / "vectors", "i1").reshape(len(scales), -1) * scales[:, None]
    return sparse.hstack([terms, sparse.csr_matrix(vectors)], format="csr")


def kept_share(points: Any, sample: Any, found: Any) -> float:
    """Of each sampled point's true nearest, by brute force. One that ties with the last of those counts."""
    kept = []
    for rows in np.array_split(np.arange(len(sample)), 20):
        likeness = (points @ points[sample[rows]].T.toarray()).T
        likeness[np.arange(len(rows)), sample[rows]] = -1
        last = np.partition(likeness, -NEAREST, axis=1)[:, [-NEAREST]]
        kept.append(np.take_along_axis(likeness, found[rows], axis=1) >= last - 1e-6)
    return float(np.concatenate(kept).mean())


def compare(args: argparse.Namespace, name: str, corpus: Path, *options: str) -> None:
    workspace, binary = args.work / "workspace", args.bin / "topicsmith"
    shutil.rmtree(workspace, ignore_errors=True)
    _, build_time = timed(measure, binary, "build", corpus, "-o", workspace, *options)
    (_, megabytes), own_time = timed(measure, binary, "map", workspace)
    run(args.bin / "topicsmith_layout_bench", workspace, args.work)
    points = read_points(args.work)
    size = points.shape[0]
    # One document of each set of copies.
    firsts = np.unique(np.fromfile(args.work / "point_of", "u4"), return_index=True)[1][:size]
    labels = np.array([str(row["label"]) for row in read_records(corpus)])[firsts]
    own = np.array([(row["x"], row["y"]) for row in run_json(binary, "map", workspace)["documents"]])[firsts]
    theirs, umap_time = timed(umap.UMAP(metric="cosine").fit_transform, points)

    sample = np.random.default_rng(1).choice(size, min(size, SAMPLED), replace=False)
    graph = np.fromfile(args.work / "nearest", "u4").reshape(size, NEAREST, 2)[sample, :, 0]
    cells = [f"{kept_share(points, sample, np.where(graph < size, graph, sample[:, None])):.2f}"]
    for places in (own, np.nan_to_num(theirs)):  # it gives a point with no neighbour no place
        nearest = KDTree(places).query(places[sample], NEAREST + 1)[1][:, 1:]
        purity = (labels[nearest] == labels[sample, None]).mean()
        cells.append(f"{kept_share(points, sample, nearest):.2f} / {purity:.2f}")
    print(f"| {name} | {build_time} | {own_time}, {megabytes:.0f} MB | {umap_time} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--bin", "--data", "--work")
    parser.add_argument("--only", nargs="+", help="Parts of the corpora's names")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    write_mixed_texts(args.work / "mixed.jsonl", args.data, 200_000)
    # Its functions are compiled at their first call, which is left out of its times.
    umap.UMAP(metric="cosine", n_epochs=11).fit(sparse.random(4200, 200, 0.05, "csr", "f4", 1))
    print("| Corpus | Build | Map | umap-learn | Graph | Map | umap-learn |\n|---|---|---|---|---|---|---|")
    corpora: list[tuple[str, Path, list[str]]] = [
        ("20 Newsgroups", args.data / "20ng.jsonl.gz", []),
        ("StackOverflow", args.data / "short/stackoverflow.jsonl.gz", []),
        ("Banking77 with an encoder", args.data / "short/banking77.jsonl.gz", ["--encoder", "auto"]),
        ("200,000 mixed", args.work / "mixed.jsonl", []),
    ]
    for name, corpus, options in corpora:
        if not args.only or any(part in name for part in args.only):
            compare(args, name, corpus, *options)


if __name__ == "__main__":
    main()
