"""Builds a 20/200/1,000 hierarchy of a generated corpus, at a million documents and at a tenth of that."""

import re
import shutil
import subprocess
import time
from collections import defaultdict
from pathlib import Path

from commands import measure, parser_of, run_json
from generated import TREE, write_multimodal
from peers.task import THREADS

TRAINING = ("--topics", ",".join(map(str, TREE)), "--threads", str(THREADS))


def planted_topics_found(binary: Path, workspace: Path) -> list[int]:
    """By level, the planted nodes that own more of some topic's hundred top words, by weight, than any other does."""
    found: list[set[int]] = [set() for _ in TREE]
    for topic in run_json(binary, "topics", workspace, "--words", 100, "--documents", 0)["topics"]:
        nodes = TREE[topic["level"] - 1]
        weights: dict[int, float] = defaultdict(float)
        for word in topic["words"]:
            if (rank := int(word["word"][1:])) >= nodes:
                weights[rank % nodes] += word["weight"]
        if weights and not topic["background"]:
            found[topic["level"] - 1].add(max(weights, key=weights.__getitem__))
    return [len(level) for level in found]


def build(binary: Path, work: Path, documents: int) -> float:
    """Prints a row, and returns the seconds."""
    corpus, workspace = work / f"{documents}.vw", work / str(documents)
    if not corpus.exists():
        write_multimodal(work / "unfinished", documents)
        (work / "unfinished").rename(corpus)
    shutil.rmtree(workspace, ignore_errors=True)
    seconds, megabytes = measure(binary, "build", corpus, "-o", workspace, *TRAINING)

    info = run_json(binary, "info", workspace)
    terms = ", ".join(f"{modality['vocabulary']:,} {modality['name']}" for modality in info["modalities"])
    passes = ", ".join(str(len(level["perplexities"])) for level in info["model"]["levels"])
    disk = sum(path.stat().st_size for path in workspace.rglob("*") if path.is_file())
    found = ", ".join(map(str, planted_topics_found(binary, workspace)))
    start = time.perf_counter()
    run_json(binary, "search", workspace, "--doc", "d0")
    print(
        f"| {documents:,} | {info['tokens'] / 1e6:.0f} M | {terms} | {passes} | {found} | {seconds:.0f} s "
        f"| {megabytes / 1e3:.2f} GB | {disk / 1e9:.1f} GB | {time.perf_counter() - start:.1f} s |",
        flush=True,
    )
    return seconds


def estimate(binary: Path, workspace: Path) -> float:
    """The gigabytes that a refusal names."""
    refusal = subprocess.run(
        [binary, "train", workspace, *TRAINING, "--memory", "1M"], capture_output=True, text=True, check=False
    )
    return float(re.findall(r"needs about ([\d.]+) GB", refusal.stderr)[0])


def train_in_least_memory(binary: Path, workspace: Path) -> None:
    budget = estimate(binary, workspace) + 0.1
    _, megabytes = measure(binary, "train", workspace, *TRAINING, "--passes", 3, "--memory", f"{budget:.1f}G")
    print(f"train of {workspace.name} with --memory {budget:.1f}G, the least it takes: {megabytes / 1e3:.2f} GB")


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--documents", type=int, default=1_000_000)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    print("| Documents | Tokens | Terms | Passes | Topics found | Time | Peak memory | On disk | A search |")
    print("|---" * 9 + "|")
    tenth, whole = (build(args.binary, args.work, documents) for documents in (args.documents // 10, args.documents))
    print(f"Ten times the documents take {whole / tenth:.1f} times as long")
    print(f"The least --memory for the whole is {estimate(args.binary, args.work / str(args.documents))} GB")
    train_in_least_memory(args.binary, args.work / str(args.documents // 10))


if __name__ == "__main__":
    main()
