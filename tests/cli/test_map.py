import base64
import csv
import math
import shutil
import struct

import pytest
from stored_files import FORMAT_1, files_in, locked


def places(cli, workspace="news", *options):
    return {row["id"]: (row["x"], row["y"]) for row in cli.json("map", workspace, *options)["documents"]}


def subject(name):
    return name.rstrip("0123456789")


def are_among_their_own(names, found):
    nearest = {name: min(set(found) - {name}, key=lambda other: math.dist(found[name], found[other])) for name in names}
    return all(subject(name) == subject(other) for name, other in nearest.items())


def map_parts(cli):
    return list((cli.folder / "news" / "parts").glob("*-map"))


def unpacked(text, kind):
    return [value for (value,) in struct.iter_unpack("<" + kind, base64.b64decode(text))]


def selection(shown, points):
    bits = sum(1 << point for point in points).to_bytes((shown["documents"] + 7) // 8, "little")
    return [f"@points={shown['numbering']}:{base64.b64encode(bits).decode()}"]


def test_the_map_is_stored_once_and_is_no_step(news):
    history = news.json("history", "news")
    drawn = {point["id"]: point for point in csv.DictReader(news("figure", "news", "documents").stdout.splitlines())}
    assert not map_parts(news)
    first = places(news)
    assert len(set(first.values())) == 90
    assert are_among_their_own(first, first)
    assert all(-1e-6 <= value <= 1 + 1e-6 for place in first.values() for value in place)
    for name, point in drawn.items():
        assert (float(point["x"]), float(point["y"])) == pytest.approx(first[name], abs=1e-6)
    stored = files_in(news.folder / "news")
    rows = list(csv.DictReader(news("map", "news").stdout.splitlines()))
    assert {row["id"]: (float(row["x"]), float(row["y"])) for row in rows} == first
    assert {row["id"]: row["topic_name"] for row in rows} == {name: point["name"] for name, point in drawn.items()}
    assert files_in(news.folder / "news") == stored
    assert news.json("history", "news") == history
    assert places(news, "news", "--afresh", "--threads", 3) == first
    news("prune", "news", "--keep", 1)
    (part,) = map_parts(news)

    (part / "places").write_bytes(b"x" + (part / "places").read_bytes()[1:-1])
    assert "places" in news("verify", "news", status=1).stderr
    assert "could not be read" in news("map", "news").stderr
    assert places(news) == first
    assert news.json("verify", "news")["ok"]


def test_places_outlast_changes_of_documents_and_edits(news, posts):
    first = places(news)
    later = [*list(posts(120))[90:], {"id": "blank", "text": ""}, {"id": "space0", "text": "garlic soup and bread"}]
    news("import", news.write("later.jsonl", later), "-o", "news", "--append", "--replace")
    grown = places(news)
    assert {name for name in first if grown[name] != first[name]} == {"space0"}
    grown["food0"] = grown.pop("space0")
    assert are_among_their_own(grown.keys() - first.keys() - {"blank"}, {**grown, "blank": (9, 9)})
    grown["space0"] = grown.pop("food0")
    news("remove", "news", "food1")
    news("split", "news", "t1")
    assert places(news) == {name: place for name, place in grown.items() if name != "food1"}
    news("undo", "news")
    news("undo", "news")
    assert places(news) == grown
    assert len(map_parts(news)) == 1

    news("train", "news", "--topics", 12)
    assert places(news) == places(news, "news", "--afresh") != grown
    news("remove", "news", "food4", "--erase")
    assert not map_parts(news)
    assert len(places(news)) == 120
    assert news.json("verify", "news")["ok"]


def test_a_workspace_that_cannot_be_written_has_a_map(news, client):
    with locked(news.folder / "news"):
        assert "not stored" in news("map", "news").stderr
        assert not client.json("/api/map_places")["ready"]
        assert not client.json("/api/map_layout")["stored"]
        assert client.json("/api/map_places")["ready"]
    assert not map_parts(news)


def test_a_workspace_of_the_first_format_gets_a_map(cli):
    shutil.copytree(FORMAT_1, cli.folder / "news")
    history = cli.json("history", "news")
    assert len(places(cli)) == cli.json("info", "news")["documents"]
    assert map_parts(cli)
    assert cli.json("verify", "news")["ok"]
    assert cli.json("history", "news") == history


@pytest.fixture
def mapped(cli, posts, client_of):
    rows = [post | {"price": n / 2, "date": f"1970-01-{1 + n % 28:02}"} for n, post in enumerate(posts(90))]
    rows[3] = {"id": "space3", "text": ""}
    rows[6]["label"] = "SPACE"
    cli("build", cli.write("rows.jsonl", rows), "-o", "news", "--topics", "2,3")
    client = client_of("news")
    assert client.json("/api/map_layout")["added"] == 90
    return client, client.json("/api/map_places")


def test_a_page_gets_packed_places_topics_and_fields(cli, mapped):
    client, shown = mapped
    numbers, leaves = unpacked(shown["places"], "f"), unpacked(shown["leaves"], "H")
    for level, own in enumerate(shown["levels"], 1):
        rows = cli.json("map", "news", "--level", level)["documents"]
        assert numbers == pytest.approx([row[axis] for row in rows for axis in "xy"], abs=1e-6)
        topics = ["" if leaf == 0xFFFF else own["topics"][own["of_leaf"][leaf]]["id"] for leaf in leaves]
        assert topics == [row["topic"] for row in rows]
        for label in own["topics"]:
            nearest = min(rows, key=lambda row, at=(label["x"], label["y"]): math.dist((row["x"], row["y"]), at))
            assert (nearest["topic"], label["size"]) == (label["id"], topics.count(label["id"]))

    def field(name, status=200):
        return client.json("/api/map_field", status, numbering=shown["numbering"], field=name)

    labels = field("label")
    assert [tuple(value.values()) for value in labels["values"]] == [("food", 30), ("sport", 30), ("space", 29)]
    assert unpacked(labels["codes"], "H")[:7] == [2, 0, 1, 0xFFFF, 0, 1, 2]
    for name, kind, step in (("price", "numbers", 0.5), ("date", "dates", 1)):
        assert field(name)["kind"] == kind
        assert unpacked(field(name)["numbers"], "f")[:4] == pytest.approx([0, step, 2 * step, math.nan], nan_ok=True)
    field("missing", 400)


def test_a_selection_is_read_searched_exported_and_made_a_topic(cli, mapped):
    client, shown = mapped

    def call(name, status=200, **arguments):
        return client.json(f"/api/map_{name}", status, numbering=shown["numbering"], **arguments)

    def matches(**arguments):
        return unpacked(call("matches", **arguments)["points"], "I")

    chosen = [1, 4, 7, 10, 13, 89]
    where = selection(shown, chosen)
    assert matches(where=where) == chosen
    assert matches(where=[*where, "label=sport"]) == [89]
    assert matches(ids=["food7", "gone"]) == [7]
    hits = client.json("/api/search", query="+garlic", where=where, method="auto")["hits"]
    found = call("documents", points=matches(query="+garlic", where=where))["documents"]
    assert [document["id"] for document in found] == [hit["id"] for hit in hits] != []
    assert found[0]["title"] == f"No. {found[0]['point']}"
    assert [row[0] for row in client.json("/api/label", where=where)["cells"]][-2:] == ["food13", "sport89"]
    for points in ([90], [-1]):
        call("documents", 400, points=points)
    for bad in (where[0][:-4], where[0] + "*", "@points=1", where[0].replace("=", ">", 1)):
        call("matches", 400, where=[bad])

    client.json("/api/adopt", 400, where=selection(shown, [1, 3]))
    (topic,) = client.json("/api/adopt", where=selection(shown, chosen[:-1]))["topics"]
    assert topic["documents"] == 5
    assert topic["name"]
    assert len(matches(within=[topic["id"]])) == topic["size"] > 0
    assert client.json("/api/map_places")["places"] == shown["places"]

    cli("remove", "news", "space0")
    assert "changed" in call("documents", 400, points=[1])["error"]
    assert "changed" in client.json("/api/adopt", 400, where=where)["error"]
    assert client.json("/api/map_places")["layout"] == shown["layout"]
