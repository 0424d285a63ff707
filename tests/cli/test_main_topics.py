"""Main topics, sizes, shares, names and typical documents, which every view must agree on."""

import random
from collections import Counter

import pytest
from workspace_views import exported_rows, subject_topics

REPLIES = ["No comment", "Nothing comes to mind", "Not sure", "-"]


def inferred(cli, texts):
    return cli.json("infer", "ws", cli.write("new.jsonl", [{"text": text} for text in texts]))["documents"]


def test_every_view_has_the_same_main_topics_weights_and_shares(cli, posts):
    cli.write("a.jsonl", [post | {"all": "all"} for post in [*posts(120), {"id": "blank", "text": ""}]])
    cli("build", "a.jsonl", "-o", "ws", "--topics", "3,6")
    topics, paths = subject_topics(cli), []
    for level in (1, 2):
        own = subject_topics(cli, level=level)
        rows = {row["id"]: row for row in exported_rows(cli, "documents.csv", "--level", level)}
        paths.append([row["topic"] for row in rows.values()])
        sizes = Counter(paths[-1])
        assert {name: topic["size"] for name, topic in own.items()} == {name: sizes[name] for name in own}
        assert cli.json("topics", "ws", "--level", level)["levels"][0]["without_topic"] == sizes[""] == 1
        assert sum(topic["share"] for topic in own.values()) == pytest.approx(1, abs=1e-5)
        for row in cli.json("shares", "ws", "--by", "all", "--level", level)["rows"]:
            assert row["share"] == pytest.approx(own[row["topic"]]["share"], abs=1e-5)
        for new in cli.json("infer", "ws", "a.jsonl", "--level", level)["documents"][:-1]:
            row, weights = rows[new["id"]], {topic["id"]: topic["weight"] for topic in new["topics"]}
            assert (new["topic"], weights[new["topic"]]) == (
                row["topic"],
                pytest.approx(float(row["weight"]), abs=1e-4),
            )
        for name, topic in own.items():
            for typical in topic["documents"]:
                row = rows[typical["id"]]
                assert (name, typical["weight"]) == (row["topic"], pytest.approx(float(row["weight"]), abs=1e-4))
    assert all(broad == topics[narrow]["parents"][0] for broad, narrow in zip(*paths, strict=True) if narrow)
    for name, parent in subject_topics(cli, level=1).items():
        children = [topic for topic in topics.values() if topic["parents"][:1] == [name]]
        assert parent["share"] == pytest.approx(sum(child["share"] for child in children), abs=1e-5)
    assert {row["id"]: int(row["size"]) for row in exported_rows(cli, "topics.csv") if row["id"] in topics} == {
        name: topic["size"] for name, topic in topics.items()
    }
    assert "Without a topic: 1 document (0.8%)" in cli("topics", "ws").stderr


def test_stock_replies_and_foreign_texts_have_no_topic(cli, posts):
    cli.write("a.jsonl", [{"text": text} for text in [post["text"] for post in posts(90, 6)] + REPLIES * 6])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3)
    assert [bool(row["topic"]) for row in exported_rows(cli, "documents.csv")] == [True] * 90 + [False] * 24
    german = "Gestern wurde unser Hotel am Hafen wegen eines Wasserschadens geschlossen, sagte Herr Moon"
    found = inferred(cli, ["no comments!", german, "garlic soup"])
    assert [(bool(each["topic"]), bool(each["topics"])) for each in found] == [(False, False)] * 2 + [(True, True)]
    assert cli("infer", "ws", "new.jsonl").stdout.startswith("1\t(no known word)\n2\t(no topic fits)\n")


def test_a_footer_does_not_cost_a_short_text_its_topic(cli, posts):
    footer = " ".join(f"legal{a}{b}x" for a in "abcdefghij" for b in "bcdfghjk")
    cli.write("a.jsonl", [{"text": f"{post['text']}.\n{footer}"} for post in posts(1200, 5)])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3)
    stored = [row["topic"] for row in exported_rows(cli, "documents.csv")]
    assert stored.count("") < 12
    assert [each["topic"] for each in cli.json("infer", "ws", "a.jsonl")["documents"]] == stored


def test_a_huge_document_counts_once(cli, posts):
    cli.write("a.jsonl", [*posts(90), {"id": "book", "text": "garlic soup with bread and butter. " * 50_000}])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3)
    topics = subject_topics(cli).values()
    assert sorted(topic["size"] for topic in topics) == [30, 30, 31]
    assert all(topic["share"] == pytest.approx(1 / 3, abs=0.03) for topic in topics)


@pytest.fixture
def requests(cli):
    """Each subject has a term that all its texts have, and words that few do."""
    generator = random.Random(2)
    leads = {
        "My parcel locker jams": "hinge door code keypad latch courier depot label sticker shelf",
        "The top-up vanished": "wallet coin credit voucher cash bonus balance receipt refund ledger",
        "We need to water the orchid": "leaf root pot soil petal stem moss bark shade mist",
    }
    texts = [f"{lead}: {', '.join(generator.sample(rest.split(), 2))}" for lead, rest in [*leads.items()] * 40]
    cli("build", cli.write("a.jsonl", [{"text": text} for text in texts]), "-o", "ws", "--topics", 3, "--keep-repeats")
    return texts


def test_names_are_true_of_their_documents_keep_their_wording_and_prefer_nouns(cli, requests):
    rows = exported_rows(cli, "documents.csv")
    names = {name: topic["name"].split(", ") for name, topic in subject_topics(cli).items()}
    for name, terms in names.items():
        own = [text.lower() for text, row in zip(requests, rows, strict=True) if row["topic"] == name]
        assert all(4 * sum(term in text for text in own) >= len(own) > 0 for term in terms)
    assert {terms[0] for terms in names.values()} == {"parcel locker jams", "top-up vanished", "orchid"}


def test_a_topic_lists_no_phrases_of_other_topics(cli, requests):
    listed = [[each["word"] for each in topic["modalities"]["phrases"]] for topic in subject_topics(cli).values()]
    assert sorted(listed) == [[], [], ["parcel locker jams"]]


def test_an_edit_reports_the_stored_names_and_keeps_the_others(cli, requests):
    before = subject_topics(cli)
    report = cli.json("split", "ws", "t1")
    after = subject_topics(cli)
    assert all(after[topic["id"]]["name"] == topic["name"] for topic in report["found"] + report["kept"])
    assert all(after[topic["id"]]["name"] == before[topic["id"]]["name"] for topic in report["kept"])
    assert len({topic["name"] for topic in after.values()}) == 4


def test_typical_documents_are_central_and_no_copies(cli, posts):
    whole = "rocket orbit launch satellite planet astronaut moon telescope "
    extra = [{"id": f"copy{n}", "title": f"Copy {n}", "text": whole * 4} for n in range(5)]
    cli.write("a.jsonl", [*posts(90), *extra, {"id": "narrow", "text": "moon " * 40}])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3, "--keep-repeats")
    listed = [each["id"] for topic in subject_topics(cli, documents=20).values() for each in topic["documents"]]
    assert (len(listed), sum(name.startswith("copy") for name in listed), "narrow" in listed) == (60, 1, False)
