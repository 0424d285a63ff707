"""Time, memory and bytes written of every operation, through each front, on corpora of three sizes and two lengths."""

import contextlib
import itertools
import json
import multiprocessing
import os
import shutil
import time
import urllib.request
import warnings
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from commands import Cost, cost_of, parser_of, peak_megabytes, process_figure, run, run_json, serving
from generated import Language, as_prose
from operation_steps import Step, steps

import topicsmith

BATCH = 10_000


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
    yield lambda step: cost_of(binary, *step.words, "--json")


@contextlib.contextmanager
def python(_: Path) -> Iterator[Front]:
    workspace = topicsmith.Workspace("ws")
    yield lambda step: cost_in(os.getpid(), lambda: step.call(workspace))


@contextlib.contextmanager
def http(binary: Path) -> Iterator[Front]:
    def ask(route: str, body: Any = None, query: str = "") -> Any:
        return urllib.request.urlopen(url.replace("/?", f"/{route}?{query}"), body)

    def send(step: Step) -> None:
        answer = ask(str(step.route), json.dumps(step.arguments).encode())
        if str(step.route).startswith(("jobs/", "uploads/build", "uploads/import")):
            while json.load(ask("job/state"))["running"]:
                pass
            answer = ask("job")
        with Path("answer").open("wb") as file:  # as a browser saves a download
            shutil.copyfileobj(answer, file)

    def take(step: Step) -> Cost | None:
        if step.route is None:
            run(binary, *step.words, "--json")
            return None
        if step.upload:
            ask("uploads", Path(step.upload).read_bytes(), f"name={step.upload}&").close()
        Path("answer").unlink(missing_ok=True)
        os.sync()
        return cost_in(server, lambda: send(step))

    with serving(binary, Path("ws")) as (url, server):
        yield take


FRONTS = {"command": command, "python": python, "http": http}


def work_day(front: str, binary: Path, connection: Connection) -> None:
    """Takes the steps that it is sent, in a process and a folder of its own."""
    Path(front).mkdir()
    os.chdir(front)
    for file in Path("..").glob("*.jsonl"):
        Path(file.name).hardlink_to(file)
    warnings.simplefilter("ignore")  # the package's notes
    with FRONTS[front](binary) as take:
        while asked := connection.recv():
            name, word, page = asked
            connection.send(take(steps(word, page)[name]))


def measure(fronts: list[str], binary: Path, chosen: list[str] | None) -> dict[str, dict[str, Cost]]:
    """The fronts take each step in turn, so that they meet the same model and much the same machine."""
    page = " ".join(json.loads(line)["text"] for line in Path("queries.jsonl").read_text().splitlines())
    page = " ".join(page.split()[:300])
    word = page.split()[0]
    spawning = multiprocessing.get_context("spawn")  # so that no peak is inherited
    connections, processes = {}, []
    for front in fronts:
        connections[front], theirs = spawning.Pipe()
        processes.append(spawning.Process(target=work_day, args=(front, binary, theirs), daemon=True))
        processes[-1].start()
        theirs.close()
    costs: dict[str, dict[str, Cost]] = {front: {} for front in fronts}
    for name in steps(word, page):
        if chosen and name not in ("preview", "build", *chosen):
            continue
        for front, connection in connections.items():
            os.sync()  # so that no front waits for what another wrote
            connection.send((name, word, page))
            if cost := connection.recv():
                costs[front][name] = cost
        if name == "build":
            topics = run_json(binary, "topics", Path(fronts[0], "ws"))["topics"]
            word = next(topic["words"][0]["word"] for topic in topics if topic["id"] == "t9")
    for connection, process in zip(connections.values(), processes, strict=True):
        connection.send(None)
        process.join()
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
    for words, documents in itertools.product(args.words, args.documents):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with contextlib.chdir(folder):
            write_corpus(documents, words)
            print_table(f"{documents:,} of {words} words", measure(args.fronts, binary, args.only))


if __name__ == "__main__":
    main()
