"""Time, memory and bytes written of every operation, through each front, on corpora of three sizes and two lengths."""

import contextlib
import json
import os
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from commands import parser_of, peak_megabytes, process_figure, run, run_json, serving
from generated import Language, as_prose
from operation_steps import Step, steps

import topicsmith

BATCH = 10_000


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    written_megabytes: float


Front = Callable[[Step], Cost | None]


def write_corpus(documents: int, words: int) -> None:
    language, number = Language(seed=27), 0
    for name, count in (("first", documents), ("more", documents // 100), ("queries", 100)):
        with Path(f"{name}.jsonl").open("w") as file:
            for begin in range(0, count, BATCH):
                for row in language.texts(min(BATCH, count - begin), words).tolist():
                    text = as_prose(row)
                    date = f"{2020 + number % 5}-{1 + number % 12:02}-15"
                    fields = {"date": date, "source": f"s{number % 13}", "batch": f"b{row[0] % 50}"}
                    file.write(json.dumps({"id": str(number), "text": text} | fields) + "\n")
                    number += 1


def cost_in(process: int, work: Callable[[], object]) -> Cost:
    """Of a process that lives on. Its peak includes what it already holds."""
    Path(f"/proc/{process}/clear_refs").write_text("5")  # resets the peak
    written, start = process_figure(process, "io", "write_bytes"), time.perf_counter()
    work()
    seconds = time.perf_counter() - start
    return Cost(seconds, peak_megabytes(process), (process_figure(process, "io", "write_bytes") - written) / 1e6)


@contextlib.contextmanager
def command(binary: Path) -> Iterator[Front]:
    def take(step: Step) -> Cost:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M %O", binary, *step.words, "--json"], capture_output=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise RuntimeError(done.stderr.decode())
        kilobytes, blocks = map(int, done.stderr.split()[-2:])
        return Cost(seconds, kilobytes * 1024 / 1e6, blocks * 512 / 1e6)

    yield take


@contextlib.contextmanager
def python(_: Path) -> Iterator[Front]:
    workspace = topicsmith.Workspace("ws")
    yield lambda step: cost_in(os.getpid(), lambda: step.call(workspace))


@contextlib.contextmanager
def http(binary: Path) -> Iterator[Front]:
    def ask(route: str, body: Any = None, query: str = "") -> bytes:
        with urllib.request.urlopen(url.replace("/?", f"/{route}?{query}"), body) as response:
            return bytes(response.read())

    def send(step: Step) -> None:
        ask(str(step.route), json.dumps(step.arguments).encode())
        if str(step.route).startswith(("jobs/", "uploads/build", "uploads/import")):
            while json.loads(ask("status"))["job"]["running"]:
                time.sleep(0.02)
            ask("job")

    def take(step: Step) -> Cost | None:
        if step.route is None:
            run(binary, *step.words, "--json")
            return None
        if step.upload:
            ask("uploads", Path(step.upload).read_bytes(), f"name={step.upload}&")
        return cost_in(server, lambda: send(step))

    with serving(binary, Path("ws")) as (url, server):
        yield take


FRONTS = {"command": command, "python": python, "http": http}


def measure(front: str, binary: Path, chosen: list[str] | None) -> dict[str, Cost]:
    """Every front does the same steps from nothing, and so meets the same models."""
    for output in ("ws", "tables", "report.html", "rows.csv"):
        run("rm", "-rf", output)
    page = " ".join(json.loads(line)["text"] for line in Path("queries.jsonl").read_text().splitlines())
    page = " ".join(page.split()[:300])
    word = page.split()[0]
    costs = {}
    with FRONTS[front](binary) as take:
        for name in steps(word, page):
            if chosen and name not in ("preview", "build", *chosen):
                continue
            if cost := take(steps(word, page)[name]):
                costs[name] = cost
            if name == "build":
                topics = run_json(binary, "topics", "ws")["topics"]
                word = next(topic["words"][0]["word"] for topic in topics if topic["id"] == "t9")
    return costs


def print_table(title: str, costs: dict[str, dict[str, Cost]]) -> None:
    print(f"\n| {title}: seconds, peak MB, MB written | {' | '.join(costs)} |\n|{'---|' * (1 + len(costs))}")
    for name in next(iter(costs.values())):
        cells = ("{:.2f}, {:.0f}, {:.1f}".format(*own[name]) if name in own else "" for own in costs.values())
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--documents", type=int, nargs="+", default=[3_000, 30_000, 300_000])
    parser.add_argument("--words", type=int, nargs="+", default=[15, 250], help="in a document")
    parser.add_argument("--fronts", nargs="+", choices=FRONTS, default=list(FRONTS))
    parser.add_argument("--only", nargs="+", help="the steps to take after the build")
    args = parser.parse_args()
    binary, folder = args.binary.resolve(), args.work / "day"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    os.chdir(folder)
    for words in args.words:
        for documents in args.documents:
            costs = {}
            with ProcessPoolExecutor(max_tasks_per_child=1, max_workers=1) as fresh:  # so no peak is inherited
                fresh.submit(write_corpus, documents, words).result()
                for front in args.fronts:
                    costs[front] = fresh.submit(measure, front, binary, args.only).result()
            print_table(f"{documents:,} of {words} words", costs)


if __name__ == "__main__":
    main()
