"""Times search over a million vectors of several kinds, and counts the exact first ten that it finds. One thread.

The kind "real" is a sentence model's vectors of real texts, of which there are fewer. In "mixed", each vector is one of
those with parts of two others. The other kinds are drawn from normal distributions. Texts are generated, and unrelated
to the vectors. The exact ten are by the cosine of the 32-bit vectors, so the loss from storing 8 bits counts too,
but for "real", which has been through that already.
"""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import faiss
import numpy as np
from commands import parser_of, run
from generated import Language
from records import read_records, text_of

QUERIES = 100
WIDTH = 384
KINDS = ["real", "mixed", "isotropic", "clustered", "common mean"]
SEARCHES = {"vectors": ["vectors"], "vectors, a tenth": ["vectors", "tenth=1"], "auto": ["auto"]}


def real_vectors(binary: Path, data: Path, work: Path) -> Any:
    if not (work / "real.npy").exists():
        texts = {text_of(record) for path in (data / "short").glob("*.jsonl.gz") for record in read_records(path)}
        (work / "real.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in sorted(texts)))
        run(binary, "build", work / "real.jsonl", "-o", work / "real", "--encoder", "auto", "--topics", 2, "--force")
        run(binary, "export", work / "real", "--format", "npy", "-o", work, "--force")
        (work / "vectors.npy").rename(work / "real.npy")
    return np.random.default_rng(1).permutation(np.load(work / "real.npy"))


def vectors_of(kind: str, count: int, real: Any) -> tuple[Any, Any]:
    """The documents' and the queries'. No document is made from a real vector that is a query."""
    if kind == "real":
        return real[QUERIES:], real[:QUERIES]
    generator = np.random.default_rng(2)
    centres = generator.standard_normal((100, WIDTH), np.float32)

    def noise(size: int) -> Any:
        return generator.standard_normal((size, WIDTH), np.float32)

    def some(rows: Any, size: int) -> Any:
        return rows[generator.integers(0, len(rows), size)]

    makers: dict[str, Callable[[int], Any]] = {
        "mixed": lambda size: sum(share * some(real[QUERIES:], size) for share in (1, 0.5, 0.25)),
        "isotropic": noise,
        "clustered": lambda size: some(centres, size) + noise(size),
        "common mean": lambda size: 2 * centres[0] + noise(size),
    }
    stored = makers[kind](count)
    stored /= np.linalg.norm(stored, axis=1, keepdims=True)
    return stored, real[:QUERIES] if kind == "mixed" else makers[kind](QUERIES)


def write_texts(path: Path, count: int, length: int) -> None:
    with path.open("w", encoding="utf-8") as out:
        for number, words in enumerate(Language().texts(count, length).tolist()):
            text = " ".join(f"w{word}" for word in words)
            print(json.dumps({"id": number, "text": text, "tenth": int(number % 10 == 0)}), file=out)


def first_ten(cosines: Any, step: int = 1) -> list[set[int]]:
    return [set(step * np.argpartition(row[::step], -10)[-10:]) for row in cosines]


def cell(seconds: list[float], hits: list[set[int]], exact: list[set[int]] | None) -> str:
    text = f"{np.median(seconds) * 1e3:.1f} / {np.quantile(seconds, 0.95) * 1e3:.1f} ms"
    if exact is None:
        return text
    return text + f", {np.mean([len(ours & best) / 10 for ours, best in zip(hits, exact, strict=True)]):.1%}"


def faiss_cell(stored: Any, asked: Any, exact: list[set[int]]) -> str:
    """A full scan of 8-bit vectors, which takes about as much memory as ours."""
    index = faiss.IndexScalarQuantizer(WIDTH, faiss.ScalarQuantizer.QT_8bit, faiss.METRIC_INNER_PRODUCT)
    index.train(stored[:100_000])
    index.add(stored)
    seconds, hits = [], []
    for query in asked:
        start = time.perf_counter()
        hits.append(set(index.search(query[None], 10)[1][0]))
        seconds.append(time.perf_counter() - start)
    return cell(seconds, hits, exact)


def main() -> None:
    parser = parser_of(__doc__, "--bin", "--data", "--work")
    parser.add_argument("--documents", type=int, default=1_000_000)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    args = parser.parse_args()
    binary, work = args.bin / "topicsmith", args.work
    work.mkdir(parents=True, exist_ok=True)
    real = real_vectors(binary, args.data, work)
    write_texts(work / "queries.jsonl", QUERIES, 8)
    print("| Median / 95th percentile, recall | Vectors |", " | ".join(SEARCHES), "| faiss, SQ8 |\n" + "|---" * 6 + "|")
    for kind in args.kinds:
        stored, asked = vectors_of(kind, args.documents, real)
        workspace = work / f"{kind}-{len(stored)}"
        if not workspace.exists():
            np.save(work / "stored.npy", stored)
            write_texts(work / "documents.jsonl", len(stored), 12)
            options = ["--vectors", work / "stored.npy", "--topics", 20, "--online", "--passes", 1]
            run(binary, "build", work / "documents.jsonl", "-o", workspace, *options)
        np.save(work / "asked.npy", asked)
        cosines = asked @ stored.T
        exact = {"vectors": first_ten(cosines), "vectors, a tenth": first_ten(cosines, 10)}
        cells = []
        for name, (method, *condition) in SEARCHES.items():
            arguments = [workspace, work / "queries.jsonl", method, work / "asked.npy", *condition]
            lines = [line.split() for line in run(args.bin / "topicsmith_search_bench", *arguments).splitlines()]
            hits = [set(map(int, line[1:])) for line in lines]
            cells.append(cell([float(line[0]) for line in lines], hits, exact.get(name)))
        cells.append(faiss_cell(stored, asked, exact["vectors"]))
        print(f"| {kind} | {len(stored):,} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
