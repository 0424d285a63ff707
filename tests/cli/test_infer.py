"""`infer` gives new texts their topics, segments and hidden modalities."""

import csv


def test_infer_counts_unknown_words_and_flags_empty_documents(news):
    news.write("new.jsonl", [{"id": "a", "text": "garlic soup zebra"}, {"id": "b", "text": "zebra"}])
    result = news.json("infer", "news", "new.jsonl")
    first, second = result["documents"]
    assert (first["known"], first["unknown"], first["empty"], second["empty"]) == (2, 1, False, True)
    assert len(first["theta"]) == len(result["topics"])
    assert first["topics"][0]["id"] == news.json("search", "news", "bread")["topics"][0]["id"]


def test_infer_reads_the_fields_that_the_import_did(cli, posts):
    cli.write("a.jsonl", [{"key": post["id"], "text": "moon", "body": post["text"]} for post in posts(30)])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3, "--text", "text", "--text", "body", "--id", "key")
    first = cli.json("infer", "ws", "a.jsonl")["documents"][0]
    assert (first["id"], first["known"]) == ("space0", 28)
    assert "'nosuch'" in cli("infer", "ws", "a.jsonl", "--text", "text", "--text", "nosuch", status=2).stderr


def test_segments_follow_the_subject_and_cover_the_text(news):
    parts = ["The rocket left orbit for the moon and a planet. ", "We had bread, cheese, garlic soup and butter."]
    news.write("a.jsonl", [{"text": "".join(parts)}, {"text": "zebra"}])
    known, unknown = news.json("infer", "news", "a.jsonl", "--segments")["documents"]
    assert [segment["text"] for segment in known["segments"]] == parts
    assert unknown["segments"] == []


def test_a_hidden_modality_is_predicted_from_the_text_alone(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--modality", "label:1000")
    cli.write("new.jsonl", [{"text": "garlic soup", "label": "space"}, {"text": "вратарь"}, {"label": "food"}])
    documents = cli.json("infer", "ws", "new.jsonl", "--predict", "label", "-k", 1)["documents"]
    assert [[guess["word"] for guess in document["predicted"]] for document in documents] == [["food"], ["sport"], []]
    assert "label" in cli("infer", "ws", "new.jsonl", "--predict", "lable", status=2).stderr


def test_infer_prints_tables(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--passes", 5, "--modality", "label")
    new = cli.write("new.jsonl", [{"id": "=a", "text": "garlic soup bread"}, {"id": "b", "text": "zebra"}])

    def table(*options):
        return list(csv.reader(cli("infer", "ws", new, "--csv", *options).stdout.splitlines()))

    best = cli.json("infer", "ws", new)["documents"][0]["topics"][0]
    assert table() == [
        ["id", "topic", "topic_name", "topic_weight"],
        ["'=a", best["id"], best["name"], f"{best['weight']:.4f}"],
        ["b", "", "", ""],
    ]
    assert [row[:2] for row in table("--predict", "label", "-k", 1)] == [["id", "word"], ["'=a", "food"]]
    assert table("--segments")[1] == ["'=a", "0", "17", best["id"], best["name"], "garlic soup bread"]
