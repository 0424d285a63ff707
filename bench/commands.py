"""Runs the programs that the benchmarks compare."""

import json
import subprocess
import time
from typing import Any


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
