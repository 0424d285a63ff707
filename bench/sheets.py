"""Times the import of a large Excel sheet beside pandas.read_excel with openpyxl, and shows how its memory grows."""

import datetime
import random
import tempfile
import time
from pathlib import Path

import pandas as pd
import xlsxwriter
from commands import measure, parser_of


def write_sheet(path: Path, rows: int, texts: int) -> None:
    """Survey answers of 20 words, of which `texts` differ, as shared strings, which is how Excel saves them."""
    generator = random.Random(1)
    words = ["".join(generator.choices("abcdefghijklmnopqrstuvwxyz", k=3 + n % 7)) for n in range(20_000)]
    drawn = iter(generator.choices(words, [1 / (1 + rank) for rank in range(len(words))], k=20 * texts))
    answers = [" ".join(next(drawn) for _ in range(20)) for _ in range(texts)]
    with xlsxwriter.Workbook(path, {"default_date_format": "d mmm yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "date", "region", "score", "amount", "text"])
        for row in range(1, rows + 1):
            day = datetime.date(2020, 1, 1) + datetime.timedelta(row % 1500)
            region = generator.choice(["North", "South", "East", "West"])
            amount = round(generator.uniform(0, 2000), 2)
            sheet.write_row(row, 0, [row, day, region, generator.randint(1, 10), amount, answers[row % texts]])


def main() -> None:
    parser = parser_of(__doc__, "--binary")
    parser.add_argument("--rows", type=int, default=200_000)
    args = parser.parse_args()
    print("| Rows | Texts that differ | Import | Its peak | pandas.read_excel |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        sheet, workspace = Path(name) / "answers.xlsx", Path(name) / "workspace"
        for rows, texts in [(args.rows, args.rows), (args.rows, 1000), (4 * args.rows, 1000)]:
            write_sheet(sheet, rows, texts)
            seconds, megabytes = measure(args.binary, "import", sheet, "-o", workspace, "--force")
            peer = ""
            if texts == rows:
                start = time.perf_counter()
                pd.read_excel(sheet, engine="openpyxl")
                theirs = time.perf_counter() - start
                peer = f"{theirs:.1f} s, {theirs / seconds:.1f}×"
            print(f"| {rows:,} | {texts:,} | {seconds:.2f} s | {megabytes:.0f} MB | {peer} |", flush=True)


if __name__ == "__main__":
    main()
