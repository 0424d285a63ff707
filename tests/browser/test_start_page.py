"""From dropped files to a result, with no command but the first."""

import csv
import io
import random
import textwrap
import zipfile

import openpyxl
import pytest
from document_files import pdf
from playwright.sync_api import expect


def find_topics(page):
    page.get_by_role("button", name="Find the topics").click()
    expect(page.get_by_role("navigation", name="Pages")).to_be_visible()


def name_and_move(user, page, document):
    """Names the topic of space, and moves a document of food to it."""
    user.visit("topics")
    page.get_by_label("Find a topic").fill("telescope")
    page.locator("tbody a").first.click()
    topic = page.url.split("/topic/")[1]
    user.visit(f"review/{topic}")
    page.get_by_label("Your name for it").fill("Sky")
    page.get_by_role("button", name="Good").click()
    expect(page.locator(".lead")).to_contain_text("1 of")
    user.visit(f"document/{document}")
    page.get_by_role("button", name="Correct its topic").click()
    page.get_by_role("dialog").get_by_role("button", name="Sky").click()
    expect(page.locator(".lead")).to_contain_text("corrected by you")
    page.get_by_role("link", name="Results").click()


@pytest.mark.main_path
def test_a_spreadsheet_of_messages_becomes_corrected_topics_and_a_table(user, page, cli, posts):
    book = openpyxl.Workbook()
    book.active.append(["Ticket", "Opened", "Message", "Our answer"])
    for number, post in enumerate(posts(90)):
        book.active.append([post["id"], f"2024-0{1 + number % 5}-10", post["text"], f"Dear client {number}, " * 30])
    book.save(cli.folder / "tickets.xlsx")
    user.serve(None)
    user.visit()
    page.get_by_label("The folder's name").fill("support")
    page.get_by_role("button", name="Go on").click()
    user.drop(cli.folder / "tickets.xlsx")
    page.get_by_role("checkbox", name="Message").check()
    page.get_by_role("checkbox", name="Our answer").uncheck()
    page.get_by_label("Id", exact=True).select_option("ticket")
    expect(page.get_by_label("Date", exact=True)).to_have_value("opened")
    page.get_by_label("Date", exact=True).select_option("")
    expect(page.get_by_text("It downloads a language model of").or_(page.get_by_text("already"))).to_be_visible()
    page.reload()
    expect(page.get_by_label("Id", exact=True)).to_have_value("ticket")
    user.settle()
    expect(page.get_by_label("Date", exact=True)).to_have_value("")
    page.get_by_label("Date", exact=True).select_option("opened")
    find_topics(page)
    name_and_move(user, page, "food1")
    name, content = user.download(page.get_by_role("button", name="Download the table"))
    header, *rows = openpyxl.load_workbook(io.BytesIO(content)).worksheets[0].values
    assert (name, header[:4]) == ("support-topics.xlsx", ("Ticket", "Opened", "Message", "Our answer"))
    assert {row[0] for row in rows if "Sky" in row} == {"food1", *(f"space{number}" for number in range(0, 90, 3))}
    assert list((cli.folder / "support").rglob("tickets*")) == []


@pytest.mark.main_path
def test_a_folder_of_pdfs_becomes_corrected_topics_and_a_report(user, page, cli, posts, engine):
    papers = cli.folder / "papers"
    (papers / "old").mkdir(parents=True)
    for post in posts(45):
        if post["label"] != "sport":
            folder = papers / "old" if post["id"] == "space0" else papers
            english = " ".join(filter(str.isascii, post["text"].split()))
            (folder / f"{post['id']}.pdf").write_bytes(pdf(textwrap.fill(english, 60)))
    (papers / "scan.pdf").write_bytes(pdf(""))
    user.serve("library")
    user.visit()
    user.drop(papers)
    expect(page.locator(".lead")).to_contain_text("31 files")
    page.get_by_text("More settings").click()
    page.get_by_label("Number of topics").fill("2")
    find_topics(page)
    expect(page.get_by_role("complementary")).to_contain_text("It read 30 documents, and skipped 1")
    name_and_move(user, page, "food1.pdf")
    _, table = user.download(page.get_by_role("button", name="CSV"))
    rows = list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))
    inner = "old/space0.pdf" if engine == "chromium" else "space0.pdf"
    assert {inner, "food1.pdf"} <= {row["id"] for row in rows if row["topic_name"] == "Sky"}
    assert b"Sky" in user.download(page.get_by_role("button", name="Download the report"))[1]


def test_a_refusal_comes_in_the_pages_words_with_the_control_that_mends_it(user, page, cli, posts):
    lines = [f"0{1 + number % 9}/0{1 + number % 4}/2024,{post['text']}" for number, post in enumerate(posts(60))]
    with zipfile.ZipFile(cli.folder / "export.zip", "w") as archive:
        archive.writestr("messages.csv", "\n".join(["date,text", *lines]).encode("utf-16-le"))
    user.serve("new")
    page.set_viewport_size({"width": 390, "height": 800})
    user.visit()
    assert user.serious_violations() == []
    user.drop(cli.folder / "export.zip")
    trouble = page.locator(".trouble")
    expect(trouble).to_contain_text("This may mend it")
    assert not any(sign in trouble.inner_text() for sign in ("--", "‹", str(cli.folder)))
    assert (user.serious_violations(), user.sideways_scroll()) == ([], 0)
    trouble.get_by_role("combobox").select_option("utf-16le")
    expect(page.locator(".note")).to_contain_text("its day or its month")
    page.get_by_label("1/2/2024 is").select_option(label="1 February")
    expect(page.locator(".trouble, .note")).to_have_count(0)
    assert (user.serious_violations(), user.sideways_scroll()) == ([], 0)
    find_topics(page)
    assert cli.json("document", "new", "5")["date"] == "2024-01-05"


def test_a_table_of_purchases_is_known_as_one(user, page, cli):
    generator = random.Random(1)
    lines = [f"c{n % 60},goods {n % 3 * 9 + generator.randrange(9)},{1 + n % 7}.50" for n in range(900)]
    (cli.folder / "sales.csv").write_text("\n".join(["customer,category,amount", *lines]))
    user.serve("shop")
    user.visit()
    user.drop(cli.folder / "sales.csv")
    expect(page.get_by_label("A purchase by a client")).to_be_checked()
    expect(page.get_by_label("Who bought")).to_have_value("customer")
    find_topics(page)
    expect(page.locator("header.top")).to_contain_text("60 clients")


def test_a_cancelled_build_keeps_the_files_and_the_choices(user, page, cli):
    generator = random.Random(1)
    words = ["".join(generator.choices("bdfgkmptvzaou", k=7)) for _ in range(20_000)]
    cli.write("many.jsonl", ({"text": " ".join(generator.choices(words, k=60))} for _ in range(30_000)))
    user.serve("new")
    user.visit()
    user.drop(cli.folder / "many.jsonl")
    page.get_by_text("More settings").click()
    page.get_by_label("Number of topics").fill("20,200,2000")
    page.get_by_role("button", name="Find the topics").click()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".uploads")).to_contain_text("many.jsonl")
    expect(page.get_by_label("Number of topics")).to_have_value("20,200,2000")
    expect(page.get_by_role("alert")).to_have_count(0)
