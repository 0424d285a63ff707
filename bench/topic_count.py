"""Checks `count` on planted topics, and judges its criteria as Bulatov, Alekseev and Vorontsov did."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from commands import run_json

CORPORA = {"bbc": ("2:20:2", (5, 5)), "postnauka": ("5:50:5", (15, 30)), "20ng": ("5:35:5", (15, 20))}  # grid, expected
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
    rows = []
    for corpus, (grid, expected) in CORPORA.items():
        run_json(binary, "import", data / f"{corpus}.jsonl.gz", "-o", workspace, "--force", "--no-phrases")
        for model in MODELS:
            report = run_json(binary, "count", workspace, "--topics", grid, "--model", model)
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


def check_planted(binary: Path, folder: Path) -> None:
    for name, shape in GENERATORS.items():
        for topics in (1, 7, 20, 40):
            write_planted(folder / "planted.vw", topics, shape)
            run_json(binary, "import", folder / "planted.vw", "-o", folder / "workspace", "--force")
            report = run_json(binary, "count", folder / "workspace", "--topics", "5:60:5")
            print(f"{name}, {topics} planted: recommended {report['recommended']}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument(
        "--data", type=Path, help="folder with the real corpora; without it, only planted topics are tried"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        check_planted(args.binary, Path(name))
        if args.data:
            judge_criteria(args.binary, args.data, Path(name) / "workspace")


if __name__ == "__main__":
    main()
