#!/usr/bin/env python3
"""Prints the longer entries of the Free On-line Dictionary of Computing (Debian's dict-foldoc) as JSON Lines."""

import gzip
import json
import re
import string
from collections.abc import Iterator
from pathlib import Path

DICTIONARY = Path("/usr/share/dictd/foldoc")
MIN_WORDS = 50
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"

TAGS = re.compile(r"^\s*(?:\d+\. )?<([a-z][a-z ,/-]*)>", re.MULTILINE)
DATE = re.compile(r"\((\d{4}-\d\d-\d\d)\)")
ADDRESS = re.compile(r"\((?:https?|ftp|news|rfc|telnet|gopher):[^)]*\)|<\S+@\S+>")


def number(digits: str) -> int:
    """dictd writes offsets and lengths in base 64."""
    return sum(DIGITS.index(digit) * int(64**place) for place, digit in enumerate(reversed(digits)))


def entries() -> Iterator[str]:
    data = gzip.decompress(DICTIONARY.with_suffix(".dict.dz").read_bytes())
    rows = [line.split("\t") for line in DICTIONARY.with_suffix(".index").read_text(encoding="utf-8").splitlines()]
    places = {(number(start), number(size)) for word, start, size in rows if not word.startswith("00-database")}
    for start, size in sorted(places):
        yield data[start : start + size].decode("utf-8")


def main() -> None:
    for position, entry in enumerate(entries()):
        headwords, _, body = entry.partition("\n\n")
        text = ADDRESS.sub("", DATE.sub("", TAGS.sub("", body))).replace("{", "").replace("}", "")
        paragraphs = [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if re.search(r"\w", paragraph)]
        if len(text.split()) >= MIN_WORDS:
            record = {
                "id": f"foldoc{position}",
                "title": headwords.splitlines()[0],
                "text": "\n".join(paragraphs),
                "tags": sorted({tag.strip() for tags in TAGS.findall(body) for tag in tags.split(",")}),
                "date": max(DATE.findall(body), default=None),
            }
            print(json.dumps(record))


if __name__ == "__main__":
    main()
