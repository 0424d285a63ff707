import csv
import random

import pytest

WORDS = {
    "space": "rocket orbit launch satellite planet moon",
    "food": "bread butter cheese oven flour soup",
    "sport": "hockey match coach team season goal",
    "law": "court judge trial jury appeal verdict",
}


@pytest.fixture
def dated(cli):
    """Space rises as food falls, the north writes of sport in place of law, and Mars comes up in 2023."""
    generator = random.Random(1)
    records = []
    for number in range(1200):
        year, region = 2020 + number // 300, generator.choice(["north", "south"])
        rising, sporty = 0.2 * (year - 2019), 0.7 if region == "north" else 0.3
        subject = generator.choices(list(WORDS), [rising, 1 - rising, sporty, 1 - sporty])[0]
        words = generator.choices(WORDS[subject].split() + ["mars"] * (subject == "space" and year == 2023), k=20)
        date = f"{year}-{generator.randint(1, 12):02}-15"
        shuffled = {f"lot{n}": f"={generator.randrange(12)}" for n in range(10)}
        records.append({"text": " ".join(words), "date": date, "region": region, **shuffled})
    cli("build", cli.write("dated.jsonl", records), "-o", "ws", "--topics", 4, "--no-phrases")
    topics = cli.json("topics", "ws")["topics"][:4]
    cli.ids = {
        name: topic["id"] for topic in topics for name, words in WORDS.items() if topic["words"][0]["word"] in words
    }
    return cli


def test_a_planted_trend_is_found(dated):
    trends = {row["topic"]: row for row in dated.json("trends", "ws")["rows"]}
    assert [trends[dated.ids[name]]["trend"] for name in WORDS] == ["rising", "falling", "steady", "steady"]
    assert trends[dated.ids["space"]]["low"] < 0.37 < trends[dated.ids["space"]]["high"]
    years = dated.json("shares", "ws", dated.ids["space"], "--period", "year")["rows"]
    assert [row["share"] for row in years] == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.05)
    assert dated.json("shares", "ws")["by"] == "quarter"
    assert {row["trend"] for row in dated.json("trends", "ws", "--where", "date=2021")["rows"]} == {"steady"}


def test_a_planted_group_difference_is_found_and_shuffled_fields_show_none(dated):
    rows = dated.json("shares", "ws", "--by", "region")["rows"]
    higher = {(row["topic"], row["group"]) for row in rows if row["differs"] and row["share"] > row["overall"]}
    assert higher == {(dated.ids["sport"], "north"), (dated.ids["law"], "south")}
    alarms = [any(row["differs"] for row in dated.json("shares", "ws", "--by", f"lot{n}")["rows"]) for n in range(10)]
    assert sum(alarms) <= 1


def test_a_new_word_sets_its_period_apart(dated):
    rows = dated.json("drift", "ws", dated.ids["space"], "--period", "year", "--words", 1)["rows"]
    assert {row["group"]: row["word"] for row in rows}["2023"] == "mars"
    assert rows[-1]["weight"] == pytest.approx(1 / 7, abs=0.03)


def test_tables_are_tidy_safe_and_the_same_with_any_threads(dated):
    first, second = (dated("shares", "ws", "--by", "lot0", "--top", 3, "--csv", "--threads", n).stdout for n in (1, 7))
    rows = list(csv.DictReader(first.splitlines()))
    assert (first, len(rows), {row["group"][:2] for row in rows}) == (second, 12, {"'="})
    assert "The fields are" in dated("shares", "ws", "--by", "nothing", status=2).stderr


def test_documents_without_dates_get_a_message(news):
    assert "--date" in news("trends", "news", status=2).stderr
