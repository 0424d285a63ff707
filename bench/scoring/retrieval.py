"""trec_eval's measures of some runs, and of plain TF-IDF and BM25, on a judged collection."""

import functools
import statistics
from pathlib import Path
from typing import Any

import bm25s
import numpy as np
import pytrec_eval
from nltk.stem import SnowballStemmer
from records import read_records, text_of
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

DEPTH = 1000
MEASURES = {"map": "map", "p@10": "P_10", "r@20": "recall_20"}
Rankings = dict[str, list[str]]  # each query's documents, the best first


def plain_rankings(documents: list[dict[str, Any]], queries: list[dict[str, Any]]) -> dict[str, Rankings]:
    """Over Snowball's stems of the words of two letters or more, less scikit-learn's stop words."""
    split = CountVectorizer(token_pattern=r"[^\W\d_]{2,}", stop_words="english").build_analyzer()
    stem = functools.cache(SnowballStemmer("english").stem)
    stored, asked = ([list(map(stem, split(text_of(record)))) for record in each] for each in (documents, queries))
    weights = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    vectors = weights.fit_transform(stored)
    bm25 = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    bm25.index(stored, show_progress=False)
    ids = np.array([document["id"] for document in documents])

    def ranked(rows: Any) -> Rankings:
        return {
            query["id"]: ids[np.argsort(-row, kind="stable")].tolist() for query, row in zip(queries, rows, strict=True)
        }

    return {
        "plain TF-IDF": ranked((weights.transform(asked) @ vectors.T).toarray()),
        "plain BM25": ranked(map(bm25.get_scores, asked)),
    }


def read_rankings(path: Path) -> Rankings:
    with path.open(encoding="utf-8") as lines:
        return {query: sorted(hits, key=lambda hit: -hits[hit]) for query, hits in pytrec_eval.parse_run(lines).items()}


def score_runs(collection: Path, runs: dict[str, Path]) -> dict[str, dict[str, float]]:
    """A query that is itself a document, by its `doc_id`, is no hit of its own. One that finds nothing scores 0."""
    queries = read_records(collection / "queries.jsonl")
    itself = {query["id"]: query.get("doc_id") for query in queries}
    with (collection / "qrels.txt").open(encoding="utf-8") as lines:
        judged = pytrec_eval.parse_qrel(lines)
    relevant = {
        query: found
        for query in itself
        if (found := {hit: grade for hit, grade in judged.get(query, {}).items() if grade > 0 and hit != itself[query]})
    }
    evaluator = pytrec_eval.RelevanceEvaluator(relevant, set(MEASURES.values()))

    def score(rankings: Rankings) -> dict[str, float]:
        kept = {query: [hit for hit in hits if hit != itself[query]][:DEPTH] for query, hits in rankings.items()}
        # trec_eval would break ties by id, so it gets the ranks as scores.
        found = evaluator.evaluate(
            {query: {hit: -rank for rank, hit in enumerate(hits)} for query, hits in kept.items()}
        )
        return {
            name: statistics.fmean(found[query][measure] if query in found else 0 for query in relevant)
            for name, measure in MEASURES.items()
        }

    all_rankings = {name: read_rankings(path) for name, path in runs.items()}
    all_rankings |= plain_rankings(read_records(collection / "docs.jsonl.gz"), queries)
    return {name: score(rankings) for name, rankings in all_rankings.items()}
