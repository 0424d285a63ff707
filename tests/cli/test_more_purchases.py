"""Purchases that are appended to old clients give the profiles of one import."""

import random
import shutil

import pytest
from input_files import write_csv
from stored_files import STORED
from workspace_views import token_lines

COLUMNS = ["--client", "client", "--code", "mcc", "--amount", "sum", "--date", "day"]


def write(cli, name, rows):
    return write_csv(cli, name, [["client", "mcc", "sum", "day", "shop"], *rows])


def random_rows(count, clients, seed):
    """A fifth are refunds, and some amounts are no whole cents. Some have no date."""
    generator = random.Random(seed)
    return [
        [
            f"c{generator.randrange(clients)}@bank",
            generator.choice(["food", "fuel", "toys", "cash", f"rare{seed}"]),
            round(generator.uniform(1, 90), generator.choice([2, 2, 4])) * generator.choice([1, 1, 1, 1, -1]),
            f"2024-{generator.randint(1, 6):02}-{generator.randint(1, 28):02}" if generator.random() < 0.95 else "",
            generator.choice(["web", "till"]),
        ]
        for _ in range(count)
    ]


def ids(cli, workspace):
    return sorted(line.split()[0] for line in token_lines(cli, workspace))


def profiles(cli, workspace):
    """Each one's weights, by modality and token."""
    found = {}
    for line in token_lines(cli, workspace):
        name, *words = line.split()
        found[name, "", ""] = 1
        for word in words:
            if word[0] == "|":
                modality = word
            else:
                token, weight = (word + ":1").split(":")[:2]
                found[name, modality, token] = float(weight)
    return found


def shown(cli, workspace, client):
    document = cli.json("document", workspace, client)
    return document["text"], document["fields"]


def start(cli, rows, *options):
    cli("build", write(cli, "first.csv", rows), "-o", "ws", *COLUMNS, "--topics", 2, "--passes", 2, *options)


def add(cli, rows, *options, **expected):
    return cli("import", write(cli, "more.csv", rows), "-o", "ws", "--append", *options, **expected).stderr


@pytest.mark.parametrize("rules", [["--weight", "amount", "--id-prefix", "a-"], ["--per", "month"]])
def test_appends_give_the_profiles_of_one_import(cli, rules):
    people = [[f"c{number}@bank", 20 + number % 3, "Ann"] for number in range(9)]
    write_csv(cli, "clients.csv", [["client", "age", "first"], *people])
    options = [*rules, "--exclude", "cash", "--clients", "clients.csv", "--modality", "age", "--modality", "shop"]
    batches = [random_rows(120, 9, 1), random_rows(40, 6, 2), random_rows(60, 12, 3), random_rows(1, 3, 4)]
    start(cli, batches[0], *options)
    for rows in batches[1:]:
        add(cli, rows)
    whole = write(cli, "all.csv", [row for rows in batches for row in rows])
    cli("build", whole, "-o", "one", *COLUMNS, "--topics", 2, "--passes", 2, *options)
    assert profiles(cli, "ws") == pytest.approx(profiles(cli, "one"), rel=1e-5)
    for name in ids(cli, "one")[::7]:
        assert shown(cli, "ws", name) == shown(cli, "one", name)


def test_a_refund_moves_to_an_earlier_purchase_that_comes_later(cli):
    others = [[client, code, 5, "2024-01-05", ""] for client in "bcd" for code in ("food", "toys")]
    start(cli, [*others, ["a", "toys", -10, "2024-03-01", ""], ["a", "food", 7, "2024-01-01", ""]], "--per", "month")
    assert "a@2024-03" in ids(cli, "ws")
    add(cli, [["a", "toys", 40, "2024-02-01", ""]])
    assert [name for name in ids(cli, "ws") if name[0] == "a"] == ["a@2024-01", "a@2024-02"]
    assert shown(cli, "ws", "a@2024-02")[0] == "toys 30.00"
    add(cli, [["a", "toys", 25, "2024-02-20", ""], ["a", "toys", 15, "2024-03-01", ""]])
    assert [shown(cli, "ws", f"a@2024-0{month}")[0] for month in (2, 3)] == ["toys 65.00", "toys 5.00"]


def test_a_file_of_refunds_alone_is_not_taken_for_spending(cli):
    start(cli, [[client, code, 50, "2024-01-05", ""] for client in range(30) for code in ("food", "toys")])
    assert "most of these rows are refunds" in add(
        cli, [[client, "toys", -20, "2024-02-01", ""] for client in range(30)]
    )
    assert shown(cli, "ws", "7")[0] == "food 50.00 · toys 30.00"


def test_bands_are_cut_where_the_first_import_cut_them(cli):
    start(cli, [[number % 4, "food", number + 1, "2024-01-05", ""] for number in range(90)], "--bands")
    before = profiles(cli, "ws")
    add(cli, [[0, "food", 1000 + number, "2024-02-01", ""] for number in range(23)])
    low = next(key for key in before if key[0] == "0" and "low" in key[2])
    assert (before[low], profiles(cli, "ws")[low]) == pytest.approx((100 * 8 / 23, 100 * 8 / 46))


def test_replacing_takes_a_clients_history_and_leaves_their_attributes(cli):
    write_csv(cli, "clients.csv", [["client", "age", "city"], *([client, "old", "Oslo"] for client in "abc")])
    rows = [[client, code, 5, f"2024-0{month}-05", ""] for client in "abc" for code in ("x", "y") for month in (1, 2)]
    start(cli, rows, "--per", "month", "--clients", "clients.csv", "--modality", "age")
    write_csv(cli, "moved.csv", [["client", "city"], ["a", "Rome"]])
    add(cli, [["a", "x", 9, "2024-02-01", ""]], "--replace", "--clients", "moved.csv")
    assert ids(cli, "ws") == ["a@2024-02", "b@2024-01", "b@2024-02", "c@2024-01", "c@2024-02"]
    text, fields = shown(cli, "ws", "a@2024-02")
    assert (text, fields["age"], fields["city"]) == ("x 9.00", "old", "Rome")
    assert "the attributes of 1 new client are unknown" in add(cli, [["d", "x", 9, "2024-02-01", ""]])


def test_new_clients_alone_are_told_to_need_the_table_and_the_advice_works(cli):
    write_csv(cli, "clients.csv", [["client", "city"], *([client, "Oslo"] for client in "abcd")])
    rows = [[client, code, 5, "2024-01-05", "web"] for client in "abcd" for code in "xy"]
    start(cli, rows[:6], "--clients", "clients.csv")
    assert "1 new client are unknown. To add them" in add(cli, rows[6:])
    cli("undo", "ws")
    assert "unknown" not in add(cli, rows[6:], "--clients", "clients.csv")
    assert shown(cli, "ws", "d")[1]["city"] == "Oslo"
    start(cli, rows[:6], "--modality", "shop", "--force")
    assert "unknown" not in add(cli, rows[6:])


def test_a_file_that_is_appended_twice_is_refused_and_an_overlap_is_told(cli):
    start(cli, random_rows(80, 5, 1))
    more = [["c1@bank", "food", 10 + day, f"2024-07-0{day}", ""] for day in (1, 2, 3)]
    add(cli, more[:2])
    before = shown(cli, "ws", "c1@bank")
    assert "already has all these 2 purchases" in add(cli, more[:2], status=2)
    assert shown(cli, "ws", "c1@bank") == before
    assert "already had the like of 1 of the 2 purchases" in add(cli, more[1:])
    add(cli, more, "--again")
    assert int(shown(cli, "ws", "c1@bank")[1]["purchases"]) == int(before[1]["purchases"]) + 5


def test_a_client_that_was_stored_without_purchases_takes_only_a_whole_history(cli):
    shutil.copytree(STORED / "format-1/profiles/workspace", cli.folder / "ws")
    assert "without their purchases" in add(cli, [["a", "food", 1, "", ""]], status=2)
    add(cli, [["c", "food", 1, "", ""]])
    add(cli, [["a", "food", 2, "", ""]], "--replace")
    add(cli, [["a", "food", 4, "", ""], ["c", "food", 8, "", ""]])
    cli("train", "ws", "--topics", 2)
    assert [shown(cli, "ws", client)[0] for client in "abc"] == ["food 6.00", "food 3.00 · toys 2.00", "food 9.00"]
    assert shown(cli, "ws", "a")[1]["age"] == "old"


def test_infer_profiles_the_given_rows_alone(cli):
    start(cli, random_rows(80, 5, 1))
    write(cli, "new.csv", [["c1@bank", "food", 5, "2024-07-01", ""]])
    (document,) = cli.json("infer", "ws", "new.csv")["documents"]
    assert (document["thin"], document["known"]) == (True, 1)
