"""Every command on a sparse level, and the options of a large run."""

import random

import pytest
from workspace_views import subject_topics


@pytest.fixture
def many(cli):
    chance = random.Random(1)
    words = [[f"{first}{vowel}{letter}ix" for letter in "bcdfghjk"] for first in "bd" for vowel in "aeiou"]
    records = [{"id": f"d{n}", "text": " ".join(chance.choices(words[n % 10], k=9))} for n in range(320)]
    cli("build", cli.write("many.jsonl", records), "-o", "ws", "--topics", "4,150", "--passes", 2, "--language", "none")
    assert any((cli.folder / "ws").rglob("phi.excess"))
    return cli


def test_a_sparse_level_is_searched_scored_and_reported(many):
    topics = subject_topics(many, level=2).values()
    largest = max(topics, key=lambda topic: topic["share"])
    hits = many.json("search", "ws", "--topic", largest["id"])["hits"]
    assert len({int(hit["id"][1:]) % 10 for hit in hits[:3]}) == 1
    assert int(many.json("search", "ws", "bebix becix")["hits"][0]["id"][1:]) % 10 == 1
    assert many.json("score", "ws", "--measure", "perplexity,renyi_1")["scores"]["perplexity"] < 16
    many("report", "ws", "-o", "report.html")
    assert largest["name"] in (many.folder / "report.html").read_text()


def test_a_mark_on_a_sparse_level_survives_training_and_editing(many):
    topics = subject_topics(many, level=2).values()
    kept, first, second = (topic["id"] for topic in sorted(topics, key=lambda topic: -topic["share"])[:3])
    many("mark", "ws", kept, "good", "--name", "Kept")
    many("train", "ws", "--topics", "4,150", "--passes", 2)
    many("merge", "ws", first, second)
    assert {topic["id"]: topic["name"] for topic in many.json("topics", "ws")["topics"]}[kept] == "Kept"


def test_a_budget_comes_from_the_option_or_the_settings_file(news):
    (news.folder / "small.toml").write_text('memory = "2 MB"\ncheckpoint_every = 5\n')
    assert "--memory is 2 MB" in news("train", "news", "--config", "small.toml", status=1).stderr
    news("train", "news", "--config", "small.toml", "--memory", "1G")
    assert "such as 8G" in news("train", "news", "--memory", 8, status=2).stderr
    assert "train and build alone" in news("count", "news", "--config", "small.toml", status=2).stderr
