import pytest
from playwright.sync_api import expect
from views import VIEWS


def test_any_form_of_a_russian_word_finds_its_topic(user, page, news):
    user.visit()
    for typed in ("шайбами", "Команды", "хоккея"):
        page.get_by_label("Find a topic").fill(typed)
        expect(page.locator("tr", has_text="garlic")).to_have_count(0)
        expect(page.locator("tr", has_text="хоккей").first).to_be_visible()


def test_themes_lead_to_their_topics_and_a_topic_has_one_id_however_it_is_sorted(user, page, news):
    news("train", "news", "--topics", "2,20")
    topics = [topic for topic in news.json("topics", "news")["topics"] if not topic["dead"]]
    user.visit()
    expect(page.locator(".lead")).to_contain_text("90 documents fall into")
    expect(page.locator(".theme")).to_have_count(2)
    largest = max((topic for topic in topics if topic["level"] == 1), key=lambda topic: topic["size"])
    expect(page.locator(".theme h2").first).to_contain_text(largest["name"])
    everything = page.get_by_role("link", name="All its").first
    count = int(everything.inner_text().split()[2])
    everything.click()
    expect(page.locator("tbody tr")).to_have_count(count)
    orders = []
    for sort in ("size", "-size", "share", "coherence"):
        user.visit(f"topics?sort={sort}")
        orders.append(page.locator("tbody a").all_inner_texts())
        assert set(orders[-1]) == {f"{topic['name']} {topic['id']}" for topic in topics if topic["level"] == 2}
    assert orders[0] != orders[1]


def test_stability_is_kept_over_a_reload(user, page, news):
    user.visit()
    page.get_by_text("What the columns mean").click()
    page.get_by_role("button", name="Measure stability").click()
    expect(page.get_by_role("columnheader", name="Stability")).to_be_visible()
    user.visit()
    expect(page.get_by_role("columnheader", name="Stability")).to_be_visible()


@pytest.mark.parametrize("topics", [1, 2, 4])
def test_one_two_and_identical_topics_all_render(user, page, cli, topics):
    header = ",".join(f"topic_{t}" for t in range(topics))
    (cli.folder / "phi.csv").write_text(
        f"token,class_id,{header}\n" + "".join(f"{word},text{',0.5' * topics}\n" for word in ("soup", "orbit"))
    )
    cli("build", "posts.jsonl", "-o", "ws", "--load-model", "phi.csv")
    user.serve("ws")
    user.visit()
    expect(page.locator("tbody tr")).to_have_count(topics)
    drawn = [view for view in VIEWS if view.startswith(("map", "results/fig", "models"))]
    for view in (
        "topic/topic_0",
        "document/food1",
        "review",
        *drawn,
    ):
        user.visit(view)
        assert "NaN" not in page.inner_html("main")
