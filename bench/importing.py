"""Times the import of raw text beside scikit-learn's CountVectorizer, and shows how its memory grows."""

import argparse
import functools
import json
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import Stemmer
from commands import measure
from nltk.stem.snowball import SnowballStemmer
from records import read_records, text_of
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

RUNS = 3
WORD = re.compile(r"[^\W\d_]{2,}")


def time_vectorizer(corpus: Path, stemmer: Callable[[str], str]) -> float:
    stem = functools.cache(stemmer)

    def terms(line: str) -> list[str]:
        words = WORD.findall(text_of(json.loads(line)).lower())
        return [stem(word) for word in words if word not in ENGLISH_STOP_WORDS]

    start = time.perf_counter()
    with corpus.open(encoding="utf-8") as lines:
        CountVectorizer(analyzer=terms).fit_transform(lines)
    return time.perf_counter() - start


def measure_import(binary: Path, corpus: Path, *options: object) -> tuple[float, float]:
    workspace = corpus.parent / "workspace"
    shutil.rmtree(workspace, ignore_errors=True)
    return measure(binary, "import", corpus, "-o", workspace, *options)


def write_copies(source: Path, target: Path, copies: int) -> None:
    """Copies have the same vocabulary, so any growth in memory is from their number."""
    records = read_records(source)
    with target.open("w", encoding="utf-8") as out:
        for copy in range(copies):
            for record in records:
                print(json.dumps(record | {"id": f"{copy}-{record['id']}"}, ensure_ascii=False), file=out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("corpora", nargs="+", metavar="LANGUAGE=FILE", help="gzip JSON Lines")
    args = parser.parse_args()
    print(
        "| Corpus | Import | Without phrases | scikit-learn, NLTK's Snowball | Snowball in C |\n|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as name:
        corpus = Path(name) / "corpus.jsonl"
        for language, source in (entry.split("=") for entry in args.corpora):
            write_copies(Path(source), corpus, 1)
            runs = [
                (
                    measure_import(args.binary, corpus)[0],
                    measure_import(args.binary, corpus, "--no-phrases")[0],
                    time_vectorizer(corpus, SnowballStemmer(language).stem),
                    time_vectorizer(corpus, Stemmer.Stemmer(language, 0).stemWord),
                )
                for _ in range(RUNS)
            ]
            ours, plain, *theirs = map(statistics.median, zip(*runs, strict=True))
            ratios = " | ".join(f"{seconds:.1f} s, {seconds / ours:.1f}×" for seconds in theirs)
            print(f"| {source} | {ours:.2f} s | {plain:.2f} s | {ratios} |", flush=True)

        source = args.corpora[0].split("=")[1]
        for copies in (1, 8, 32):
            write_copies(Path(source), corpus, copies)
            seconds, megabytes = measure_import(args.binary, corpus)
            print(
                f"{copies} × {source}, {corpus.stat().st_size / 1e6:.0f} MB: {seconds:.1f} s, peak {megabytes:.0f} MB"
            )


if __name__ == "__main__":
    main()
