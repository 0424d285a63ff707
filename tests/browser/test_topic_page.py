import random
import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def food(cli, posts):
    """The id of a topic with 60 documents, which grows over the year."""
    records = [
        post | {"date": f"2024-{(7 if post['label'] == 'food' else 1) + n % 5:02}-10", "shop": f"shop {n // 3 % 30}"}
        for n, post in enumerate(posts(180))
    ]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", 3)
    return cli.json("search", "news", "soup")["topics"][0]["id"]


def test_a_topic_lists_all_its_documents_and_back_finds_it_as_it_was_left(user, page, food):
    user.visit(f"topic/{food}")
    expect(page.locator(".lead")).to_contain_text("main topic of 60 documents (33%)")
    expect(page.locator(".lead")).to_contain_text("its share rose by")
    expect(page.locator(".compared").first).to_contain_text("garlic")
    page.get_by_role("slider").fill("0.1")
    links, seen = page.locator(".document-list li > div > a"), set()
    for first in (1, 21, 41):
        expect(page.locator(".pager")).to_contain_text(f"{first}–{first + 19} of 60")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        seen.update(links.all_inner_texts())
        if first < 41:
            page.get_by_role("button", name="Next").dblclick()
    assert seen == {f"No. {n}" for n in range(1, 180, 3)}

    links.last.scroll_into_view_if_needed()
    links.last.click()
    expect(page.locator(".word").first).to_be_visible()
    expect(page.locator("dl")).to_contain_text("food")
    expect(page.locator(".list a")).to_have_count(8)
    page.go_back()
    expect(links.last).to_be_in_viewport()
    expect(page.get_by_role("slider")).to_have_value("0.1")
    page.get_by_text("By group").click()
    page.get_by_label("Field", exact=True).select_option("label")
    expect(page.locator(".figure svg").first).to_contain_text("food")


@pytest.mark.main_path
def test_filters_are_picked_and_show_just_what_applies(user, page, food):
    user.visit(f"topic/{food}")
    heading, chips = page.locator(".document-list h2"), page.locator(".filters .chip")
    page.get_by_role("combobox", name="Filter by").select_option("shop")
    page.get_by_label("Find a value").fill("P 2")
    expect(page.locator(".values label")).to_have_count(11)
    for value in ("shop 29", "shop 28"):
        page.get_by_role("checkbox", name=f"{value} 2").click()
        expect(chips.last).to_contain_text(f"shop: {value}")
    expect(heading).to_have_text("4 documents, filtered")
    _, table = user.download(page.get_by_role("button", name="CSV"))
    assert sorted(re.findall(r"food(\d+)", table.decode())) == ["175", "178", "85", "88"]

    page.get_by_role("combobox", name="Filter by").select_option("date")
    expect(page.get_by_label("From", exact=True)).to_have_attribute("min", "2024-01-10")
    page.get_by_label("From", exact=True).fill("2024-09-01")
    page.get_by_role("button", name="Apply").click()
    expect(heading).to_have_text("2 documents, filtered")
    page.go_back()
    expect(heading).to_have_text("4 documents, filtered")
    expect(page.get_by_label("From", exact=True)).to_have_value("")
    page.get_by_label("Remove shop: shop 29").click()
    expect(heading).to_have_text("2 documents, filtered")
    expect(chips).to_have_count(1)


def test_all_spending_can_be_seen_of_a_topic_and_of_a_client(user, page, cli):
    generator = random.Random(1)
    lines = [f"c{c},goods {c % 2 * 40 + generator.randrange(40)},{1 + n}" for c in range(60) for n in range(30)]
    lines += [f"all,goods {n},1000.5" for n in range(80)]
    (cli.folder / "sales.csv").write_text("\n".join(["client,code,amount", *lines]))
    columns = ("--client", "client", "--code", "code", "--amount", "amount")
    cli("build", "sales.csv", "-o", "news", "--format", "transactions", *columns, "--topics", 2)
    bars = page.locator(".card", has_text="Spending").locator(".bars > div")
    user.visit("document/all")
    expect(page.locator("h1")).to_have_text("Client all")
    expect(bars).to_have_count(80)
    expect(bars.last).to_contain_text("1,000.50")
    user.visit("topic/t1")
    expect(page.locator("main")).to_contain_text("The others take")
    page.get_by_role("button", name="Show all categories").click()
    spending = cli.json("topics", "news", "--words", 1000)["topics"][0]["spending"]
    assert len(spending) >= 40
    expect(bars).to_have_count(len(spending))
