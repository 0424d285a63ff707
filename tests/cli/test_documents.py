"""Files that are one document: PDF, Word, slides and e-books."""

import csv
import gzip
import os
import shutil
import signal
import subprocess
import textwrap
import time
from pathlib import Path

import pytest
from document_files import (
    column,
    docx,
    epub,
    locked_pdf,
    open_document,
    paragraph,
    pdf,
    pdf_of_streams,
    pptx,
    run,
    shape,
    zip_of,
)
from input_files import put
from stored_files import stored_texts


def put_all(cli, files):
    for name, content in files.items():
        put(cli, name, content)


def text_of(cli, name, content):
    put(cli, name, content)
    return stored_texts(cli, name)[name]


def refusal(cli, name, content):
    put(cli, name, content)
    return cli("import", name, "-o", "refused", status=1).stderr


def test_a_pdf_is_read_down_its_columns_without_heads_and_with_words_joined(cli):
    bodies = [
        column(["The infra-", "structure of a well-", "known city is"], top=600)
        + column(["well-known to those who main-"], left=320, top=700),
        column(["tain it."]),
        column(["Bridges fall."]),
    ]
    heads = [column(["Annual Report"], top=790) + column([f"Page {n + 7} of 9"], top=40) for n in range(3)]
    assert text_of(cli, "a.pdf", pdf_of_streams([head + body for head, body in zip(heads, bodies, strict=True)])) == (
        "",
        "The infrastructure of a well-known city is well-known to those who maintain \fit.\n\n\fBridges fall.",
    )


def test_a_tightly_set_pdf_keeps_its_spaces(cli):
    line = "several words that stand so close together that they might be taken for one"
    assert text_of(cli, "a.pdf", pdf_of_streams(["-1.5 Tw " + column([line])])) == ("", line)


@pytest.mark.parametrize("split", [[], ["--split", 20]])
def test_a_hit_has_the_page_of_its_best_word(cli, posts, split):
    texts = [textwrap.fill(post["text"], 60) for post in posts(9) if post["text"].isascii()]
    put_all(cli, {"docs/a.pdf": pdf("", texts[0], texts[1], "zebra\n" + texts[2]), "docs/b.txt": b"a giraffe and soup"})
    put_all(cli, {f"docs/{n}.pdf": pdf(text) for n, text in enumerate(texts)})
    cli("build", "docs", "-o", "ws", "--topics", 2, *split)
    hit = cli.json("search", "ws", "zebra", "-k", 1)["hits"][0]
    assert (hit["id"].split("#")[0], hit["page"], hit["fields"]["pdf_pages"]) == ("a.pdf", 4, 4)
    view = cli.json("document", "ws", hit["id"], "--page", hit["passages"][0]["page"])
    assert (view["page"], "zebra" in view["text"], "\f" in view["text"]) == (4, True, False)
    assert "[page 4]\n\nzebra" in cli("document", "ws", hit["id"]).stdout
    assert "to 4" in cli("document", "ws", hit["id"], "--page", 5, status=2).stderr
    assert "page 4 " in cli("search", "ws", "zebra", "-k", 1).stdout
    assert next(csv.DictReader(cli("search", "ws", "zebra", "--csv").stdout.splitlines()))["page"] == "4"
    assert "page" not in cli.json("search", "ws", "giraffe", "-k", 1)["hits"][0]


def test_word_shows_what_word_shows(cli):
    def field(step):
        return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'

    box = f"<w:txbxContent>{paragraph('In a box')}</w:txbxContent>"
    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Titel"/></w:pPr>{run("Report")}</w:p>'
        f"<w:p>{run('Opt')}<w:r><w:softHyphen/></w:r>{run('ional ')}"
        f'<w:del><w:r><w:delText>gone</w:delText><w:footnoteReference w:id="3"/></w:r></w:del>'
        f"<w:moveFrom>{run('moved')}</w:moveFrom>{run('hidden', '<w:vanish/>')}<w:ins>{run('new')}</w:ins>"
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        f'</mc:AlternateContent><w:footnoteReference w:id="2"/><w:tab/></w:r>'
        f"{field('begin')}<w:r><w:instrText>HYPERLINK</w:instrText></w:r>{run('code')}{field('separate')}"
        f"{run('link')}{field('end')}<w:r><w:noBreakHyphen/></w:r>{run('up')}</w:p>"
        f"<w:tbl><w:tr><w:tc>{paragraph('left')}</w:tc><w:tc>{paragraph('right')}</w:tc></w:tr></w:tbl>"
        '<w:p><dgm:relIds r:dm="diagramData"/></w:p>'
    )
    file = docx(
        body,
        styles='<w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>',
        footnotes="".join(f'<w:footnote w:id="{n}">{paragraph(f"Note {n}")}</w:footnote>' for n in (2, 3)),
        diagramData=paragraph("Diagram"),
        header=paragraph("Head"),
        comments=paragraph("Comment"),
    )
    expected = "Optional new link-up\n\nIn a box\n\nleft\n\nright\n\nDiagram\n\nNote 2"
    assert text_of(cli, "a.docx", file) == ("Report", expected)


def test_slides_come_in_the_order_of_the_show(cli):
    furniture = shape("Acme", "ftr") + shape("7", "sldNum")
    slides = [shape("Last", "title") + furniture, shape("First", "ctrTitle") + furniture + shape("Body"), shape("Cut")]
    file = pptx(slides, [1, 0], notes=shape("Say this", "body") + furniture)
    assert text_of(cli, "a.pptx", file) == ("First", "Body\n\nSay this\n\nLast")


def test_open_document_text_and_slides(cli):
    body = (
        "<text:tracked-changes><text:deletion><text:p>gone</text:p></text:deletion></text:tracked-changes>"
        "<text:h>Report</text:h><text:p>One<text:note><text:note-citation>1</text:note-citation><text:note-body>"
        "<text:p>Note</text:p></text:note-body></text:note><text:s/>t<text:span>wo</text:span>"
        "<draw:frame><svg:title>Alt</svg:title><draw:text-box><text:p>Box</text:p></draw:text-box></draw:frame>"
        "<office:annotation><text:p>Comment</text:p></office:annotation> three</text:p><text:p>End</text:p>"
    )
    assert text_of(cli, "a.odt", open_document(body)) == ("Report", "One two three\n\nBox\n\nEnd\n\nNote")
    frames = "".join(
        f'<draw:frame presentation:class="{kind}"><text:p>{kind}</text:p></draw:frame>'
        for kind in ("title", "footer", "outline")
    )
    slides = open_document(f"<draw:page>{frames}</draw:page>" * 2, "presentation")
    assert text_of(cli, "a.odp", slides) == ("title", "outline\n\ntitle\n\noutline")


def test_a_book_is_read_in_the_order_of_its_spine(cli):
    chapters = [
        '<html><head><title/><script src="a.js"/></head><p>Sec<span epub:type="pagebreak">9</span>ond&nbsp;one',
        '<html><title>The Book</title><h1>One</h1><p><span epub:type="pagebreak"/>First',
    ]
    assert text_of(cli, "a.epub", epub(chapters, [1, 0])) == ("The Book", "One\n\nFirst\n\nSecond one")


GOOD = {
    "a.pdf": pdf("printed"),
    "b.docx": docx(paragraph("typed")),
    "c/d.pptx": pptx([shape("shown")], [0]),
    "c/e.odt": open_document("<text:p>written</text:p>"),
    "f.epub": epub(["<p>bound"], [0]),
}
WORDS = ["printed", "typed", "shown", "written", "bound"]


def test_any_way_of_giving_them_reads_the_same(cli):
    put_all(cli, {f"docs/{name}": content for name, content in GOOD.items()} | {"docs/~$b.docx": b"\0owner"})
    expected = stored_texts(cli, "docs", "--threads", 1)
    assert [(name, text) for name, (_, text) in expected.items()] == list(zip(GOOD, WORDS, strict=True))
    assert stored_texts(cli, "docs", "--threads", 3) == expected
    for kind in ("zip", "gztar"):
        assert stored_texts(cli, shutil.make_archive(cli.folder / "all", kind, cli.folder, "docs")) == expected
    assert list(stored_texts(cli, "docs/~$b.docx", "docs/b.docx")) == ["docs/b.docx"]
    for content, word in zip(GOOD.values(), WORDS, strict=True):
        put(cli, "nameless", gzip.compress(content))
        with subprocess.Popen(["cat", cli.folder / "nameless"], stdout=subprocess.PIPE) as pipe:
            assert [text for _, text in stored_texts(cli, "-", stdin=pipe.stdout).values()] == [word]
    assert "one document" in cli("import", "docs/a.pdf", "--format", "lines", "-o", "no", status=2).stderr


def test_a_zip_with_a_word_file_at_its_start_is_an_archive(cli):
    put(cli, "all.zip", zip_of({"a.docx": GOOD["b.docx"], "b.txt": "plain"}, compression=0))
    assert stored_texts(cli, "all.zip") == {"a.docx": ("", "typed"), "b.txt": ("", "plain")}


OLD_CONTAINER = b"\xd0\xcf\x11\xe0" + bytes(500)
BAD = {
    "scan.pdf": (pdf("", ""), "scanned", "OCR"),
    "locked.pdf": (locked_pdf(), "locked", "password"),
    "locked.docx": (OLD_CONTAINER + "EncryptedPackage".encode("utf-16le"), "locked", "password"),
    "locked.odt": (open_document("", manifest="<encryption-data/>"), "locked", "password"),
    "locked.epub": (epub(["x"], [0], encrypted="book/text/part%200.xhtml"), "locked", "DRM"),
    "cut.pdf": (pdf("one", "two")[:-300], "damaged", "cut short"),
    "page.pdf": (b"<html>Please log in", "damaged", "no PDF"),
    "cut.docx": (GOOD["b.docx"][:-40], "damaged", "cut short"),
    "empty.pptx": (b"", "damaged", "cut short"),
    "unclosed.docx": (docx("<w:p>"), "damaged", "XML"),
    "cut.txt.gz": (gzip.compress(b"some words")[:-4], "unreadable", "cut short"),
    "renamed.docx": (OLD_CONTAINER, "in an old format", "old binary format"),
    "zeros.txt": (bytes(99), "binary", "not text"),
    "old.doc": (OLD_CONTAINER, "Old Word and RTF", "libreoffice"),
    "old.ppt": (OLD_CONTAINER, "Old PowerPoint", "libreoffice"),
}


def test_a_bad_file_alone_is_an_error_and_among_others_is_skipped(cli):
    for name, (content, _, cause) in BAD.items():
        assert cause in refusal(cli, name, content), name
    put_all(cli, {f"docs/{name}": content for name, content in GOOD.items()})
    put_all(cli, {f"docs/{name}": row[0] for name, row in BAD.items()})
    kinds = [row[1] for row in BAD.values()]
    report = cli.json("import", "docs", "-o", "ws")["imported"]
    assert (report["read"], report["skipped_kinds"]) == (len(GOOD), {kind: kinds.count(kind) for kind in kinds})
    notes = cli("import", "docs", "-o", "again").stderr
    assert [name for name in BAD if f"docs/{name}" not in notes] == []
    assert cli.json("import", "scan.pdf", "posts.jsonl", "-o", "mixed")["imported"]["skipped_kinds"] == {"scanned": 1}
    neither = cli("import", "scan.pdf", "locked.pdf", "-o", "none", status=1).stderr
    assert "OCR" in neither
    assert "password" in neither


def test_a_few_files_in_another_encoding_are_skipped_and_many_are_an_error(cli):
    put_all(cli, {f"docs/{n}.txt": b"plain" for n in range(9)} | {"docs/x.txt": b"caf\xe9"})
    assert "docs/x.txt, line 1: these bytes are not" in cli("import", "docs", "-o", "ws").stderr
    put(cli, "docs/y.txt", b"caf\xe9")
    assert "--encoding" in cli("import", "docs", "-o", "no", status=1).stderr


def test_xml_that_expands_or_names_a_file_is_refused(cli):
    put(cli, "secret.txt", b"secret")
    for entity in ('"ha"', f'SYSTEM "{cli.folder}/secret.txt"'):
        file = docx(paragraph("&e;"), prologue=f"<!DOCTYPE d [<!ENTITY e {entity}>]>")
        assert "declares entities" in refusal(cli, "a.docx", file)
    put(cli, "words.dtd", b'<!ENTITY e "secret">')
    outside = docx(paragraph("a&e;b"), prologue=f'<!DOCTYPE d SYSTEM "{cli.folder}/words.dtd">')
    assert text_of(cli, "a.docx", outside) == ("", "ab")
    assert "1,000 deep" in refusal(cli, "a.docx", docx("<w:p>" * 2000))
    assert "16 MB" in refusal(cli, "a.docx", docx('<w:p a="' + "x" * 18_000_000))


def test_a_member_is_unpacked_only_as_far_as_it_declares(cli):
    file = docx(paragraph("word " * 1000))
    for declared, cause in ((10**9, "a hundredth"), (100, "checksum")):
        for at in (file.rindex(b"PK\3\4") + 22, file.rindex(b"PK\1\2") + 24):
            file = file[:at] + declared.to_bytes(4, "little") + file[at + 4 :]
        assert cause in refusal(cli, "a.docx", file)


def test_without_pdftotext_the_message_says_how_to_get_it(cli):
    put_all(cli, {"docs/a.pdf": GOOD["a.pdf"], "docs/b.txt": b"plain"})
    bare = {"env": os.environ | {"PATH": str(cli.folder)}}
    assert "install poppler-utils" in cli("import", "docs/a.pdf", "-o", "ws", status=1, **bare).stderr
    assert "skipped: 1 PDF" in cli("import", "docs", "-o", "ws", **bare).stdout


def test_an_interruption_leaves_no_converter_running(cli):
    put(cli, "bin/pdftotext", b"#!/bin/sh\necho $$ >> started\nexec sleep 60\n")
    put_all(cli, {f"docs/{n}.pdf": GOOD["a.pdf"] for n in range(4)})
    (cli.folder / "bin/pdftotext").chmod(0o755)
    started = cli.folder / "started"
    started.touch()
    environment = os.environ | {"PATH": f"{cli.folder}/bin:{os.environ['PATH']}"}
    with cli.start("import", "docs", "-o", "ws", "--threads", 2, env=environment) as job:
        deadline = time.monotonic() + 20
        while len(started.read_text().split()) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
        job.send_signal(signal.SIGINT)
    assert job.returncode == -signal.SIGINT
    assert [Path("/proc", child).exists() for child in started.read_text().split()] == [False, False]


def test_a_slide_that_is_built_up_keeps_its_lines(cli):
    steps = ["Causes\nFuels", "Causes\nFuels\nForests", "Causes\nFuels\nForests\nCattle", "Thanks"]
    _, text = text_of(cli, "a.pdf", pdf(*steps))
    assert set(text.split()) == {"Causes", "Fuels", "Forests", "Cattle", "Thanks"}


def test_a_codebook_does_not_take_the_place_of_its_table(cli):
    table = "text\n" + "".join(f"answer {number} is about gardens\n" for number in range(20))
    put_all(cli, {"data/a.csv": table.encode(), "data/codebook.pdf": pdf(*["What the columns mean"] * 9)})
    put(cli, "data/codes.xlsx", zip_of({"xl/workbook.xml": "<workbook/>"}))
    assert cli.json("import", "data", "-o", "ws")["documents"] == 20
