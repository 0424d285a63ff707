"""Scores every search method on judged collections, beside plain baselines and a sentence encoder."""

import statistics
from pathlib import Path

import numpy as np
import pandas as pd
import pytrec_eval
from commands import parser_of, run, run_json
from records import read_records, text_of
from scoring.retrieval import score_runs

COLLECTIONS = ["cisi", "cranfield", "cacm", "csfcube", "irled"]
MODELS = {"default": [], "flat": ["--topics", "150"], "tree": ["--topics", "10,40,150"]}
MEASURES = ["euclidean", "manhattan", "hellinger", "kl", "js"]
CASCADE = ["--method", "cascade", "--candidates", "100"]  # as for ten hits; ten for each of 1,000 would keep all
METHODS = {
    "auto": ("default", []),
    "auto --no-topics": ("default", ["--no-topics"]),
    **{name: ("default", ["--method", name]) for name in ("bm25", "tfidf", "topics")},
    "cascade": ("default", CASCADE),
    **{f"topics --measure {name}": ("default", ["--method", "topics", "--measure", name]) for name in MEASURES},
    "topics, flat 150": ("flat", ["--method", "topics"]),
    "cascade, 10,40,150": ("tree", CASCADE),
    "cascade --threshold 0, 10,40,150": ("tree", ["--method", "cascade", "--threshold", "0"]),
    "auto, 10,40,150": ("tree", []),
}
ENCODER = "all-MiniLM-L6-v2"


def write_encoder_run(collection: Path, path: Path) -> None:
    from peers.minilm import encode

    documents, queries = (read_records(collection / name) for name in ("docs.jsonl.gz", "queries.jsonl"))
    asked, stored = (encode([text_of(r) for r in records]) for records in (queries, documents))
    lines = [
        f"{query['id']} Q0 {documents[d]['id']} 0 {scores[d]} encoder\n"
        for query, scores in zip(queries, asked @ stored.T, strict=True)
        for d in np.argsort(-scores)[:1000]
    ]
    path.write_text("".join(lines), encoding="utf-8")


def write_runs(binary: Path, collection: Path, folder: Path, inputs: list[Path]) -> dict[str, Path]:
    """The encoder's run is slow, so one that is there is kept."""
    for model, options in MODELS.items():
        run(binary, "build", *inputs, "-o", folder / model, "--force", *options)
    runs = {name: folder / f"run{number}.trec" for number, name in enumerate(METHODS)}
    for name, (model, options) in METHODS.items():
        text = run(
            binary, "search", folder / model, "--queries", collection / "queries.jsonl", "-k", 1000, "--trec", *options
        )
        runs[name].write_text(text, encoding="utf-8")
    runs[ENCODER] = folder / "encoder.trec"
    if not runs[ENCODER].exists():
        write_encoder_run(collection, runs[ENCODER])
    return runs


def gap_to_pytrec(binary: Path, workspace: Path, qrels: Path, path: Path) -> float:
    with qrels.open() as judged, path.open() as ranked:
        grades, ranking = pytrec_eval.parse_qrel(judged), pytrec_eval.parse_run(ranked)
    names = {"precision": "P_10", "recall": "recall_10", "ndcg": "ndcg_cut_10", "map": "map"}
    theirs = pytrec_eval.RelevanceEvaluator(grades, set(names.values())).evaluate(ranking)
    scored = [query for query, own in grades.items() if max(own.values()) > 0]
    ours = run_json(binary, "assess", workspace, "score", "--qrels", qrels, "--run", path)["methods"][0]
    means = {name: statistics.mean(theirs.get(q, {}).get(key, 0) for q in scored) for name, key in names.items()}
    return float(max(abs(ours[name]["mean"] - mean) for name, mean in means.items()))


def correlate(lee: Path, path: Path) -> float:
    """A pair's score is the mean of its two directions. What is no hit has the query's lowest score, or 0."""
    table = pd.read_csv(path, sep=" ", names=["query", "q0", "document", "rank", "score", "tag"])
    scores = table.pivot(index="query", columns="document", values="score")
    scores = scores.T.fillna(scores.min(axis=1).clip(upper=0)).T
    pairs = pd.read_csv(lee / "similarity.tsv", sep="\t")
    ours = [scores.loc[a, b] + scores.loc[b, a] for a, b in zip(pairs["doc_a"], pairs["doc_b"], strict=True)]
    return float(np.corrcoef(ours, pairs["similarity"])[0, 1])


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    args = parser.parse_args()
    scores: dict[str, list[dict[str, float]]] = {}
    gaps = []
    for name in COLLECTIONS:
        collection, folder = args.data / name, args.work / name
        runs = write_runs(args.binary, collection, folder, [collection / "docs.jsonl.gz"])
        for method, row in score_runs(collection, runs).items():
            scores.setdefault(method, []).append(row)
        gaps += [
            gap_to_pytrec(args.binary, folder / "default", collection / "qrels.txt", runs[m]) for m in ("auto", "bm25")
        ]

    lee = args.data / "lee"
    runs = write_runs(args.binary, lee, args.work / "lee", [lee / "docs.jsonl.gz", lee / "background.jsonl.gz"])
    print("| MAP |", " | ".join(COLLECTIONS), "| Mean | P@10 | R@20 | lee |\n|" + "---|" * (len(COLLECTIONS) + 5))
    for method, own in scores.items():
        means = [statistics.mean(row[key] for row in own) for key in ("map", "p@10", "r@20")]
        cells = [f"{value:.3f}" for value in [*(row["map"] for row in own), *means]]
        print(
            f"| {method} |", " | ".join(cells), f"| {correlate(lee, runs[method]):.2f} |" if method in runs else "| |"
        )
    print(f"Largest gap between our measures and pytrec_eval's: {max(gaps):.1e}")


if __name__ == "__main__":
    main()
