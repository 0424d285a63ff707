import re

import pytest
from playwright.sync_api import expect


@pytest.fixture
def asked(news):
    news("assess", "news", "queries", news.write("q.jsonl", [{"id": "q1", "text": "garlic soup"}]))
    return news


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}( .)?$"))


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def wait_to_grade(page, done):
    expect(page.locator(".lead")).to_contain_text(f"{done} of")
    expect(button(page, "Relevant")).to_be_enabled()


def stored_grades(cli):
    cli("assess", "news", "export", "-o", "trec", "--force")
    return sorted(line.split()[3] for line in (cli.folder / "trec/qrels.txt").read_text().splitlines())


def test_queries_are_added_edited_and_removed(user, page, news):
    user.visit("assess")
    for text in ("garlic sop", "rocket"):
        page.get_by_label("New query").fill(text)
        button(page, "Add the query").dblclick()
        expect(page.get_by_label("New query")).to_have_value("")
    rows = page.locator(".assess-list a")
    expect(rows).to_have_text(["garlic sop", "rocket"])
    button(page, "Edit").first.click()
    page.get_by_label("The query").fill("garlic soup")
    button(page, "Save").click()
    expect(rows).to_have_text(["garlic soup", "rocket"])
    button(page, "Remove").last.click()
    button(page, "Remove the query").click()
    expect(rows).to_have_text(["garlic soup"])


def test_ticks_outlast_a_restart_and_a_finished_find_is_replaced_only_on_request(user, page, asked):
    user.visit("assess/find")
    give_name(page, "Ann")
    button(page, "Start").click()
    page.get_by_label("Keywords").fill("soup")
    page.keyboard.press("Enter")
    page.get_by_role("checkbox").first.check()
    with page.expect_response(lambda r: "/drafts" in r.url and (r.request.post_data or "").count('"id"') == 2):
        page.get_by_role("checkbox").nth(2).check()
    user.stop_server()
    user.serve()
    user.visit("assess/find")
    give_name(page, "Ann")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    button(page, "Finish").click()
    expect(page.locator(".lead")).to_contain_text("You found 2 documents")

    user.visit("assess/find?assessor=ann")
    expect(page.get_by_text("Working as")).to_contain_text("Ann")
    expect(page.locator(".assess-list li")).to_have_count(2)
    for answer, kept in (("Not now", 2), ("Replace them", 1)):
        button(page, "Change my finds").click()
        button(page, "Untick").first.click()
        button(page, "Finish").click()
        button(page, answer).click()
        if answer == "Not now":
            button(page, "Discard").click()
            button(page, "Discard it").click()
        expect(page.locator(".lead")).to_contain_text(f"You found {kept} document")


def test_a_grade_is_given_once_and_can_be_corrected_and_cleared(user, page, asked):
    user.visit("assess/judge?assessor=Ann")
    button(page, "Start grading").click()
    wait_to_grade(page, 0)
    expect(page.get_by_label("To be graded")).to_contain_text(re.compile(r"No\. \d+.*(garlic|soup)"))
    assert not re.search("bm25|cascade|tfidf", page.inner_text("main"))
    button(page, "Relevant").dblclick(delay=150)
    wait_to_grade(page, 1)
    page.keyboard.down("0")
    wait_to_grade(page, 2)
    user.hold("0")  # still held, now over the next document
    page.keyboard.press("ArrowLeft")
    expect(button(page, "Not relevant")).to_have_attribute("aria-pressed", "true")
    wait_to_grade(page, 2)
    page.keyboard.press("2")
    page.get_by_text("Your grades").click()
    expect(page.locator(".assess-list .badge")).to_have_text(["Very relevant", "Relevant"])
    button(page, "Clear").last.click()
    wait_to_grade(page, 1)
    assert stored_grades(asked) == ["2"]

    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_text("4. Results").click()
    expect(page.locator(".lead p")).to_have_text(re.compile(r"^Only 1 of \d+ results are graded"))
    page.get_by_text("The order of the results").click()
    expect(page.locator("table")).to_have_count(2)
    assert (user.sideways_scroll(), user.serious_violations()) == (0, [])


def test_two_assessors_grade_at_once_each_under_the_name_shown(user, new_visitor, asked):
    other = new_visitor()
    user.visit("assess/judge?assessor=Ann")
    other.url = user.url
    other.visit("assess/judge?assessor=Ann")
    other.page.get_by_role("link", name="Change").click()
    expect(button(other.page, "Start grading")).to_have_count(0)  # no task beside a name that is only typed
    give_name(other.page, "Bob")
    button(user.page, "Start grading").click()
    for done in range(3):
        for person, key in ((user, "1"), (other, "0")):
            wait_to_grade(person.page, done)
            person.page.keyboard.press(key)
    for person, grade in ((user, "Relevant"), (other, "Not relevant")):
        person.page.get_by_text("Your grades").click()
        expect(person.page.locator(".assess-list .badge")).to_have_text([grade] * 3)
    assert asked.json("assess", "news")["judgements"] == 6
