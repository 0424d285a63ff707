"""Fields as people type them, in filters and groups."""

import pytest


@pytest.fixture
def typed(cli):
    columns = {
        "comma": ["999,5", "1138,41", "1,250", "2000"],
        "english": ["999.5", "1,138.41", "1.250", "2,000"],
        "german": ["999,5", "1.138,41", "1,250", "2.000"],
        "spaced": ["999,5", "1\u00a0138,41", "−1 200", "２０００"],
        "whole": ["999", "1,138", "1", "2,000"],
        "points": ["999", "1.138", "1", "2.000"],
        "money": ["$999.50", "$1,138.41", "($1,200.00)", "$2,000"],
        "mass": ["999 kg", "1138 kg", "n/a", "2E+03"],
        "open": ["1,138", "2,500", "3,000", "4,000"],
        "mixed": ["5 kg", "500 g", "2 kg", "1 g"],
        "region": ["East.", "East", "Ｅａｓｔ", "East"],
        "size": ["10", "9.5", "10.0", "-3"],
        "code": ["007", "7", "Q7", "7A"],
    }
    records = [{"text": "rocket orbit", **{name: values[i] for name, values in columns.items()}} for i in range(4)]
    cli("build", cli.write("typed.jsonl", records), "-o", "ws", "--topics", 1)
    return cli


def passing(cli, condition):
    return "".join(sorted(hit["id"] for hit in cli.json("search", "ws", "rocket", "--where", condition)["hits"]))


def test_numbers_are_read_by_their_columns_convention(typed):
    for field in ["comma", "english", "german", "spaced", "whole", "points", "money", "mass"]:
        assert (passing(typed, f"{field}>=1000"), passing(typed, f"{field}=2000")) == ("24", "4"), field
    assert passing(typed, "german>=1.000") == passing(typed, "english>=1,000") == "24"
    assert (passing(typed, "code=7"), passing(typed, "code=007")) == ("2", "1")


def test_unclear_numbers_are_named(typed):
    assert "decimals or thousands" in typed("search", "ws", "rocket", "--where", "open>=2000", status=2).stderr
    assert passing(typed, "open>2,500") == "34"
    assert "several units" in typed("search", "ws", "rocket", "--where", "mixed>3", status=2).stderr
    assert passing(typed, "mixed>3 kg") == "1"


def test_spellings_of_a_value_are_one_group(typed):
    def groups(field):
        return [(row["group"], row["documents"]) for row in typed.json("shares", "ws", "--by", field)["rows"]]

    assert (groups("region"), passing(typed, "region=east")) == ([("East", 4)], "1234")
    assert groups("size") == [("-3", 1), ("9.5", 1), ("10", 2)]


def test_a_zero_does_not_turn_three_decimals_into_thousands(cli):
    rows = [{"id": value, "text": "garden roses", "v": value} for value in ("4.333", "3.667", "0", "4.500")]
    cli("build", cli.write("a.jsonl", rows), "-o", "ws", "--topics", 1, "--keep-repeats")
    assert {hit["id"] for hit in cli.json("search", "ws", "garden", "--where", "v>=4")["hits"]} == {"4.333", "4.500"}
