"""Times `label` beside the import of the same CSV file, and shows how its memory grows."""

import csv
import datetime
import json
import tempfile
from pathlib import Path

from commands import measure, parser_of, run
from generated import write_short_texts


def write_table(path: Path, texts: Path) -> None:
    """A survey's export: an id, a date, a group, two numbers and an answer of 20 words."""
    regions = ["North", "South", "East", "West", ""]
    with texts.open() as lines, path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["ID", "Date", "Region", "Score", "Amount", "Text"])
        for row, line in enumerate(lines):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(row % 1500)
            amount = f"{row * 7919 % 200_000 / 100 - 100:.2f}"
            table.writerow([f"r{row}", day, regions[row % 5], 1 + row * 31 % 10, amount, json.loads(line)["text"]])


def main() -> None:
    parser = parser_of(__doc__, "--binary")
    parser.add_argument("--rows", type=int, nargs="+", default=[250_000, 1_000_000])
    args = parser.parse_args()
    print("| Rows | Import | label .csv | .jsonl | .xlsx |\n|---|---|---|---|---|")
    for rows in args.rows:
        with tempfile.TemporaryDirectory() as name:
            texts, table, workspace = (Path(name) / file for file in ("texts.jsonl", "table.csv", "workspace"))
            write_short_texts(texts, rows)
            write_table(table, texts)
            results = [measure(args.binary, "import", table, "-o", workspace)]
            run(args.binary, "train", workspace, "--topics", 20, "--passes", 2)
            for ending in ("csv", "jsonl", "xlsx"):
                results.append(measure(args.binary, "label", workspace, "-o", Path(name) / f"labelled.{ending}"))
        cells = [f"{seconds:.1f} s, {megabytes:.0f} MB" for seconds, megabytes in results]
        print(f"| {rows:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
