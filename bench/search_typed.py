"""Times typed queries with a phrase and a filter beside Tantivy, on the documents that search_speed.py has built."""

import itertools
import json
import random
import time
from pathlib import Path
from typing import Any

import numpy as np
import tantivy
from commands import parser_of, run

QUERIES = 200
COMMON_WORDS = 20
Asked = tuple[str, str, str]  # a phrase, another word, a shop


def make_queries(documents: Path) -> dict[str, list[Asked]]:
    """Someone who looks for a phrase has seen it, so it is taken from a text, and the shop is that text's."""
    generator = random.Random(1)
    with documents.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in itertools.islice(lines, 0, 50 * QUERIES, 50)]
    kinds: dict[str, list[Asked]] = {"Two words of a text": [], "Three": [], "Two of the 20 commonest": []}
    for row in rows:
        words = row["text"].split()
        start = generator.randrange(len(words) - 3)
        common = [f"w{number}" for number in generator.sample(range(COMMON_WORDS), 2)]
        for asked, phrase in zip(
            kinds.values(), (words[start : start + 2], words[start : start + 3], common), strict=True
        ):
            asked.append((" ".join(phrase), generator.choice(words), row["shop"]))
    return kinds


def open_tantivy(documents: Path, folder: Path) -> Any:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("text", stored=True)
    builder.add_text_field("shop", tokenizer_name="raw", index_option="basic")
    is_new = not folder.exists()
    folder.mkdir(exist_ok=True)
    index = tantivy.Index(builder.build(), str(folder))
    if is_new:
        writer = index.writer(3_000_000_000, 1)  # enough for one segment, which it searches fastest
        with documents.open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                writer.add_document(tantivy.Document(id=str(row["id"]), text=row["text"], shop=row["shop"]))
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
    return index


def ask_tantivy(index: Any, searcher: Any, asked: Asked, with_snippets: bool) -> tuple[float, list[str]]:
    start = time.perf_counter()
    query = index.parse_query('+"{}" {} +shop:{}'.format(*asked), ["text"])
    hits = [searcher.doc(address) for _, address in searcher.search(query, 10, count=False).hits]
    if with_snippets:
        snippets = tantivy.SnippetGenerator.create(searcher, query, index.schema, "text")
        for hit in hits:
            snippets.snippet_from_doc(hit)
    return time.perf_counter() - start, [hit["id"][0] for hit in hits]


def main() -> None:
    args = parser_of(__doc__, "--bin", "--work").parse_args()
    documents, file = args.work / "documents.jsonl", args.work / "typed.tsv"
    index = open_tantivy(documents, args.work / "tantivy")
    searcher = index.searcher()
    print("| Median (95th percentile), ms | Ten ids | Tantivy | With reasons and map | Tantivy with snippets |")
    print("|---|---|---|---|---|")
    for kind, queries in make_queries(documents).items():
        file.write_text("".join('"{}" {}\tshop={}\n'.format(*asked) for asked in queries), encoding="utf-8")
        output = run(args.bin / "topicsmith_typed_bench", args.work / "workspace", file)
        ours = [line.split() for line in output.splitlines()]
        _, bare, whole = (
            [ask_tantivy(index, searcher, asked, full) for asked in queries] for full in (True, False, True)
        )
        for line, (_, ids) in zip(ours, bare, strict=True):
            if len(ids) < 10 and set(ids) != set(line[2:]):
                raise SystemExit(f"the two found different documents: {ids} and {line[2:]}")
        columns = [[float(line[0]) for line in ours], [own[0] for own in bare]]
        columns += [[float(line[1]) for line in ours], [own[0] for own in whole]]
        cells = [f"{np.median(times) * 1e3:.2f} ({np.quantile(times, 0.95) * 1e3:.1f})" for times in columns]
        print("|", " | ".join([kind, *cells]), "|")


if __name__ == "__main__":
    main()
