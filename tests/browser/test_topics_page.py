import re

import pytest
from playwright.sync_api import expect
from views import VIEWS


def test_open_a_topic_and_read_a_document(user, page, news):
    user.visit()
    page.locator("tr", has_text="garlic").first.get_by_role("link").click()
    expect(page.locator(".bars").first).to_contain_text("garlic")
    name = page.locator("h1 .id").inner_text()
    expect(page.locator("svg")).to_contain_text("food")
    page.locator(".list a").first.click()
    expect(page.locator(".word").first).to_have_attribute("title", re.compile(f"^{name} "))
    expect(page.locator("dl")).to_contain_text("food")
    expect(page.locator(".list a")).to_have_count(8)


def test_any_form_of_a_russian_word_finds_its_topic(user, page, news):
    user.visit()
    for typed in ("шайбами", "Команды", "хоккея"):
        page.get_by_label("Find a topic").fill(typed)
        expect(page.locator("tr", has_text="garlic")).to_have_count(0)
        expect(page.locator("tr", has_text="хоккей").first).to_be_visible()


def test_a_topic_has_one_id_everywhere_however_it_is_sorted(user, page, news):
    news("train", "news", "--topics", "2,5")
    names = {f"{topic['id']} {topic['name']}" for topic in news.json("topics", "news")["topics"] if topic["level"] == 2}
    user.visit()
    orders = []
    for sort in ("share", "-share", "topic", "documents", "quality"):
        user.visit(f"topics?sort={sort}")
        orders.append(page.locator("td.name a").all_inner_texts())
        assert set(orders[-1]) == names
    assert orders[0] != orders[1]
    tiles = {tile.get_attribute("aria-label") for tile in page.locator(".tile:not(.family)").all()}
    assert tiles == {name for name in names if name[0] == "t"}
    page.locator(".tile.family span").first.click()
    expect(page.locator(".tile.family")).to_have_count(0)


@pytest.mark.parametrize("topics", [1, 2, 4])
def test_one_two_and_identical_topics_all_render(user, page, cli, topics):
    header = ",".join(f"topic_{t}" for t in range(topics))
    (cli.folder / "phi.csv").write_text(
        f"token,class_id,{header}\n" + "".join(f"{word},text{',0.5' * topics}\n" for word in ("soup", "orbit"))
    )
    cli("build", "posts.jsonl", "-o", "ws", "--load-model", "phi.csv")
    user.serve("ws")
    user.visit()
    expect(page.locator(".tile")).to_have_count(topics)
    for view in ("topic/topic_0", "document/food1", "review", "models/training", *VIEWS[-6:]):
        user.visit(view)
        assert "NaN" not in page.inner_html("main")
