"""What 1,000 topics cost beside 100 with default settings, and what the short cuts lose against --dense."""

import json
import tempfile
from pathlib import Path

from commands import median_pass, parser_of, run_json
from generated import write_multimodal
from peers.task import THREADS
from records import read_records

PASSES = 20
GENERATED_DOCUMENTS = 30_000


def divide(lines: list[str], folder: Path, suffix: str) -> tuple[Path, Path]:
    """Every tenth document is held out."""
    seen, unseen = folder / f"seen{suffix}", folder / f"unseen{suffix}"
    seen.write_text("".join(line + "\n" for number, line in enumerate(lines) if number % 10), encoding="utf-8")
    unseen.write_text("".join(line + "\n" for line in lines[::10]), encoding="utf-8")
    return seen, unseen


def held_out_perplexity(binary: Path, workspace: Path, unseen: Path, *options: object) -> float:
    run_json(binary, "train", workspace, "--threads", THREADS, *options)
    scores = run_json(binary, "score", workspace, "--held-out", unseen, "--measure", "holdout_perplexity", "--runs", 0)
    return float(scores["scores"]["holdout_perplexity"])


def print_row(bin_folder: Path, name: str, seen: Path, unseen: Path) -> None:
    binary, workspace = bin_folder / "topicsmith", seen.parent / name
    run_json(binary, "import", seen, "-o", workspace)
    few, many = (median_pass(bin_folder, workspace, "auto", topics, PASSES, THREADS) for topics in (100, 1000))
    dense = median_pass(bin_folder, workspace, "dense", 1000, 3, THREADS)
    cells = [name, f"{few:.3f} s", f"{many:.3f} s", f"{many / few:.1f}×", f"{dense:.2f} s"]
    for topics in (100, 200, 1000):
        usual, exact = (
            held_out_perplexity(binary, workspace, unseen, "--topics", topics, *more) for more in ([], ["--dense"])
        )
        cells.append(f"{usual:.0f} ({usual / exact - 1:+.1%})")
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--bin")
    parser.add_argument("corpora", type=Path, nargs="+", help="JSON Lines with a text field")
    args = parser.parse_args()
    print(
        "| Corpus | Pass, 100 | Pass, 1,000 | Ratio | Dense, 1,000 | Perplexity, 100 | 200 | 1,000 |\n"
        + "|---" * 8
        + "|"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for corpus in args.corpora:
            lines = [json.dumps(record) for record in read_records(corpus)]
            print_row(args.bin, corpus.name.split(".")[0], *divide(lines, folder, ".jsonl"))
        write_multimodal(folder / "all.vw", GENERATED_DOCUMENTS)
        print_row(args.bin, "generated", *divide((folder / "all.vw").read_text().splitlines(), folder, ".vw"))


if __name__ == "__main__":
    main()
