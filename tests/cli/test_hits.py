"""What a result holds: copies, passages, the map, filters by topic, and how each output shows them."""

import collections
import csv
import io
import random
import re
import resource

import pytest

METHODS = ["auto", "topics", "cascade", "bm25", "tfidf"]
FACETS = {
    "verbs": "verb tense conjugation aspect participle auxiliary",
    "cells": "cell tissue microscope membrane nucleus staining",
    "rivers": "river erosion sediment channel meander floodplain",
    "images": "pixel dilation kernel grayscale contour filter",
}


def build(cli, records, *options):
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 3, *options)


def rows_of(cli, *arguments):
    return list(csv.DictReader(io.StringIO(cli("search", "ws", *arguments, "--csv").stdout.lstrip("\ufeff"))))


@pytest.mark.parametrize("copies", [100, 5000])
def test_copies_leave_k_different_hits(cli, posts, copies):
    text = "Garlic soup, garlic soup and bread"
    build(cli, [*({"id": f"c{n}", "text": text} for n in range(copies)), *posts(90)])
    for method in METHODS:
        hits = cli.json("search", "ws", "garlic soup", "--method", method, "-k", 31)["hits"]
        assert len({hit["snippet"] for hit in hits}) == 31
        assert [len(hit["copies"]) for hit in hits if hit["snippet"] == text] == [copies - 1]
    assert len(cli.json("search", "ws", "garlic soup")["hits"]) == 10


def test_only_the_same_wording_is_a_copy(cli):
    report = (
        "The central bank arranged {} billion of repurchase agreements, and funds were {}steady. "
        + "Dealers met. " * 40
    )
    texts = {
        "when": "When will the transfer go through?",
        "same": "when will  the transfer go through",
        "why": "Why hasn't my transfer gone through",
        "will not": "When will the transfer not go through?",
        "up": "My transfer 👍",
        "down": "My transfer 👎",
        "1.5": report.format("1.5", ""),
        "again": report.format("1.5", "").upper(),
        "1 5": report.format("1 5", ""),
        "2.5": report.format("2.5", ""),
        "not": report.format("1.5", "not "),
    }
    build(cli, [{"id": name, "text": text} for name, text in texts.items()])
    hits = cli.json("search", "ws", "transfer repurchase", "--method", "bm25", "-k", 9)["hits"]
    assert {hit["id"]: hit["copies"] for hit in hits if hit["copies"]} == {"when": ["same"], "1.5": ["again"]}
    # With nothing else to show, copies fill the list.
    hits = cli.json("search", "ws", "transfer repurchase", "--method", "bm25", "-k", 20)["hits"]
    copies = {hit["id"]: hit["duplicate_of"] for hit in hits if hit["duplicate_of"] or hit["copies"]}
    assert (len(hits), copies) == (len(texts), {"same": "when", "again": "1.5"})


def test_the_same_headline_on_another_day_is_no_copy(cli, posts):
    texts = {"headline": "Bank sets repurchase", "report": "The bank set a repurchase. " + "Dealers met. " * 20}
    dates = ["2024-03-01", "2024-03-01", "2024-03-02"]
    notes = [{"id": f"{kind}{n}", "text": texts[kind], "date": day} for kind in texts for n, day in enumerate(dates)]
    build(cli, [*notes, *posts(30)])
    hits = cli.json("search", "ws", "repurchase", "--method", "bm25", "-k", 3)["hits"]
    assert {hit["id"]: hit["copies"] for hit in hits} == {
        "headline0": ["headline1"],
        "headline2": [],
        "report0": ["report1", "report2"],
    }


@pytest.mark.parametrize("unfold", [[], ["--unfold"]])
def test_all_outputs_list_the_same_hits(cli, posts, unfold):
    records = list(posts(60))
    build(cli, [*records, *(post | {"id": "=" + post["id"]} for post in records[:30])])
    query = ["garlic soup", "-k", 15, *unfold]
    hits = cli.json("search", "ws", *query)["hits"]
    ranked = [(str(rank), hit["id"]) for rank, hit in enumerate(hits, 1)]
    assert len(ranked) == 15
    assert any(hit["duplicate_of" if unfold else "copies"] for hit in hits)
    assert not any(hit["copies" if unfold else "duplicate_of"] for hit in hits)
    assert re.findall(r"^ ?(\d+)\. .*\[(\S+)\]", cli("search", "ws", *query).stdout, re.MULTILINE) == ranked
    rows = rows_of(cli, *query)
    assert [(row["rank"], row["id"].lstrip("'")) for row in rows] == ranked
    assert [row["copies"] for row in rows] == ["".join("'" + name for name in hit["copies"]) for hit in hits]
    run = [line.split()[2:4] for line in cli("search", "ws", *query, "--trec").stdout.splitlines()]
    everything = [name for hit in hits for name in (hit["id"], *hit["copies"])]
    assert run == [[name, str(rank)] for rank, name in enumerate(everything, 1)]


def test_the_time_is_linear_in_k(cli):
    """The reports differ only in a number, so that each must be read to tell it from the others."""
    build(
        cli,
        [{"text": f"The bank arranged {n} repurchase agreements"} for n in range(16_000)],
        "--max-df",
        "100%",
        "--keep-repeats",
    )

    def seconds(k):
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        assert cli("search", "ws", "repurchase", "-k", k, "--threads", 1).stdout.count("Shared words") == k
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    assert seconds(16_000) < 16 * (seconds(2000) + 0.02)


@pytest.fixture
def shapes(cli, posts):
    """Morphology in four senses, which one topic of the model holds."""
    generator = random.Random(2)
    records = [
        {
            "id": f"{sense}{n}",
            "text": " ".join(["morphology", *generator.sample(words.split(), 3), "shape structure form study"]),
            "date": f"2023-{1 + n % 3:02}-{1 + n:02}",
            "sense": sense.upper() if n == 0 else sense,
            "tags": ["all", "All", f"half{n % 2}"],
            "serial": f"{sense}/{n}",
        }
        for n in range(20)
        for sense, words in FACETS.items()
    ]
    build(cli, [*records, *posts(200)])
    return cli


def test_groups_divide_the_hits_and_their_names_tell_them_apart(shapes):
    result = shapes.json("search", "ws", "morphology", "-k", 50, "--unfold")
    layout = result["map"]
    assert layout["size"] == sum(group["size"] for group in layout["groups"]) == 80
    assert sorted(name for group in layout["groups"] for name in group["hits"]) == sorted(
        hit["id"] for hit in result["hits"]
    )
    senses = set()
    for group in layout["groups"]:
        named = set(re.findall(r"\w+", group["name"]))
        [sense] = [name for name, words in FACETS.items() if named & set(words.split())]
        assert "morphology" not in named
        assert all(name.startswith(sense) for name in group["hits"])
        senses.add(sense)
    assert senses == set(FACETS)
    assert result == shapes.json("search", "ws", "morphology", "-k", 50, "--unfold", "--threads", 3)


def test_each_count_is_what_its_filter_finds(shapes):
    query = ["search", "ws", "morphology", "--method", "bm25", "--unfold"]
    layout = shapes.json(*query)["map"]
    counts = {"date": layout["dates"], **{field["field"]: field["values"] for field in layout["fields"]}}
    assert {field: sorted(row["count"] for row in rows) for field, rows in counts.items()} == {
        "date": [24, 28, 28],
        "sense": [20] * 4,
        "tags": [40, 40, 80],
    }
    for field, rows in counts.items():
        for row in rows:
            assert shapes.json(*query, "--where", f"{field}={row['value']}")["map"]["size"] == row["count"]
    assert len(shapes.json(*query, "--where", "date=2023-02")["map"]["dates"]) == 7
    assert "By date: 2023-01 (28) · 2023-02 (28) · 2023-03 (24)" in shapes(*query).stdout


def test_a_topic_of_any_level_is_a_filter(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", "3,6")

    def found(*options):
        return {hit["id"] for hit in cli.json("search", "ws", "soup moon хоккей", "-k", 90, *options)["hits"]}

    topics = [topic for level in (1, 2) for topic in cli.json("topics", "ws", "--level", level)["topics"]]
    first, second, *_ = subjects = [topic for topic in topics if not topic["background"] and topic["size"]]
    for topic in subjects:
        inside = found("--within", topic["id"])
        assert len(inside) == topic["size"]
        assert cli.json("document", "ws", min(inside), "--level", topic["level"])["topic"] == topic["id"]
    one, two = found("--within", first["id"]), found("--where", f"topic={second['id']}")
    assert found("--within", first["id"], "--within", second["id"]) == one | two
    assert found("--where", f"topic!={first['id']}") == found() - one
    assert "there is no topic" in cli("search", "ws", "soup", "--within", "t99", status=2).stderr
    assert "background" in cli("search", "ws", "soup", "--within", "bg1", status=2).stderr


def test_passages_have_offsets_for_python_and_javascript(cli, posts, client_of):
    filler = "Хлеб 😀 and butter were served at noon. " * 3000
    sentences = ["A zebra crossed.", "The zebra met a quagga by gate 404.", "One quagga slept."]
    text = "  " + filler + f" {filler}".join(sentences) + "\n"
    build(cli, [{"id": "long", "title": "Ёж 🦔", "text": text}, *posts(30)], "--keep-repeats")
    [hit] = cli.json("search", "ws", "zebras quagga 404", "-k", 1)["hits"]
    assert [passage["matches"] for passage in hit["passages"]][0] == hit["matches"] == ["404", "quagga", "zebra"]
    assert sorted(next(own for own in sentences if own in passage["text"]) for passage in hit["passages"]) == sorted(
        sentences
    )
    units = text.encode("utf-16-le")
    for passage in hit["passages"]:
        begin, end = passage["begin"], passage["end"]
        assert text[begin:end] == passage["text"]
        assert units[2 * passage["begin_utf16"] : 2 * passage["end_utf16"]].decode("utf-16-le") == passage["text"]
        view = cli.json("document", "ws", "long", "--begin", begin, "--end", end)
        assert view["text"] == "".join(piece["text"] for piece in view["pieces"]) == passage["text"]
        assert f"[at {begin}]" in cli("search", "ws", "zebras quagga 404").stdout
    (cli.folder / "my  ws").symlink_to("ws")
    assert "topicsmith document 'my  ws' ID" in cli("search", "my  ws", "zebras quagga 404").stdout
    begin = hit["passages"][0]["begin"]
    assert cli("document", "ws", "long", "--begin", begin).stdout.endswith("\n\n" + text[begin:])
    whole = client_of("ws").json("/api/document", id="long")
    assert (whole["text"], whole["length"], whole["cut"]) == (text, len(text), True)
    assert len(cli.json("search", "ws", "quagga", "--passages", 1)["hits"][0]["passages"]) == 1
    for options, cause in [
        (["--begin", 10**7], "past the text"),
        (["--begin", 5, "--end", 4], "before"),
        (["--page", 1], "no PDF"),
    ]:
        assert cause in cli("document", "ws", "long", *options, status=2).stderr


def test_numbers_codes_emoji_phrases_and_prefixes_are_shared_words(cli, posts):
    filler = "Bread and butter were served at noon. " * 20
    text = f"{filler}Error 404 hit IL-17 🎉 in the state of\nthe art of zebrafish. {filler}"
    build(cli, [{"id": "it", "text": text}, *posts(30)])
    for query, match in [
        ("404", "404"),
        ("il-17", "IL-17"),
        ("🎉", "🎉"),
        ('"state of the art"', "state of the art"),
        ("zebra*", "zebrafish"),
    ]:
        result = cli.json("search", "ws", query)
        hit = result["hits"][0]
        assert (hit["id"], result["message"]) == ("it", None)
        assert hit["words"]
        assert match in hit["matches"]
        assert match in hit["snippet"]


def test_a_query_may_start_with_a_dash(news):
    for query in ("-soup bread", "-soup", "-kernel bread", "-h bread", "--- bread", "--soup bread", "++", "-=1"):
        assert news.json("search", "news", query, "-k3") == news.json("search", "news", "-k", 3, " " + query)
    assert "--jsno" in news("search", "news", "--doc", "food1", "--jsno", status=2).stderr
    reading = news.json("search", "news", "-soup bread")["reading"]["text"]
    assert "soup" in reading
    assert news("search", "news", "-soup bread").stdout.startswith(reading)
    assert reading in news("search", "news", "-soup bread", "--csv").stderr


def test_queries_and_documents_stay_text(cli, posts):
    odd = "=1+1 \x1b[2J\u202e\x9b"
    build(cli, [post | {"id": odd + post["id"], "text": odd + post["text"], odd[4:]: odd} for post in posts(30)])
    for query in (f'"{odd}" OR soup', f"soup -{odd}x", f"{odd} soup"):
        for output in ([], ["--json"], ["--csv"], ["--trec"]):
            done = cli("search", "ws", query, *output)
            assert not set(done.stdout + done.stderr) & set("\x1b\u202e\x9b")
    assert not set(cli("document", "ws", odd + "food1").stdout) & set("\x1b\u202e\x9b")
    starts = collections.Counter(cell[:1] for row in rows_of(cli, f"soup {odd}") for cell in row.values())
    assert starts["'"] > 0
    assert not set(starts) & set("=+-@")
