"""The workbench's response times on a generated corpus of 200,000 documents with 1,000 topics."""

import json
import shutil
import statistics
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from commands import parser_of, run_json
from generated import Language

DOCUMENTS = 200_000
LETTERS = str.maketrans("0123456789", "bdfgkmptvz")


def texts(language: Language, count: int, length: int) -> list[str]:
    return [" ".join(f"a{word}o" for word in row).translate(LETTERS) for row in language.texts(count, length).tolist()]


def build(binary: Path, folder: Path, language: Language) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with (folder / "corpus.jsonl").open("w") as file:
        for number, text in enumerate(texts(language, DOCUMENTS, 100)):
            fields = {"id": number, "text": text, "date": f"{2000 + number % 20}-05-01", "source": f"s{number % 13}"}
            file.write(json.dumps(fields) + "\n")
    # Response times do not depend on how well it is trained.
    options = ["--topics", "40,1000", "--passes", "2", "--max-words", "50000", "--no-phrases"]
    run_json(binary, "build", folder / "corpus.jsonl", "-o", folder / "workspace", *options)


class Client:
    def __init__(self, url: str) -> None:
        self.url = url

    def __call__(self, path: str, arguments: Any = None) -> tuple[float, bytes]:
        """Seconds, and the answer. An error raises."""
        body = None if arguments is None else json.dumps(arguments).encode()
        start = time.perf_counter()
        with urllib.request.urlopen(self.url.replace("/?", f"/{path}?"), body) as response:
            answer = response.read()
        return time.perf_counter() - start, answer


def measure(client: Client, queries: list[str]) -> None:
    print("| View | First, ms | Again, ms | KB |\n|---|---|---|---|")
    for name, operation, arguments in [
        ("Overview", "overview", {}),
        ("All topics", "topics", {"documents": 0}),
        ("Their quality, filled in later", "score", {"measures": "npmi"}),
        ("A topic", "topic", {"id": "t500"}),
        ("Its share by period", "shares", {"topics": "t500"}),
        ("Its share by a field", "shares", {"topics": "t500", "by": "source"}),
        ("A document", "document", {"id": DOCUMENTS - 1}),
        ("Similar documents", "search", {"doc": DOCUMENTS - 1, "k": 8}),
        ("Search by 300 words", "search", {"query": queries[0], "k": 20}),
        ("Document map", "document_map", {}),
        ("Spectrum", "spectrum", {}),
        ("A mark", "mark", {"topics": "t500", "verdict": "good"}),
    ]:
        (first, answer), (again, _) = (client(f"api/{operation}", arguments) for _ in range(2))
        print(f"| {name} | {1000 * first:.0f} | {1000 * again:.0f} | {len(answer) / 1000:.0f} |", flush=True)

    def search(query: str) -> list[float]:
        times = []
        while json.loads(client("status")[1])["job"]["running"]:
            times.append(client("api/search", {"query": query, "k": 20})[0])
            time.sleep(1)
        return times

    start = time.perf_counter()
    client("jobs/improve", {})
    with ThreadPoolExecutor(len(queries)) as pool:
        times = [seconds for own in pool.map(search, queries) for seconds in own]
    version = json.loads(client("job")[1])["version"]
    print(
        f"\nImprove made model {version} in {time.perf_counter() - start:.0f} s. Meanwhile {len(queries)} clients made "
        f"{len(times)} searches: median {statistics.median(times):.2f} s, longest {max(times):.2f} s, and no error."
    )


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--reuse", action="store_true", help="the workspace of an earlier run")
    args = parser.parse_args()
    language = Language()
    if not args.reuse:
        build(args.binary, args.work, language)
    with subprocess.Popen([args.binary, "serve", args.work / "workspace", "--json"], stdout=subprocess.PIPE) as server:
        try:
            measure(
                Client(json.loads(server.stdout.readline() if server.stdout else "")["url"]), texts(language, 16, 300)
            )
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
