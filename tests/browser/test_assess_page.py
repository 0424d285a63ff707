import re

from playwright.sync_api import expect


def test_find_and_judge_a_query(user, page, news):
    user.visit()
    page.get_by_role("link", name="Assess").click()
    page.get_by_label("New query").fill("garlic soup")
    page.get_by_text("Add the query").click()
    page.locator(".list a").click()
    page.get_by_label("Your name").fill("A")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start").click()
    page.get_by_label("Keywords").fill("soup")
    page.keyboard.press("Enter")
    page.get_by_label("relevant").first.check()
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    page.get_by_text("Finish").click()
    expect(page.get_by_text("Saved 1 document")).to_be_visible()
    page.get_by_text("2. Judge").click()
    page.get_by_text("Start judging").click()
    for number, grade in enumerate(("Relevant 1", "Not relevant 0", "Very relevant 2"), 1):
        expect(page.get_by_role("heading", name=f"{number} of")).to_be_visible()
        assert not re.search("bm25|cascade|tfidf", page.inner_text("main"))
        page.get_by_role("button", name=grade, exact=True).click()
    expect(page.get_by_role("heading", name="4 of")).to_be_visible()
    page.get_by_text("Results").click()
    expect(page.get_by_text("3 judgements")).to_be_visible()
    assert news.json("assess", "news")["assessors"][0]["median_seconds"] >= 1
