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
from typing import Any


def parser_of(description: str | None, *paths: str) -> argparse.ArgumentParser:
    """With a required option for each of `paths`."""
    parser = argparse.ArgumentParser(description=description)
    for option in paths:
        parser.add_argument(option, type=Path, required=True)
    return parser


def run(*command: object) -> str:
    """The command's output. A failure raises."""
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(*command: object) -> tuple[float, float]:
    """Seconds and peak megabytes. GNU time measures the memory, as a child of this process would inherit its peak."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], check=True, capture_output=True, text=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6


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
