import re

from playwright.sync_api import expect
from visitor import button


def test_train_name_and_choose_a_model(user, page, news):
    titles = page.locator(".models h2")
    user.visit("models")
    button(page, "Rename").click()
    page.get_by_label("The model's name").fill("First try")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["First try"])
    expect(page.locator(".quality")).to_contain_text("The top words go together")
    page.get_by_role("link", name="Train a new model").click()
    expect(page.locator("main")).to_contain_text("replaces “First try”")
    page.get_by_label("Topics", exact=True).fill("2")
    page.get_by_label("Words to leave out").fill("soup, orbit")
    button(page, "Train and replace").dblclick()
    expect(titles).to_have_text(["2 topics", "First try"])
    assert b"soup" not in news.exported("news")["phi.csv"]
    button(page, "Use this model").click()
    expect(titles).to_have_text(["First try", "2 topics"])
    assert [step["command"] for step in news.json("history", "news")["steps"]] == ["build", "rename", "train", "use"]


def test_advice_outlasts_a_reload_and_trains(user, page, news):
    user.visit("models/count")
    page.get_by_text("What to try").click()
    page.get_by_label("Only these numbers").fill("2, 3, 4")
    button(page, "Get advice").click()
    expect(button(page, "Train 3 topics")).to_be_visible()
    page.reload()
    expect(button(page, "Train 3 topics")).to_be_visible()
    assert "--" not in page.inner_text("main")
    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="advice on the number").click()
    button(page, "Train 3 topics").click()
    button(page, "Train and replace").click()
    expect(page.locator(".models h2")).to_have_text(["3 topics (2)", "3 topics"])


def test_the_newest_advice_is_shown_after_a_visit_to_the_documents(user, page, news):
    user.visit("models/count")
    page.get_by_text("What to try").click()
    for numbers, asking, advised in (("2, 3, 4", "Get advice", "3"), ("5, 6, 7", "Ask again", "[567]")):
        page.get_by_label("Only these numbers").fill(numbers)
        button(page, asking).click()
        expect(button(page, re.compile(f"Train {advised} topics"))).to_be_visible()
    with page.expect_response("**/results"):
        user.visit("data")
    page.get_by_role("link", name="Models", exact=True).click()
    page.get_by_role("link", name="How many topics?").click()
    expect(button(page, re.compile("Train [567] topics"))).to_be_visible()


def test_the_bank_asks_before_it_replaces_the_model_and_offers_the_way_back(user, page, news):
    news("bank", "news", "--models", 2, "--good", "0%")
    news("merge", "news", "t1", "t2", "--name", "Mine")
    before = news.exported("news")
    user.visit("models/bank")
    button(page, "Start a model from it").click()
    expect(page.get_by_role("dialog")).to_contain_text("replaces “2 topics, edited”")
    button(page, "Train and replace").click()
    expect(page.locator(".models h2")).to_have_text([re.compile("from the bank"), "2 topics, edited"])
    button(page, "Go back to the earlier model").click()
    expect(page.locator(".models h2")).to_have_text(["2 topics, edited"])
    assert news.exported("news") == before


def test_history_and_compare_say_what_was_done_to_what_and_fit_a_phone(user, page, news):
    news("train", "news", "--topics", "2,3")
    fine = [topic["id"] for topic in news.json("topics", "news")["topics"] if topic["level"] == 2]
    news("mark", "news", fine[0], "--name", "Mine")
    news("split", "news", fine[0])
    news("prune", "news", "--keep", 2)
    page.set_viewport_size({"width": 390, "height": 800})
    user.visit("models/compare")
    expect(page.locator(".lead")).to_contain_text("2 topics kept, 1 changed and 1 found")
    expect(page.get_by_label("First").locator("option")).to_have_count(2)  # and not the pruned one
    assert (user.sideways_scroll(), user.serious_violations()) == (0, [])
    page.get_by_role("link", name="Broad").click()
    expect(page.locator(".lead")).to_contain_text("2 topics kept.")

    page.get_by_role("link", name="History").click()
    expect(page.locator(".steps li").first).to_contain_text("Split “Mine”")
    assert (user.sideways_scroll(), user.serious_violations()) == (0, [])
    assert not re.search(r"Model \d|\bt\d", page.inner_text("main"))
    expect(page.get_by_role("button", name="Go back here")).to_have_count(2)  # and not to the build
    button(page, "Go back here").click()
    page.get_by_role("button", name="Go back", exact=True).click()
    expect(page.locator(".steps li").first).to_contain_text("Put everything back as it was after step 3")
    assert news.json("info", "news")["model"]["version"] == 2


def test_count_and_score_write_their_plots(user, page, news):
    news("count", "news", "--topics", "2:4", "--all", "--restarts", 1, "--plot", "count.html")
    news("score", "news", "--plot", "score.html")
    page.goto((news.folder / "count.html").as_uri())
    page.get_by_text("The published criteria").click()
    expect(page.locator("svg[aria-label='Surprise at unseen documents']")).to_be_visible()
    page.goto((news.folder / "score.html").as_uri())
    expect(page.locator("svg[aria-label='Top words stand close together']")).to_be_visible()
