"""Checks `count` and the default number of topics on planted topics and against labels, and judges the criteria."""

import json
import resource
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from commands import parser_of, run_json
from records import read_records
from sklearn.metrics import normalized_mutual_info_score

# The default that the number of documents alone gives. The last two had no part in setting the resolutions.
LABELLED = {
    "20ng": "20,100",
    "reuters21578": "20,100",
    "bbc": "20",
    "ru_rt": "10,50",
    "short/banking77": "20,100",
    "short/stackoverflow": "20,100",
    "short/searchsnippets": "20,100",
    "short/agnews": "15,75",
    "short/tweet": "20",
    "languages/gnad_de": "15",
    "languages/thucnews_zh": "20,100",
}
COUNTS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 16, 20, 24, 30, 36, 45, 55, 68, 80, 100)  # among which the best is sought
FIXED = (5, 20, 80)  # a triple that reads no evidence
CORPORA = {"bbc": ("2:20:2", (5, 5)), "postnauka": ("5:50:5", (15, 30)), "20ng": ("5:35:5", (15, 20))}  # grid, expected
PARTS = ("planted", "labelled", "criteria")
MODELS = ("plsa", "lda", "auto")
PUBLISHED = {
    "aic": (0.280, 0.542, 0.578),
    "aic_sparse": (0.219, 0.111, 0.100),
    "bic": (0.128, 0.444, 0.461),
    "bic_sparse": (0.274, 0.164, 0.128),
    "mdl": (0.096, 0.488, 0.414),
    "mdl_sparse": (0.282, 0.428, 0.256),
    "renyi_0.5": (0.470, 0.507, 0.425),
    "renyi_1": (0.356, 0.475, 0.394),
    "renyi_2": (0.230, 0.299, 0.183),
    "d_spectral": (0.456, 0.144, 0.083),
    "d_avg_l2": (0.682, 0.250, 0.119),
    "d_cls_h": (0.595, 0.245, 0.189),
    "d_avg_js": (0.302, 0.053, 0.022),
    "lift": (0.383, 0.123, 0.033),
    "holdout_perplexity": (0.228, 0.025, 0.019),
    "perplexity": (0.218, 0.023, 0.014),
    "calinski_harabasz": (0.277, 0.157, 0.008),
    "silhouette": (0.233, 0.079, 0.028),
    "npmi": (0.780, 0.472, 0.208),
    "uniform_divergence": (0.470, 0.197, 0.047),
}
# Documents, their length, the vocabulary, and the Dirichlet parameters of topics and of documents.
GENERATORS = {
    "long": (2000, 150, 2000, 0.02, 0.1),
    "short": (6000, 40, 3000, 0.01, 0.05),
    "overlapping": (1500, 200, 1000, 0.1, 0.3),
}


def indicators(shapes: list[dict[str, Any]], expected: tuple[int, int]) -> dict[str, float]:
    bands = [set(shape["band"]) for shape in shapes]
    union = set.union(*bands)
    meets = [
        shape["kind"] in ("peak", "interval", "jumping")
        and any(expected[0] - 1 <= t <= expected[1] + 1 for t in shape["band"])
        for shape in shapes
    ]
    return {
        "jaccard": 1 - len(set.intersection(*bands)) / len(union) if union else np.nan,
        "informativity": float(np.mean([shape["kind"] in ("peak", "interval") for shape in shapes])),
        "expected": float(np.mean(meets)),
    }


def judge_criteria(binary: Path, data: Path, workspace: Path) -> None:
    """As Bulatov, Alekseev and Vorontsov did."""
    rows = []
    for corpus, (grid, expected) in CORPORA.items():
        run_json(binary, "import", data / f"{corpus}.jsonl.gz", "-o", workspace, "--force", "--no-phrases")
        for model in MODELS:
            report = run_json(binary, "count", workspace, "--topics", grid, "--model", model, "--all")
            print(f"{corpus}, {model}: recommended {report['recommended']}, expected {expected}", flush=True)
            rows += [
                {"name": c["name"], "corpus": corpus, **indicators(c["shapes"], expected)} for c in report["criteria"]
            ]
    table = pd.DataFrame(rows).groupby(["name", "corpus"]).mean().groupby("name").mean()
    print("| Criterion | Jaccard | Informativity | Expected |\n|---|---|---|---|")
    for name, published in PUBLISHED.items():
        print(
            f"| {name} |",
            " | ".join(f"{a:.2f} ({b:.2f})" for a, b in zip(table.loc[name], published, strict=True)),
            "|",
        )


def write_planted(path: Path, topics: int, shape: tuple[int, int, int, float, float]) -> None:
    documents, length, words, beta, alpha = shape
    generator = np.random.default_rng(topics)
    phi, theta = generator.dirichlet([beta] * words, topics), generator.dirichlet([alpha] * topics, documents)
    counts = generator.multinomial(length, theta @ phi)
    lines = [f"d{d} {' '.join(f'w{w}:{row[w]}' for w in row.nonzero()[0])}\n" for d, row in enumerate(counts)]
    path.write_text("".join(lines), encoding="utf-8")


def timed(*command: object) -> tuple[Any, float]:
    """The result, and the seconds of processor time on one thread."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    result = run_json(*command, "--threads", 1)
    return result, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def suggested(report: dict[str, Any]) -> list[int]:
    return [suggestion["topics"] for suggestion in report["suggestions"]]


def levels_of(info: dict[str, Any]) -> str:
    return ",".join(str(level["topics"]) for level in info["model"]["levels"])


def check_planted(binary: Path, folder: Path) -> None:
    print("| Documents | Planted | Suggested | Weak | Default |\n|---|---|---|---|---|")
    for name, shape in GENERATORS.items():
        for topics in (1, 7, 20, 40):
            write_planted(folder / "planted.vw", topics, shape)
            info, _ = timed(binary, "build", folder / "planted.vw", "-o", folder / "planted", "--force")
            report, _ = timed(binary, "count", folder / "planted")
            print(f"| {name} | {topics} | {suggested(report)} | {report['weak']} | {levels_of(info)} |", flush=True)


def label_of(record: dict[str, Any]) -> str | None:
    """A story of Reuters has one if it has one topic."""
    labels = record.get("topics") or [record.get("label")]
    return str(labels[0]) if len(labels) == 1 and labels[0] is not None else None


def check_labelled(binary: Path, data: Path, folder: Path, corpus: str) -> None:
    """What each training gave is kept in the folder, since those take most of the time."""
    source, workspace, kept = data / f"{corpus}.jsonl.gz", folder / "labelled", folder / f"{Path(corpus).name}.json"
    labels = pd.Series([label_of(record) for record in read_records(source)]).dropna()
    known: dict[str, dict[str, Any]] = json.loads(kept.read_text()) if kept.exists() else {}

    def level_nmi(level: int) -> float:
        timed(binary, "export", workspace, "-o", folder / "exported", "--level", level, "--force")
        theta = pd.read_csv(folder / "exported/theta.csv").filter(regex=r"^t\d")
        return float(normalized_mutual_info_score(labels, theta.to_numpy().argmax(axis=1)[labels.index]))

    def trained(topics: object) -> dict[str, Any]:
        if str(topics) not in known:
            info, seconds = timed(binary, "train", workspace, "--topics", topics)
            levels = range(1, len(info["model"]["levels"]) + 1)
            known[str(topics)] = {"nmi": [level_nmi(level) for level in levels], "seconds": seconds}
            kept.write_text(json.dumps(known))
        return known[str(topics)]

    def best(counts: Iterable[int]) -> str:
        return by_level(max(counts, key=lambda count: trained(count)["nmi"]))

    def by_level(topics: object) -> str:
        return f"{', '.join(f'{nmi:.3f}' for nmi in trained(topics)['nmi'])} at {topics}"

    _, importing = timed(binary, "import", source, "-o", workspace, "--force")
    info, training = timed(binary, "train", workspace)
    report, counting = timed(binary, "count", workspace)
    counts = suggested(report)
    each = np.mean([trained(count)["seconds"] for count in counts])
    slowing = (importing + training) / (importing + trained(LABELLED[corpus])["seconds"])
    cells = [corpus, counts, best([*COUNTS, *counts]), best(counts), best(FIXED)]
    cells += [f"{counting / training:.1f}", f"{counting / each:.1f}"]
    cells += [by_level(LABELLED[corpus]), by_level(levels_of(info)), f"{slowing:.2f}"]
    print("|", *(f"{value} |" for value in cells), flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--data", type=Path, help="folder with the real corpora; without it, only planted topics")
    parser.add_argument("--corpora", nargs="+", choices=LABELLED, default=list(LABELLED))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    if "planted" in args.parts:
        check_planted(args.binary, args.work)
    if args.data and "labelled" in args.parts:
        print(
            "| Corpus | Suggested | Best NMI | Of the suggested | Of a fixed triple | Time, in default trainings |",
            "In trainings of a suggestion | NMI by size | Of the default | Build time, default to by size |",
        )
        for corpus in args.corpora:
            check_labelled(args.binary, args.data, args.work, corpus)
    if args.data and "criteria" in args.parts:
        judge_criteria(args.binary, args.data, args.work / "judged")


if __name__ == "__main__":
    main()
