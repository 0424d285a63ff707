import csv
import io
import math
import random

import pytest

TYPES = {
    "travel": {"4511": 400, "7011": 150, "5309": 40},
    "repair": {"5211": 90, "5231": 35, "5251": 12},
    "pets": {"0742": 60, "5995": 25, "0780": 30},
    "nights": {"5813": 30, "4121": 15, "7832": 12},
}
COLUMNS = ["--format", "transactions", "--client", "client", "--code", "mcc", "--amount", "sum"]


def card_rows(clients=120, first=0):
    """Everyone buys groceries, and client n mostly spends in way n % 4. Nights out are on Saturdays."""
    generator = random.Random(first)
    rows = []
    for client in range(first, first + clients):
        for _ in range(30):
            kind = list(TYPES)[client % 4] if generator.random() < 0.9 else generator.choice(list(TYPES))
            code, price = generator.choice([*TYPES[kind].items(), ("5411", 20)])
            day = 7 * generator.randrange(4) + (2 if kind == "nights" else generator.randrange(4, 8))
            rows.append([str(client), code, round(price * generator.lognormvariate(0, 0.7), 2), f"2024-03-{day:02}"])
    generator.shuffle(rows)
    return rows


def write(cli, name, rows, header=("client", "mcc", "sum", "day"), delimiter=",", above="", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows([header, *rows])
    (cli.folder / name).write_text(above + text.getvalue(), encoding="utf-8", newline="")
    return name


def weights(cli, rows, *options):
    """The first client's tokens."""
    cli("import", write(cli, "t.csv", rows), "-o", "w", "--force", *COLUMNS, "--min-purchases", 1, *options)
    cli("export", "w", "-o", "out", "--format", "vw", "--force")
    words = (cli.folder / "out" / "corpus.vw").read_text().splitlines()[0].split()[1:]
    return {word.split(":")[0]: float((word + ":1").split(":")[1]) for word in words if word[0] != "|"}


@pytest.fixture
def cards(cli):
    ages = [[client, "young" if (client % 4 == 3) != (client % 5 == 0) else "old", "Oslo"] for client in range(120)]
    write(cli, "clients.csv", ages, ["client", "age", "city"])
    write(cli, "cards.csv", card_rows())
    cli(
        "build",
        "cards.csv",
        "-o",
        "ws",
        *COLUMNS,
        "--date",
        "day",
        "--clients",
        "clients.csv",
        "--modality",
        "age",
        "--topics",
        4,
    )
    return cli


def subject_topics(cli, workspace="ws"):
    return [topic for topic in cli.json("topics", workspace)["topics"] if not topic["background"]]


def test_planted_spending_types_are_recovered_with_their_ages_and_prices(cards):
    topics = {frozenset(word["word"] for word in topic["words"][:3]): topic for topic in subject_topics(cards)}
    assert set(topics) == set(map(frozenset, TYPES.values()))
    nights, travel = topics[frozenset(TYPES["nights"])], topics[frozenset(TYPES["travel"])]
    assert [topic["modalities"]["age"][0]["word"] for topic in (nights, travel)] == ["young", "old"]
    assert travel["spending"][0] == {"word": "4511", "weight": pytest.approx(400 / 590, abs=0.08)}
    assert nights["modalities"]["age"][0]["weight"] == pytest.approx(0.8, abs=0.05)
    assert "age: young" in cards("topics", "ws").stdout
    assert {int(hit["id"]) % 4 for hit in cards.json("search", "ws", "--doc", 2, "--where", "city=Oslo")["hits"]} == {2}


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
        write(cards, "a.csv", rows[:900], header, ";", "\ufeffВыписка по счёту\n\n"),
        write(cards, "b.csv", rows[900:], header, "\t", quoting=csv.QUOTE_ALL),
    ]
    done = cards(
        "build",
        *files,
        "-o",
        "bank",
        *COLUMNS,
        "--date",
        "day",
        "--clients",
        "clients.csv",
        "--modality",
        "age",
        "--topics",
        4,
    )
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
    write(
        cli,
        "groups.csv",
        [[int(code), f"{kind} {n}"] for kind, codes in TYPES.items() for n, code in enumerate(codes)],
        ["code", "group"],
    )
    rows = [*card_rows(), ["thin", "0742", 50, "2024-03-01"], ["refund", "5411", -5, "2024-03-01"]]
    done = cli(
        "build", write(cli, "t.csv", rows), "-o", "ws", *COLUMNS, "--groups", "groups.csv", "--bands", "--topics", 4
    )
    assert "lacks 1 code" in done.stderr
    tables = cli.exported("ws")
    flags = {
        row["id"]: (row["empty"], row["thin"])
        for row in csv.DictReader(tables["documents.csv"].decode("utf-8-sig").splitlines())
    }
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
    days = {topic["words"][0]["word"]: topic["modalities"]["weekday"][0] for topic in subject_topics(cli)}
    assert [code in TYPES["nights"] for code, day in days.items() if day["word"] == "Sat" and day["weight"] > 0.9] == [
        True
    ]


def test_thirty_topics_by_default_and_a_profile_for_each_period(cli):
    generator = random.Random(1)
    rows = [[n % 50, generator.randrange(40), 5, f"2024-0{1 + n // 500}-05"] for n in range(1000)]
    info = cli.json("build", write(cli, "t.csv", rows), "-o", "ws", *COLUMNS, "--date", "day", "--per", "month")
    assert (info["documents"], info["model"]["levels"][0]["topics"]) == (100, 30)
    assert [row["group"] for row in cli.json("shares", "ws", "t1")["rows"]] == ["2024-01", "2024-02"]
