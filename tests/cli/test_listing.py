"""The operations behind filters and lists of documents, against plain counting."""

import json
from collections import Counter

import pytest


@pytest.fixture
def rows(cli, posts):
    """As `label` writes them, with the model's topics in model_topic."""
    records = [
        post
        | {"price": f"${n * 37 % 101}", "town": ["Oslo", "oslo ", "Bergen", "Os"][n % 4], "topic": "mine"}
        | {"tags": ["a", "A", "b"][: n % 4], "date": f"2024-{1 + n * 5 % 12:02}-{1 + n % 28:02}" if n % 10 else None}
        for n, post in enumerate(posts(150))
    ]
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", "3,6")
    cli("label", "ws", "-o", "rows.jsonl")
    return [json.loads(line) for line in (cli.folder / "rows.jsonl").read_text().splitlines()]


def test_values_are_counted_as_filters_find_them(rows, client_of):
    client = client_of("ws")

    def counts(field, **options):
        found = client.json("/api/field_values", field=field, **options)
        return [(each["value"], each["count"]) for each in found["values"]], found

    assert client.json("/api/field_names")["fields"] == ["id", "label", "price", "tags", "topic", "town"]
    assert counts("town")[0] == [("Oslo", 76), ("Bergen", 37), ("Os", 37)]
    assert counts("tags")[0] == [("a", 112), ("b", 37)]
    listed, found = counts("town", containing="OS", k=1)
    assert (listed, found["distinct"], found["least"]) == ([("Oslo", 76)], 2, None)
    assert [counts("price")[1][end] for end in ("least", "most")] == ["$0", "$100"]
    dates = sorted(row["date"] for row in rows if row["date"])
    assert [counts("date")[1][end] for end in ("least", "most")] == [dates[0], dates[-1]]

    topic = rows[0]["model_level1_topic"]
    wanted = Counter(row["price"] for row in rows if row["model_level1_topic"] == topic and row["town"] == "Bergen")
    assert dict(counts("price", within=topic, where="town=bergen", k=200)[0]) == wanted
    assert "no document has a value" in client.json("/api/field_values", 400, field="colour")["error"]


def test_pages_hold_every_document_once_in_each_order(rows, client_of):
    client = client_of("ws")

    def listed(**options):
        total = client.json("/api/list_documents", k=0, **options)["total"]
        pages = [client.json("/api/list_documents", skip=skip, k=7, **options) for skip in range(0, total + 7, 7)]
        return [document for page in pages for document in page["documents"]]

    def ids(documents):
        return [document["id"] for document in documents]

    topic = rows[0]["model_level1_topic"]
    own = [row for row in rows if row["model_level1_topic"] == topic]
    dated = [row for row in own if row["date"]]
    undated = [row for row in own if not row["date"]]
    assert ids(listed(order="stored")) == ids(rows)
    assert ids(listed(order="stored", where=f"@topic={topic}")) == ids(own)
    for order in ("oldest", "newest"):
        wanted = sorted(dated, key=lambda row: row["date"], reverse=order == "newest") + undated
        assert ids(listed(within=topic, order=order)) == ids(wanted)

    doubtful = listed(within=topic, order="doubtful")
    weights = sorted(row["model_level1_topic_weight"] for row in own)
    assert [document["weight"] for document in doubtful] == pytest.approx(weights, abs=1e-3)
    typical = listed(within=topic)
    first = ids(client.json("/api/topic", id=topic, documents=20)["documents"])
    assert (ids(typical[: len(first)]), sorted(ids(typical))) == (first, sorted(ids(own)))
    rest = [document["weight"] for document in typical[20:]]
    assert rest == sorted(rest, reverse=True)
