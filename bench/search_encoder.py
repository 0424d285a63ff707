"""Scores search with and without --encoder on judged collections, and across languages on XQuAD."""

import math
import statistics
from pathlib import Path

from commands import parser_of, run
from scoring.retrieval import score_runs
from search_quality import correlate

COLLECTIONS = ["cisi", "cranfield", "cacm", "csfcube", "scifact", "irled"]  # the mean is of the first five
MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGES = [("ru", "en"), ("en", "ru"), ("de", "en"), ("ru", "ru"), ("en", "en")]  # of questions and of paragraphs


def write_runs(binary: Path, inputs: list[Path], queries: Path, folder: Path, encoder: str) -> dict[str, Path]:
    """Encoding is slow, so a workspace that is there is used again."""
    runs = {}
    for name, workspace, options, method in (
        ("auto, without an encoder", folder / "words", [], "auto"),
        ("vectors", folder / "encoded", ["--encoder", encoder], "vectors"),
        ("auto", folder / "encoded", ["--encoder", encoder], "auto"),
    ):
        if not workspace.exists():
            run(binary, "build", *inputs, "-o", workspace, *options)
        runs[name] = folder / f"{workspace.name}-{method}.trec"
        text = run(binary, "search", workspace, "--queries", queries, "-k", 1000, "--trec", "--method", method)
        runs[name].write_text(text, encoding="utf-8")
    return runs


def found_in_ten(qrels: Path, path: Path) -> float:
    """The share of the questions whose one paragraph is among the first ten."""
    wanted = {(query, document) for query, _, document, _ in map(str.split, qrels.read_text().splitlines())}
    hits = map(str.split, path.read_text().splitlines())
    return sum((query, document) in wanted for query, _, document, rank, *_ in hits if int(rank) <= 10) / len(wanted)


def print_table(title: str, columns: list[str], rows: dict[str, list[float]]) -> None:
    print(f"\n| {title} |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for name, row in rows.items():
        print(f"| {name} |", " | ".join("" if math.isnan(value) else f"{value:.3f}" for value in row), "|", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--encoder", default="auto")
    args = parser.parse_args()
    rows: dict[str, list[float]] = {}
    for name in [*COLLECTIONS, "lee"]:
        collection = args.data / name
        inputs = sorted(collection.glob("*.jsonl.gz"), reverse=True)
        runs = write_runs(args.binary, inputs, collection / "queries.jsonl", args.work / name, args.encoder)
        scored = score_runs(collection, runs)
        for method, path in runs.items():
            score = correlate(collection, path) if name == "lee" else scored[method]["map"]
            rows.setdefault(method, []).append(score)
        rows.setdefault("plain BM25", []).append(math.nan if name == "lee" else scored["plain BM25"]["map"])
    for row in rows.values():
        row.insert(5, statistics.mean(row[:5]))
    print_table("MAP", [*COLLECTIONS[:5], "Mean", *COLLECTIONS[5:], "lee"], rows)

    rows = {}
    for asked, stored in LANGUAGES:
        questions, paragraphs = (args.data / "languages" / f"xquad_{language}" for language in (asked, stored))
        inputs, folder = [paragraphs / "docs.jsonl.gz"], args.work / paragraphs.name
        for method, path in write_runs(args.binary, inputs, questions / "queries.jsonl", folder, MULTILINGUAL).items():
            rows.setdefault(method, []).append(found_in_ten(paragraphs / "qrels.txt", path))
    print_table("XQuAD, in the first ten", [f"{asked} → {stored}" for asked, stored in LANGUAGES], rows)


if __name__ == "__main__":
    main()
