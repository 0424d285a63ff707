"""What the frame does for all pages."""

import pytest
from playwright.sync_api import expect


@pytest.mark.main_path
def test_back_and_reload_return_to_the_scroll_and_the_controls(user, page, news):
    news("train", "news", "--topics", 20)
    page.set_viewport_size({"width": 900, "height": 300})
    user.visit()
    page.get_by_label("Find a topic").fill("t")
    page.get_by_text("What the columns mean").click()
    last = page.locator("tbody a").last
    last.scroll_into_view_if_needed()
    scroll = page.evaluate("scrollY")
    assert scroll > 100
    last.click()
    expect(page.get_by_label("Find a topic")).to_have_count(0)
    assert page.evaluate("scrollY") == 0
    for action in ("history.back()", "location.reload()"):
        page.evaluate(f"document.body.dataset.left = 1; setTimeout(() => {{ {action}; }})")
        if "reload" in action:
            expect(page.locator("body[data-left]")).to_have_count(0)
        expect(page.get_by_label("Find a topic")).to_have_value("t")
        expect(page.get_by_role("button", name="Measure stability")).to_be_attached()
        expect(last).to_be_in_viewport()
        assert page.evaluate("scrollY") == pytest.approx(scroll, abs=2)


def test_escape_leaves_a_field_and_keeps_its_text_and_a_new_page_takes_the_focus(user, page, news):
    user.visit()
    field = page.get_by_label("Find a topic")
    field.fill("garlic")
    page.keyboard.press("Escape")
    expect(field).not_to_be_focused()
    expect(field).to_have_value("garlic")
    page.locator("tbody a").first.press("Enter")
    expect(page.locator("main:focus-within")).to_be_visible()


def test_a_stopped_server_says_to_open_the_new_address(user, page, news):
    user.visit()
    old = user.url
    user.stop_server()
    expect(page.get_by_role("alertdialog")).to_contain_text("open the new address")
    page.keyboard.press("Escape")
    expect(page.get_by_role("alertdialog")).to_be_visible()
    user.serve()
    page.goto(user.url.split("?")[0] + "?" + old.split("?")[1])
    expect(page.locator("body")).to_contain_text("address")
    assert "{" not in page.inner_text("body")
