import csv
import io
import math
import re
import shutil

import pytest
from input_files import write_npy
from tiny_encoder import write_encoder

# The model knows words that no document has.
KNOWN = [
    "rocket orbit launch satellite planet astronaut moon telescope comet ракета",
    "bread butter cheese oven recipe flour garlic soup pastry хлеб",
    "хоккей матч тренер команда сезон вратарь турнир шайба goalkeeper",
    "violin cello flute melody concerto",
    "glacier iceberg",
]
CLOSE = "No shared words, but close in meaning"


def hits(cli, *arguments):
    return cli.json("search", "ws", *arguments)["hits"]


def subjects(cli, *arguments):
    return {hit["id"].rstrip("0123456789") for hit in hits(cli, *arguments)}


def at_angle(degrees):
    return [math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), 0]


@pytest.fixture
def encoded(cli, posts):
    text = "Garlic soup, bread and butter. " * 30 + "Violin cello flute. " * 30 + "Cheese from the oven. " * 30
    cli.write("a.jsonl", [*posts(90), {"id": "long", "title": "Supper", "text": text}, {"id": "blank", "text": ""}])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3, "--encoder", write_encoder(cli.folder / "model", KNOWN))
    return cli


@pytest.fixture
def own(cli):
    """Document n has the vector at 2n degrees."""
    vectors = write_npy(cli, "docs.npy", [at_angle(2 * n) for n in range(90)])
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--vectors", vectors)
    return cli


@pytest.mark.parametrize("method", ["auto", "vectors"])
def test_every_kind_of_query_finds_its_subject(encoded, method):
    topic = encoded.json("search", "ws", "moon")["topics"][0]["id"]
    for query in (["comet"], ["Ракета"], ["moon"], ["comet " * 300], ["--doc", "space3"], ["--topic", topic]):
        assert subjects(encoded, *query, "--method", method) == {"space"}, query
    for good, bad in (("space0", "sport2"), ("sport2", "space0")):
        marks = ["--relevant", good, "--not-relevant", bad]
        assert subjects(encoded, "comet goalkeeper", "--method", method, *marks) == {good[:-1]}


@pytest.mark.parametrize("method", ["auto", "vectors"])
def test_vectors_fetch_under_filters_and_never_an_empty_document(encoded, method):
    found = hits(encoded, "comet", "--method", method, "--where", "id=food1", "--where", "id=space87")
    assert [hit["id"] for hit in found] == ["space87", "food1"]
    assert len(hits(encoded, "comet", "--method", method, "-k", 500)) == 91


def test_a_chance_word_does_not_outweigh_the_meaning(encoded):
    for times in (1, 300):
        assert subjects(encoded, "ракета comet ракета comet ракета garlic " * times, "-k", 5) == {"space"}


def test_the_one_document_with_a_rare_word_stays_ahead_of_those_like_it(cli, posts):
    cli.write("a.jsonl", [*posts(90), {"id": "rare", "text": "Violin, cello and flute. " * 2 + "A comet."}])
    cli("build", "a.jsonl", "-o", "ws", "--topics", 3, "--encoder", write_encoder(cli.folder / "model", KNOWN))
    first, second = hits(cli, "comet", "-k", 2)
    assert (first["id"], second["id"][:5]) == ("rare", "space")


def test_the_blend_does_not_depend_on_the_scale_of_cosines(cli):
    scores = []
    for common in (0, 2):  # with it, all cosines are 0.6 or more
        vectors = write_npy(cli, "docs.npy", [[*at_angle(4 * n), common] for n in range(90)])
        cli("build", "posts.jsonl", "-o", "ws", "--topics", 1, "--vectors", vectors, "--force")
        query = ["soup", "--vectors", write_npy(cli, "q.npy", [[*at_angle(50), common]]), "--no-topics"]
        scores.append({hit["id"]: hit["score"] for hit in hits(cli, *query, "-k", 90)})
    assert scores[1] == pytest.approx(scores[0], abs=0.05)


def test_a_hit_without_a_shared_word_says_so_and_shows_its_passage(encoded):
    result = encoded.json("search", "ws", "melody concerto", "-k", 1)
    [hit] = result["hits"]
    assert (hit["id"], hit["words"], hit["reason"], result["message"]) == ("long", [], CLOSE, None)
    assert re.fullmatch("… ?(Violin cello flute. ?)+…", hit["snippet"])
    assert f"{hit['snippet']}\n" in (text := encoded("search", "ws", "melody concerto", "-k", 1).stdout)
    assert CLOSE in text
    [row] = csv.DictReader(io.StringIO(encoded("search", "ws", "melody concerto", "-k", 1, "--csv").stdout))
    assert (row["reason"], row["passage"]) == (CLOSE, hit["snippet"])
    assert all("reason" not in hit for hit in hits(encoded, "moon"))
    passage = hit["passages"][0]
    text = encoded.json("document", "ws", "long")["text"]
    assert (passage["by"], passage["text"]) == ("vectors", text[passage["begin"] : passage["end"]])


def test_far_documents_are_not_shown_as_matches(encoded):
    result = encoded.json("search", "ws", "glacier iceberg")
    assert "or is close to it in meaning" in result["message"]
    assert {hit["reason"] for hit in result["hits"]} == {"No shared words, and a weak match in meaning"}
    assert hits(encoded, " ") == []


def test_many_queries_get_what_each_gets_alone_at_any_thread_count(encoded):
    texts = ["comet", "garlic pastry", "", "goalkeeper"] * 70
    encoded.write("q.jsonl", [{"id": f"q{n}", "text": text} for n, text in enumerate(texts)])
    one, two = (encoded.json("search", "ws", "--queries", "q.jsonl", "--threads", n)["queries"] for n in (1, 2))
    assert one == two
    assert [result["hits"] for result in one[-4:]] == [hits(encoded, text) for text in texts[-4:]]


def test_words_and_stored_documents_need_no_model(encoded):
    shutil.rmtree(encoded.folder / "model")
    assert subjects(encoded, "moon", "--method", "bm25", "-k", 3) == {"space"}
    assert subjects(encoded, "--doc", "space0", "--method", "vectors") == {"space"}


def test_assessment_scores_vectors_where_there_are_any(encoded):
    encoded.write("q.jsonl", [{"id": "q", "text": "comet"}])
    (encoded.folder / "qrels").write_text("".join(f"q 0 space{n} 1\n" for n in range(0, 90, 3)))
    report = encoded.json("assess", "ws", "score", "--queries", "q.jsonl", "--qrels", "qrels")
    scores = {row["name"]: row["map"]["mean"] for row in report["methods"]}
    assert (scores["vectors"], scores["auto"], scores["bm25"]) == (1, 1, 0)


def test_own_vectors_rank_by_their_cosine(own):
    found = hits(own, "--vectors", write_npy(own, "q.npy", [at_angle(20.5)]), "--method", "vectors", "-k", 3)
    assert [hit["id"] for hit in found] == ["food10", "sport11", "space9"]
    assert found[2]["score"] == pytest.approx(math.cos(math.radians(2.5)), abs=1e-3)
    assert hits(own, "garlic", "--vectors", "q.npy")[0]["id"][:4] == "food"
    own.write("q.jsonl", [{"id": "a", "text": "x"}, {"id": "b", "text": "x"}])
    both = ["--queries", "q.jsonl", "--vectors", write_npy(own, "two.npy", [at_angle(0), at_angle(90)])]
    results = own.json("search", "ws", *both, "--method", "vectors")["queries"]
    assert [result["hits"][0]["id"] for result in results] == ["space0", "space45"]


def test_a_text_without_its_own_vector_is_searched_by_words(own):
    result = own.json("search", "ws", "garlic")
    assert result["hits"][0]["words"] == ["garlic"]
    assert "--vectors" in result["message"]
    result = own.json("search", "ws", "garlic", "--method", "vectors")
    assert result["hits"] == []
    assert "--vectors" in result["message"]


def test_the_server_takes_a_vector_as_numbers(own, client_of):
    client = client_of("ws")
    [hit] = client.json("/api/search", vector=at_angle(90), method="vectors", k=1)["hits"]
    assert (hit["id"], hit["reason"]) == ("space45", CLOSE)
    assert "2 numbers" in client.json("/api/search", 400, vector=[1, 0])["error"]
    assert "zero" in client.json("/api/search", 400, vector=[0, 0, 0])["error"]


def test_vectors_that_cannot_serve_are_refused(own, news):
    one = write_npy(own, "one.npy", [at_angle(0)])
    assert "docs.npy: it has 90 rows" in own("search", "ws", "--vectors", "docs.npy", status=1).stderr
    for arguments, cause in (
        (["ws", "--vectors", write_npy(own, "wide.npy", [[1, 2, 3, 4]])], "4"),
        (["ws", "soup", "--vectors", one, "--method", "bm25"], "words alone"),
        (["news", "soup", "--vectors", one], "no vectors"),
        (["news", "soup", "--method", "vectors"], "--encoder"),
    ):
        assert cause in own("search", *arguments, status=2).stderr
