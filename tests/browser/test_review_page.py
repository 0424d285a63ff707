import pytest
from playwright.sync_api import expect
from visitor import button


def commands(cli):
    return [step["command"] for step in cli.json("history", "news")["steps"] if not step["undone"]][1:]


def marks(cli):
    listed = cli.json("mark", "news")["marks"]
    return {each["topic"]: tuple(each["mark"][key] for key in ("verdict", "name", "note")) for each in listed}


def queue(cli):
    return [topic["id"] for topic in cli.json("review", "news")["topics"]]


def hold_requests(page, pattern):
    """Gives the function that lets them through."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def release():
        page.route(pattern, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


@pytest.mark.main_path
def test_mark_improve_reload_and_undo(user, page, news):
    first, second, third = queue(news)
    user.visit("review")
    expect(page.get_by_text("None of 3 topics judged yet")).to_be_visible()
    page.keyboard.type("gjkgb")
    expect(page.get_by_text("3 of 3 topics judged: 2 good and 1 bad")).to_be_visible()
    assert {topic: mark[0] for topic, mark in marks(news).items()} == {first: "good", second: "good", third: "bad"}
    before = news.exported("news")
    page.keyboard.press("i")
    lost = page.locator(".fates.lost li")
    expect(lost).to_have_attribute("data-topic", third)
    page.reload()
    expect(lost).to_have_attribute("data-topic", third)

    page.get_by_text("Verdicts on topics that are gone").click()
    expect(button(page, "Clear the verdict on")).to_be_visible()
    user.visit("models/history")
    page.locator("main").get_by_role("link", name="Result").click()
    expect(page.locator(".lead")).to_contain_text("2 topics kept, 1 found and 1 lost")
    page.get_by_role("link", name="Go on reviewing").click()
    expect(page.locator(".undo")).to_contain_text("Takes back: Improved the topics")
    page.keyboard.press("u")
    expect(page.locator(".undo")).to_contain_text("Takes back: Marked")
    expect(lost).to_have_count(0)
    assert news.exported("news") == before


def test_a_job_that_ends_on_another_page_leaves_that_page_alone(user, page, news):
    user.visit("review")
    page.keyboard.press("b")
    expect(page.get_by_text("0 good and 1 bad")).to_be_visible()
    release = hold_requests(page, "**/jobs/improve")
    button(page, "Improve").click()
    page.get_by_role("link", name="Search").click()
    query = page.locator("main :is(textarea, input)").first
    query.press_sequentially("big ")
    release()
    notice = page.get_by_role("link", name="See the result")
    expect(notice).to_be_visible()
    page.keyboard.type("soups")
    expect(query).to_have_value("big soups")
    assert "#/search" in page.url
    assert commands(news) == ["mark", "improve"]
    notice.click()
    expect(page.locator("h1")).to_have_text("The topics were improved")


def test_nothing_acts_twice_and_the_focus_stays(user, page, news):
    def check(control, said):
        control.dblclick()
        expect(page.locator(".undo")).to_contain_text(f"Takes back: {said}")
        expect(button(page, "Undo")).to_be_enabled()
        assert page.evaluate("document.activeElement.closest('main') !== null")

    user.visit("review")
    check(button(page, "Bad"), "Marked")
    expect(button(page, "Bad")).to_be_focused()
    check(button(page, "Take out"), "Took")
    check(button(page, "Split"), "Split")
    check(button(page, "Improve"), "Improved")
    expect(button(page, "Improve")).to_be_focused()
    user.hold("g")
    expect(page.locator(".undo")).to_contain_text("good")
    assert commands(news) == ["mark", "ban", "split", "improve", "mark"]

    release = hold_requests(page, "**/jobs/split")
    page.keyboard.press("s")
    expect(button(page, "Undo")).to_be_disabled()
    page.keyboard.type("ubs")
    release()
    expect(page.locator(".undo")).to_contain_text("Takes back: Split")
    expect(button(page, "Undo")).to_be_enabled()
    assert commands(news)[5:] == ["split"]
    user.hold("u")
    expect(page.locator(".undo")).to_contain_text("good")
    assert commands(news)[4:] == ["mark"]


def test_what_is_typed_is_saved_however_the_user_goes_on(user, page, news):
    first, second, third = queue(news)
    name, note = page.get_by_label("Your name for it"), page.get_by_label("A note")
    user.visit("review")
    name.fill("One")
    note.fill("Checked")
    button(page, "Good").click()
    expect(name).to_have_value("")
    name.fill("Two")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".queue")).to_contain_text("Two")
    with page.expect_response("**/drafts"):
        name.fill("Three")
    page.reload()
    expect(page.locator(".queue")).to_contain_text("Three")
    expect(button(page, "Save")).to_be_disabled()
    note.fill("Left")
    with page.expect_response("**/api/mark"):
        page.get_by_role("link", name="Models").click()
    assert marks(news) == {
        first: ("good", "One", "Checked"),
        second: ("none", "Two", ""),
        third: ("none", "Three", "Left"),
    }
    assert commands(news) == ["mark"] * 4


def test_a_verdict_is_cleared_a_ban_lifted_and_twins_merged(user, page, news):
    news("split", "news", "t1")
    news("mark", "news", "t4", "good", "--name", "Mine")
    user.visit("review/t4")
    button(page, "Clear").click()
    expect(page.get_by_text("None of 4 topics judged")).to_be_visible()
    word = button(page, "Take out").get_attribute("aria-label").removeprefix("Take out ")
    button(page, "Take out").click()
    page.get_by_text("Words taken out of topics").click()
    page.locator(".bans").get_by_role("button", name=f"Put back {word}").click()
    expect(page.locator(".undo")).to_contain_text(f"Let “{word}” back into “Mine”")
    expect(page.locator(".bans")).to_have_count(0)

    button(page, "Merge with").click()
    expect(page.locator(".queue a")).to_have_count(3)
    assert {topic["id"] for topic in news.json("review", "news")["topics"]} == {"t2", "t3", "t6"}
    expect(page.locator(".queue [aria-current]")).to_have_text("Mine")

    # While the list of topics is late, the page asks for none that is gone.
    refused = []
    page.on("response", lambda response: response.ok or refused.append(response.url))
    release = hold_requests(page, "**/api/topics")
    with page.expect_response("**/api/overview"):
        button(page, "Undo").click()
    release()
    expect(page.locator(".queue a")).to_have_count(4)
    user.settle()
    assert refused == []
