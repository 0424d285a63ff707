from playwright.sync_api import expect


def test_mark_improve_see_the_kept_topics_and_undo(user, page, news):
    user.visit()
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("0 good and 0 bad")).to_be_visible()
    page.keyboard.type("gjkgb")
    expect(page.get_by_text("2 good and 1 bad")).to_be_visible()
    before = news.exported("news")
    page.keyboard.press("i")
    expect(page.locator(".kept .id")).to_have_text(["t1", "t2"])
    expect(page.locator(".lost .id")).to_have_text(["t3"])
    expect(page.locator(".about")).to_contain_text("model 2")
    page.keyboard.press("u")
    expect(page.locator(".about")).to_contain_text("model 1")
    assert news.exported("news") == before
    page.get_by_label("Name").fill("Mine")
    page.keyboard.press("Enter")
    expect(page.locator(".queue")).to_contain_text("Mine")
    page.get_by_label("Merge with").select_option("t2")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".queue a")).to_have_count(2)
    page.get_by_role("button", name="Split").click()
    expect(page.locator(".queue a")).to_have_count(3)


def test_a_late_list_of_topics_makes_no_page_ask_for_one_that_is_gone(user, page, news):
    def answer_late(route):
        page.wait_for_timeout(500)
        route.continue_()

    user.visit()
    page.get_by_role("link", name="Review").click()
    page.get_by_label("Merge with").select_option("t2")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".queue a")).to_have_count(2)
    page.get_by_role("button", name="Split").click()
    expect(page.locator(".queue a")).to_have_count(3)
    refused = []
    page.on("response", lambda response: response.ok or refused.append(response.url))
    page.route("**/api/topics", answer_late)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".queue a")).to_have_count(2)
    assert refused == []
