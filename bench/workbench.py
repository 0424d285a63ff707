"""How soon each view of the workbench is usable in Chromium, and how soon its map answers a zoom."""

import json
import runpy
import shutil
import statistics
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from commands import parser_of, run_json, serving
from generated import Language, as_prose
from playwright.sync_api import sync_playwright

DOCUMENTS = 200_000
VIEWS: list[str] = runpy.run_path(str(Path(__file__).parents[1] / "tests/browser/views.py"))["VIEWS"]
PROBES = Path(__file__).with_name("workbench_probes.js")
WINDOW = {"width": 1366, "height": 768}


def build(binary: Path, folder: Path) -> None:
    with (folder / "corpus.jsonl").open("w") as file:
        for number, row in enumerate(Language().texts(DOCUMENTS, 100).tolist()):
            text = as_prose(row)
            fields = {
                "id": number,
                "text": text,
                "date": f"{2005 + number * 20 // DOCUMENTS}-05-01",
                "source": f"s{number % 13}",
            }
            file.write(json.dumps(fields) + "\n")
    # Response times do not depend on how well it is trained.
    options = ["--topics", "40,1000", "--passes", "2", "--max-words", "50000", "--no-phrases"]
    run_json(binary, "build", folder / "corpus.jsonl", "-o", folder / "workspace", *options)


class Client:
    def __init__(self, url: str) -> None:
        self.url = url

    def __call__(self, path: str, arguments: Any = None) -> Any:
        """An error raises."""
        body = None if arguments is None else json.dumps(arguments).encode()
        with urllib.request.urlopen(self.url.replace("/?", f"/{path}?"), body) as response:
            return json.load(response)

    def is_busy(self) -> bool:
        return bool(self("status")["job"]["running"])


def lay_out(client: Client) -> None:
    start = time.perf_counter()
    client("jobs/map_layout", {})
    while client.is_busy():
        time.sleep(0.1)
    client("job")
    print(f"The map was ready after {time.perf_counter() - start:.1f} s.\n", flush=True)


def time_views(browser: Any, client: Client, document: str, word: str) -> None:
    """Each is loaded from nothing, twice. The first time, the server may not have answered its questions before."""
    page = browser.new_page(viewport=WINDOW)
    page.add_init_script(path=PROBES)
    print("| View | Its lead, ms | All of it, ms | All of it again, ms |\n|---|---|---|---|")
    for view in VIEWS:
        address = view.replace("food1", document).replace("soup", word)
        times = []
        for _ in range(2):
            page.goto("about:blank")
            page.goto(f"{client.url}#/{address}")
            times.append(page.evaluate("window.probes.loading()"))
        first, again = times
        failure = f", failed: {first['error']}" if first["error"] else ""
        print(
            f"| `{address}`{failure} | {first['lead']:.0f} | {first['whole']:.0f} | {again['whole']:.0f} |", flush=True
        )
    page.close()


def time_zooms(browser: Any, client: Client, word: str) -> None:
    """Ten notches of the wheel in and ten out, each from rest."""
    print("\n| Zoom of | Screen's density | Median, ms | Longest, ms |\n|---|---|---|---|")
    for density in (1, 2):
        page = browser.new_page(viewport=WINDOW, device_scale_factor=density)
        page.add_init_script(path=PROBES)
        for view in ("map", f"map?q={word}"):
            page.goto("about:blank")
            page.goto(f"{client.url}#/{view}")
            page.evaluate("window.probes.loading()")
            page.locator(".map-stage").hover()
            times = []
            for notch in [-200] * 10 + [200] * 10:
                page.wait_for_timeout(400)
                page.evaluate("window.probes.expectZoom()")
                page.mouse.wheel(0, notch)
                times.append(page.evaluate("window.probes.zoomed"))
            print(f"| `{view}` | {density} | {statistics.median(times):.0f} | {max(times):.0f} |", flush=True)
        page.close()


def time_searches_during_improve(client: Client, topic: str, queries: list[str]) -> None:
    def search(query: str) -> list[float]:
        times = []
        while client.is_busy():
            start = time.perf_counter()
            client("api/search", {"query": query, "k": 20})
            times.append(time.perf_counter() - start)
            time.sleep(1)
        return times

    client("api/mark", {"topics": topic, "verdict": "good"})
    start = time.perf_counter()
    client("jobs/improve", {})
    with ThreadPoolExecutor(len(queries)) as pool:
        times = [seconds for own in pool.map(search, queries) for seconds in own]
    version = client("job")["version"]
    print(
        f"\nImprove made model {version} in {time.perf_counter() - start:.0f} s. Meanwhile {len(queries)} clients made "
        f"{len(times)} searches: median {statistics.median(times):.2f} s, longest {max(times):.2f} s, and no error."
    )


def measure(client: Client, improves: bool) -> None:
    topic = next(each for each in reversed(client("api/topics", {"documents": 16})["topics"]) if each["documents"])
    documents, word = [each["id"] for each in topic["documents"]], topic["words"][0]["word"]
    lay_out(client)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        time_views(browser, client, documents[0], word)
        time_zooms(browser, client, word)
        browser.close()
    if improves:
        queries = [client("api/document", {"id": each})["text"] for each in documents]
        time_searches_during_improve(client, topic["id"], queries)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--workspace", type=Path, help="measure a copy of this one, in place of generated documents")
    parser.add_argument("--improve", action="store_true", help="also time searches during an Improve")
    args = parser.parse_args()
    served = args.work / "workspace"
    if args.workspace and args.workspace.resolve().is_relative_to(served.resolve()):
        parser.error("--workspace is where its copy would go; name another --work")
    shutil.rmtree(served, ignore_errors=True)
    args.work.mkdir(parents=True, exist_ok=True)
    if args.workspace:
        shutil.copytree(args.workspace, served)
    else:
        build(args.binary, args.work)
    with serving(args.binary, served) as (url, _):
        measure(Client(url), args.improve)


if __name__ == "__main__":
    main()
