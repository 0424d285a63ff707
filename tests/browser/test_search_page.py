import re

from playwright.sync_api import expect
from tiny_encoder import write_encoder
from visitor import SCRIPT


def test_a_hit_by_meaning_says_that_it_shares_no_word(user, page, cli):
    model = write_encoder(cli.folder / "model", ["comet rocket orbit launch satellite planet astronaut moon telescope"])
    cli("build", "posts.jsonl", "-o", "news", "--topics", 3, "--encoder", model)
    user.visit()
    page.get_by_role("link", name="Search").click()
    page.get_by_text("Ways to search").click()
    page.get_by_label("Meaning only").click()
    expect(page.locator(".chip")).to_contain_text("By meaning only")
    page.get_by_role("textbox", name="Query").fill("comet")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".hit").first).to_contain_text("No shared words, but close in meaning")
    expect(page.locator(".hit").first).to_contain_text("orbit")


def test_search_by_a_pasted_page_refine_and_export(user, page, news):
    user.visit()
    page.get_by_role("link", name="Search").click()
    pasted = "The rocket reached its orbit.\nAstronauts saw the moon, или луну." * 1500
    page.get_by_role("textbox", name="Query").fill(pasted)
    page.keyboard.press("Enter")
    expect(page.locator(".hit mark").first).to_have_text(re.compile("rocket|orbit|astronaut|moon"))
    first = page.locator(".hit h3 a").first.get_attribute("href")
    page.get_by_label("More like this").first.click()
    expect(page.locator(f".hit a[href='{first}']")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("textbox", name="Query")).to_have_value(pasted)
    assert len(page.url) < 300
    with page.expect_download() as download:
        page.get_by_text("Download as CSV").click()
    assert download.value.path().read_text().splitlines()[1].startswith('1,"space')
    dropped = page.evaluate_handle(
        "() => { const d = new DataTransfer(); d.items.add(new File(['хоккей'], 'a.txt')); return d; }"
    )
    page.get_by_role("textbox", name="Query").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator(".lead")).to_contain_text("for “хоккей”")


def ask(page, query):
    page.get_by_role("textbox", name="Query").fill(query)
    page.keyboard.press("Enter")


def test_a_hit_opens_at_its_passage_far_into_the_text(user, page, cli, posts):
    filler = "Хлеб 😀 and butter were served at noon. " * 6000
    long = {"id": "long", "title": "Minutes", "text": f"{filler}A zebra met gate 404. {filler}One zebra slept."}
    cli("build", cli.write("a.jsonl", [long, *posts(30)]), "-o", "news", "--topics", 3, "--keep-repeats")
    user.visit("search")
    ask(page, "zebra 404")
    expect(page.locator(".hit mark")).to_have_text(["zebra", "404", "zebra"])
    first = page.locator(".hit p").first.inner_text().strip("…")
    page.get_by_role("link", name="Minutes").click()
    expect(page.locator(".passage")).to_have_text(first)
    expect(page.locator(".passage")).to_be_in_viewport()
    expect(page.locator(".text mark")).to_have_text(["zebra", "404"])
    page.get_by_role("link", name="Later text").click()
    expect(page.locator(".passage")).to_have_count(0)
    user.visit("search?q=zebra+404")
    page.get_by_role("link", name="Also").click()
    expect(page.locator(".passage")).to_contain_text("One zebra slept.")


def test_copies_open_and_groups_and_counts_narrow_the_hits(user, page, cli, posts):
    records = [post | {"date": f"2024-0{1 + n % 2}-05"} for n, post in enumerate(posts(60))]
    copies = [post | {"id": "copy of " + post["id"]} for post in records]
    cli("build", cli.write("a.jsonl", records + copies), "-o", "news", "--topics", 3)
    user.visit("search")
    ask(page, f'soup moon -"{SCRIPT}"')
    expect(page.locator(".note")).to_contain_text("script")
    expect(page.locator(".hit h3 .id")).to_have_text([str(rank) for rank in range(1, 21)])
    page.get_by_text("1 copy").first.click()
    expect(page.get_by_role("link", name="copy of")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_text("Download as CSV").click()
    assert len(download.value.path().read_text().splitlines()) == 1 + 20

    for card in ("Groups of", "by label", "by date"):
        if "by" in card:
            page.get_by_text(f"Hits {card}").click()
        bar = page.locator(".card, .fold", has_text=card).last.locator(".bars > div").first
        count = bar.locator(".number").inner_text()
        bar.get_by_role("link").click()
        expect(page.locator(".chip")).to_have_count(1)
        expect(page.locator(".hit")).to_have_count(min(int(count), 20) if "by" in card else int(count))
        page.go_back()
        expect(page.locator(".chip")).to_have_count(0)
    page.get_by_role("link", name="Unfold copies").click()
    expect(page.get_by_text("a copy of")).to_have_count(10)

    ask(page, "soup -garlic")
    page.get_by_role("link", name="Search just as typed").click()
    expect(page.locator(".hit mark", has_text="garlic").first).to_be_visible()

    food = cli.json("search", "news", "soup")["topics"][0]["id"]
    user.visit(f"topic/{food}")
    page.get_by_role("link", name="Search within it").click()
    ask(page, "moon soup")
    expect(page.locator(".hit h3 a[href*='/food']")).to_have_count(20)


def test_refinements_and_typing_outlast_edits_terms_and_back(user, page, news):
    food = news.json("search", "news", "soup")["topics"][0]["id"]
    user.visit(f"search?q=soup&within={food}&where=label%3Dfood")
    box, chips = page.get_by_role("textbox", name="Query"), page.locator(".filters .chip")
    expect(page.locator(".lead")).to_contain_text("Here are the best 20 documents for “soup”. All are about")
    page.get_by_label("Less like this").first.dblclick(delay=120)
    expect(chips).to_have_count(3)
    page.get_by_label("More like this").first.click()
    kept = ["label: food", "Within", "More like", "Less like"]
    expect(chips).to_contain_text(kept)
    ask(page, "garlic")
    expect(page.locator(".lead")).to_contain_text("“garlic”")
    term = page.locator(".card", has_text="Terms to try").get_by_role("link").filter(has_not_text="garlic").first
    name = term.inner_text()
    term.click()
    expect(box).to_have_value(name)
    expect(page.locator(".lead")).to_contain_text(f"“{name}”")
    expect(chips).to_have_count(4)

    box.fill("half a thought")
    last = page.locator(".hit h3 a").last
    last.click()
    expect(page.locator(".text mark").first).to_be_visible()
    page.go_back()
    expect(last).to_be_in_viewport()
    expect(chips).to_contain_text(kept)
    expect(box).to_have_value("half a thought")
    user.visit("search")
    expect(box).to_have_value("half a thought")
