"""Counts the topics and rows that keep their ids when a corpus is built again without a random 1% of it."""

import json
import random
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd
from commands import parser_of, run_json
from records import read_records
from scipy.optimize import linear_sum_assignment


def main_topics(binary: Path, rows: list[dict[str, Any]], folder: Path) -> Any:
    """By id, after a default build that replaces the folder's last."""
    (folder / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    run_json(binary, "build", folder / "corpus.jsonl", "-o", folder / "workspace", "--force")
    run_json(binary, "export", folder / "workspace", "-o", folder / "tables", "--force")
    return pd.read_csv(folder / "tables/documents.csv", index_col="id", dtype=str, keep_default_na=False)["topic"]


def main() -> None:
    args = parser_of(__doc__, "--binary", "--data").parse_args()
    print("| Corpus | Topics | Come back | Rows that keep their topic | At the best matching |\n|---|---|---|---|---|")
    for name in ("short/banking77", "20ng"):
        rows = read_records(args.data / f"{name}.jsonl.gz")
        left_out = set(random.Random(1).sample(range(len(rows)), len(rows) // 100))
        with tempfile.TemporaryDirectory() as folder:
            before = main_topics(args.binary, rows, Path(folder))
            after = main_topics(args.binary, [row for n, row in enumerate(rows) if n not in left_out], Path(folder))
        topics, before = set(before) - {""}, before[after.index]
        together = pd.crosstab(before, after).to_numpy()
        best = together[linear_sum_assignment(together, maximize=True)].sum() / len(after)
        print(f"| {name} | {len(topics)} | {len(topics & set(after))} | {(before == after).mean():.1%} | {best:.1%} |")


if __name__ == "__main__":
    main()
