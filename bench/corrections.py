"""Corrects some misplaced documents by their labels, and scores the others after one `improve`."""

import argparse
import shutil
import statistics
from pathlib import Path

import pandas as pd
from commands import parser_of, run_json
from records import read_records, text_of
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer

CORPORA = {"short/banking77": 77, "short/stackoverflow": 20, "short/tweet": 89, "20ng": 20}
ENCODED = ("short/banking77", "short/tweet")  # these run with an encoder too
COUNTS = (200, 5)


def largest_topics(binary: Path, workspace: Path) -> pd.Series:
    """By θ, which knows nothing of corrections but what the model has learned."""
    tables = workspace.with_name("tables")
    run_json(binary, "export", workspace, "-o", tables, "--force")
    theta = pd.read_csv(tables / "theta.csv", dtype={"id": str}, index_col="id")
    return theta.loc[:, ~theta.columns.str.startswith("bg")].idxmax(axis=1)


def best_matching(topics: pd.Series, labels: pd.Series) -> pd.Series:
    """The topic of each document's label, in the one-to-one matching that places most documents rightly."""
    table = pd.crosstab(labels, topics)
    rows, columns = linear_sum_assignment(table, maximize=True)
    return labels.map(dict(zip(table.index[rows], table.columns[columns], strict=True)))


def accuracy(topics: pd.Series, labels: pd.Series) -> float:
    return float(100 * (best_matching(topics, labels) == topics).mean())


def following(words: csr_matrix, before: pd.Series, after: pd.Series, corrections: pd.Series) -> float:
    """Of the five others nearest to each corrected document in its wrong topic, the percentage that follow it."""
    followed = []
    for document, topic in zip(corrections.index, corrections, strict=True):
        cosines = pd.Series((words @ words[before.index.get_loc(document)].T).toarray().ravel(), before.index)
        nearest = cosines[before == before[document]].drop(corrections.index, errors="ignore").nlargest(5)
        followed += list(after[nearest.index] == topic)
    return 100 * statistics.fmean(followed)


def improved(args: argparse.Namespace, seed: int, corrections: pd.Series | None, *options: object) -> pd.Series:
    workspace = args.work / "improved"
    shutil.rmtree(workspace, ignore_errors=True)
    shutil.copytree(args.work / "built", workspace)
    if corrections is not None:
        corrections.rename("topic").to_csv(args.work / "corrections.csv", index_label="id")
        run_json(args.binary, "assign", workspace, "--table", args.work / "corrections.csv")
    run_json(args.binary, "improve", workspace, *(options or ("--seed", seed)), "--threads", args.threads)
    return largest_topics(args.binary, workspace)


def trials(args: argparse.Namespace, labels: pd.Series, words: csr_matrix) -> dict[int, list[dict[str, float]]]:
    """For each number of corrections, a row of figures for each seed."""
    before = largest_topics(args.binary, args.work / "built")
    right = best_matching(before, labels)
    mistakes = right[right.notna() & (right != before)]
    found: dict[int, list[dict[str, float]]] = {count: [] for count in COUNTS}
    for seed in range(1, args.seeds + 1):
        uncorrected = improved(args, seed, None)
        for count in COUNTS:
            corrections = mistakes.sample(count, random_state=seed)
            others = labels.index.difference(corrections.index)
            after, taught = improved(args, seed, corrections), improved(args, seed, corrections, "--rounds", 0)
            start, *ends = (accuracy(run[others], labels[others]) for run in (before, uncorrected, after, taught))
            row = dict(zip(("alone", "after", "taught"), (end - start for end in ends), strict=True))
            row["following"] = following(words, before, taught, corrections)
            found[count].append({**row, "start": start, "moved": (taught != before)[others].sum()})
    return found


def cells(rows: list[dict[str, float]]) -> str:
    def mean(name: str) -> float:
        return statistics.fmean(row[name] for row in rows)

    gains = [row["after"] for row in rows]
    return (
        f"{mean('start'):.1f} | {mean('alone'):+.1f} | {mean('after'):+.1f} ({min(gains):+.1f} to {max(gains):+.1f}) | "
        f"{mean('taught'):+.1f} | {mean('moved'):,.0f} | {mean('following'):.0f}%"
    )


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=CORPORA)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=2)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    print("| Corpus | By | Corrections | Before | None | `improve` | `--rounds 0` | Moved | Neighbours follow |")
    for name in args.corpora:
        corpus = args.data / f"{name}.jsonl.gz"
        records = read_records(corpus)
        labels = pd.Series({str(record["id"]): record["label"] for record in records})
        words = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(map(text_of, records))
        for by in ("words", "encoder") if name in ENCODED else ("words",):
            shutil.rmtree(args.work / "built", ignore_errors=True)
            options = ["--topics", CORPORA[name], "--threads", args.threads, *["--encoder", "auto"] * (by == "encoder")]
            run_json(args.binary, "build", corpus, "-o", args.work / "built", *options)
            for count, rows in trials(args, labels, words).items():
                print(f"| {name} | {by} | {count} | {cells(rows)} |", flush=True)


if __name__ == "__main__":
    main()
