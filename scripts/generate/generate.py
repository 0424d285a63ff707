"""Writes what follows from the operations' declarations: topicsmith --describe | generate.py [--python FILE] ..."""

import argparse
import json
import sys
from pathlib import Path

from page_types import page_types
from python_source import python_source
from reference import reference


def main() -> None:
    writers = {"python": python_source, "types": page_types, "reference": reference}
    parser = argparse.ArgumentParser(description=__doc__)
    for name in writers:
        parser.add_argument(f"--{name}", type=Path, metavar="FILE")
    paths = vars(parser.parse_args())
    described = json.load(sys.stdin.buffer)
    for name, write in writers.items():
        if paths[name]:
            paths[name].write_text(write(described), encoding="utf-8")


if __name__ == "__main__":
    main()
