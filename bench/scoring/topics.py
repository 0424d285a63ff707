"""NMI, stability, NPMI and perplexity of three runs, each of which lacks another tenth of the same tokens."""

import itertools
import statistics
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from records import read_records, text_of
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import CountVectorizer

from .labels import label_nmi, subjects_of

RUNS = 3
TOP = 10
LEAST_TOKENS = 5
FOLD_IN_PASSES = 30
CORPUS_SHARE = 0.01  # of each topic, so that no word is impossible


def only_label(value: Any) -> Any:
    """A story with several subjects has no label."""
    return (value[0] if len(value) == 1 else None) if isinstance(value, list) else value or None


class Folds:
    """Words of three letters or more that are no English stop words, and are in 5 documents to 30% of them."""

    def __init__(self, corpus: Path, label: str) -> None:
        records = read_records(corpus)
        texts = [text_of(record).replace("<email>", " ") for record in records]
        reader = CountVectorizer(token_pattern=r"[^\W\d_]{3,}", stop_words="english", min_df=5, max_df=0.3).fit(texts)
        split = reader.build_analyzer()
        table = pd.DataFrame(
            {
                "tokens": [[word for word in split(text) if word in reader.vocabulary_] for text in texts],
                "label": [only_label(record.get(label)) for record in records],
            },
            index=[str(record["id"]) for record in records],
        )
        table = table[table["tokens"].map(len) >= LEAST_TOKENS]
        self.documents = table.assign(tenth=np.random.default_rng(0).integers(10, size=len(table)))
        counter = CountVectorizer(analyzer=list)
        self.counts = counter.fit_transform(table["tokens"]).tocsc()
        self.words = pd.Index(counter.get_feature_names_out())

    def write_tokens(self, run: int, path: Path) -> None:
        tokens = self.documents.query("tenth != @run")["tokens"]
        path.write_text("".join(f"{name} {' '.join(words)}\n" for name, words in tokens.items()), encoding="utf-8")

    def npmi(self, words: Any) -> float:
        """The mean over pairs of ln(p(a, b) / p(a) p(b)) / −ln p(a, b), by documents; −1 where they never meet."""
        present = self.counts[:, self.words.get_indexer(words)].sign()
        together = (present.T @ present).toarray() / present.shape[0]
        alone = together.diagonal()
        return statistics.fmean(
            np.log(both / (alone[a] * alone[b])) / -np.log(both) if (both := together[a, b]) else -1
            for a, b in itertools.combinations(range(len(words)), 2)
        )

    def perplexity(self, run: int, phi: Any) -> float:
        """Of every other token of each shuffled unseen document, with θ fitted on the rest under a prior of 1 / T."""
        frequencies = np.asarray(self.counts.sum(axis=0)).T / self.counts.sum()
        mixed = (1 - CORPUS_SHARE) * phi.to_numpy() + CORPUS_SHARE * frequencies
        chance, topics = np.random.default_rng(0), phi.shape[1]
        logs = []
        for tokens in self.documents.query("tenth == @run")["tokens"]:
            rows = mixed[chance.permutation(self.words.get_indexer(tokens))]
            given, theta = rows[::2], np.full(topics, 1 / topics)
            for _ in range(FOLD_IN_PASSES):
                theta = (theta * (given.T @ (1 / (given @ theta))) + 1 / topics) / (len(given) + 1)
            logs.append(np.log(rows[1::2] @ theta))
        return float(np.exp(-np.concatenate(logs).mean()))

    def score(self, folders: list[Path]) -> dict[str, float]:
        """Each folder has the phi.csv and theta.csv of one run, in the runs' order."""
        scores, tops = [], []
        for run, folder in enumerate(folders):
            phi = read_weights(folder / "phi.csv", "token").reindex(self.words, fill_value=0)
            phi = phi.div(phi.sum().replace(0, 1))
            tops.append([column.nlargest(TOP).index for _, column in subjects_of(phi).items()])
            labels = self.documents.query("tenth != @run")["label"]
            scores.append(
                {
                    "nmi": label_nmi(labels, read_weights(folder / "theta.csv", "id")),
                    "npmi": statistics.fmean(map(self.npmi, tops[-1])),
                    "perplexity": self.perplexity(run, phi),
                }
            )
        stability = statistics.fmean(itertools.starmap(matched_overlap, itertools.combinations(tops, 2)))
        return {name: statistics.fmean(each[name] for each in scores) for name in scores[0]} | {"stability": stability}


def read_weights(path: Path, key: str) -> Any:
    table = pd.read_csv(path, converters={key: str}, na_filter=False)
    return table.set_index(key).select_dtypes("number")


def matched_overlap(first: list[Any], second: list[Any]) -> float:
    """The share of top words that two runs' topics have in common, when they are paired at their best."""
    common = np.array([[ours.isin(theirs).sum() for theirs in second] for ours in first])
    return float(common[linear_sum_assignment(common, maximize=True)].mean() / TOP)
