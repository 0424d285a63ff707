"""Makes PDF, Word, PowerPoint, OpenDocument and EPUB files, with the standard library alone."""

import io
import zipfile


def pdf_of_streams(streams, trailer=""):
    """A page for each content stream, in which /F is Helvetica."""
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(len(streams)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(streams)} /MediaBox [0 0 600 800] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for stream in streams:
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body = "%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + end).encode("ascii")


def column(lines, left=50, top=750):
    return f"BT /F 10 Tf 12 TL {left} {top} Td " + " ".join(f"({line}) '" for line in lines) + " ET\n"


def pdf(*pages):
    return pdf_of_streams([column(page.splitlines()) for page in pages])


def locked_pdf():
    """No password opens it."""
    key = "<" + "ab" * 32 + ">"
    trailer = f"/Encrypt << /Filter /Standard /V 1 /R 2 /O {key} /U {key} /P -4 >> /ID [<00> <00>]"
    return pdf_of_streams([column(["secret"])], trailer)


def zip_of(members, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def relationships(*rows):
    """Each row is an id, a type and a target."""
    items = (f'<Relationship Id="{name}" Type="http://x/{kind}" Target="{target}"/>' for name, kind, target in rows)
    return f"<Relationships>{''.join(items)}</Relationships>"


def office_file(main, members):
    root = relationships(("m", "officeDocument", main))
    return zip_of({"[Content_Types].xml": "<Types/>", "_rels/.rels": root, **members})


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def docx(body, prologue="", **parts):
    """Each of `parts` is named by its type, such as footnotes or header."""
    members = {f"word/{kind}.xml": f"<w:{kind}>{xml}</w:{kind}>" for kind, xml in parts.items()}
    members["word/_rels/document.xml.rels"] = relationships(*((kind, kind, f"{kind}.xml") for kind in parts))
    members["word/document.xml"] = f"{prologue}<w:document><w:body>{body}</w:body></w:document>"
    return office_file("word/document.xml", members)


def shape(text, placeholder=""):
    properties = f'<p:ph type="{placeholder}"/>' if placeholder else ""
    return f"<p:sp><p:nvPr>{properties}</p:nvPr><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:sp>"


def pptx(slides, order, notes=""):
    """The notes are those of the first slide that is shown."""
    members = {f"ppt/slides/{n}.xml": f"<p:sld>{xml}</p:sld>" for n, xml in enumerate(slides)}
    listed = "".join(f'<p:sldId id="{256 + n}" r:id="s{n}"/>' for n in order)
    members["ppt/presentation.xml"] = f"<p:presentation>{listed}</p:presentation>"
    members["ppt/_rels/presentation.xml.rels"] = relationships(*((f"s{n}", "slide", f"slides/{n}.xml") for n in order))
    members[f"ppt/slides/_rels/{order[0]}.xml.rels"] = relationships(("n", "notesSlide", "../notes.xml"))
    members["ppt/notes.xml"] = f"<p:notes>{notes}</p:notes>"
    return office_file("ppt/presentation.xml", members)


def open_document(body, kind="text", manifest=""):
    return zip_of(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def epub(chapters, order, encrypted="font.otf"):
    items = "".join(
        f'<item id="c{n}" href="text/part%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in range(len(chapters))
    )
    spine = "".join(f'<itemref idref="c{n}"/>' for n in order)
    return zip_of(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/all.opf"/></container>',
            "META-INF/encryption.xml": f'<encryption><CipherReference URI="{encrypted}"/></encryption>',
            "book/all.opf": f"<package><dc:title>The Book</dc:title>{items}{spine}</package>",
            **{f"book/text/part {n}.xhtml": chapter for n, chapter in enumerate(chapters)},
        }
    )


def flat_workbook(**sheets):
    """A .fods file. Each sheet is a list of rows of texts and numbers."""

    def cell(value):
        kind = "" if isinstance(value, str) else f' office:value-type="float" office:value="{value}"'
        return f"<table:table-cell{kind}><text:p>{value}</text:p></table:table-cell>"

    def sheet(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    return (
        f'<?xml version="1.0"?><office:document {spaces} '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>'
        f"{''.join(sheet(*each) for each in sheets.items())}</office:spreadsheet></office:body></office:document>"
    )
