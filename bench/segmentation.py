"""Alekseev's semi-synthetic benchmark: does a coherence follow the quality of segmentation as Φ is spoilt?"""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from commands import run, run_json
from records import read_records
from scipy.stats import spearmanr

SIZES = (50, 100, 200, 400)
ALPHAS = np.arange(10) / 10
DRAWS = 4
TOKENS = 40_000  # of each stitched corpus
PUBLISHED = {
    "newman": (0.75, 0.94, 0.80, 0.85),
    "mimno": (0.96, 0.96, 0.94, 0.97),
    "semantic_l2": (0.92, 0.91, 0.70, 0.59),
    "semantic_cos": (-0.97, -0.96, -0.97, -0.96),
    "semantic_var": (1, 1, 1, 1),
    "toplen": (1, 1, 1, 1),
    "focon": (1, 1, 1, 1),
}


def good_model(binary: Path, corpus: Path, folder: Path) -> tuple[Any, dict[int, list[str]]]:
    """Φ, and for each subject topic the tokens of the documents that are about it alone, end to end."""
    run_json(binary, "build", corpus, "-o", folder / "whole", "--topics", 19, "--no-phrases", "--min-df", 10, "--force")
    for kind in ("csv", "vw"):
        run(binary, "export", folder / "whole", "-o", folder, "--format", kind, "--force")
    texts = [line.split()[2:] for line in (folder / "corpus.vw").read_text(encoding="utf-8").splitlines()]
    labels = [record.get("label") for record in read_records(corpus)]
    if all(labels):
        numbers, _ = pd.factorize(np.array(labels))
        tokens = pd.DataFrame({"token": texts, "topic": numbers}).explode("token")
        phi = tokens.value_counts().unstack(fill_value=0).sort_index(axis=1).add_prefix("t")
    else:
        phi = pd.read_csv(folder / "phi.csv", keep_default_na=False).drop(columns="modality").set_index("token")
        theta = pd.read_csv(folder / "theta.csv", index_col=0).to_numpy()[:, :-1]
        numbers = np.where(theta.max(1) >= 0.9 * theta.sum(1), theta.argmax(1), -1)
    pure: dict[int, list[str]] = {}
    for number, text in zip(numbers, texts, strict=True):
        pure.setdefault(int(number), []).extend(text)
    pure.pop(-1, None)
    return phi / phi.sum(), pure


def stitch(pure: dict[int, list[str]], size: int, generator: Any) -> list[list[tuple[str, int]]]:
    """Documents of five segments, each of another topic. No segment is used twice."""
    left = {topic: list(generator.permutation(len(tokens) // size)) for topic, tokens in pure.items()}
    documents: list[list[tuple[str, int]]] = []
    while len(documents) * 5 * size < TOKENS and len(open_topics := [topic for topic in left if left[topic]]) >= 5:
        segments = [(topic, left[topic].pop() * size) for topic in generator.choice(open_topics, 5, replace=False)]
        documents.append([(token, topic) for topic, start in segments for token in pure[topic][start : start + size]])
    return documents


def qualities(phi: Any, words: Any, truth: Any) -> dict[str, float]:
    """`words` and `truth` are documents × tokens. θ is fitted with Φ frozen."""
    rows, theta = phi[words], np.ones((len(words), 1, phi.shape[1]))
    for _ in range(16):
        topics = rows * theta
        topics /= np.maximum(topics.sum(2, keepdims=True), 1e-300)
        theta = topics.mean(1, keepdims=True)
    return {
        "soft": np.take_along_axis(topics, truth[..., None], 2).mean(),
        "strict": (topics.argmax(2) == truth).mean(),
    }


def measure_corpus(binary: Path, corpus: Path, folder: Path) -> Any:
    generator = np.random.default_rng(1)
    good, pure = good_model(binary, corpus, folder)
    stitched = {}
    for size in SIZES:
        documents = stitch(pure, size, generator)
        lines = [f"d{d} {' '.join(token for token, _ in document)}\n" for d, document in enumerate(documents)]
        (folder / f"{size}.vw").write_text("".join(lines), encoding="utf-8")
        words = np.array([good.index.get_indexer([token for token, _ in document]) for document in documents])
        if words.min() < 0:
            raise RuntimeError("Φ lacks a token of the texts")
        stitched[size] = words, np.array([[topic for _, topic in document] for document in documents])
    rows = []
    for _ in range(DRAWS):
        bad = generator.dirichlet(np.full(len(good), 0.01), good.shape[1]).T
        for alpha in ALPHAS:
            phi = alpha * bad + (1 - alpha) * good
            phi.to_csv(folder / "mixed.csv", float_format="%.5g")
            run_json(binary, "import", folder / "mixed.csv", "--format", "model", "-o", folder / "model", "--force")
            for size, (words, truth) in stitched.items():
                options = ["--reference", folder / f"{size}.vw", "--measure", ",".join(PUBLISHED), "--top", 10]
                scores = run_json(binary, "score", folder / "model", *options)["scores"]
                rows.append({"size": size, "alpha": alpha, **scores, **qualities(phi.to_numpy(), words, truth)})
    print(f"\n{corpus.name}: {', '.join(str(words.size) for words, _ in stitched.values())} tokens")
    return pd.DataFrame(rows).groupby(["size", "alpha"]).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("corpora", type=Path, nargs="+", help="gzip JSON Lines, with or without a label field")
    args = parser.parse_args()
    for corpus in args.corpora:
        with tempfile.TemporaryDirectory() as name:
            curves = measure_corpus(args.binary, corpus, Path(name))
        for quality in ("soft", "strict"):
            ends = curves.loc[SIZES[0], quality].iloc[[0, -1]].round(2).tolist()
            print(
                f"| Spearman with {quality} quality {ends} |",
                " | ".join(f"S = {size}" for size in SIZES),
                "| Published |",
            )
            for measure, published in PUBLISHED.items():
                ours = [spearmanr(curves.loc[size, measure], curves.loc[size, quality])[0] for size in SIZES]
                print(f"| {measure} |", " | ".join(f"{value:.2f}" for value in ours), "|", *published, "|", flush=True)


if __name__ == "__main__":
    main()
