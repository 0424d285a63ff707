import csv
import math
import random

import pytest
from card_purchases import TYPES, card_rows
from input_files import write_csv
from workspace_views import exported_rows, subject_topics, token_lines

COLUMNS = ["--format", "transactions", "--client", "client", "--code", "mcc", "--amount", "sum"]
WITH_AGES = [*COLUMNS, "--date", "day", "--clients", "clients.csv", "--modality", "age", "--topics", 4]


def write(cli, name, rows):
    return write_csv(cli, name, [["client", "mcc", "sum", "day"], *rows])


def weights(cli, rows, *options):
    """The first client's tokens."""
    cli("import", write(cli, "t.csv", rows), "-o", "w", "--force", *COLUMNS, "--min-purchases", 1, *options)
    words = token_lines(cli, "w")[0].split()[1:]
    return {word.split(":")[0]: float((word + ":1").split(":")[1]) for word in words if word[0] != "|"}


@pytest.fixture
def cards(cli):
    ages = [[client, "young" if (client % 4 == 3) != (client % 5 == 0) else "old", "Oslo"] for client in range(120)]
    write_csv(cli, "clients.csv", [["client", "age", "city"], *ages])
    write(cli, "cards.csv", card_rows())
    cli("build", "cards.csv", "-o", "ws", *WITH_AGES)
    return cli


def test_planted_spending_types_are_recovered_with_their_ages_and_prices(cards):
    topics = {frozenset(word["word"] for word in topic["words"][:3]): topic for topic in subject_topics(cards).values()}
    assert set(topics) == set(map(frozenset, TYPES.values()))
    nights, travel = topics[frozenset(TYPES["nights"])], topics[frozenset(TYPES["travel"])]
    assert [topic["modalities"]["age"][0]["word"] for topic in (nights, travel)] == ["young", "old"]
    spent = [(code, amount) for client, code, amount, _ in card_rows() if int(client) % 4 == 0]
    flights = sum(amount for code, amount in spent if code == "4511") / sum(amount for _, amount in spent)
    assert travel["spending"][0] == {"word": "4511", "weight": pytest.approx(flights, abs=0.03)}
    assert nights["modalities"]["age"][0]["weight"] == pytest.approx(0.8, abs=0.05)
    assert "age: young" in cards("topics", "ws").stdout
    assert {int(hit["id"]) % 4 for hit in cards.json("search", "ws", "--doc", 2, "--where", "city=Oslo")["hits"]} == {2}


def test_a_profiles_own_fields_are_no_groups_to_compare(cli, posts, client_of):
    rows = card_rows(12) + [[f"rare{n}", "5411", 5, "2024-03-01"] for n in range(6)]
    cli("build", write(cli, "t.csv", rows), "-o", "ws", *COLUMNS, "--topics", 2)
    assert not {"thin", "purchases"} & set(client_of("ws").json("/api/overview")["fields"])
    cli.write("a.jsonl", [post | {"thin": post["label"], "purchases": post["label"]} for post in posts(30)])
    cli("build", "a.jsonl", "-o", "prose", "--topics", 3)
    assert client_of("prose").json("/api/overview")["fields"] == ["label", "purchases", "thin"]


def test_a_banks_export_gives_the_same_profiles(cards):
    def written(amount):
        return f"{-amount:,.2f} руб.".replace(",", "\u00a0").replace(".", ",", 1)

    rows = [
        [f"{client}.0", code, written(amount), f"{day[8:]}.03.2024 12:30"]
        for client, code, amount, day in sorted(card_rows())
    ]
    rows += [
        ["", "5411", "-5,00 ₽", ""],
        ["7", "", "-5,00 ₽", ""],
        ["7", "NULL", "-1", ""],
        [],
        ["Итого", "", "-9", ""],
    ]
    header = ("Client", " MCC", "sum", "day")
    files = [
        write_csv(cards, "a.csv", [header, *rows[:900]], delimiter=";", above="\ufeffВыписка по счёту\n\n"),
        write_csv(cards, "b.csv", [header, *rows[900:]], quoting=csv.QUOTE_ALL, delimiter="\t"),
    ]
    done = cards("build", *files, "-o", "bank", *WITH_AGES)
    assert "left out 1 row without a client, first at b.csv" in done.stderr
    assert "left out 2 rows without a code" in done.stderr
    assert cards.exported("bank") == cards.exported("ws")


def test_weights_and_refunds(cli):
    rows = [
        ["a", "x", 10],
        ["a", "x", 30],
        ["a", "x", -10],
        ["a", "y", 20],
        ["a", "z", 5],
        ["a", "z", -9],
        ["b", "x", 90],
    ]
    assert weights(cli, rows, "--spending", "positive", "--weight", "amount") == pytest.approx({"x": 60, "y": 40})
    assert weights(cli, rows) == pytest.approx({"x": 60, "y": 40})
    x, y = 0.75 * (math.log(1.5) + math.log(2.5)), math.log(2)
    assert weights(cli, rows, "--weight", "log") == pytest.approx({"x": 100 * x / (x + y), "y": 100 * y / (x + y)})
    assert weights(cli, rows, "--exclude", "x", "--spending", "positive") == {"y": 100}


@pytest.mark.parametrize(
    ("amounts", "options", "expected"),
    [(["1,500", "0,5"], [], 75), (["1,500", "500.0"], [], 75), (["1.500", "500"], ["--decimal", "comma"], 75)],
)
def test_other_amounts_tell_a_doubtful_one(cli, amounts, options, expected):
    rows = [["a", "x", amounts[0]], ["a", "y", amounts[1]]]
    assert weights(cli, rows, "--weight", "amount", *options)["x"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (["1,500", ""], ["20", ""], "--decimal point or"),
        (["1,5", ""], ["2.5", ""], "another decimal mark than '1,5' at t.csv"),
        (["$5", ""], ["5 €", ""], "one currency"),
        (["five", ""], ["5", ""], "not an amount"),
        (["5", ""], ["-5", ""], "--spending negative or"),
        (["5", "1/2/2024 10:00"], ["5", "03/04/2024 10:00"], "--date-order"),
        (["5", "soon"], ["5", ""], "not a date"),
        (["1", "500", "2024-01-01"], ["5", ""], "quotation marks"),
    ],
)
def test_what_is_ambiguous_is_never_guessed(cli, first, second, message):
    write(cli, "t.csv", [["a", "x", *first], ["a", "y", *second]])
    status = 2 if "spending" in message else 1
    assert message in cli("import", "t.csv", "-o", "w", *COLUMNS, "--date", "day", status=status).stderr
    assert not (cli.folder / "w").exists()


def test_new_and_thin_clients_are_read_as_the_first_were(cli):
    groups = [[int(code), f"{kind} {n}"] for kind, codes in TYPES.items() for n, code in enumerate(codes)]
    write_csv(cli, "groups.csv", [["code", "group"], *groups])
    rows = [*card_rows(), ["thin", "0742", 50, "2024-03-01"], ["refund", "5411", -5, "2024-03-01"]]
    done = cli(
        "build", write(cli, "t.csv", rows), "-o", "ws", *COLUMNS, "--groups", "groups.csv", "--bands", "--topics", 4
    )
    assert "lacks 1 code" in done.stderr
    tables = cli.exported("ws")
    flags = {row["id"]: (row["empty"], row["thin"]) for row in exported_rows(cli, "documents.csv")}
    assert (len(flags), flags["0"], flags["thin"], flags["refund"]) == (
        122,
        ("false", "false"),
        ("false", "true"),
        ("true", "true"),
    )
    assert b"pets 0 (high)" in tables["phi.csv"]
    stored = {row[0]: row[1:] for row in csv.reader(tables["theta.csv"].decode().splitlines())}
    write(cli, "new.csv", [row for row in rows if row[0] in ("3", "thin")])
    for document in cli.json("infer", "ws", "new.csv")["documents"]:
        assert document["theta"] == pytest.approx(list(map(float, stored[document["id"]])), abs=1e-6)
        assert document["thin"] == (document["id"] == "thin")
    write(cli, "more.csv", card_rows(8, first=500))
    assert "fixed by the first" in cli("import", "more.csv", "-o", "ws", "--append", "--weight", "log", status=2).stderr
    assert cli.json("import", "more.csv", "-o", "ws", "--append")["documents"] == 130
    assert {int(hit["id"]) % 4 for hit in cli.json("search", "ws", "Travel")["hits"]} == {0}


def test_linked_purchases_tie_the_weekday_to_the_code(cli):
    cli("build", write(cli, "t.csv", card_rows()), "-o", "ws", *COLUMNS, "--date", "day", "--linked", "--topics", 4)
    days = {topic["words"][0]["word"]: topic["modalities"]["weekday"][0] for topic in subject_topics(cli).values()}
    assert [code in TYPES["nights"] for code, day in days.items() if day["word"] == "Sat" and day["weight"] > 0.9] == [
        True
    ]


def test_thirty_topics_by_default_and_a_profile_for_each_period(cli):
    generator = random.Random(1)
    rows = [[n % 50, generator.randrange(40), 5, f"2024-0{1 + n // 500}-05"] for n in range(1000)]
    info = cli.json("build", write(cli, "t.csv", rows), "-o", "ws", *COLUMNS, "--date", "day", "--per", "month")
    assert (info["documents"], info["model"]["levels"][0]["topics"]) == (100, 30)
    assert [row["group"] for row in cli.json("shares", "ws", "t1")["rows"]] == ["2024-01", "2024-02"]


def test_credits_returns_and_excluded_rows_have_the_right_sign(cli):
    by_amount = ["--weight", "amount"]
    rows = [["a", "x", "100.00 DR"], ["a", "x", "40.00 CR"], ["a", "y", "40.00 DR"]]
    assert weights(cli, rows, *by_amount) == pytest.approx({"x": 60, "y": 40})
    rows = [["a", "x", "5 руб.", "3 шт"], ["a", "x", "-5", "-1"], ["a", "y", "10", "1"]]
    assert weights(cli, rows, *by_amount, "--quantity", "day") == pytest.approx({"x": 50, "y": 50})
    rows = [["a", "x", -10], ["a", "y", -30], *[["a", "pay", 1]] * 6]
    assert weights(cli, rows, *by_amount, "--exclude", "pay") == pytest.approx({"x": 25, "y": 75})


def test_a_refund_goes_to_the_period_of_its_purchase(cli):
    rows = [["a", "x", 100, "2024-01-30"], ["a", "x", -100, "2024-02-02"], ["a", "y", 9, "2024-01-03"]]
    assert weights(cli, rows, "--date", "day", "--per", "month") == pytest.approx({"y": 100})


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        ("day", [["1.23457E+15", "x", 1]], "a spreadsheet has rounded"),
        ("Валюта операции", [["a", "x", 1, "USD"], ["a", "y", 90, "RUB"]], "one currency"),
        ("currency_code", [["a", "x", 1, "USD"], ["a", "y", 90, "JPY"]], "one currency"),
        ("day", [["1", "x", 1], ["2", "y", 1]], "may be the key"),
    ],
)
def test_what_would_be_misread_is_refused(cli, header, rows, cause):
    write_csv(cli, "c.csv", [["no", "customer" if "key" in cause else "client", "age"], [1, 2, "old"], [2, 1, "old"]])
    write_csv(cli, "t.csv", [["client", "mcc", "sum", header], *rows])
    assert cause in cli("import", "t.csv", "-o", "w", *COLUMNS, "--clients", "c.csv", status=1).stderr


def test_conditions_read_clients_numbers_and_dates_and_whole_months(cli):
    clients = [[client, f"1/{client + 1}/2020", f"{4990.5 + client:,}"] for client in range(20)]
    write_csv(cli, "c.csv", [["client", "joined", "income"], *clients])
    options = ["--clients", "c.csv", "--date", "day", "--per", "month", "--topics", 2]
    cli("build", write(cli, "t.csv", card_rows(20)), "-o", "ws", *COLUMNS, *options)
    for condition, count in {"joined>=2020-01-10": 11, "income>5000": 10, "date>=2024-03-01": 20}.items():
        assert (
            len(cli.json("search", "ws", "5411", "--method", "bm25", "-k", 99, "--where", condition)["hits"]) == count
        )


def test_spellings_of_a_group_are_one_and_doubtful_dates_are_not_compared(cli):
    write_csv(cli, "g.csv", [["mcc", "group"], ["x", "Café"], ["y", "CAFE\u0301"], ["z", "Pets"]])
    write_csv(cli, "c.csv", [["client", "joined"], ["a", "1/2/2020"], ["b", "3/4/2020"]])
    rows = [["a", code, 1] for code in "xyzz"] + [["b", "z", 1]]
    assert weights(cli, rows, "--groups", "g.csv", "--clients", "c.csv")["Café"] == pytest.approx(50)
    cli("train", "w", "--topics", 1)
    refusal = cli("search", "w", "pets", "--method", "bm25", "--where", "joined>=2020-01-10", status=2)
    assert "its day or its month" in refusal.stderr


def test_a_clients_column_is_rewritten_only_if_its_dates_need_an_order_and_have_one(cli):
    clients = [
        ["a", "1/2/2020", "1/2/2020", "13/2/2020", "1/2/2020", 45000],
        ["b", "3/4/2020", "3/14/2020", "2/13/2020", "soon", 1985],
    ]
    write_csv(cli, "c.csv", [["client", "open", "proven", "mixed", "words", "numbers"], *clients])
    write(cli, "t.csv", [["a", "x", 1], ["b", "y", 1]])
    cli("build", "t.csv", "-o", "ws", *COLUMNS, "--clients", "c.csv", "--date-order", "dmy", "--topics", 1)
    fields = cli.json("search", "ws", "x", "--method", "bm25")["hits"][0]["fields"]
    assert [fields[name] for name in ("open", "proven", "mixed", "words", "numbers")] == [
        "2020-02-01",
        "2020-01-02",
        "13/2/2020",
        "1/2/2020",
        "45000",
    ]
