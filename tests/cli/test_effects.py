import csv
import random
from datetime import date, timedelta
from itertools import product
from statistics import fmean

import pytest

WORDS = {name: [name + "".join(end) for end in product("bdgkmn", "aou", "kx")] for name in ("ba", "do", "fi")}


def text_on(subject, generator, length=12):
    return " ".join(generator.choices(WORDS[subject], k=length))


def build(cli, records, *options, name="ws"):
    """Returns the topics' ids by subject."""
    cli("build", cli.write(f"{name}.jsonl", records), "-o", name, "--topics", 3, "--no-phrases", *options)
    return {topic["words"][0]["word"][:2]: topic["id"] for topic in cli.json("topics", name)["topics"][:3]}


def widths(rows):
    return [row["high"] - row["low"] for row in rows]


@pytest.fixture
def survey(cli):
    """The old write more of ba in place of do. Northerners are older, and otherwise like the rest."""
    generator = random.Random(1)
    cli.records = []
    for number in range(900):
        north = number % 3 == 0
        age = generator.randint(20, 50) + 30 * north
        old = (age - 20) / 100
        subject = generator.choices(list(WORDS), [0.05 + old, 0.65 - old, 0.3])[0]
        cli.records.append(
            {
                "text": text_on(subject, generator),
                "date": f"{2020 + number // 300}-{generator.randint(1, 12):02}-15",
                "region": "North" if north else "=south",
                "city": f"{'n' if north else 's'}{number % 2}",
                "age": age,
                "pay": "refused" if number < 9 else (None if number < 13 else 1000 * age),
                "tags": ["x", "twin"] * (number % 2)
                + ["y"] * (subject == "fi" and number % 5 > 0)
                + ["z"] * (number % 100 == 50),
                "name": f"person {number}",
                "wave": "first",
            }
        )
    cli.ids = build(cli, cli.records)
    return cli


def test_a_confounded_field_has_no_effect_once_its_cause_is_held_equal(survey):
    ba = survey.ids["ba"]
    (alone,) = survey.json("effects", "ws", ba, "--by", "region")["rows"]
    north, south = sorted(survey.json("shares", "ws", ba, "--by", "region")["rows"], key=lambda row: row["documents"])
    assert (alone["value"], alone["reference"], alone["documents"], alone["differs"]) == ("North", "=south", 300, True)
    assert (alone["share"], alone["effect"]) == pytest.approx((north["share"], north["share"] - south["share"]))
    region, age, time = survey.json("effects", "ws", ba, "--by", "region", "--by", "age", "--by", "date")["rows"]
    assert [(row["kind"], row["differs"]) for row in (region, age, time)] == [
        ("value", False),
        ("number", True),
        ("date", False),
    ]
    assert age["low"] < 0.01 < age["high"]
    assert region["share"] - region["effect"] * 2 / 3 == pytest.approx(north["overall"])


def test_time_is_the_trend_or_a_contrast_for_each_period(survey):
    trends = {row["topic"]: (row["change"], row["low"], row["p"]) for row in survey.json("trends", "ws")["rows"]}
    for row in survey.json("effects", "ws", "--by", "date")["rows"]:
        assert (row["effect"], row["low"], row["p"]) == pytest.approx(trends[row["topic"]])
    rows = survey.json("effects", "ws", "t1", "--period", "year", "--reference", "date=2021")["rows"]
    assert [(row["value"], row["reference"]) for row in rows] == [("2020", "2021"), ("2022", "2021")]


def test_lists_missing_values_and_constant_fields_are_said(survey):
    table = survey.json("effects", "ws", "--by", "tags", "pay", "wave", survey.ids["fi"])
    assert [(row["value"], row["differs"]) for row in table["rows"]] == [
        ("twin", False),
        ("y", True),
        ("1 more", False),
    ]
    notes = "\n".join(table["notes"])
    for said in ("4 documents without 'pay'", "9 documents with no number", "left out 'wave'", "the item 'x'"):
        assert said in notes
    assert "1 item of 'tags' that under 10 documents have" in notes
    assert table["documents"] == 887
    rows = survey.json("effects", "ws", "t1", "--by", "city", "--top", 2, "--reference", "city=N0")["rows"]
    assert [(row["reference"], row["documents"]) for row in rows] == [("n0", 300), ("n0", 450)]


def test_fields_that_cannot_be_fitted_are_refused_by_their_cause(survey):
    for options, cause in {
        "--by region city": "'city' cannot be told from those of 'region'",
        "--by age pay": "'pay' cannot be told from those of 'age'",
        "--by name": "'name' has 900 values in 900 documents",
        "--by id": "'id' has 900 values",
        "--by wave": "the same in all",
        "--by region Region": "twice",
        "--by region --reference region=east": "'=south', 'North'",
        "--by region --reference age=30": "'age'",
        "": "The fields are",
    }.items():
        assert cause in survey("effects", "ws", *options.split(), status=2).stderr


def test_findings_lead_and_tables_are_safe_and_the_same_with_any_threads(survey, client_of):
    lines = survey("effects", "ws", "--by", "region", "pay").stdout.splitlines()
    assert lines[0].startswith("Of 6 effects in 887 documents, 2 are beyond chance")
    assert "more of pay" in lines[1]
    assert " 0.0 points" not in lines[1]
    first, second = (survey("effects", "ws", "--by", "region", "--csv", "--threads", n).stdout for n in (1, 7))
    assert (first, {row["reference"] for row in csv.DictReader(first.splitlines())}) == (second, {"'=south"})
    served = client_of("ws").json("/api/effects", by=["region", "age"], reference={"region": "north"})
    assert served == survey.json("effects", "ws", "--by", "region", "age", "--reference", "region=north")


def test_shares_take_a_field_and_a_period_and_name_the_empty_periods(survey):
    table = survey.json("shares", "ws", "t1", "--by", "region", "--period", "year", "--where", "date!=2021")
    assert table["periods"] == [{"name": str(year), "start": f"{year}-01-01"} for year in (2020, 2021, 2022)]
    assert [(row["group"], row["period"], row["start"][:4], row["documents"]) for row in table["rows"]] == [
        ("=south", "2020", "2020", 200),
        ("=south", "2022", "2022", 200),
        ("North", "2020", "2020", 100),
        ("North", "2022", "2022", 100),
    ]
    alone = survey.json("shares", "ws", "t1", "--period", "year", "--where", "region=north")["rows"]
    assert table["rows"][2]["share"] == pytest.approx(alone[0]["share"])
    weeks = survey.json("shares", "ws", "t1", "--period", "week")
    starts = [date.fromisoformat(period["start"]) for period in weeks["periods"]]
    assert (len(weeks["rows"]), starts) == (36, [starts[0] + timedelta(weeks=n) for n in range(len(starts))])
    assert (weeks["rows"][0]["period"], weeks["rows"][-1]["start"]) == (str(starts[0]), str(starts[-1]))


def test_monthly_waves_that_are_dated_by_a_day_go_by_month(survey):
    assert survey.json("shares", "ws", "t1")["by"] == "month"
    assert survey.json("shares", "ws", "t1", "--where", "date=2020-03")["by"] == "day"


def test_a_stray_date_is_left_out_with_a_note(survey):
    stray = {**survey.records[0], "date": "1970-01-01", "wave": "stray", "text": "babak badox"}
    build(survey, [stray, *survey.records], name="stray")
    for command in (["trends"], ["shares"], ["effects", "--by", "date"]):
        table = survey.json(command[0], "stray", *command[1:])
        assert table["rows"] == survey.json(command[0], "stray", *command[1:], "--where", "wave=first")["rows"]
        assert "1 document dated far from the rest, at 1970-01-01" in table["notes"][0]
    assert survey.json("trends", "stray", "--where", "date>=1970-01-01")["first"] == "1970-01-01"


def test_values_come_in_their_own_order_and_those_not_shown_are_counted(cli):
    bands = ["Under $15K", "$15K-24K", "$25K-99K", "$100K+", "Unknown"]
    generator = random.Random(2)
    records = [
        {"text": text_on(list(WORDS)[n % 3], generator), "income": bands[n % 5], "shop": f"s{n % 40}" * (n >= 7)}
        for n in range(120)
    ]
    build(cli, records)
    assert [row["group"] for row in cli.json("shares", "ws", "t1", "--by", "income")["rows"]] == bands
    notes = cli.json("shares", "ws", "t1", "--by", "shop")["notes"]
    assert notes[0] == "left out 7 documents without 'shop'"
    assert "30 commonest of 40" in notes[1]


@pytest.mark.parametrize("length", [3, 30])
def test_five_fold_copies_tell_no_more_than_their_originals(cli, length):
    """The long copies differ in their last words. `own` goes with a text, and `each` is drawn for each copy."""
    generator = random.Random(3)
    records = []
    for _ in range(400):
        subject = generator.choice(list(WORDS))
        text = text_on(subject, generator, length)
        fields = {"own": generator.choice("abcdefghij"), "date": f"2024-{generator.randint(1, 12):02}-01"}
        for copy in range(5):
            last = " " + text_on(subject, generator, 1) if length == 30 else ""
            records.append({"text": text + last, "copy": copy, "each": generator.choice("abcdefghij"), **fields})
    build(cli, records)
    for command in (["shares", "--by", "own"], ["effects", "--by", "own", "--reference", "own=a"], ["trends"]):
        table = cli.json(command[0], "ws", *command[1:])
        once = cli.json(command[0], "ws", *command[1:], "--where", "copy=0")
        assert "the 2,000 documents come from" in table["notes"][0]
        assert not any(row.get("differs") for row in table["rows"])
        assert widths(table["rows"]) == pytest.approx(widths(once["rows"]), rel=0.05)
        assert [row["p"] for row in table["rows"]] == pytest.approx([row["p"] for row in once["rows"]], abs=0.05)
    scattered = cli.json("shares", "ws", "--by", "each")["rows"]
    assert not any(row["differs"] for row in scattered)
    assert 0.3 < fmean(row["p"] for row in scattered) < 0.7


def test_people_who_give_the_same_short_answer_count_apart(cli):
    generator = random.Random(4)
    records = [{"text": text_on(list(WORDS)[n % 3], generator), "side": "ab"[n % 2]} for n in range(300)]
    ids = build(cli, records + [{"text": " ".join(WORDS["ba"][:4]), "side": "a"}] * 100)
    table = cli.json("effects", "ws", ids["ba"], "--by", "side")
    assert (table["clusters"], table["rows"][0]["differs"]) == (400, True)


def test_passages_go_together_and_a_common_preface_joins_no_texts(cli):
    generator = random.Random(5)
    preface = text_on("fi", generator, 20) + ".\n\n"
    texts = [
        preface + ".\n\n".join(text_on(list(WORDS)[n % 3], generator, 20) for _ in range(6)) + "." for n in range(30)
    ]
    records = [{"text": text, "shelf": f"s{n % 3 + n % 2}"} for n, text in enumerate(texts + texts[:4])]
    build(cli, records, "--split", 20)
    table = cli.json("effects", "ws", "--by", "shelf")
    assert (table["documents"] >= 34 * 6, table["clusters"]) == (True, 30)


def test_a_clients_months_go_together(cli):
    generator = random.Random(6)
    lines = ["client,code,date"]
    for client, month in product(range(60), range(1, 9)):
        codes = generator.choices(WORDS[list(WORDS)[client % 3]], k=12)
        lines += [f"c{client}@mail,{code},2024-{month:02}-10" for code in codes]
    (cli.folder / "buys.csv").write_text("\n".join(lines))
    (cli.folder / "clients.csv").write_text("client,lot\n" + "".join(f"c{n}@mail,l{n % 5}\n" for n in range(60)))
    options = "--client client --code code --date date --per month --clients clients.csv --topics 3"
    cli("build", "buys.csv", "-o", "ws", *options.split())
    table = cli.json("shares", "ws", "--by", "lot")
    assert "480 profiles come from 60 clients" in table["notes"][0]
    one_month = cli.json("shares", "ws", "--by", "lot", "--where", "date=2024-01")
    assert widths(table["rows"]) == pytest.approx(widths(one_month["rows"]), rel=0.1)
    assert not any(row["differs"] for row in table["rows"])


def test_a_word_of_one_text_sets_no_group_apart_however_often_it_is_copied(cli):
    generator = random.Random(7)
    records = [{"text": text_on(list(WORDS)[n % 3], generator), "side": "ab"[n % 2]} for n in range(120)]
    records += [{"text": text_on("ba", generator) + " mars", "side": side} for side in "ab"]
    ids = build(cli, records + records[-2:-1] * 9, "--min-df", 1)
    words = [row["word"] for row in cli.json("drift", "ws", ids["ba"], "--by", "side", "--words", 99)["rows"]]
    assert len(words) > 5
    assert "mars" not in words
