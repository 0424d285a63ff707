"""New documents are read as the workspace's were, unless their file plainly says otherwise."""

import json

import pytest
from document_files import flat_workbook
from input_files import put
from workspace_views import exported_rows, token_lines

OLD = ["rocket orbit launch", "bread butter cheese", "rocket launch moon", "bread cheese soup"]
RUSSIAN = "хоккей матч тренер"


def table(header, row, texts=OLD):
    return header + "".join(row.format(n=n, text=text) + "\n" for n, text in enumerate(texts))


def first(cli, name, content, *options):
    cli("build", put(cli, name, content), "-o", "ws", "--topics", 2, "--passes", 2, "--min-df", 1, *options)


def append(cli, name, content, *options, command=("import",)):
    """The new documents, and the notes."""
    before = cli.json("info", "ws")["documents"]
    notes = cli(*command, put(cli, name, content) if content else name, "-o", "ws", "--append", *options).stderr
    rows = exported_rows(cli, "documents.csv")[before:]
    return [{**cli.json("document", "ws", row["id"]), "date": row["date"]} for row in rows], notes


def texts(cli, *arguments):
    return [document["text"] for document in append(cli, *arguments)[0]]


def tokens(cli):
    """Of the last document."""
    return sorted(token_lines(cli)[-1].split()[1:])


@pytest.mark.parametrize(
    ("old", "options", "new", "right"),
    [
        ("01.02.2024", ["--date-order", "mdy"], "05.04.2024", "2024-05-04"),
        ("01/02/2024", ["--date-order", "dmy"], "05/04/2024", "2024-04-05"),
        ("01.22.2024", [], "05.04.2024", "2024-05-04"),
        ("22/01/2024", [], "2024-05-04", "2024-05-04"),
    ],
)
def test_the_order_of_dates_is_remembered(cli, old, options, new, right):
    first(cli, "a.csv", table("id,text,when\n", "{n},{text}," + old), "--date", "when", *options)
    command = ("build", "--topics", 2, "--passes", 2)
    (document,), notes = append(cli, "b.csv", f"id,text,when\nx,moon,{new}\n", command=command)
    assert document["date"] == right
    assert "starts with" not in notes


def test_an_append_may_teach_the_order_and_one_that_contradicts_it_is_told(cli):
    first(cli, "a.csv", table("id,text,date\n", "{n},{text},2024-01-02"))
    append(cli, "b.csv", "id,text,date\nb,moon,01/02/2024\n", "--date-order", "mdy")
    documents, notes = append(cli, "c.csv", "id,text,date\nc,moon,05/04/2024\nd,soup,25/04/2024\n")
    assert [document["date"] for document in documents] == ["2024-04-05", "2024-04-25"]
    assert "c.csv, line 3: '25/04/2024' starts with its day" in notes
    assert append(cli, "e.csv", "id,text,date\ne,moon,05/04/2024\n")[0][0]["date"] == "2024-05-04"


@pytest.mark.parametrize(
    ("old", "options", "cases"),
    [
        ("a/b", ["--list-separator", "/"], [(["c/d"], ["c", "d"]), (["c;d"], ["c;d"]), (["c|d", "e|f"], ["e", "f"])]),
        ("a,b", ["--list-separator", "none"], [(["c|d", "e|f"], ["e|f"])]),
        ("Orr, J.|Doe, A.", [], [(["Poe, E."], ["Poe, E."]), (["c;d"], ["c", "d"]), (["c,d,e"], ["c", "d", "e"])]),
        ("a, b", [], [(["Oslo, Rome"], ["Oslo", "Rome"]), (["Orr, J.|c"], ["Orr, J.", "c"])]),
    ],
)
def test_the_separator_of_tags_is_remembered(cli, old, options, cases):
    first(cli, "a.csv", table("text,tags\n", '{text},"' + old + '"'), "--modality", "tags", *options)
    for cells, right in cases:
        tags = append(cli, "b.csv", table("text,tags\n", 'moon,"{text}"', cells))[0][-1]["fields"]["tags"]
        assert (tags if isinstance(tags, list) else [tags]) == right


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16le"])
def test_the_encoding_is_remembered_for_what_is_not_utf8(cli, encoding):
    first(
        cli,
        "a.csv",
        table("id;text\n", "{n};{text}", [*OLD, RUSSIAN, RUSSIAN]).encode(encoding),
        "--encoding",
        encoding,
    )
    assert texts(cli, "b.csv", f"id;text\nb;{RUSSIAN}\n".encode(encoding)) == [RUSSIAN]
    assert texts(cli, "c.csv", f"id,text\nc,{RUSSIAN}; moon\n") == [RUSSIAN + "; moon"]
    assert texts(cli, "d.csv", "id,text\nd,moon\n") == ["moon"]
    assert cli.json("infer", "ws", "b.csv")["documents"][0]["known"] >= 3
    found = cli("search", "ws", "--queries", "b.csv", "--trec")
    assert found.stdout.startswith("b Q0 ")
    assert f"read as {encoding}" in found.stderr


def test_the_encoding_is_settled_by_the_first_text_that_tells(cli):
    first(cli, "a.txt", "\n".join([*OLD, RUSSIAN]).encode("cp1251"), "--encoding", "cp1251")
    assert texts(cli, "late.txt", (" " * 300_000 + "moon\n" + RUSSIAN).encode("cp1251")) == ["moon", RUSSIAN]
    assert texts(cli, put(cli, "files/a.txt", RUSSIAN.encode("cp1251"))[:5], None) == [RUSSIAN]
    assert texts(cli, "page.html", "<meta charset=cp1252><p>café".encode("cp1252")) == ["café"]
    assert "not utf-8" in cli("infer", "ws", put(cli, "bad.txt", RUSSIAN.encode() + b"\xff"), status=1).stderr


def test_a_table_without_a_header_is_remembered(cli):
    first(cli, "a.dat", table("", "{n}^{text}"), "--no-header", "--delimiter", "^", "--id", 1, "--text", 2)
    (document,), _ = append(cli, "b.dat", "7^moon, big, round\n")
    assert (document["id"], document["text"]) == ("7", "moon, big, round")
    assert texts(cli, "c.csv", "28,soup\n29,moon\n") == ["soup", "moon"]
    assert texts(cli, "d.csv", "id,text\nd,soup\n") == ["soup"]
    assert texts(cli, "e.csv", "no,message\n11,soup and more soup\n12,moon and a lot more\n")[0] == "soup and more soup"
    assert texts(cli, "f.jsonl", '{"id": "f", "text": "moon"}\n') == ["moon"]
    doubtful = "who,what\nann,soup with bread and butter\n"
    assert "if it is, add --header" in cli("infer", "ws", put(cli, "g.csv", doubtful)).stderr
    assert texts(cli, "g.csv", doubtful, "--header") == ["soup with bread and butter"]


def test_a_lone_column_stays_one(cli):
    first(cli, "a.csv", table("", "{text}"), "--no-header")
    assert texts(cli, "b.csv", "moon, soup\n") == ["moon, soup"]


def test_quotation_marks_stay_text_unless_they_plainly_quote(cli):
    first(cli, "a.csv", table("id,body\n", '{n},"{text}'), "--no-quotes", "--text", "body")
    assert texts(cli, "b.csv", 'id,body\na,"moon\nb,soup"\nc,"x"\n') == ['"moon', 'soup"', '"x"']
    assert texts(cli, "c.csv", 'id,body\nd,"moon, soup"\n') == ["moon, soup"]
    assert texts(cli, "d.csv", 'id,body\ne,"moon\nsoup"\n') == ["moon\nsoup"]
    assert texts(cli, "e.csv", 'id,body\nf,"moon"\n', "--quotes") == ["moon"]


def workbook(**sheets):
    return flat_workbook(**{name: [[cell, "x"] for cell in ["text", *cells]] for name, cells in sheets.items()})


def test_the_sheet_is_remembered_where_there_is_one_of_that_name(cli):
    first(cli, "a.fods", workbook(Drafts=OLD, Final=OLD), "--sheet", "Final")
    assert texts(cli, "b.fods", workbook(Drafts=["soup"], Final=["moon"])) == ["moon"]
    assert texts(cli, "c.fods", workbook(Other=["soup"])) == ["soup"]
    assert texts(cli, "d.csv", "text\nbread\n") == ["bread"]


@pytest.mark.parametrize("options", [["--records", "data.posts"], []])
def test_the_list_of_records_is_remembered_where_there_is_one(cli, options):
    def nested(posts, users):
        return json.dumps({"data": {"users": [{"name": users}], "posts": [{"text": text} for text in posts]}})

    first(cli, "a.json", nested(OLD * 3, "ann"), *options)
    assert texts(cli, "b.json", nested(["moon"], "ann " * 99)) == ["moon"]
    assert texts(cli, "c.jsonl", '{"text": "soup", "data": {"posts": [1]}}\n' * 2) == ["soup", "soup"]
    assert texts(cli, "d.json", json.dumps({"items": [{"text": "bread"}]})) == ["bread"]


def test_a_format_that_had_to_be_named_is_remembered_for_like_files(cli):
    first(cli, "a.txt", table("", "d{n} x{n} {text}"), "--format", "mallet")
    (document,), notes = append(cli, "b.txt", "d7 news moon soup\n")
    assert (document["id"], document["text"]) == ("d7", "moon soup")
    assert "read as MALLET" in notes
    assert texts(cli, "c.txt", "the moon is round\n") == ["the moon is round"]
    assert texts(cli, "d.txt", "id\ttext\nd8\tmoon\n") == ["moon"]


def test_a_folder_is_read_as_the_first_was(cli):
    put(cli, "a/1.txt", "\n".join(OLD))
    put(cli, "b/1.txt", "moon\nsoup\n")
    cli("build", "a", "-o", "ws", "--format", "lines", "--topics", 2, "--min-df", 1)
    assert texts(cli, "b", None) == ["moon", "soup"]


def test_lines_of_tokens_without_ids_are_remembered(cli):
    first(cli, "a.vw", table("", "{text}"), "--no-ids")
    append(cli, "b.vw", "moon soup\n")
    assert {"moon", "soup"} <= set(tokens(cli))
    assert append(cli, "c.vw", "doc7 |@default_class moon\n")[0][0]["id"] == "doc7"


def test_the_layout_and_the_words_of_a_matrix_are_remembered(cli):
    banner = "%%MatrixMarket matrix coordinate integer general\n"
    words = put(cli, "lists/words.txt", "moon\nsoup\nbread\n")
    first(cli, "a.mm", banner + "3 2 4\n0 1 1\n1 1 1\n1 2 1\n2 2 1\n", "--vocab", words, "--transpose", "--zero-based")
    for entries, right in [("3 1 1\n1 1 1\n", "soup"), ("1 3 1\n1 2 1\n", "bread"), ("3 1 1\n3 1 1\n", "bread")]:
        append(cli, "b.mm", banner + entries)
        assert [token for token in tokens(cli) if token[0] != "|"] == [right]


def test_only_an_append_takes_the_first_imports_prefix(cli):
    first(cli, "a.csv", table("id,text\n", "{n},{text}"), "--id-prefix", "a-")
    new = "id,text\n9,moon\n"
    for options, right in [(["--id-prefix", "b-"], "b-9"), ([], "a-9"), (["--id-prefix", ""], "9")]:
        assert append(cli, "b.csv", new, *options)[0][0]["id"] == right
    assert cli.json("infer", "ws", "b.csv")["documents"][0]["id"] == "9"
