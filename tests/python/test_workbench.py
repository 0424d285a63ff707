import contextlib
import re
import shutil
import struct
import urllib.request
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright
from tiny_encoder import write_encoder

SCRIPT = "</script><script>window.hacked=1</script><img src=x onerror='window.hacked=1'>"
VIEWS = [
    "topics",
    "topic/t1",
    "review",
    "assess",
    *(f"models/{name}" for name in ("history", "training", "compare", "bank", "spectrum")),
    *(f"figures?figure={name}" for name in ("tree", "words", "topics", "documents", "groups")),
]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Afterwards, nothing may have gone wrong, and no request may have left this machine."""
    with contextlib.closing(browser.new_context(viewport={"width": 1366, "height": 768})) as context:
        own, problems = context.new_page(), []
        own.set_default_timeout(20_000)
        expect.set_options(timeout=20_000)
        own.on("console", lambda message: message.type == "error" and problems.append(message.text))
        own.on("pageerror", lambda error: problems.append(str(error)))
        own.on(
            "request",
            lambda request: re.match(r"http://127\.0\.0\.1:|file:|blob:", request.url) or problems.append(request.url),
        )
        yield own
        assert own.evaluate("window.hacked") is None
        assert problems == []


@contextlib.contextmanager
def opened(page, cli, workspace="news"):
    with cli.serving(workspace) as url:
        page.goto(url)
        yield url
        assert page.evaluate("window.hacked") is None
        page.goto("about:blank")


def visit(page, url, view):
    page.goto(f"{url}#/{view}")
    page.reload()
    expect(page.locator("main :is(.card, .empty)").first).to_be_visible()
    expect(page.locator(".loading, .chart:empty")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_open_a_topic_and_read_a_document(page, news):
    with opened(page, news):
        page.locator("tr", has_text="garlic").first.get_by_role("link").click()
        expect(page.locator(".bars").first).to_contain_text("garlic")
        name = page.locator("h1 .id").inner_text()
        expect(page.locator("svg")).to_contain_text("food")
        page.locator(".list a").first.click()
        expect(page.locator(".word").first).to_have_attribute("title", re.compile(f"^{name} "))
        expect(page.locator("dl")).to_contain_text("food")
        expect(page.locator(".list a")).to_have_count(8)


def test_any_form_of_a_russian_word_finds_its_topic(page, news):
    with opened(page, news):
        for typed in ("шайбами", "Команды", "хоккея"):
            page.get_by_label("Find a topic").fill(typed)
            expect(page.locator("tr", has_text="garlic")).to_have_count(0)
            expect(page.locator("tr", has_text="хоккей").first).to_be_visible()


def test_a_hit_by_meaning_says_that_it_shares_no_word(page, cli):
    model = write_encoder(cli.folder / "model", ["comet rocket orbit launch satellite planet astronaut moon telescope"])
    cli("build", "posts.jsonl", "-o", "news", "--topics", 3, "--encoder", model)
    with opened(page, cli):
        page.get_by_role("link", name="Search").click()
        page.get_by_label("Method").select_option(label="Meaning only")
        page.get_by_label("Query").fill("comet")
        page.get_by_role("button", name="Search").click()
        expect(page.locator(".hit").first).to_contain_text("No shared words, but close in meaning")
        expect(page.locator(".hit").first).to_contain_text("orbit")


def test_search_by_a_pasted_page_refine_and_export(page, news):
    with opened(page, news):
        page.get_by_role("link", name="Search").click()
        page.get_by_label("Query").fill("The rocket reached its orbit.\nAstronauts saw the moon. " * 30)
        page.keyboard.press("Enter")
        expect(page.locator(".hit mark").first).to_have_text(re.compile("rocket|orbit|astronaut|moon"))
        first = page.locator(".hit h3 a").first.get_attribute("href")
        page.get_by_label("More like this").first.click()
        expect(page.locator(f".hit a[href='{first}']")).to_have_count(0)
        page.reload()
        with page.expect_download() as download:
            page.get_by_text("Export as CSV").click()
        assert download.value.path().read_text().splitlines()[1].startswith('1,"space')
        dropped = page.evaluate_handle(
            "() => { const d = new DataTransfer(); d.items.add(new File(['хоккей'], 'a.txt')); return d; }"
        )
        page.get_by_label("Query").dispatch_event("drop", {"dataTransfer": dropped})
        expect(page.locator(".hit mark").first).to_have_text("хоккей")


def ask(page, query):
    page.get_by_label("Query").fill(query)
    page.keyboard.press("Enter")


def test_a_hit_opens_at_its_passage_far_into_the_text(page, cli, posts):
    filler = "Хлеб 😀 and butter were served at noon. " * 6000
    long = {"id": "long", "title": "Minutes", "text": f"{filler}A zebra met gate 404. {filler}One zebra slept."}
    cli("build", cli.write("a.jsonl", [long, *posts(30)]), "-o", "news", "--topics", 3, "--keep-repeats")
    with opened(page, cli) as url:
        visit(page, url, "search")
        ask(page, "zebra 404")
        expect(page.locator(".hit mark")).to_have_text(["zebra", "404", "zebra"])
        first = page.locator(".hit p").first.inner_text().strip("…")
        page.get_by_role("link", name="Minutes").click()
        expect(page.locator(".passage")).to_have_text(first)
        expect(page.locator(".passage")).to_be_in_viewport()
        page.get_by_role("link", name="Later text").click()
        expect(page.locator(".passage")).to_have_count(0)
        visit(page, url, "search?q=zebra+404")
        page.get_by_role("link", name="Also").click()
        expect(page.locator(".passage")).to_contain_text("One zebra slept.")


def test_copies_open_and_the_map_narrows_the_hits(page, cli, posts):
    records = [post | {"date": f"2024-0{1 + n % 2}-05"} for n, post in enumerate(posts(60))]
    copies = [post | {"id": "copy of " + post["id"]} for post in records]
    cli("build", cli.write("a.jsonl", records + copies), "-o", "news", "--topics", 3)
    with opened(page, cli) as url:
        visit(page, url, "search")
        ask(page, f'soup moon -"{SCRIPT}"')
        expect(page.locator(".note")).to_contain_text("script")
        expect(page.locator(".hit h3 .id")).to_have_text([str(rank) for rank in range(1, 21)])
        page.get_by_text("1 copy").first.click()
        expect(page.get_by_role("link", name="copy of")).to_have_count(1)
        with page.expect_download() as download:
            page.get_by_text("Export as CSV").click()
        assert len(download.value.path().read_text().splitlines()) == 1 + 20

        for card in ("Groups of", "By label", "By date"):
            bar = page.locator(".card", has=page.get_by_role("heading", name=card)).locator(".bars > div").first
            count = bar.locator(".number").inner_text()
            bar.get_by_role("link").click()
            expect(page.locator(".chip")).to_have_count(1)
            expect(page.locator(".hit")).to_have_count(min(int(count), 20) if "By" in card else int(count))
            page.go_back()
            expect(page.locator(".chip")).to_have_count(0)
        page.get_by_role("link", name="Unfold copies").click()
        expect(page.get_by_text("a copy of")).to_have_count(10)

        ask(page, "soup -garlic")
        page.get_by_role("link", name="Search as plain text").click()
        expect(page.locator(".hit mark", has_text="garlic").first).to_be_visible()

        food = cli.json("search", "news", "soup")["topics"][0]["id"]
        visit(page, url, f"topic/{food}")
        page.get_by_role("link", name="Search within it").click()
        ask(page, "moon soup")
        expect(page.locator(".hit h3 a[href*='/food']")).to_have_count(20)


def test_mark_improve_see_the_kept_topics_and_undo(page, news):
    with opened(page, news):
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


def test_a_late_list_of_topics_makes_no_page_ask_for_one_that_is_gone(page, news):
    def answer_late(route):
        page.wait_for_timeout(500)
        route.continue_()

    with opened(page, news):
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


def test_find_and_judge_a_query(page, news):
    with opened(page, news):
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


def test_users_text_stays_text_in_the_page_and_the_report(page, cli, posts):
    rows = [
        {
            **post,
            "id": post["id"] + SCRIPT + "/?#%",
            "title": SCRIPT,
            "text": f"{SCRIPT} {post['text']}",
            SCRIPT: SCRIPT + post["label"],
        }
        for post in posts(30)
    ]
    cli("build", cli.write("a.jsonl", rows), "-o", "ws", "--topics", 3)
    cli("mark", "ws", "t1", "good", "--name", SCRIPT, "--note", SCRIPT)
    cli("report", "ws", "-o", "report.html", "--documents", 2, "--by", SCRIPT, "--field", SCRIPT)

    def read_a_document(url):
        visit(page, url, "topic/t1")
        expect(page.locator("h1")).to_contain_text(SCRIPT)
        expect(page.locator(".note")).to_have_text(SCRIPT)
        page.locator(".list a").first.click()
        for place in ("h1", ".text", "dl"):
            expect(page.locator(place)).to_contain_text(SCRIPT)
        expect(page.locator("main :is(script, img)")).to_have_count(0)

    with opened(page, cli, "ws") as url:
        for view in VIEWS:
            visit(page, url, view)
            expect(page.locator("main :is(script, img)")).to_have_count(0)
        read_a_document(url)
        visit(page, url, "search")
        page.get_by_label("Query").fill(SCRIPT + " soup")
        page.keyboard.press("Enter")
        expect(page.locator(".hit h3").first).to_contain_text(SCRIPT)
        expect(page.get_by_label("Query")).to_have_value(SCRIPT + " soup")
    page.goto((cli.folder / "report.html").as_uri())
    for place in (".lead", ".entry h3", "blockquote", ".note", ".figure svg"):
        expect(page.locator(place, has_text=SCRIPT).first).to_be_visible()
    expect(page.locator("main :is(script, img)")).to_have_count(0)


def test_a_topic_has_one_id_everywhere_however_it_is_sorted(page, news):
    news("train", "news", "--topics", "2,5")
    names = {f"{topic['id']} {topic['name']}" for topic in news.json("topics", "news")["topics"] if topic["level"] == 2}
    with opened(page, news) as url:
        orders = []
        for sort in ("share", "-share", "topic", "documents", "quality"):
            visit(page, url, f"topics?sort={sort}")
            orders.append(page.locator("td.name a").all_inner_texts())
            assert set(orders[-1]) == names
        assert orders[0] != orders[1]
        tiles = {tile.get_attribute("aria-label") for tile in page.locator(".tile:not(.family)").all()}
        assert tiles == {name for name in names if name[0] == "t"}
        page.locator(".tile.family span").first.click()
        expect(page.locator(".tile.family")).to_have_count(0)


@pytest.mark.parametrize("topics", [1, 2, 4])
def test_one_two_and_identical_topics_all_render(page, cli, topics):
    header = ",".join(f"topic_{t}" for t in range(topics))
    (cli.folder / "phi.csv").write_text(
        f"token,class_id,{header}\n" + "".join(f"{word},text{',0.5' * topics}\n" for word in ("soup", "orbit"))
    )
    cli("build", "posts.jsonl", "-o", "ws", "--load-model", "phi.csv")
    with opened(page, cli, "ws") as url:
        expect(page.locator(".tile")).to_have_count(topics)
        for view in ("topic/topic_0", "document/food1", "review", "models/training", *VIEWS[-6:]):
            visit(page, url, view)
            assert "NaN" not in page.inner_html("main")


def test_every_figure_downloads_from_the_report_and_the_workbench(page, cli, posts):
    months = (1, 2, 5, 6)
    records = [post | {"date": f"2024-0{months[n % 4]}-10"} for n, post in enumerate(posts(120))]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", "3,6")
    cli("mark", "news", "t5", "--name", "=1+1 <b> & \x07")
    cli("report", "news", "-o", "report.html", "--by", "label")

    def saved(figure, extension):
        with page.expect_download() as download:
            figure.get_by_role("button", name=extension.upper()).click()
        assert download.value.suggested_filename.endswith("." + extension)
        return download.value.path().read_bytes()

    def check(figure):
        words = "".join(ElementTree.fromstring(saved(figure, "svg")).itertext())
        assert figure.locator("h3").inner_text() in words
        assert "=1+1 <b> &" in words
        assert struct.unpack(">4s8xI", saved(figure, "png")[4:20])[1] == 3 * 960
        assert "'=1+1 <b>" in saved(figure, "csv").decode()

    page.goto((cli.folder / "report.html").as_uri())
    expect(page.locator(".figure svg")).to_have_count(6)
    for figure in page.locator(".figure").all():
        check(figure)
    assert page.pdf().count(b"/Type /Page\n") >= 3
    with opened(page, cli) as url:
        visit(page, url, "figures?figure=time&period=month")
        check(page.locator(".figure"))
        lines = page.locator(".figure g[fill=none] path")
        assert [line.get_attribute("d").count("M") for line in lines.all()] == [2] * 6  # broken at the gap


def test_count_and_score_write_their_plots(page, news):
    news("count", "news", "--topics", "2:4", "--plot", "count.html")
    news("score", "news", "--plot", "score.html")
    for name, title in (("count", "holdout_perplexity"), ("score", "npmi")):
        page.goto((news.folder / f"{name}.html").as_uri())
        expect(page.locator(f"svg[aria-label={title}]")).to_be_visible()


def test_python_serves_and_reports(workspace, tmp_path):
    workbench = workspace.serve()
    with urllib.request.urlopen(workbench.url) as response:
        assert b"<title>Topicsmith" in response.read()
    workbench.stop()
    assert "garlic" in workspace.report(tmp_path / "report.html").read_text()
