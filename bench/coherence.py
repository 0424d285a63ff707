"""Checks the measures against gensim's and scikit-learn's, and times the coherences beside gensim's."""

import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from commands import parser_of, run, run_json
from gensim.corpora import Dictionary
from gensim.models import CoherenceModel
from sklearn.metrics import calinski_harabasz_score, silhouette_score

NAMES = {"npmi": "c_npmi", "c_v": "c_v", "newman": "c_uci", "umass": "u_mass"}


def compare_coherences(binary: Path, corpus: Path, folder: Path) -> float:
    """Both read the same tokens. Our time is the whole command's, and gensim's is without its dictionary."""
    run_json(binary, "import", corpus, "-o", folder / "prose", "--no-phrases")
    run(binary, "export", folder / "prose", "-o", folder, "--format", "vw")
    workspace = folder / "tokens"
    run_json(binary, "build", folder / "corpus.vw", "-o", workspace, "--topics", 50)
    texts = [line.split()[2:] for line in (folder / "corpus.vw").read_text(encoding="utf-8").splitlines()]
    topics = [
        topic for topic in run_json(binary, "topics", workspace, "--words", 20)["topics"] if not topic["background"]
    ]
    words, dictionary = [[word["word"] for word in topic["words"]] for topic in topics], Dictionary(texts)
    gaps = []
    print("| Measure | gensim | Topicsmith | Ratio | Largest gap in a topic |\n|---|---|---|---|---|")
    for ours, theirs in NAMES.items():
        counting = "exact" if ours == "umass" else "gensim"  # it has no windows
        start = time.perf_counter()
        scored = run_json(binary, "score", workspace, "--measure", ours, "--counting", counting)["topics"]
        middle = time.perf_counter()
        model = CoherenceModel(topics=words, texts=texts, dictionary=dictionary, coherence=theirs, processes=2)
        values = model.get_coherence_per_topic()
        slow, fast = time.perf_counter() - middle, middle - start
        gaps.append(max(abs(topic["scores"][ours] - value) for topic, value in zip(scored, values, strict=True)))
        print(f"| {ours} | {slow:.1f} s | {fast:.2f} s | {slow / fast:.0f}× | {gaps[-1]:.0e} |", flush=True)
    return float(max(gaps))


def compare_clusters(binary: Path, corpus: Path, folder: Path) -> float:
    """The corpus must have at most 2,000 documents, which is the silhouette's sample."""
    run_json(binary, "build", corpus, "-o", folder / "small", "--topics", 12, "--model", "plsa")
    run(binary, "export", folder / "small", "-o", folder)
    theta = pd.read_csv(folder / "theta.csv", index_col=0).to_numpy()
    ours = run_json(binary, "score", folder / "small", "--measure", "silhouette,calinski_harabasz")["scores"]
    theirs = {"silhouette": silhouette_score, "calinski_harabasz": calinski_harabasz_score}
    gaps = {name: abs(ours[name] / measure(theta, theta.argmax(1)) - 1) for name, measure in theirs.items()}
    print("Relative gaps to scikit-learn:", ", ".join(f"{name} {gap:.0e}" for name, gap in gaps.items()))
    return float(max(gaps.values()))


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--corpus", "--small-corpus")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        clusters = compare_clusters(args.binary, args.small_corpus, Path(name))
        coherences = compare_coherences(args.binary, args.corpus, Path(name))
    sys.exit(coherences > 1e-9 or clusters > 1e-6)


if __name__ == "__main__":
    main()
