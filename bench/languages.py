"""Scores the default topics of German, Russian and Chinese texts against their labels."""

import json
import tempfile
from pathlib import Path

from commands import parser_of, run_json
from records import read_records
from scoring.labels import corpus_nmi


def main() -> None:
    args = parser_of(__doc__, "--binary", "--data").parse_args()
    corpora = {
        "German news": read_records(args.data / "languages/gnad_de.jsonl.gz"),
        "Russian headlines": [
            {"text": row["title"], "label": row.get("label")} for row in read_records(args.data / "ru_rt.jsonl.gz")
        ],
        "Chinese headlines": read_records(args.data / "languages/thucnews_zh.jsonl.gz"),
    }
    print("| Corpus | Topics | NMI | Top words of one character |\n|---|---|---|---|")
    for name, rows in corpora.items():
        count = len({row["label"] for row in rows} - {None})
        with tempfile.TemporaryDirectory() as folder:
            corpus, workspace, tables = (Path(folder, part) for part in ("corpus.jsonl", "workspace", "tables"))
            corpus.write_text("".join(json.dumps(row) + "\n" for row in rows))
            run_json(args.binary, "build", corpus, "-o", workspace, "--topics", count)
            run_json(args.binary, "export", workspace, "-o", tables)
            topics = run_json(args.binary, "topics", workspace)["topics"]
            words = [word["word"] for topic in topics if not topic["background"] for word in topic["words"]]
            single = sum(len(word) == 1 for word in words) / len(words)
            print(f"| {name} | {count} | {corpus_nmi(corpus, tables):.3f} | {single:.0%} |", flush=True)


if __name__ == "__main__":
    main()
