import csv
import io
import json

import pytest

METHODS = ["auto", "topics", "cascade", "bm25", "tfidf"]


def ids(cli, *arguments):
    return [hit["id"] for hit in cli.json("search", "ws", *arguments)["hits"]]


@pytest.fixture
def dated(cli, posts):
    extras = [{"date": f"2024-{1 + n % 12:02}-15", "n": n, "tags": [f"Tag{n % 2}", "all"]} for n in range(90)]
    cli.write("a.jsonl", [post | extra for post, extra in zip(posts(90), extras, strict=True)])
    cli("build", "a.jsonl", "-o", "ws", "--topics", "3,6", "--modality", "label")
    cli.write("q.jsonl", [{"id": "q 1", "text": "Rockets and moons"}, {"id": "q2", "text": "garlic soup"}])
    return cli


@pytest.mark.parametrize("method", METHODS)
def test_every_kind_of_query_finds_its_subject(dated, method):
    topic = dated.json("search", "ws", "bread")["map"]["levels"][0][0]["id"]
    for query in (["OVENS"], ["--doc", "food1", "--doc", "food4"], ["--topic", topic], ["--with", "label=Food"]):
        found = ids(dated, *query, "--method", method, "-k", 5)
        assert [name[:4] for name in found] == ["food"] * 5
        assert not set(found) & set(query)


@pytest.mark.parametrize("method", METHODS)
def test_marks_refine_the_ranking(dated, method):
    for good, bad in (("food1", "space0"), ("space0", "food1")):
        found = ids(dated, "bread rocket", "--method", method, "--relevant", good, "--not-relevant", bad, "-k", 5)
        assert {name[:4] for name in found} == {good[:4]}
        assert good not in found


def test_conditions_filter_before_the_best_are_taken(dated):
    def numbers(*conditions):
        return sorted(
            int(name[4:]) for name in ids(dated, "bread oven soup", "-k", 90, "--where", "label=food", *conditions)
        )

    food = range(1, 90, 3)
    assert numbers("--where", "n<10", "--where", "tags=tag1") == [1, 7]
    assert numbers("--where", "n=4", "--where", "n=7.0", "--where", "id!=food7") == [4]
    assert numbers("--since", "2024-02", "--until", "2024-05") == [n for n in food if n % 12 in (1, 4)]
    assert (
        numbers("--where", "date>2024-08")
        == numbers("--where", "date=15 Nov 2024")
        == [n for n in food if n % 12 == 10]
    )
    assert ids(dated, "bread", "-k", 1, "--where", "n=88") == ["food88"]
    assert "No document meets" in dated("search", "ws", "bread", "--where", "n>1000").stderr
    assert "date, id, label, n, tags" in dated("search", "ws", "bread", "--where", "lable=food", status=2).stderr


def test_a_result_has_reasons_and_a_map(dated):
    result = dated.json("search", "ws", "garlic soup", "--method", "cascade")
    hit, layout = result["hits"][0], result["map"]
    assert {"garlic", "soup"} & set(hit["words"])
    assert hit["topics"][0]["id"] in [topic["id"] for topic in layout["levels"][1]]
    assert sorted(name for group in layout["groups"] for name in group["hits"]) == sorted(
        h["id"] for h in result["hits"]
    )
    assert "garlic" not in layout["terms"]
    assert any("cheese" in term for term in layout["terms"])
    assert [step["level"] for step in result["cascade"]] == [1, 2]


def test_each_option_changes_the_ranking_or_is_refused(dated):
    def scores(*options):
        return tuple(hit["score"] for hit in dated.json("search", "ws", "garlic soup moon", *options)["hits"])

    topics = ["--method", "topics"]
    runs = [[], ["--no-topics"], topics, [*topics, "--level", 1], [*topics, "--measure", "js"], ["--method", "cascade"]]
    assert len({scores(*options) for options in runs}) == len(runs)
    for option in (["--measure", "js"], ["--threshold", 2], [*topics, "--no-topics"]):
        assert "goes with --method" in dated("search", "ws", "soup", *option, status=2).stderr


def test_a_file_of_queries_gives_what_each_gives_alone(dated):
    runs = [dated("search", "ws", "--queries", "q.jsonl", "--trec", "--threads", threads).stdout for threads in (1, 7)]
    assert runs[0] == runs[1]
    rows = [line.split() for line in runs[0].splitlines()]
    assert rows[0][:2] + rows[0][3:4] + rows[0][5:] == ["q␣1", "Q0", "1", "auto"]
    assert [row[2] for row in rows[10:]] == ids(dated, "garlic soup")
    assert [result["query"] for result in dated.json("search", "ws", "--queries", "q.jsonl")["queries"]] == [
        "q 1",
        "q2",
    ]


def test_the_two_task_protocol(dated):
    def assess(*arguments, **options):
        return dated("assess", "ws", *arguments, **options)

    assess("queries", "q.jsonl")
    assess("found", "--assessor", "A", "--query", "q2", "--minutes", 30, "food1", "sport2")
    assert "'nobody'" in assess("found", "--assessor", "A", "--query", "q2", "nobody", status=1).stderr
    assess("pool", "--method", "auto", "--method", "topics")
    for assessor in ("A", "B"):
        sheet = assess("sheet", "--assessor", assessor, "-k", 30).stdout
        rows = list(csv.DictReader(io.StringIO(sheet.lstrip("\ufeff"))))
        assert "auto" not in sheet
        assert ("#sport2" in [row["document"] for row in rows]) == (assessor == "B")
        with (dated.folder / "sheet.csv").open("w", encoding="utf-8", newline="") as out:
            writer = csv.DictWriter(out, list(rows[0]), delimiter=";")
            writer.writeheader()
            writer.writerows(
                row | {"grade": int(("food" if row["query"] == "#q2" else "space") in row["document"])} for row in rows
            )
        assess("judge", "--assessor", assessor, "sheet.csv")
        assert json.loads(assess("sheet", "--assessor", assessor, "--json").stdout) == {"items": []}

    dated("build", "a.jsonl", "-o", "ws", "--topics", 3, "--force")
    report = json.loads(assess("report", "--json").stdout)
    assert [(row["queries"], row["precision"]["mean"]) for row in report["methods"]] == [(2, 1), (2, 1)]
    assert (report["assessors"][0]["precision"]["mean"], report["assessors"][0]["median_seconds"]) == (0.5, 1800)
    assert report["agreement"]["observed"] == 1
    assert "30 min" in assess().stdout

    assess("export", "-o", "trec")
    again = json.loads(assess("score", "--qrels", "trec/qrels.txt", "--run", "trec/run-auto.trec", "--json").stdout)
    assert again["methods"][0]["map"] == next(row for row in report["methods"] if row["name"] == "auto")["map"]

    assess("pool", "--run", "trec/run-auto.trec")
    assert len(json.loads(assess("--json").stdout)["methods"]) == 3
    assert "set aside" in dated("import", "q.jsonl", "-o", "ws", "--force").stderr


def test_bags_of_words_are_duplicates_only_with_the_same_counts(cli):
    (cli.folder / "a.vw").write_text("c1 food:9 fuel air\nc2 food fuel air:9\nc3 air:9 food fuel\n")
    cli("build", "a.vw", "-o", "ws", "--topics", 2)
    hits = cli.json("search", "ws", "food air")["hits"]
    assert {hit["id"]: hit["duplicate_of"] for hit in hits} == {"c1": None, "c2": None, "c3": "c2"}
