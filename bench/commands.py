"""Command lines: the benchmarks' own, and those of the programs that they compare."""

import argparse
import contextlib
import json
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple


def parser_of(description: str | None, *paths: str) -> argparse.ArgumentParser:
    """With a required option for each of `paths`."""
    parser = argparse.ArgumentParser(description=description)
    for option in paths:
        parser.add_argument(option, type=Path, required=True)
    return parser


def run(*command: object) -> str:
    """The command's output. A failure raises."""
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout


class Cost(NamedTuple):
    seconds: float
    peak_megabytes: float
    written_megabytes: float


def cost_of(*command: object) -> Cost:
    """GNU time measures the memory, as a child of this process would inherit its peak."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M %O", *map(str, command)], capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())
    kilobytes, blocks = map(int, done.stderr.split()[-2:])
    return Cost(seconds, kilobytes * 1024 / 1e6, blocks * 512 / 1e6)


def measure(*command: object) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    return cost_of(*command)[:2]


def run_json(*command: object) -> Any:
    """A Topicsmith command's result, without its notes."""
    done = subprocess.run([*map(str, command), "--json"], check=True, capture_output=True)
    return json.loads(done.stdout)


@contextlib.contextmanager
def serving(binary: Path, workspace: Path) -> Iterator[tuple[str, int]]:
    """The workbench's address, with its token, and its process."""
    with subprocess.Popen([binary, "serve", workspace, "--json"], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline() if server.stdout else "")["url"], server.pid
        finally:
            server.terminate()


def process_figure(process: int, file: str, name: str) -> int:
    return int(re.findall(rf"^{name}:\s*(\d+)", Path(f"/proc/{process}/{file}").read_text(), re.MULTILINE)[0])


def peak_megabytes(process: int) -> float:
    return process_figure(process, "status", "VmHWM") * 1024 / 1e6


def median_pass(bin_folder: Path, *arguments: object) -> float:
    """Seconds. The arguments are those of pass_bench.cpp."""
    return statistics.median(map(float, run(bin_folder / "topicsmith_pass_bench", *arguments).split()))
