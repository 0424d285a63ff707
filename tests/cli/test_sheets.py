"""A spreadsheet is taken wherever CSV is."""

import re

from document_files import flat_workbook
from input_files import put


def flat_sheet(cli, name, rows):
    return put(cli, name, flat_workbook(A=rows))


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


def test_a_table_that_ends_outside_any_sheet_is_an_error(cli):
    flat_sheet(cli, "a.fods", [["text"], ["garden roses"]])
    whole = (cli.folder / "a.fods").read_text(encoding="utf-8")
    sheet = re.search(r"<(table:)?table[ >].*</(table:)?table>", whole, re.DOTALL).group()
    odd = "<table-cell><p><table><table-cell/></table></p></table-cell>"
    (cli.folder / "a.fods").write_text(whole.replace(sheet, odd), encoding="utf-8")
    assert "a.fods" in cli("import", "a.fods", "-o", "ws", status=1).stderr
