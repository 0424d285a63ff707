"""Measures how true topics' names are of their documents, and how many documents have no topic.

A name is true if each of its terms is in a quarter or more of the documents whose main topic it is. That is counted in
the raw text, apart from the library's stems: a word matches any that differs from it only by a common English ending.
"""

import csv
import gzip
import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path

from commands import parser_of, run_json

CORPORA = {
    "short/banking77": 77,
    "short/stackoverflow": 20,
    "short/searchsnippets": 8,
    "short/agnews": 4,
    "short/tweet": 89,
    "bbc": 5,
    "20ng": 20,
    "reuters21578": 40,
}


def plain(text: str) -> str:
    """Its words without their endings, each between spaces."""
    words = re.findall(r"[^\W_]+", text.lower())
    return " ".join(["", *(re.sub(r"(?<=...)(ies|ied|ing|es|ed|e|s|y)$", "", word) for word in words), ""])


def is_true(name: str, texts: list[str]) -> bool:
    return bool(texts) and all(
        4 * sum(term in text for text in texts) >= len(texts) for term in map(plain, name.split(", "))
    )


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data")
    parser.add_argument("corpora", nargs="*", default=list(CORPORA))
    args = parser.parse_args()
    print("| Corpus | Topics | True names | Without a topic |\n|---|---|---|---|")
    for corpus in args.corpora:
        path = args.data / f"{corpus}.jsonl.gz"
        with tempfile.TemporaryDirectory() as name:
            workspace, tables = Path(name) / "workspace", Path(name) / "tables"
            run_json(args.binary, "build", path, "-o", workspace, "--topics", CORPORA[corpus])
            run_json(args.binary, "export", workspace, "-o", tables)
            topics = [
                topic for topic in run_json(args.binary, "topics", workspace)["topics"] if not topic["background"]
            ]
            with (tables / "documents.csv").open(encoding="utf-8-sig", newline="") as table:
                main_topics = [row["topic"] for row in csv.DictReader(table)]
        texts = defaultdict(list)
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for topic, record in zip(main_topics, map(json.loads, lines), strict=True):
                texts[topic].append(plain(f"{record.get('title') or ''} {record['text']}"))
        true = sum(is_true(topic["name"], texts[topic["id"]]) for topic in topics)
        print(f"| {corpus} | {len(topics)} | {true} | {len(texts['']) / len(main_topics):.1%} |", flush=True)


if __name__ == "__main__":
    main()
