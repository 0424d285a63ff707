import struct
from xml.etree import ElementTree

from playwright.sync_api import expect


def test_every_figure_downloads_from_the_report_and_the_workbench(user, page, cli, posts):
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
    user.visit("results?figure=time&period=month")
    check(page.locator(".figure"))
    lines = page.locator(".figure g[fill=none] path")
    assert [line.get_attribute("d").count("M") for line in lines.all()] == [2] * 6  # broken at the gap


def test_count_and_score_write_their_plots(user, page, news):
    news("count", "news", "--topics", "2:4", "--plot", "count.html")
    news("score", "news", "--plot", "score.html")
    for name, title in (("count", "holdout_perplexity"), ("score", "npmi")):
        page.goto((news.folder / f"{name}.html").as_uri())
        expect(page.locator(f"svg[aria-label={title}]")).to_be_visible()
