import random

import pytest
from playwright.sync_api import expect

MUSIC = "violin cello concert orchestra sonata piano conductor opera"


def held(cli):
    return cli.json("info", "news")["documents"]


@pytest.mark.main_path
def test_added_documents_show_a_new_subject_which_becomes_a_topic(user, page, news):
    generator = random.Random(1)
    texts = [{"id": f"music{n}", "text": " ".join(generator.choices(MUSIC.split(), k=12))} for n in range(30)]
    user.visit("data/add")
    user.drop(news.folder / news.write("week.jsonl", texts))
    page.get_by_role("button", name="Add them").dblclick()
    expect(page.locator(".lead")).to_contain_text("1 new subject came up")
    assert held(news) == 120
    page.get_by_label("The topic's name").fill("Music")
    page.get_by_role("button", name="Make it a topic").click()
    page.get_by_role("link", name="See it").click()
    expect(page.locator("h1")).to_contain_text("Music")
    assert [topic["size"] for topic in news.json("topics", "news")["topics"] if topic["name"] == "Music"] == [30]


def test_a_known_id_is_refused_with_the_choice_to_replace_it(user, page, news):
    user.visit("data/add")
    user.drop(news.folder / news.write("again.jsonl", [{"id": "food1", "text": "rocket orbit moon"}]))
    page.get_by_role("button", name="Add them").click()
    page.locator(".trouble").get_by_label("A known id").select_option(label="Replaces the old one")
    page.get_by_role("button", name="Add them").click()
    expect(page.get_by_role("complementary")).to_contain_text("Replaced 1 document")
    assert news.json("document", "news", "food1")["text"] == "rocket orbit moon"


def test_documents_are_counted_before_they_go_and_come_back_unless_erased(user, page, news):
    user.visit("data/remove?where=label%3Dfood")
    page.get_by_role("button", name="Remove 30 documents").click()
    assert held(news) == 90
    page.get_by_role("button", name="Remove them").last.click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("complementary")).to_contain_text("That is undone")
    assert held(news) == 90

    page.get_by_role("link", name="By their ids").click()
    page.get_by_label("Ids, one on each line").fill("food1\nspace0")
    page.get_by_label("Erase them for good").check()
    page.get_by_role("button", name="Erase 2 documents").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_text("Erased 2 documents for good")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    assert held(news) == 88
