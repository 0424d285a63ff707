"""`label` gives back the user's rows as they came, with their topics."""

import csv
import datetime
import io
import json
import shutil
import zipfile
from urllib.parse import unquote

import openpyxl
import pytest
from input_files import write_csv
from openpyxl.utils.escape import unescape
from stored_files import STORED, traces
from workspace_views import exported_rows, subject_topics

ADDED = ["topic", "topic_name", "topic_weight"]


def build(cli, *arguments):
    cli("build", *arguments, "-o", "ws", "--topics", 3, "--passes", 5)


def labelled(cli, ending, *arguments, workspace="ws"):
    path = cli.folder / f"out.{ending}"
    cli.notes = cli("label", workspace, "-o", path, "--force", *arguments).stderr
    if ending == "xlsx":
        return openpyxl.load_workbook(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf") == (ending == "csv")
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file)) if ending == "csv" else [json.loads(line) for line in file]


def own(rows):
    return [list(row[:-3]) for row in rows]


@pytest.fixture
def texts(posts):
    return [post["text"] for post in posts(30, 8)]


def test_csv_comes_back_cell_for_cell(cli, texts):
    rows = [["", "Why?", "Ticket No", " Unused ", "Title", "Tags", "", "What else", "Tags", "List"]]
    for n, text in enumerate(texts):
        more = f'"{texts[n - 3]}",\nи ещё ' if n % 2 else ""
        tags, items = ("a|b", "['x', 'y']") if n % 3 else ("", "[]")
        rows.append([str(n), f" {text}" * (n != 5), f"{n:03}", "", "Re: x" * (n % 4), tags, "-5", more, " ", items])
    options = ["--text", "what else", "--text", "why?", "--id", "ticket no", "--modality", "tags", "--id-prefix", "a-"]
    build(cli, write_csv(cli, "in.csv", rows), *options)
    written = labelled(cli, "csv")
    assert (own(written), written[0][-3:], cli.notes) == (rows, ADDED, "")
    first = labelled(cli, "jsonl")[1]
    assert list(first)[:10] == ["1", *rows[0][1:6], "7", "What else", "Tags.9", "List"]
    assert list(first.values())[:10] == rows[2]


def test_a_workbook_comes_back_with_its_types_and_formats(cli, texts):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Answer", "When", "Amount", "Share", "Zip", "Code", "Done", "Mixed", "At", "Empty"])
    mixed = [7, "7", None, True, "2024-03-01", datetime.datetime(1900, 1, 5), 1e-7, 2**60, "#N/A", " <r>&</r>\n"]
    for n, text in enumerate(texts):
        when = datetime.datetime(2024, 3, 1 + n, n % 2, 0, n % 3, 250_000 * (n == 4))
        answer = {3: 42, 4: None, 5: "=1+1 " + text, 6: text + "  "}.get(n, text)
        row = [n, answer, when, -n / 8, n / 64, 700 + n, "007", n % 2 == 0, mixed[n % 10], datetime.time(n % 24, 5)]
        book.active.append(row)
        for column, shown in zip("CDEF", ["dd.mm.yyyy", '#,##0.0 "₽"', "0%", "00000"], strict=True):
            book.active[f"{column}{n + 2}"].number_format = shown
    book.active["B7"].data_type = "s"
    book.save(cli.folder / "in.xlsx")
    build(cli, "in.xlsx")

    def cells(sheet):
        rows = sheet.iter_rows(max_col=11)
        return [[(cell.value, type(cell.value), cell.data_type == "f") for cell in row] for row in rows]

    given, written = openpyxl.load_workbook(cli.folder / "in.xlsx").active, labelled(cli, "xlsx")
    rows, topics = written.worksheets
    assert cells(rows) == cells(given)
    assert [cell.number_format for cell in rows[3][:8]] == [cell.number_format for cell in given[3][:8]]
    assert (rows.freeze_panes, rows.auto_filter.ref, rows["A1"].font.bold) == ("A2", "A1:N31", True)
    assert rows.column_dimensions["B"].width > 3 * rows.column_dimensions["A"].width
    assert next(topics.values) == ("topic", "name", "size", "share", "words", "example_1", "example_2", "example_3")
    main = [row[11] for row in rows.values]
    assert [row[2] for row in topics.values][1:] == [main.count(row[0]) for row in list(topics.values)[1:]]
    second = list(labelled(cli, "jsonl")[1].values())[2:11]
    assert second == ["2024-03-02 01:00:01", -0.125, 0.015625, "00701", "007", False, "7", "01:05:00", None]


def test_json_comes_back_exactly(cli, texts):
    rows = [{"n": 1.5, "id": n, "Text": text, "user": {"name": f"u{n % 3}"}} for n, text in enumerate(texts)]
    rows[1] |= {"title": " Padded ", "tags": ["a", "b"], "ok": True, "none": None, "blank": "", "big": 2**63 + 1}
    rows[2] |= {"Text": ["two lines", "of\ttext"], "title": 7}
    rows[3] |= {"Text": ["rocket orbit", "moon"], "id": "three"}
    rows[4] |= {"Text": None, "id": None}
    del rows[5]["id"], rows[5]["Text"]
    rows[4]["n"] = rows[5]["n"] = "\0\x1b\u202e"
    for row in rows[6:]:
        row["id"] += 100
    build(cli, cli.write("in.jsonl", rows), "--modality", "user.name")
    written = labelled(cli, "jsonl")
    assert [{key: row[key] for key in row if key not in ADDED} for row in written] == rows
    assert list(written[0]) == [*rows[0], *ADDED]
    assert "\u202e" not in cli("label", "ws", "--json").stdout
    sheet = labelled(cli, "xlsx").active
    assert (unescape(sheet["A6"].value), sheet["J3"].value) == ("\0\x1b\u202e", str(2**63 + 1))


def test_no_text_runs_as_a_formula(cli, texts):
    runs = ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", " =A1", "- a dash"]
    stays = ["-5", "-1,5", "+7", "-1e-05", "-12.5%", "-", "a=b", "x;=1", "_x0041_", "<r><t>x</t></r>"]
    stays += ["-1 234,5", "-1\u00a0234,5"]
    build(cli, write_csv(cli, "in.csv", [["text", "=note"], *zip(texts, runs + stays, strict=False)]))
    cli("mark", "ws", "t1", "--name", "=evil()")
    written = labelled(cli, "csv")
    assert [row[1] for row in written] == ["'=note", *("'" + text for text in runs), *stays]
    assert "'=evil()" in [row[3] for row in written]
    assert "an apostrophe" in cli.notes
    assert '"x;=1"' in (cli.folder / "out.csv").read_text()
    assert [unescape(row[1]) for row in labelled(cli, "xlsx").active.values] == ["=note", *runs, *stays]
    with zipfile.ZipFile(cli.folder / "out.xlsx") as package:
        assert all(b"<f>" not in package.read(name) for name in package.namelist())
    assert "'=evil()" in cli("topics", "ws", "--csv").stdout


def test_columns_of_csv_get_a_type_in_excel_only_if_all_of_them_has_it(cli, texts):
    rows = [["text", "price", "zip", "day", "flag", "card", "odd"]]
    rows += [
        [text, f"-{n}.50", f"{n:02}", f"2024-02-{n:02}", "true", "1" * 16, f"2023-02-{n:02}"]
        for n, text in enumerate(texts[:29], 1)
    ]
    build(cli, write_csv(cli, "in.csv", rows))
    row = labelled(cli, "xlsx").active[13]
    assert [cell.value for cell in row[1:7]] == [-12.5, "12", datetime.datetime(2024, 2, 12), True, *rows[12][5:]]
    assert row[1].number_format == "0.00"


def test_decimal_commas_and_dotted_dates_get_a_type_in_excel_where_nothing_is_lost(cli, texts):
    typed = {"sum": ["1 234,5", "-1,250", "7", ""], "day": ["31.01.2024", "01.02.2024", "29.02.2024", ""]}
    doubtful = [["1,234"], ["912 345 678"], ["1,0", "007"], ["1,0", "1.5"], ["1,0", "1,234,567"], ["1,0", "1" * 16]]
    doubtful += [
        ["1,5 kg"],
        ["31.01.2024", "01.31.2024"],
        ["31.01.2024", "31.01.2024 10:30"],
        ["1.2.10"],
        ["1,2", "3", "2,14"],
    ]
    columns = typed | {f"c{n}": cells for n, cells in enumerate(doubtful)}
    rows = [[text, *(cells[n % len(cells)] for cells in columns.values())] for n, text in enumerate(texts)]
    build(cli, write_csv(cli, "in.csv", [["text", *columns], *rows]))
    sheet = labelled(cli, "xlsx").active
    written = own(sheet.values)[1:]
    assert [row[1] for row in written[:4]] == [1234.5, -1.25, 7, None]
    assert [row[2] for row in written[:2]] == [datetime.datetime(2024, 1, 31), datetime.datetime(2024, 2, 1)]
    assert [sheet[cell].number_format for cell in ("B2", "B3", "C2")] == ["#,##0.0", "0.000", r"dd\.mm\.yyyy"]
    assert [row[3:] for row in written] == [row[3:] for row in rows]
    assert own(labelled(cli, "csv"))[1:] == rows


def test_rows_follow_appends_replacement_removal_and_erasure(cli, texts):
    rows = [["Id", "Text", "Region"], *([f"a{n}", text, "north " * (n % 2)] for n, text in enumerate(texts))]
    build(cli, write_csv(cli, "in.csv", rows))
    late = [["Secret", "text", "ID"], ["Zebulon ", texts[0], "b0"]]
    cli("import", write_csv(cli, "late.csv", late), "-o", "ws", "--append")
    again = [rows[0], rows[1], ["a1", texts[1], "north  "]]
    counts = cli.json("import", write_csv(cli, "again.csv", again), "-o", "ws", "--append", "--replace")["imported"]
    assert (counts["unchanged"], counts["replaced"]) == (1, 1)
    cli("remove", "ws", "a2")
    kept = [rows[1], *rows[4:]]
    expected = [[*rows[0], "Secret"], *([*row, ""] for row in kept), ["b0", texts[0], "", "Zebulon "], [*again[2], ""]]
    assert own(labelled(cli, "csv")) == expected
    cli("train", "ws", "--topics", 3, "--passes", 2)
    assert own(labelled(cli, "csv")) == expected
    cli("remove", "ws", "b0", "--erase")
    assert own(labelled(cli, "csv")) == [rows[0], *kept, again[2]]
    assert traces(cli.folder / "ws", b"Secret") == {}
    assert cli.json("verify", "ws")["ok"]


def test_topics_are_those_of_every_view_with_names_and_corrections(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", "2,3")
    leaf = labelled(cli, "jsonl")[0]["topic"]
    cli("mark", "ws", leaf, "--name", "Mine")
    cli("assign", "ws", "food1", "--topic", leaf)
    cli("assign", "ws", "sport2", "--topic", "none")
    rows = labelled(cli, "jsonl")
    assert list(rows[0]) == ["id", "title", "text", "label", *ADDED, *(f"level1_{name}" for name in ADDED)]
    assert [rows[1][name] for name in ADDED] == [leaf, "Mine", 1]
    assert (rows[2]["topic"], rows[2]["level1_topic"]) == (None, None)
    for level, prefix in ((1, "level1_"), (2, "")):
        exported = exported_rows(cli, "documents.csv", "--level", level)
        expected = [(row["topic"] or None, float(row["weight"]) if row["weight"] else None) for row in exported]
        assert [(row[prefix + "topic"], row[prefix + "topic_weight"]) for row in rows] == expected
    table = list(csv.DictReader(cli("topics", "ws", "--csv").stdout.splitlines()))
    listed = subject_topics(cli).values()
    assert {row["topic"]: (row["name"], int(row["size"]), row["example_3"]) for row in table} == {
        topic["id"]: (topic["name"], topic["size"], topic["documents"][2]["title"]) for topic in listed
    }


def test_a_column_named_topic_is_kept(cli, texts):
    rows = [["text", "Topic", "model_topic_name"], *([text, "mine", "too"] for text in texts)]
    build(cli, write_csv(cli, "in.csv", rows))
    written = labelled(cli, "csv")
    assert (own(written), written[0][3:]) == (rows, ["model_model_" + name for name in ADDED])
    assert "'Topic'" in cli.notes


def test_a_choice_of_rows_tells_nothing_of_the_others(news):
    rows = labelled(news, "csv", "space3", "food4", "food1", "--where", "label=food", workspace="news")
    assert [row[0] for row in rows] == ["id", "food1", "food4"]
    topics = list(labelled(news, "xlsx", "food4", workspace="news")["Topics"].values)
    assert [row[2] for row in topics] == ["size", 1, 0, 0]
    assert [(row[5] or "")[:7] for row in topics[1:]] == ["No. 4 —", "", ""]
    assert "'nobody'" in news("label", "news", "nobody", "-o", "x.csv", status=1).stderr
    assert "no document meets" in news("label", "news", "--where", "label=z", "-o", "x.csv", status=1).stderr
    assert not (news.folder / "x.csv").exists()


@pytest.mark.parametrize("title", ["", "A title"])
def test_passages_keep_their_columns(cli, texts, title):
    rows = [[str(n), title, f"{text}. {texts[n - 3]}.", f"{texts[n - 6]}. "] for n, text in enumerate(texts)]
    name = write_csv(cli, "in.csv", [["id", "title", "One", "Two"], *rows])
    build(cli, name, "--text", "one", "--text", "two", "--split", 14)
    written = labelled(cli, "csv", "7")
    assert written[0] == ["id", "title", "One", "Two", "passage", *ADDED]
    assert [(row[0], row[1], row[4]) for row in written[1:]] == [("7", title, "1"), ("7", title, "2")]
    for column in (2, 3):
        assert " ".join(row[column] for row in written[1:]).strip() == rows[7][column].strip()


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_the_fields_of_passages_give_way_to_the_users_columns(cli, texts, ending):
    header = ["id", "text", "document_id", "passage"]
    rows = [[f"r{n}", f"{text}. {texts[n - 3]}.", f"D{n}", f"p{n}"] for n, text in enumerate(texts)]
    if ending == "csv":
        rows[3][2:] = ["", ""]
        write_csv(cli, "in.csv", [header, *rows])
    else:
        cli.write("in.jsonl", [dict(zip(header, row, strict=True)) for row in rows])
    build(cli, f"in.{ending}", "--split", 10)
    written = own(labelled(cli, "csv"))
    assert written[0] == [*header, "split_passage"]
    assert [[row[0], *row[2:]] for row in written[1:]] == [[row[0], *row[2:], n] for row in rows for n in "12"]
    fields = cli.json("document", "ws", "r7#2")["fields"]
    assert fields == {"document_id": "D7", "passage": "p7", "split_document_id": "r7", "split_passage": 2}


def test_the_text_and_the_id_may_be_named_as_the_fields_of_passages(cli, texts):
    rows = [["document_id", "Passage"], *([f"r{n}", text] for n, text in enumerate(texts))]
    build(cli, write_csv(cli, "in.csv", rows), "--id", "document_id", "--text", "passage", "--split", 10)
    assert own(labelled(cli, "csv"))[:2] == [[*rows[0], "split_passage"], [*rows[1], "1"]]
    assert cli.json("document", "ws", "r7#1")["fields"] == {"document_id": "r7", "split_passage": 1}


def test_ids_that_were_made_up_are_not_written(cli, texts):
    rows = [["id", "text"], *([f"a{n}" * (n % 2), text] for n, text in enumerate(texts))]
    build(cli, write_csv(cli, "in.csv", rows))
    assert own(labelled(cli, "csv")) == rows
    (cli.folder / "lines.txt").write_text("\n".join(texts), encoding="utf-8")
    build(cli, "lines.txt", "--force")
    assert own(labelled(cli, "csv")) == [["text"], *([text] for text in texts)]


def test_files_tokens_and_purchases_have_rows_too(cli, texts):
    (cli.folder / "notes/old").mkdir(parents=True)
    for n, text in enumerate(texts):
        (cli.folder / f"notes/{'old/' * (n % 2)}{n:02}.txt").write_text(text, encoding="utf-8")
    build(cli, "notes")
    last = labelled(cli, "jsonl")[-1]
    assert (last["id"], last["text"], last["folder"]) == ("old/29.txt", texts[29], "old")
    (cli.folder / "in.vw").write_text("".join(f"d{n} |text {text}\n" for n, text in enumerate(texts)), encoding="utf-8")
    build(cli, "in.vw", "--force")
    assert own(labelled(cli, "csv"))[:2] == [["id", "text"], ["d0", f"|text {texts[0]}"]]
    purchases = [[f"c{n}", word, "2.50"] for n, text in enumerate(texts) for word in text.split()]
    name = write_csv(cli, "bought.csv", [["buyer", "item", "sum"], *purchases])
    build(cli, name, "--client", "buyer", "--code", "item", "--amount", "sum", "--force")
    clients = labelled(cli, "jsonl")
    assert {row["buyer"]: row["spent"] for row in clients} == {f"c{n}": 25 for n in range(30)}


@pytest.mark.parametrize("stored", sorted(STORED.iterdir()), ids=lambda path: path.name)
def test_an_earlier_workspace_gives_what_it_has(cli, stored):
    shutil.copytree(stored / "workspace", cli.folder / "ws")
    given = [json.loads(line) for line in (stored / "documents.jsonl").read_text().splitlines()]
    cli("import", cli.write("late.jsonl", [{"text": "garlic", "id": "late", "new": 1}]), "-o", "ws", "--append")
    rows = labelled(cli, "jsonl")
    assert [(row["text"], row["tag"]) for row in rows[:-1]] == [(row["text"], row["tag"]) for row in given]
    assert (rows[-1]["id"], rows[-1]["new"]) == ("late", 1)
    assert "an earlier release" in cli.notes


def test_past_the_limits_of_excel_nothing_is_lost(cli, texts):
    long = "я😀_x0041_" * 5000
    rows = [{"text": text, "note": long if n == 2 else "x"} for n, text in enumerate(texts)]
    build(cli, cli.write("in.jsonl", rows))
    written = list(labelled(cli, "xlsx").active.values)
    assert written[0][5:] == ("note (2)", "note (3)")
    pieces = [unescape(written[3][column]) for column in (1, 5, 6)]
    assert ("".join(pieces), "32,767" in cli.notes) == (long, True)
    assert max(len(piece.encode("utf-16-le")) for piece in pieces) <= 2 * 32_767
    wide = {"text": "soup"} | {f"c{n}": 1 for n in range(16_384)}
    cli("import", cli.write("wide.jsonl", [wide]), "-o", "ws", "--append")
    before = (cli.folder / "out.xlsx").read_bytes()
    assert "16,384" in cli("label", "ws", "-o", "out.xlsx", "--force", status=1).stderr
    assert (cli.folder / "out.xlsx").read_bytes() == before


def test_a_file_must_be_named_rightly(news):
    assert "-o labelled.xlsx" in news("label", "news", status=2).stderr
    assert ".csv, .xlsx or .jsonl" in news("label", "news", "-o", "rows.xls", status=2).stderr
    assert "workspace's own" in news("label", "news", "-o", "news/parts/rows.csv", status=1).stderr


def test_the_server_gives_files_and_takes_no_path(news, client_of, monkeypatch):
    (news.folder / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(news.folder / "scratch"))
    client = client_of("news")
    news("mark", "news", "t1", "--name", "=x")
    for ending in ("xlsx", "jsonl", "csv"):
        response = client.request("POST", f"/download/label.{ending}", "{}")
        news("label", "news", "-o", f"rows.{ending}")
        assert response.bytes == (news.folder / f"rows.{ending}").read_bytes()
        assert response.getheader("Content-Disposition") == f'attachment; filename="label.{ending}"'
    assert "apostrophe" in json.loads(unquote(response.getheader("Topicsmith-Result")))["notes"][0]
    chosen = client.request("POST", "/download/label.xlsx", '{"ids": ["food1"]}').bytes
    assert [row[0] for row in openpyxl.load_workbook(io.BytesIO(chosen)).active.values] == ["id", "food1"]
    assert client.request("POST", "/download/report.html", "{}").text.startswith("<!doctype html>")
    assert client.request("POST", "/download/label.csv", "{}", Authorization=None).status == 401
    client.json("/download/label.csv", 400, path="rows.csv")
    client.json("/api/label", 400, path="rows.csv")
    client.json("/download/label.csv", 422, ids=[])
    for name in ("export.csv", "assess_judge.csv", "nothing.csv", "label.exe", "label"):
        client.json(f"/download/{name}", 404)
    assert client.json("/api/label", ids="food1")["cells"][0][:2] == ["food1", "No. 1"]
    assert not any((news.folder / "scratch").iterdir())
