from urllib.parse import quote

from playwright.sync_api import expect
from views import VIEWS
from visitor import SCRIPT


def test_users_text_stays_text_in_the_page_and_the_report(user, page, cli, posts):
    rows = [
        {
            **post,
            "id": post["id"] + SCRIPT + "/?#%",
            "title": SCRIPT,
            "text": f"{SCRIPT} {post['text']}",
            SCRIPT: SCRIPT + post["label"],
        }
        for post in posts(30)
    ]
    cli("build", cli.write("a.jsonl", rows), "-o", "ws", "--topics", 3)
    cli("mark", "ws", "t1", "good", "--name", SCRIPT, "--note", SCRIPT)
    cli("report", "ws", "-o", "report.html", "--documents", 2, "--by", SCRIPT, "--field", SCRIPT)

    def read_a_document():
        user.visit("topic/t1")
        expect(page.locator("h1")).to_contain_text(SCRIPT)
        expect(page.locator(".note")).to_have_text(SCRIPT)
        page.locator(".document-list li a").first.click()
        for place in ("h1", ".text", "dl"):
            expect(page.locator(place)).to_contain_text(SCRIPT)
        expect(page.locator("main :is(script, img)")).to_have_count(0)

    user.serve("ws")
    user.visit()
    for view in VIEWS:
        user.visit(view.replace("food1", quote(rows[1]["id"], safe="")))
        expect(page.locator("main :is(script, img)")).to_have_count(0)
    read_a_document()
    user.visit("search")
    page.get_by_label("Query").fill(SCRIPT + " soup")
    page.keyboard.press("Enter")
    expect(page.locator(".hit h3").first).to_contain_text(SCRIPT)
    expect(page.get_by_label("Query")).to_have_value(SCRIPT + " soup")
    page.goto((cli.folder / "report.html").as_uri())
    for place in (".summary", ".entry h3", "blockquote", ".note", ".figure svg"):
        expect(page.locator(place, has_text=SCRIPT).first).to_be_visible()
    expect(page.locator("main :is(script, img)")).to_have_count(0)
