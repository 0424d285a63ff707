"""Figures draw the library's tables, can be read whatever the names, and leave matplotlib as it was."""

import io
import itertools
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

from topicsmith import Error, UsageError, Workspace

pytestmark = pytest.mark.filterwarnings("ignore::topicsmith.Note")

ODD = r"_$5 \or$ <b>"
LONG = "Очень длинное название темы, " * 6 + "W" * 60
MONTHS = ["01", "02", "04", "06", "07"]  # April lies between two gaps
KINDS = {
    "words": {},
    "topics": {},
    "documents": {},
    "tree": {},
    "time": {"by": "shop", "period": "month"},
    "groups": {"by": "shop"},
    "effects": {"by": "shop"},
}


@pytest.fixture(scope="module")
def shops(posts, tmp_path_factory):
    rows = [
        {**post, "date": f"2024-{MONTHS[n % 5]}-15", "shop": [ODD, LONG][n % 2]} for n, post in enumerate(posts(240))
    ]
    workspace = Workspace.build(rows, tmp_path_factory.mktemp("plots") / "shops", topics=[2, 3])
    first, second, _ = workspace.topics(2).query("not background").index
    workspace.mark(first, name=ODD)
    workspace.mark(second, name=LONG)
    return workspace


def legible_texts(figure, monkeypatch):
    """What is drawn, once it is sure that none of it is clipped or covered."""
    boxes = {}
    draw = Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            boxes[text] = text.get_window_extent(renderer).padded(-0.5)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.canvas.draw()
    assert [text for text, box in boxes.items() if figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(a, b) for a, b in itertools.combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []
    return [text.get_text() for text in boxes]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("width", [3.3, 6.5])
@pytest.mark.parametrize("kind", KINDS)
def test_names_stay_text_and_legible(shops, kind, width, monkeypatch):
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        figure = shops.plot(kind, width=width, **KINDS[kind])
    assert isinstance(figure, Figure)
    assert figure.get_figwidth() == width
    texts = legible_texts(figure, monkeypatch)
    assert ODD in texts
    assert any(text.startswith("Очень") and text.endswith("…") for text in texts)


@pytest.mark.parametrize("kind", ["topics", "tree"])
def test_two_hundred_topics(shops, kind, monkeypatch):
    table = shops.figure(kind, level=1).iloc[[0] * 200]
    ids = [f"t{n}" for n in range(200)]
    x, y = np.random.default_rng(1).random((2, 200))
    table = table.assign(topic=ids, family=ids, name=[f"the topic {id}" for id in ids], share=0.005, x=x)
    texts = legible_texts(shops.plot(table.assign(y=range(200) if kind == "tree" else y)), monkeypatch)
    named = sum(text.startswith("the topic") for text in texts)
    assert named == 200 if kind == "tree" else f"{named} of 200 topics are named" in texts
    assert named > 30


def test_bars_are_the_tables_weights(shops):
    table = shops.figure("words", words=4)
    for axes, (_, rows) in zip(shops.plot.words(words=4).axes, table.groupby("topic", sort=False), strict=True):
        assert [bar.get_width() for bar in axes.patches] == list(rows.weight)
        assert [text.get_text() for text in axes.texts] == list(rows.word)
        assert {to_hex(bar.get_facecolor()) for bar in axes.patches} == set(rows.colour)


def test_months_without_documents_are_gaps(shops):
    topic = shops.figure("topics").topic[0]
    table = shops.figure("time", topic, period="month")
    (axes,) = shops.plot.time(topic, period="month").axes
    (line,) = axes.lines
    assert list(np.isnan(line.get_ydata())) == [False, False, True, False, True, False, False]
    np.testing.assert_array_equal(line.get_ydata(), table.share)
    band, lone = axes.collections
    assert len(band.get_paths()) == 3
    assert list(np.flatnonzero(line.get_markevery())) == [3]
    assert list(lone.get_segments()[0][:, 1]) == [table.low[3], table.high[3]]


def test_the_legend_names_the_field_and_every_group(shops):
    (legend,) = shops.plot.time(by="shop").legends
    assert legend.get_title().get_text() == "shop"
    assert sorted(text.get_text()[:5] for text in legend.get_texts()) == [ODD[:5], LONG[:5]]


def test_groups_have_their_intervals_and_marks(shops):
    table = shops.figure("groups", by="label")
    table = table[table.topic == table.topic[0]].assign(differs=[1, 0, 1])
    (axes,) = shops.plot(table).axes
    intervals, dots = axes.collections
    assert [list(line[:, 0]) for line in intervals.get_segments()] == table[["low", "high"]].to_numpy().tolist()
    assert list(dots.get_offsets()[:, 0]) == list(table.share)
    assert [to_hex(face) == "#ffffff" for face in dots.get_facecolors()] == [False, True, False]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["label", *table.group]


def test_notes_are_shown_or_kept_for_the_manuscript(shops, monkeypatch):
    table = shops.figure("groups", by="label", top=2)
    note = table.attrs["notes"][0][1:]
    assert note in " ".join(legible_texts(shops.plot(table), monkeypatch)).replace("\n", " ")
    bare = shops.plot(table, caption=False)
    assert bare.texts == []
    assert bare.caption.startswith(table.attrs["title"])
    assert note in bare.caption


def test_files_and_notebooks(shops):
    settings = dict.copy(matplotlib.rcParams)
    figure = shops.plot.tree()
    files = {kind: io.BytesIO() for kind in ("pdf", "svg", "png")}
    for kind, file in files.items():
        figure.savefig(file, format=kind)
    assert b"/CIDFontType2" in files["pdf"].getvalue()
    assert b"/Type3" not in files["pdf"].getvalue()
    assert ElementTree.fromstring(files["svg"].getvalue()).get("width") == "468pt"
    assert int.from_bytes(files["png"].getvalue()[16:20]) == 6.5 * 300
    assert figure._repr_png_()[0].startswith(b"\x89PNG")
    assert dict.copy(matplotlib.rcParams) == settings


def test_mistakes_are_named(shops):
    with pytest.raises(UsageError, match="words, topics, documents, tree, time, groups, effects"):
        shops.plot("pie")
    with pytest.raises(UsageError, match="width is in inches"):
        shops.plot.words(width=800)
    with pytest.raises(UsageError, match="nothing to draw"):
        shops.plot(shops.figure("words").head(0))
    with pytest.raises(UsageError, match=r"figure\(\) or effects\(\)"):
        shops.plot(shops.theta())


def test_matplotlib_is_optional_and_pyplot_unused(shops, monkeypatch):
    code = """import sys, topicsmith
plot = topicsmith.Workspace(sys.argv[1]).plot
assert "matplotlib" not in sys.modules
plot.tree()._repr_png_()
assert "matplotlib.pyplot" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code, shops.path], check=True)
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(Error, match="pip install matplotlib"):
        shops.plot.words()
    assert len(shops.figure("words", words=2)) == 6
