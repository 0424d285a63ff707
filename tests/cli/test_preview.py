"""A preview tells what the import then does."""

import openpyxl
import pytest


def test_columns_and_documents_are_those_of_the_import(cli, posts):
    rows = "".join(f"{p['id']};2024-01-02;Note {i};{p['text']}\n" for i, p in enumerate(posts(60)))
    (cli.folder / "a.csv").write_text("ID;Date;Title;Answer\n" + rows)
    before = sorted(cli.folder.iterdir())
    preview = cli.json("preview", "a.csv")
    assert sorted(cli.folder.iterdir()) == before
    assert [preview[role] for role in ("text", "id", "date", "title")] == [["answer"], "id", "date", "title"]
    assert preview["columns"][2] == {"name": "title", "heading": "Title", "values": [f"Note {i}" for i in range(5)]}
    assert (preview["problem"], preview["purchases"], preview["formats"][0]["name"]) == (None, None, "csv")
    cli("build", "a.csv", "-o", "ws", "--topics", 3)
    first = preview["documents"][0]
    assert first["text"] in "".join(piece["text"] for piece in cli.json("document", "ws", first["id"])["pieces"])
    assert "Answer (the text): " in cli("preview", "a.csv").stdout


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("a,b\n" + "one two three four five,six seven eight nine ten\n" * 9, []),
        ("".join(f"first words of it {n},second words of it {n}\n" for n in range(9)), []),
        ("id,text\n1,soup\n1,bread\n", []),
        ("key,text\n1,soup\n", ["--id", "absent"]),
    ],
)
def test_a_refusal_is_the_imports_and_the_columns_are_still_shown(cli, table, options):
    (cli.folder / "a.csv").write_text(table)
    preview = cli.json("preview", "a.csv", *options)
    assert len(preview["columns"]) == 2
    assert preview["problem"] in cli("import", "a.csv", "-o", "ws", *options, status=1).stderr


def test_only_the_start_is_read(cli):
    (cli.folder / "a.jsonl").write_text('{"text": "soup and bread"}\n' * 100_000 + "{broken")
    assert cli.json("preview", "a.jsonl")["problem"] is None


def test_sheets(cli, posts):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Made in May"])
    sheet = book.create_sheet("Answers")
    for row in [("text",), *((post["text"],) for post in posts(9))]:
        sheet.append(row)
    book.save(cli.folder / "a.xlsx")
    preview = cli.json("preview", "a.xlsx")
    assert (preview["sheets"], preview["sheet"], preview["text"]) == (["About", "Answers"], "Answers", ["text"])
    preview = cli.json("preview", "a.xlsx", "--sheet", "Absent")
    assert (preview["sheets"], "has no sheet" in preview["problem"]) == (["About", "Answers"], True)


def test_files_by_kind_and_the_encoder_by_language(cli, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(cli.folder / "cache"))
    (cli.folder / "notes").mkdir()
    for name in ("a.txt", "b.txt", "c.md", "d.png"):
        (cli.folder / "notes" / name).write_text("The soup was too cold, and we waited an hour for the bread.")
    preview = cli.json("preview", "notes")
    assert [(kind["description"], kind["files"]) for kind in preview["formats"]] == [("txt", 2), ("md", 1)]
    assert (preview["skipped"], preview["columns"]) == ({"Image": 1}, [])
    assert preview["encoder"] == {"name": "sentence-transformers/all-MiniLM-L6-v2", "bytes": 91e6, "cached": False}
    (cli.folder / "notes/e.txt").write_text("Суп был слишком холодным, и мы целый час ждали, когда принесут хлеб.")
    assert "multilingual" in cli.json("preview", "notes")["encoder"]["name"]


def test_purchases_are_offered_and_reviews_are_not_taken_for_them(cli):
    rows = "".join(f"c{i % 7},2024-01-02,red tea cup with lid,2,1.50\n" for i in range(30))
    (cli.folder / "a.csv").write_text("Customer ID,Date,Product,Quantity,Price\n" + rows)
    columns = {"client": "customer id", "code": "product", "amount": "price", "quantity": "quantity", "date": "date"}
    assert cli.json("preview", "a.csv")["purchases"] == columns
    preview = cli.json("preview", "a.csv", *(f"--{option}={name}" for option, name in columns.items()))
    assert (preview["purchases"], preview["problem"], preview["encoder"]) == (columns, None, None)
    (cli.folder / "b.csv").write_text("customer,product,price,text\n" + "c1,cup,1.50,it broke at once\n" * 9)
    assert cli.json("preview", "b.csv")["purchases"] is None


def test_an_append_is_read_as_the_workspace_was(cli, posts):
    (cli.folder / "a.csv").write_text("q,a\n" + "".join(f"{p['text']},{p['text']}\n" for p in posts(30)))
    cli("import", "a.csv", "-o", "ws", "--text", "a")
    preview = cli.json("preview", "a.csv", "-o", "ws", "--append")
    assert (preview["text"], preview["documents"][0]["id"]) == (["a"], "31")


@pytest.mark.parametrize(
    ("last", "options", "is_asked"), [(4, [], True), (13, [], False), (4, ["--date-order", "dmy"], False)]
)
def test_dates_that_do_not_tell_their_order_are_noted(cli, last, options, is_asked):
    (cli.folder / "a.csv").write_text(f"date,text\n01/02/2024,soup\n{last}/03/2024,bread\n")
    notes = cli.json("preview", "a.csv", *options)["notes"]
    assert any("'01/02/2024', tells whether" in note for note in notes) == is_asked


def test_a_column_of_written_dates_is_offered_where_none_is_named_so(cli):
    rows = "45000,2024-01-02,21.03.2024,soup\n45001,soon,22.03.2024,bread\n45002,2024-01-03,,rice\n"
    (cli.folder / "a.csv").write_text("ticket,due,opened,text\n" + rows)
    preview = cli.json("preview", "a.csv")
    assert (preview["date"], preview["likely_date"]) == (None, "opened")
    assert cli.json("preview", "a.csv", "--date", "opened")["likely_date"] is None
