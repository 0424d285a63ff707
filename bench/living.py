"""Times small changes of a large workspace against its build, and search after many appends against one import."""

import json
import shutil
import statistics
import time
from pathlib import Path
from typing import Any

from commands import parser_of, run_json
from generated import Language


def write_texts(path: Path, texts: Any, first: int) -> Path:
    with path.open("w", encoding="utf-8") as out:
        for number, tokens in enumerate(texts, first):
            print(json.dumps({"id": number, "text": " ".join(f"w{token}" for token in tokens)}), file=out)
    return path


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_blocks for path in folder.rglob("*")) * 512 / 1e6


def seconds(*command: object) -> float:
    start = time.perf_counter()
    run_json(*command)
    return time.perf_counter() - start


def time_changes(binary: Path, workspace: Path, commands: list[list[object]], build: float) -> str:
    before = megabytes(workspace)
    median = statistics.median(seconds(binary, *command) for command in commands)
    written = (megabytes(workspace) - before) / len(commands)
    return f"{median * 1e3:.0f} ms, {median / build:.2%} of the build; {written:.2f} MB"


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--documents", type=int, default=200_000)
    parser.add_argument("--words", type=int, default=120)
    parser.add_argument("--appends", type=int, default=1000)
    args = parser.parse_args()
    binary, work, size = args.binary, args.work, args.documents
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    language, lived, whole = Language(), work / "lived", work / "whole"
    first = write_texts(work / "first.jsonl", language.texts(size, args.words).tolist(), 0)
    build = seconds(binary, "build", first, "-o", lived)
    print(f"Build: {build:.1f} s, {megabytes(lived):.0f} MB on disk", flush=True)

    tens = [write_texts(work / f"ten{i}.jsonl", language.texts(10, args.words), 2 * size + 10 * i) for i in range(5)]
    print("Append ten:", time_changes(binary, lived, [["import", ten, "-o", lived, "--append"] for ten in tens], build))
    removals: list[list[object]] = [["remove", lived, *range(i, size, size // 10)] for i in range(5)]
    print("Remove ten:", time_changes(binary, lived, removals, build), flush=True)
    if not args.appends:
        return

    run_json(binary, "undo", lived, "--to", 1)
    more = language.texts(args.appends, args.words)
    for number, tokens in enumerate(more, size):
        run_json(binary, "import", write_texts(work / "one.jsonl", [tokens], number), "-o", lived, "--append")
    run_json(binary, "build", first, write_texts(work / "more.jsonl", more, size), "-o", whole)
    queries = write_texts(work / "queries.jsonl", language.texts(500, 8), 0)
    for name, arguments in (("One query", ["w300 w2000 w5000"]), ("500 queries", ["--queries", queries])):
        pairs = [[seconds(binary, "search", own, *arguments) for own in (lived, whole)] for _ in range(7)]
        after, once = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name}: {after * 1e3:.0f} ms after the appends, {after / once:.2f} times one import's")
    run_json(binary, "prune", lived, "--keep", 1)
    print(f"After a prune: {megabytes(lived):.0f} MB, {megabytes(lived) / megabytes(whole):.2f} times one import's")


if __name__ == "__main__":
    main()
