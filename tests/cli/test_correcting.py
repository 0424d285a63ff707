import random

import pytest
from planted_stems import ENDINGS, STEMS, by_subject, ids, planted
from workspace_views import subject_topics

FORMULA = ["zedax", "zedek", "zedim", "zedob", "zedut", "zedash"]


def with_formula(records):
    """Every fifth document is mostly a form."""
    generator = random.Random(1)
    for number, record in enumerate(records):
        words = record["text"].split()
        if number % 5 == 0:
            words = words[:8] + FORMULA * 4
            generator.shuffle(words)
        yield {**record, "text": " ".join(words)}


@pytest.fixture
def ws(cli):
    cli.write("six.jsonl", planted(STEMS[:6]))
    cli("build", "six.jsonl", "-o", "ws", "--topics", "2,6")
    return cli


def holders(cli, level):
    """The subject topics that show a word of the form, alone or in a phrase."""
    return [
        name
        for name, topic in subject_topics(cli, level=level).items()
        for words in (topic["words"], *topic["modalities"].values())
        if any("zed" in word["word"] for word in words)
    ]


@pytest.mark.parametrize(("levels", "level"), [("7", 1), ("2,7", 2), ("7,14", 1)])
def test_junk_stays_gone_until_its_mark_is_cleared(cli, levels, level):
    cli("build", cli.write("forms.jsonl", with_formula(planted(STEMS[:6], 60))), "-o", "ws", "--topics", levels)
    junk = by_subject(cli, level)["zed"]
    cli("mark", "ws", junk, "bad")
    assert "zedax" in cli("improve", "ws", "--level", level).stderr
    assert set(by_subject(cli, level)) == set(STEMS[:6])
    largest = max(subject_topics(cli, level=level).values(), key=lambda topic: topic["share"])["id"]
    for edit in (["split", "ws", largest], ["improve", "ws", "--level", level, "--add", 1, "--restart", "100%"]):
        assert holders(cli, None) == []
        cli(*edit)
    assert holders(cli, level) == []
    cli("mark", "ws", "m1", "none")
    cli("improve", "ws", "--level", level, "--add", 1)
    assert holders(cli, level) != []


def test_junk_is_sunk_again_after_a_new_training(cli):
    cli("build", cli.write("forms.jsonl", with_formula(planted(STEMS[:6], 60))), "-o", "ws", "--topics", 7)
    cli("mark", "ws", by_subject(cli, 1)["zed"], "bad")
    cli("train", "ws", "--topics", 7, "--passes", 9)
    cli("improve", "ws")
    assert holders(cli, 1) == []


def test_a_mixture_keeps_its_words_for_its_parts(ws):
    named = by_subject(ws)
    ws("merge", "ws", named["alb"], named["bor"])
    ws("mark", "ws", "t9", "bad")
    assert "background" not in ws("improve", "ws", "--add", 1).stderr
    found = {topic["words"][0]["word"] for topic in subject_topics(ws, level=2).values()}
    assert found <= {stem + ending for stem in STEMS[:6] for ending in ENDINGS[:3]}
    assert set(by_subject(ws)) == set(STEMS[:6])


def test_a_name_keeps_a_topic_without_calling_it_good(ws):
    topic = by_subject(ws)["alb"]
    ws("mark", "ws", topic, "--name", "Albums")
    for options in (["--restart", "100%"], ["--auto", "--good", 99, "--bad", 98, "--unguarded"]):
        assert ids(ws.json("improve", "ws", *options), "kept") == [topic]
        assert subject_topics(ws)[topic]["mark"]["verdict"] == "none"
    ws("train", "ws", "--topics", 3)
    assert [topic["name"] for topic in ws.json("improve", "ws")["found"]].count("Albums") == 1


def test_a_merge_joins_the_notes_and_a_split_hands_them_on(ws):
    named = by_subject(ws)
    ws("mark", "ws", named["alb"], "--name", "Albums", "--note", "first")
    ws("mark", "ws", named["bor"], "--note", "second")
    assert ws.json("merge", "ws", named["alb"], named["bor"])["found"][0]["mark"]["note"] == "first; second"
    assert [topic["mark"]["note"] for topic in ws.json("split", "ws", "t9")["found"]] == ["first; second"] * 2
    assert "came back" not in ws("improve", "ws").stderr


@pytest.mark.parametrize("prune", [False, True])
def test_no_id_is_used_again_after_an_undo(ws, prune):
    seen = []
    for _ in range(2):
        (found,) = ws.json("merge", "ws", "t3", "t4", "--name", "Both")["found"]
        seen.append((found["id"], found["mark"]["id"]))
        ws("undo", "ws")
        if prune:
            ws("prune", "ws", "--keep", 1)
    assert seen == [("t9", "m1"), ("t10", "m2")]


def test_nor_is_one_of_the_bank(ws):
    first = ids(ws.json("bank", "ws", "--topics", 6, "--models", 1), "topics")
    ws("undo", "ws")
    second = ids(ws.json("bank", "ws", "--topics", 6, "--models", 1), "topics")
    assert second
    assert set(first).isdisjoint(second)


def test_the_word_that_short_texts_are_about_is_not_sunk(cli):
    generator = random.Random(2)
    texts = [[stem + "ax", *(stem + end for end in generator.sample(ENDINGS[1:], 3))] for stem in STEMS[:4] * 60]
    cli.write("short.jsonl", ({"text": " ".join(generator.sample(words, 4))} for words in texts))
    cli("build", "short.jsonl", "-o", "ws", "--topics", 4)
    cli("mark", "ws", by_subject(cli, 1)["alb"], "bad")
    assert "--restart" in cli("improve", "ws").stderr
    assert "albax" in [topic["words"][0]["word"] for topic in subject_topics(cli).values()]


def test_some_words_must_be_left(ws):
    ws("mark", "ws", *subject_topics(ws, level=2), "bad")
    assert "every word" in ws("improve", "ws", status=2).stderr


def weights(cli, topic):
    topics = {each["id"]: each for each in cli.json("topics", "news")["topics"]}
    return {word["word"]: word["weight"] for word in topics[topic]["words"]}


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
