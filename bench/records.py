"""Reads the corpora."""

import gzip
import json
from pathlib import Path
from typing import Any


def read_records(path: Path) -> list[dict[str, Any]]:
    """JSON Lines, plain or in gzip."""
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in data.splitlines()]


def text_of(record: dict[str, Any]) -> str:
    return f"{record.get('title') or ''} {record['text']}"
