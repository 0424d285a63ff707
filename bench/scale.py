"""A generated million documents at 20, 200 and 1,000 topics, the commands on them, and ten million short texts."""

import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from commands import measure, parser_of, run_json
from generated import TREE, write_multimodal, write_short_texts
from peers.task import THREADS

ON_THREADS = ("--threads", THREADS)
PARTS = ("build", "read", "edit", "short")
HELD_OUT = 5_000  # documents
UNSEEN_SEED = 2


def generated(path: Path, write: Callable[..., None], *arguments: int) -> Path:
    if not path.exists():
        write(path.with_name("unfinished"), *arguments)
        path.with_name("unfinished").rename(path)
    return path


def bytes_in(workspace: Path) -> int:
    return sum(path.stat().st_size for path in workspace.rglob("*") if path.is_file())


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


def describe_model(binary: Path, workspace: Path) -> str:
    unseen = generated(workspace.with_name("unseen.vw"), write_multimodal, HELD_OUT, UNSEEN_SEED)
    scoring = ("score", workspace, "--held-out", unseen, "--measure", "holdout_perplexity", "--runs", 0)
    scores = [run_json(binary, *scoring, "--level", level + 1)["scores"] for level in range(len(TREE))]
    perplexities = ", ".join(f"{score['holdout_perplexity']:.0f}" for score in scores)
    return f"{', '.join(map(str, planted_topics_found(binary, workspace)))} | {perplexities}"


def build(binary: Path, corpus: Path, workspace: Path, *options: object) -> str:
    shutil.rmtree(workspace, ignore_errors=True)
    seconds, megabytes = measure(binary, "build", corpus, "-o", workspace, *ON_THREADS, *options)
    return f"{seconds:.1f} s | {megabytes / 1e3:.2f} GB | {bytes_in(workspace) / 1e9:.2f} GB"


def time_reading(binary: Path, workspace: Path) -> None:
    for command, *arguments in (("search", "--doc", "d0"), ("search", "t0001234 t0002234"), ("topics",)):
        runs = [measure(binary, command, workspace, *arguments) for _ in range(5)]
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(f"| {command} {' '.join(arguments)} | {seconds:.3f} s | {megabytes:.0f} MB |")


def time_editing(binary: Path, workspace: Path) -> None:
    """Edits of topics that have most documents, at the finest level and at the broadest."""
    topics = run_json(binary, "topics", workspace, "--documents", 0)["topics"]
    topics.sort(key=lambda topic: -topic["size"])
    commands: list[tuple[str, ...]] = [("score",)]
    for level in (len(TREE), 1):
        banned, first, second, divided, *_ = (topic for topic in topics if topic["level"] == level)
        commands += [
            ("ban", banned["id"], banned["words"][0]["word"]),
            ("merge", first["id"], second["id"]),
            ("split", divided["id"]),
        ]
    for command, *arguments in [*commands, ("improve",)]:
        before = bytes_in(workspace)
        seconds, megabytes = measure(binary, command, workspace, *arguments, *ON_THREADS)
        written = bytes_in(workspace) / before - 1
        print(f"| {command} {' '.join(arguments)} | {seconds:.1f} s | {megabytes:.0f} MB | {written:.1%} |", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--documents", type=int, default=1_000_000)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    largest = args.work / f"tree{args.documents}"

    if "build" in args.parts:
        print("| Documents | Time | Peak memory | On disk | Topics found | Held-out perplexity |")
        for size in (args.documents // 10, args.documents):
            corpus = generated(args.work / f"{size}.vw", write_multimodal, size)
            workspace = args.work / f"tree{size}"
            costs = build(args.binary, corpus, workspace, "--topics", ",".join(map(str, TREE)))
            print(f"| {size:,} | {costs} | {describe_model(args.binary, workspace)} |", flush=True)
    if "read" in args.parts:
        print("| Command | Time | Peak memory |")
        time_reading(args.binary, largest)
    if "edit" in args.parts:
        print("| Command | Time | Peak memory | Written, of the workspace |")
        time_editing(args.binary, largest)
    if "short" in args.parts:
        print("| Short texts | Time | Peak memory | On disk |")
        for size in (args.documents, 10 * args.documents):
            corpus = generated(args.work / f"short{size}.jsonl", write_short_texts, size)
            costs = build(args.binary, corpus, args.work / f"short{size}", "--topics", TREE[-1], "--memory", "8G")
            print(f"| {size:,} | {costs} |", flush=True)


if __name__ == "__main__":
    main()
