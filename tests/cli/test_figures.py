import csv
import io
import itertools
import math
import random

import pytest
from workspace_views import subject_topics


def table(cli, *arguments):
    figure = cli.json("figure", "ws", *arguments)
    assert figure["title"]
    assert figure["caption"]
    return [dict(zip(figure["columns"], row, strict=True)) for row in figure["rows"]]


@pytest.fixture
def dated(cli, posts):
    """Nothing is from March or April."""
    generator = random.Random(2)
    records = [
        post | {"date": f"2024-{generator.choice([1, 2, 5, 6]):02}-10", "shop": generator.choice(["=North", "South"])}
        for post in posts(240)
    ]
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", "3,6")
    return cli


def test_figures_show_the_topics_as_they_are_listed(dated):
    dated("mark", "ws", "t5", "--name", "Mine")
    topics = subject_topics(dated)
    tree = table(dated, "tree")
    assert {row["topic"]: (row["name"], row["size"], row["parent"]) for row in tree} == {
        key: (topic["name"], topic["size"], next(iter(topic["parents"]), None)) for key, topic in topics.items()
    }
    assert [row["y"] for row in tree if row["level"] == 2] == list(range(6))
    for broad in (row for row in tree if row["level"] == 1):
        below = [row["y"] for row in tree if row["parent"] == broad["topic"]]
        assert broad["y"] == (min(below) + max(below)) / 2
    words = table(dated, "words", "t5", "--words", 4)
    assert [(row["name"], row["word"]) for row in words] == [("Mine", w["word"]) for w in topics["t5"]["words"][:4]]
    colours = {row["topic"]: row["colour"] for row in tree}
    for kind in (["words"], ["topics"], ["documents"], ["time"], ["groups", "--by", "shop"]):
        assert all(row["colour"] == colours[row["topic"]] for row in table(dated, *kind) if row["topic"])


def test_the_circles_of_topics_do_not_overlap_and_each_topic_has_one_label(dated):
    circles = [(row["x"], row["y"], math.sqrt(row["share"] / 6 / math.pi)) for row in table(dated, "topics")]
    assert all(math.dist(a[:2], b[:2]) > a[2] + b[2] for a, b in itertools.combinations(circles, 2))
    assert all(radius <= min(x, y, 1 - x, 1 - y) for x, y, radius in circles)
    points = table(dated, "documents", "--level", 1)
    assert len({point["id"] for point in points}) == 240
    assert sorted(point["label"] for point in points if point["label"]) == sorted({point["name"] for point in points})


def test_months_without_documents_are_gaps(dated):
    rows = table(dated, "time", "t5", "--period", "month")
    assert [(row["start"], row["share"] is None) for row in rows] == [
        (f"2024-0{month}-01", month in (3, 4)) for month in range(1, 7)
    ]
    shares = dated.json("shares", "ws", "t5", "--period", "month")["rows"]
    assert [row["share"] for row in rows if row["documents"]] == [row["share"] for row in shares]
    lines = table(dated, "time", "t5", "--period", "month", "--by", "shop")
    assert [row["group"] for row in lines] == ["=North"] * 6 + ["South"] * 6
    assert {row["group"] for row in table(dated, "time", "t5", "--by", "shop")} == {"=North", "South"}


def test_a_figure_prints_as_csv_and_ignores_no_option(dated):
    rows = list(csv.DictReader(io.StringIO(dated("figure", "ws", "groups", "t5", "--by", "shop").stdout)))
    assert [row["group"] for row in rows] == ["'=North", "South"]
    assert "--by" in dated("figure", "ws", "groups", status=2).stderr
    for unused in (["tree", "--by", "shop"], ["words", "--period", "day"], ["time", "--words", 3]):
        assert unused[1] in dated("figure", "ws", *unused, status=2).stderr
