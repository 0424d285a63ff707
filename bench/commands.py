"""Runs the programs that the benchmarks compare."""

import subprocess


def run(*command: object) -> str:
    """The command's output. A failure raises."""
    return subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout
