"""Documents as people hold them."""

import bz2
import csv
import gzip
import lzma
import resource
import shutil
import subprocess
import zipfile

import pytest
from input_files import put
from workspace_views import token_lines


def tokens_of(cli, *arguments, **options):
    """The imported corpus, as the lines of its Vowpal Wabbit export."""
    cli("import", *arguments, "-o", "scratch", "--force", **options)
    return token_lines(cli, "scratch")


def write_table(path, records, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as out:
        writer = csv.DictWriter(out, list(records[0]), **dialect)
        writer.writeheader()
        writer.writerows(records)
    return path


def test_every_form_of_a_table_gives_one_corpus(cli, posts):
    clean = tokens_of(cli, "posts.jsonl", "--modality", "label")
    records = [post | {"label": post["label"].upper() if n == 5 else post["label"]} for n, post in enumerate(posts(90))]
    data = write_table(cli.folder / "a.csv", records).read_bytes()
    write_table(cli.folder / "b.txt", records, "utf-16", delimiter="\t")
    for name, module in (("c.csv.gz", gzip), ("d.xz", lzma), ("e.csv.bz2", bz2)):
        (cli.folder / name).write_bytes(module.compress(data))
    subprocess.run(["zstd", "-q", cli.folder / "a.csv"], check=True)
    with zipfile.ZipFile(cli.folder / "ф.zip", "w") as archive:
        archive.writestr("папка/a.csv", data)
    for name in ("a.csv", "b.txt", "c.csv.gz", "d.xz", "e.csv.bz2", "a.csv.zst", "ф.zip"):
        assert tokens_of(cli, name, "--modality", "label") == clean, name
        with (cli.folder / name).open("rb") as pipe:
            assert tokens_of(cli, "-", "--modality", "label", stdin=pipe) == clean, name

    (cli.folder / "cut.zst").write_bytes((cli.folder / "a.csv.zst").read_bytes()[:-9])
    assert "cut short" in cli("import", "cut.zst", "-o", "ws", status=1).stderr


@pytest.fixture
def tree(cli):
    files = {
        "space/b.txt": b"rocket orbit\r\nmoon",
        "space/a.MD": b"# Launch\n\nThe *rocket* [left](x/y.html).",
        "еда/c.html": "<meta charset=windows-1251><title>Хлеб</title><p style='x'>масло".encode("cp1251"),
        "copy.txt.gz": gzip.compress(b"rocket orbit\nmoon\n"),
        "empty.txt": b"",
        "paper.rtf": b"{\\rtf1 words}",
        "renamed.txt": b"{\\rtf1 words}",
        ".git/notes.txt": b"hidden",
    }
    for name, data in files.items():
        put(cli, f"docs/{name}", data)
    return cli


def test_a_folder_and_its_archives_give_one_corpus(tree):
    expected = [
        "copy.txt.gz |text rocket orbit moon ",
        "empty.txt ",
        "space/a.MD |text launch rocket left |folder space ",
        "space/b.txt |text rocket orbit moon |folder space ",
        "еда/c.html |text хлеб масло |folder еда ",
    ]
    archives = [shutil.make_archive(tree.folder / "all", kind, tree.folder, "docs") for kind in ("zip", "tar", "gztar")]
    for path in ("docs", *archives):
        assert tokens_of(tree, path, "--modality", "folder", env={"LC_ALL": "C"}) == expected


def test_the_report_counts_what_was_read_and_skipped(tree):
    report = tree.json("import", "docs", "-o", "docs/ws")["imported"]
    assert [report[key] for key in ("read", "empty", "duplicates", "skipped_kinds")] == [
        5,
        1,
        1,
        {"Old Word and RTF": 2},
    ]
    done = tree("import", "docs", "-o", "ws")
    assert "libreoffice" in done.stderr
    assert "Read 5 documents (one document a file): 1 empty, 1 duplicate (kept), 2 files skipped" in done.stdout
    assert len(tokens_of(tree, "docs/space/b.txt", "docs/copy.txt.gz")) == 2


def test_stray_files_do_not_change_how_a_folder_or_a_pattern_is_read(cli):
    (cli.folder / "talk.txt").write_text("".join(f"00:0{n} Anna: hello there\n" for n in range(9)))
    (cli.folder / "letter.txt").write_text("Hello, Anna\nIt was a long day, and a short night\n")
    assert len(tokens_of(cli, "talk.txt", "letter.txt")) == 2
    shutil.rmtree(cli.folder / "out")
    assert cli.json("import", ".", "-o", "ws")["documents"] == 90


def test_the_language_is_reported(cli):
    german = "Der Hund und die Katze sind nicht in dem Haus, aber sie kommen bald."
    for text, language in (
        (german, "german"),
        ("Он сказал, что это не дом", "russian"),
        ("The cat is in it", "english"),
    ):
        done = cli("import", cli.write("a.jsonl", [{"text": text}]), "-o", language)
        assert f"language: {language}" in done.stdout


def test_own_stop_words_and_lemmas_apply_to_documents_and_queries(cli):
    (cli.folder / "stop.txt").write_text("# ours\nRocket, e-mail\n", encoding="utf-16")
    (cli.folder / "lemmas.csv").write_text(
        "form;pos;lemma\nmice;n;mouse\nbought;v;purchase\nлюди;n;человек\n", encoding="utf-8"
    )
    cli.write("a.jsonl", [{"text": "The rockets, mice, mouse, purchases, e-mail, Люди"}, {"text": "moon"}])
    options = ["a.jsonl", "--stop-words", "stop.txt", "--lemmas", "lemmas.csv"]
    assert tokens_of(cli, *options)[0] == "1 |text mouse mouse purchase человек "
    assert tokens_of(cli, "a.jsonl", "--no-default-stop-words")[0].startswith("1 |text the rockets")
    cli("build", *options, "-o", "ws", "--topics", 2)
    assert cli.json("search", "ws", "bought")["hits"][0]["id"] == "1"
    cli("import", *options, "-o", "ws", "--append")
    assert "is fixed" in cli("import", *options[:3], "-o", "ws", "--append", status=2).stderr

    (cli.folder / "a.vw").write_text("d Rocket rocket")
    assert tokens_of(cli, "a.vw", "--stop-words", "stop.txt") == ["d rocket "]


def test_appended_documents_are_searchable_at_once(cli, posts):
    options = ["--modality", "label", "--language", "en"]
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, *options)
    before = cli.exported("ws")
    first = next(posts(1))
    more = [
        {"id": "new", "text": "garlic soup zebra " * 9, "label": "food", "date": "2 May 2024"},
        first | {"id": "copy"},
    ]
    info = cli.json("import", cli.write("more.jsonl", more), "-o", "ws", "--append", *options)
    assert (info["documents"], info["imported"]["duplicates"], info["model"]["version"]) == (92, 1, 1)
    after = cli.exported("ws")
    assert after["phi.csv"] == before["phi.csv"]
    assert after["theta.csv"].startswith(before["theta.csv"])
    rows = after["theta.csv"].decode().splitlines()
    assert rows[-1].partition(",")[2] == rows[1].partition(",")[2]
    assert b",2024-05-02\n" in after["documents.csv"]
    assert "new" in [hit["id"] for hit in cli.json("search", "ws", "garlic soup", "-k", 31)["hits"]]

    cli("build", cli.write("last.jsonl", [{"text": "zebra"}]), "-o", "ws", "--append", "--topics", 3)
    after = cli.exported("ws")
    assert b"\ntext,zebra," in after["phi.csv"]
    assert b"\n93," in after["theta.csv"]


def test_an_append_that_does_not_fit_changes_nothing(news):
    before = news.exported("news")
    (news.folder / "a.vw").write_text("d a")
    append = ["-o", "news", "--append"]
    assert "--id-prefix" in news("import", "posts.jsonl", *append, status=1).stderr
    assert "--language is fixed" in news("import", "posts.jsonl", *append, "--language", "de", status=2).stderr
    assert "holds prose" in news("import", "a.vw", *append, status=2).stderr
    assert "--append" in news("import", "a.vw", "-o", "news", status=1).stderr
    news("import", "a.vw", "-o", "mistyped", "--append", status=1)
    assert news.exported("news") == before
    assert news.json("import", "posts.jsonl", *append, "--id-prefix", "b")["duplicates"] == 90


def test_a_book_is_split_into_passages(cli, posts):
    (cli.folder / "book.txt").write_text("\n\n".join(post["text"] + "." for post in posts(30)), encoding="utf-8")
    info = cli.json("build", "book.txt", "-o", "ws", "--split", 27, "--topics", 3)
    assert (info["imported"]["read"], info["documents"]) == (1, 30)
    fields = cli.json("search", "ws", "bread")["hits"][0]["fields"]
    assert (fields["document_id"], fields["passage"] % 3) == ("book.txt", 2)


def test_hard_tokens_survive_export_and_import(cli):
    tags = ["12:30", "https://example.org/a?b=1", "a|b", "|c", "new york"]
    cli(
        "import",
        cli.write("a.jsonl", [{"id": "a b:c", "text": "moon", "tags": tags}]),
        "-o",
        "ws",
        "--modality",
        "tags",
    )
    for kind, name in (("vw", "corpus.vw"), ("uci", "docword.corpus.txt")):
        cli("export", "ws", "-o", kind, "--format", kind)
        cli("build", f"{kind}/{name}", "-o", "again", "--topics", 1, "--force")
        rows = csv.reader(cli.exported("again")["phi.csv"].decode().splitlines())
        assert {row[1] for row in rows if row[0] == "tags"} == set(tags)


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


@pytest.mark.parametrize(
    ("name", "start", "unit", "message"),
    [
        ("line.txt", b"", b"word ", "over the limit of 256 MB"),
        ("cell.csv", b'id,text\n1,"', b"word " * 200 + b"\n", "over the limit of 256 MB"),
        ("bomb.txt.gz", b"", b"a b\n", "unpack from a hundredth"),
        ("bomb.zip", b"", b"a b\n", "unpack from a hundredth"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused_within_a_gigabyte(cli, build_folder, name, start, unit, message):
    if build_folder.name == "sanitize":
        pytest.skip("ASan reserves terabytes of addresses")
    path, megabyte = cli.folder / name, unit * (2**20 // len(unit))
    if name.endswith(".gz"):
        path.write_bytes(gzip.compress(megabyte) * 2000)
    elif name.endswith(".zip"):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("a.txt", "w") as out:
            out.writelines([megabyte] * 400)
    else:
        with path.open("wb") as out:
            out.writelines([start, *[megabyte] * 270])
    assert message in cli("import", name, "-o", "ws", "--threads", 2, status=1, preexec_fn=cap_memory).stderr
    assert not (cli.folder / "ws").exists()
    path.unlink()
