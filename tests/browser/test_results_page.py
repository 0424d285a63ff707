import csv
import io
import itertools
import struct
import tomllib
from xml.etree import ElementTree

from playwright.sync_api import expect


def test_every_figure_downloads_from_the_report_and_the_workbench(user, page, cli, posts):
    months = (1, 2, 5, 6)
    records = [post | {"date": f"2024-0{months[n % 4]}-10"} for n, post in enumerate(posts(120))]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", "3,6")
    cli("mark", "news", "t5", "--name", "=1+1 <b> & \x07")
    cli("report", "news", "-o", "report.html", "--by", "label")

    def saved(figure, extension):
        page.wait_for_timeout(110)  # Chromium drops the eleventh download of a second
        name, content = user.download(figure.get_by_role("button", name=extension.upper()))
        assert name.endswith("." + extension)
        return content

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
    user.visit("results/figures?figure=time&period=month")
    check(page.locator(".figure"))
    lines = page.locator(".figure g[fill=none][stroke-linejoin] path")
    assert [line.get_attribute("d").count("M") for line in lines.all()] == [2] * 6  # broken at the gap


def test_the_table_the_report_the_effects_and_the_settings_download(user, page, news):
    news("mark", "news", "t1", "--name", "Mine")
    user.visit("results")
    name, table = user.download(page.get_by_role("button", name="CSV"))
    news("label", "news", "-o", "own.csv")
    assert (name, table) == ("news-topics.csv", (news.folder / "own.csv").read_bytes())
    _, report = user.download(page.get_by_role("button", name="Download the report"))
    assert b"Mine" in report
    assert b"No. " not in report
    page.get_by_label("label", exact=True).check()
    page.get_by_label("Quote three").check()
    _, report = user.download(page.get_by_role("button", name="Download the report"))
    assert b"How they differ by label" in report
    assert b'"No. ' in report

    page.get_by_role("link", name="Differences").click()
    expect(page.locator(".lead")).to_contain_text("where label is")
    _, effects = user.download(page.get_by_role("button", name="Download the numbers"))
    saved = [float(row["effect"]) for row in csv.DictReader(io.StringIO(effects.decode("utf-8-sig")))]
    assert saved == [row["effect"] for row in news.json("effects", "news", "--by", "label")["rows"]]

    page.get_by_role("link", name="Method").click()
    expect(page.locator(".prose")).to_contain_text("90 documents")
    _, settings = user.download(page.get_by_role("button", name="Download the settings"))
    assert tomllib.loads(settings.decode()) == tomllib.loads(news("info", "news", "--settings").stdout)


def test_a_narrow_tree_has_its_levels_under_one_another(user, page, cli, posts):
    cli("build", cli.write("a.jsonl", posts(120)), "-o", "news", "--topics", "3,6")
    page.set_viewport_size({"width": 390, "height": 800})
    user.visit("results/figures?figure=tree")
    names = page.locator(".figure svg a")
    expect(names).to_have_count(9)
    boxes = sorted((name.bounding_box() for name in names.all()), key=lambda box: box["y"])
    assert min(box["height"] for box in boxes) >= 12
    assert all(above["y"] + above["height"] <= below["y"] for above, below in itertools.pairwise(boxes))


def test_the_theme_follows_the_system_until_one_is_chosen(user, page, news):
    user.visit("results")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("button", name="Use the light theme").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
