import pytest
from playwright.sync_api import expect


def corrections(cli):
    return {each["id"]: each["topic"] for each in cli.json("assign", "news")["corrections"]}


@pytest.mark.main_path
def test_a_topic_is_corrected_from_a_document_or_a_list_and_taken_back(user, page, news):
    food, space = (news.json("search", "news", word)["topics"][0]["id"] for word in ("soup", "orbit"))
    user.visit("document/food1")
    page.get_by_role("button", name="Correct its topic").click()
    page.get_by_label("Find a topic").fill("telescope")
    page.get_by_role("dialog").get_by_role("button", name="telescope").dblclick()
    expect(page.locator(".lead")).to_contain_text("corrected by you")
    expect(page.locator(".lead")).to_contain_text("the model has it in")
    assert corrections(news) == {"food1": space}
    assert [step["command"] for step in news.json("history", "news")["steps"]].count("assign") == 1

    user.visit(f"topic/{space}?where=id%3Dfood1")
    page.get_by_role("button", name="Move").click()
    page.get_by_role("button", name="No topic fits it").click()
    expect(page.locator(".document-list li")).to_have_count(0)
    assert corrections(news) == {"food1": None}
    page.get_by_role("button", name="Take back").click()
    expect(page.locator(".document-list li")).to_contain_text("corrected by you")
    assert corrections(news) == {"food1": space}

    user.visit("corrections")
    expect(page.locator(".corrections li")).to_contain_text(food)
    page.get_by_role("button", name="Take back", exact=True).click()
    expect(page.locator(".lead")).to_contain_text("No correction applies")
    assert corrections(news) == {}


def test_a_document_is_removed_when_confirmed_and_comes_back(user, page, news):
    user.visit("document/food1")
    page.get_by_role("button", name="Remove this document").click()
    page.get_by_role("button", name="Not now").click()
    page.get_by_role("button", name="Remove this document").click()
    assert news.json("info", "news")["documents"] == 90
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator(".lead")).to_contain_text("It was removed")
    assert news.json("info", "news")["documents"] == 89
    page.reload()
    back = page.get_by_role("button", name="Bring it back")
    expect(back).to_be_visible()
    news("mark", "news", "t1", "good")
    expect(back).to_have_count(0)  # it would undo the mark
    news("undo", "news")
    back.click()
    expect(page.locator("h1")).to_have_text("No. 1")
