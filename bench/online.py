"""Compares online with offline EM by held-out perplexity, on passages cut from real corpora."""

import argparse
import json
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from commands import run
from numpy.typing import NDArray
from peers.task import THREADS
from records import read_records
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

PASSAGE_WORDS = 40
HELD_OUT = 5000
TOPICS = 50
# Tokens spread over the topics when θ is fitted. With few, twenty words overfit θ, which favours a blurred Φ.
PRIORS = (1, 5)


def cut_passages(corpora: list[Path]) -> list[list[str]]:
    """In the order of the files, so the corpus is as sorted as real ones are."""
    passages = []
    for corpus in corpora:
        for record in read_records(corpus):
            words = [w for w in re.findall(r"[a-z]{3,}", record["text"].lower()) if w not in ENGLISH_STOP_WORDS]
            passages += [words[i : i + PASSAGE_WORDS] for i in range(0, len(words) - 20, PASSAGE_WORDS)]
    df = Counter(word for passage in passages for word in set(passage))
    return [[word for word in passage if df[word] >= 20] for passage in passages]


def completion_perplexities(table: Path, held_out: list[list[str]]) -> list[float]:
    """For each prior, fits θ on every other word of a passage and scores the rest."""
    frame = pd.read_csv(table, keep_default_na=False)
    phi: NDArray[np.float32] = frame.iloc[:, 2:].to_numpy(dtype=np.float32)
    phi = 0.99 * phi + 0.01 * phi.mean(1, keepdims=True)  # so that no word is ruled out
    vectorizer = CountVectorizer(analyzer=list, vocabulary=list(frame["token"]))
    seen, hidden = (vectorizer.transform([words[half::2] for words in held_out]).tocoo() for half in (0, 1))
    seen_rows = phi[seen.col]
    perplexities = []
    for prior in PRIORS:
        theta = np.ones((len(held_out), phi.shape[1]))
        for _ in range(20):
            ratios = seen.data / np.einsum("ij,ij->i", seen_rows, theta[seen.row])
            theta = theta * (sparse.csr_matrix((ratios, (seen.row, seen.col)), seen.shape) @ phi) + prior / phi.shape[1]
            theta /= theta.sum(1, keepdims=True)
        logs = np.log((phi[hidden.col] * theta[hidden.row]).sum(1))
        perplexities.append(float(np.exp(-np.average(logs, weights=hidden.data))))
    return perplexities


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True, help="the topicsmith command")
    parser.add_argument("corpora", type=Path, nargs="+", help="English gzip JSON Lines with a text field")
    args = parser.parse_args()
    passages = cut_passages(args.corpora)
    chosen = set(np.random.default_rng(0).choice(len(passages), HELD_OUT, replace=False).tolist())
    held_out = [passages[number] for number in sorted(chosen)]

    with tempfile.TemporaryDirectory() as name:
        tokens, workspace, tables = (Path(name) / part for part in ("passages.vw", "workspace", "tables"))
        tokens.write_text("".join(f"p{n} {' '.join(words)}\n" for n, words in enumerate(passages) if n not in chosen))
        print(run(args.binary, "import", tokens, "-o", workspace))
        print(f"| Model | EM | Passes | Held-out, priors {PRIORS} | Seconds |\n|---|---|---|---|---|")
        for model in ("plsa", "auto"):
            for online, passes in ((False, None), (False, 3), (True, 1), (True, 3)):
                options = ["--model", model, "--topics", TOPICS, "--threads", THREADS, "--json"]
                options += (["--online"] if online else []) + (["--passes", passes] if passes else [])
                start = time.perf_counter()
                level = json.loads(run(args.binary, "train", workspace, *options))["model"]["levels"][0]
                seconds = time.perf_counter() - start
                run(args.binary, "export", workspace, "-o", tables, "--force")
                scores = " / ".join(f"{value:.0f}" for value in completion_perplexities(tables / "phi.csv", held_out))
                done = f"{len(level['perplexities'])}{'' if passes else ', settled'}"
                print(f"| {model} | {'online' if online else 'offline'} | {done} | {scores} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
