"""Named models, the history in sentences, the sheet for a review, lifted bans and later stop words."""

import subprocess

import pytest


def weights(cli, topic):
    topics = {each["id"]: each for each in cli.json("topics", "news")["topics"]}
    return {word["word"]: word["weight"] for word in topics[topic]["words"]}


def cards(cli, *options):
    return [(card["version"], card["name"], card["current"]) for card in cli.json("models", "news", *options)["models"]]


def sentences(cli):
    return [step["sentence"] for step in reversed(cli.json("history", "news", "--sentences")["steps"])]


def test_a_model_has_one_card_whose_name_follows_its_edits(news):
    news("train", "news", "--topics", 3, "--seed", 2)
    assert cards(news) == [(2, "3 topics (2)", True), (1, "3 topics", False)]
    news("merge", "news", "t1", "t2")
    assert cards(news) == [(3, "2 topics, edited", True), (1, "3 topics", False)]
    news("rename", "news", 2, "For the report")
    news("use", "news", 1)
    assert cards(news) == [(3, "For the report", False), (4, "3 topics", True)]
    assert [version for version, _, _ in cards(news, "--all")] == [3, 2, 4]
    news("rename", "news", 3, "")
    assert cards(news)[0][1] == "2 topics, edited"
    news("undo", "news")
    assert "For the report\n" in news("models", "news").stdout
    assert "there is no model '9'" in news("rename", "news", 9, "x", status=2).stderr
    news("prune", "news", "--keep", 1)
    assert cards(news, "--all") == [(4, "3 topics", True)]


def test_each_step_is_told_by_the_names_of_its_time(news):
    assert news.json("history", "news", "--sentences")["undo"] is None
    names = {topic["id"]: topic["name"] for topic in news.json("topics", "news")["topics"]}
    word = next(iter(weights(news, "t1")))
    news("mark", "news", "t1", "good", "--name", "One")
    news("mark", "news", "t2", "--name", "Two")
    news("ban", "news", "t1", word)
    news("assign", "news", "food1", "--topic", "t2")
    news("merge", "news", "t1", "t2", "--name", "Both")
    news("mark", "news", "t4", "--name", "")
    news("use", "news", 1)
    assert sentences(news) == [
        "Read 90 documents and found 3 topics",
        f"Marked “{names['t1']}” good and renamed it to “One”",
        f"Renamed “{names['t2']}” to “Two”",
        f"Took “{word}” out of “One”",
        "Moved 1 document to “Two”",
        "Merged “One” and “Two”",
        "Took your name off “Both”",
        "Went back to “3 topics”",
    ]
    news("undo", "news")
    assert news.json("history", "news", "--sentences")["undo"]["sentence"] == "Took your name off “Both”"


def test_an_erasure_leaves_no_word_of_its_documents_in_a_sentence_or_a_name(cli, posts):
    records = [*posts(90), {"id": "secret", "text": "zanzibar soup bread"}]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", 3)
    cli("mark", "news", "t1", "--name", "Zanzibar")
    cli("rename", "news", 1, "soup zanzibar")
    cli("merge", "news", "t1", "t2")
    cli("remove", "news", "secret", "--erase")
    assert cards(cli)[0][1] == "soup …"
    assert "zanzibar" not in " ".join(sentences(cli)).lower()
    assert cli.json("history", "news", "--sentences")["undo"] is None


def test_review_has_the_coherence_of_score_and_finds_twins(news):
    news("split", "news", "t1")
    reviewed = news.json("review", "news")["topics"]
    scored = news.json("score", "news", "--measure", "document_npmi", "--top", 10)["topics"]
    coherences = {topic["id"]: topic["coherence"] for topic in reviewed}
    assert coherences == pytest.approx({topic["id"]: topic["scores"]["document_npmi"] for topic in scored})
    assert list(coherences.values()) == sorted(coherences.values())
    likest = {topic["id"]: topic["alike"][0]["id"] for topic in reviewed if topic["alike"]}
    assert (likest["t4"], likest["t5"]) == ("t5", "t4")
    assert len(news.json("review", "news", "--of", 1)["topics"]) == 3


def test_a_lifted_ban_gives_the_word_its_weight_back(news):
    def bans():
        return [word for topic in news.json("review", "news")["topics"] for word in topic["banned"]]

    before = weights(news, "t1")
    first, second, *_ = before
    news("ban", "news", "t1", first, second)
    assert bans() == [first, second]
    assert f"whose bans are: {first}, {second}" in news("unban", "news", "t1", "other", status=2).stderr
    news("unban", "news", "t1", first)
    assert (bans(), first in weights(news, "t1"), second in weights(news, "t1")) == ([second], True, False)
    news("unban", "news", "t1", second)
    assert weights(news, "t1") == pytest.approx(before, rel=1e-4)

    news("ban", "news", "t1", first)
    news("merge", "news", "t1", "t2")
    assert "weighs what it does in the corpus" in news("unban", "news", "t4", first).stderr
    assert bans() == []


def test_compare_pairs_no_unrelated_topics(cli, posts):
    for name, left_out in (("a", "food"), ("b", "sport")):
        records = [post for post in posts(90) if post["label"] != left_out]
        cli("build", cli.write(f"{name}.jsonl", records), "-o", name, "--topics", 2)
    pairs = cli.json("compare", "a", 1, "b")["pairs"]
    assert [(bool(pair["first"]), bool(pair["second"])) for pair in pairs] == [
        (True, True),
        (True, False),
        (False, True),
    ]
    assert "orbit" in pairs[0]["shared_words"]


def test_training_adds_stop_words_to_those_of_the_import(cli):
    (cli.folder / "stop.txt").write_text("soup\n")
    cli("build", "posts.jsonl", "-o", "news", "--topics", 3, "--stop-words", "stop.txt")
    before = cli.exported("news")
    cli("train", "news", "--topics", 3, "--leave-out", "rockets")
    after = cli.exported("news")
    assert (b"rocket" in before["phi.csv"], b"rocket" in after["phi.csv"], b"soup" in after["phi.csv"]) == (
        True,
        False,
        False,
    )
    methods = cli.json("info", "news", "--methods")["methods"]
    assert "1 further stop word" in methods["text"]
    script = "\n".join(methods["commands"])
    subprocess.run(
        ["bash", "-ec", script], cwd=cli.folder, env={"PATH": f"{cli.binary.parent}:/usr/bin:/bin"}, check=True
    )
    assert cli.exported("news-again")["phi.csv"] == after["phi.csv"]
    cli("undo", "news")
    assert cli.exported("news") == before
