"""Fields as people type them, in filters and groups, and sheets wherever CSV is taken."""

import re

import pytest
from document_files import flat_workbook
from input_files import put


def flat_sheet(cli, name, rows):
    return put(cli, name, flat_workbook(A=rows))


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


def test_a_sheet_is_appended_inferred_and_asked(news):
    sheet = flat_sheet(news, "new.fods", [["New posts"], ["id", "text"], ["n1", "rocket orbit"], ["n2", "garlic soup"]])
    (news.folder / "new.csv").write_text("id,text\nn1,rocket orbit\nn2,garlic soup\n")
    assert news("infer", "news", sheet).stdout == news("infer", "news", "new.csv").stdout
    assert len(news.json("search", "news", "--queries", sheet)["queries"]) == 2
    news("import", sheet, "-o", "news", "--append", "--sheet", "A")
    assert news.json("search", "news", "soup", "--where", "id=n2")["hits"][0]["id"] == "n2"


def test_transactions_and_their_side_tables_may_be_sheets(cli):
    tables = {
        "buys": [["client", "code", "sum"], *([f"c{n % 6}", 5400 + n % 4, 1.125 + n] for n in range(90))],
        "groups": [["code", "group"], *([5400 + n, f"shop{n % 3}"] for n in range(4))],
    }
    for name, rows in tables.items():
        flat_sheet(cli, f"{name}.fods", rows)
        (cli.folder / f"{name}.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    options = ["--client", "client", "--code", "code", "--amount", "sum", "--weight", "amount", "--topics", 2]
    cli("build", "buys.fods", "--groups", "groups.fods", "-o", "sheet", *options)
    cli("build", "buys.csv", "--groups", "groups.csv", "-o", "text", "--decimal", "point", *options)
    assert cli.exported("sheet") == cli.exported("text")


def test_a_zero_does_not_turn_three_decimals_into_thousands(cli):
    rows = [{"id": value, "text": "garden roses", "v": value} for value in ("4.333", "3.667", "0", "4.500")]
    cli("build", cli.write("a.jsonl", rows), "-o", "ws", "--topics", 1, "--keep-repeats")
    assert {hit["id"] for hit in cli.json("search", "ws", "garden", "--where", "v>=4")["hits"]} == {"4.333", "4.500"}


def test_a_table_that_ends_outside_any_sheet_is_an_error(cli):
    flat_sheet(cli, "a.fods", [["text"], ["garden roses"]])
    whole = (cli.folder / "a.fods").read_text(encoding="utf-8")
    sheet = re.search(r"<(table:)?table[ >].*</(table:)?table>", whole, re.DOTALL).group()
    odd = "<table-cell><p><table><table-cell/></table></p></table-cell>"
    (cli.folder / "a.fods").write_text(whole.replace(sheet, odd), encoding="utf-8")
    assert "a.fods" in cli("import", "a.fods", "-o", "ws", status=1).stderr
