import csv
import io
import os

import pytest


def table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_topics_are_the_planted_subjects(news):
    topics = news.json("topics", "news")["topics"]
    assert set(topics[0]) >= {"id", "level", "name", "background", "share", "parents", "words"}
    assert sum(topic["share"] for topic in topics) == pytest.approx(1, abs=1e-5)
    assert all(topic["background"] == topic["id"].startswith("bg") for topic in topics)
    tops = [{word["word"] for word in topic["words"][:8]} for topic in topics if not topic["background"]]
    for pair in ({"rocket", "moon"}, {"bread", "cheese"}, {"хоккей", "шайба"}):
        assert sum(pair <= top for top in tops) == 1


def test_search_by_text_file_and_document(news):
    (news.folder / "query.txt").write_bytes("Тренеры\r\nкоманды".encode("utf-16"))
    for query, subject in (
        (["Rockets in orbit"], "space"),
        (["--file", "query.txt"], "sport"),
        (["--doc", "food1"], "food"),
    ):
        hits = news.json("search", "news", *query, "-k", 7)["hits"]
        assert [hit["fields"]["label"] for hit in hits] == [subject] * 7
        assert all(hit["title"] and hit["snippet"] and hit["topics"] and hit["id"] != "food1" for hit in hits)
    assert "Shared topics: t" in news("search", "news", "bread").stdout


def test_import_and_train_equal_build(news):
    assert news.json("import", "posts.jsonl", "-o", "steps")["model"] is None
    assert "topicsmith train" in news("topics", "steps", status=1).stderr
    news("train", "steps", "--topics", 3)
    assert news.exported("steps") == news.exported("news")
    assert news.json("info", "steps")["documents"] == 90
    assert news.json("verify", "steps")["ok"]


@pytest.mark.parametrize("model", ["auto", "plsa"])
def test_the_export_is_the_same_with_any_threads(cli, posts, model):
    records = [
        post | {"text": f"{post['text']} Tail{n % 900}s tail{n % 700}"} for n, post in enumerate(posts(4000, 90))
    ]
    cli.write("many.jsonl", records)
    exports = []
    for threads in (1, 2, 7):
        options = ["--topics", 9, "--passes", 4, "--model", model, "--modality", "label", "--threads", threads]
        cli("build", "many.jsonl", "-o", f"ws{threads}", *options, "--regularizer", "0.05 Decorrelation")
        exports.append(cli.exported(f"ws{threads}"))
    assert exports[0] == exports[1] == exports[2]


def test_every_document_has_a_row_in_input_order(cli, posts):
    odd = [{"id": 'z,"\n', "text": ""}, {"id": "007", "title": "=1+1", "text": "moon"}]
    records = [*odd, *posts(30)]
    cli("build", cli.write("odd.jsonl", records), "-o", "ws", "--topics", 3)
    tables = cli.exported("ws")
    theta, phi, documents = (table(tables[f"{name}.csv"]) for name in ("theta", "phi", "documents"))
    assert [row[0] for row in theta[1:]] == [record["id"] for record in records]
    assert all(sum(map(float, row[1:])) == pytest.approx(1, abs=1e-5) for row in theta[1:])
    assert phi[0] == ["modality", "token", *theta[0][1:]]
    assert sum(float(row[2]) for row in phi[1:] if row[0] == "text") == pytest.approx(1, abs=1e-5)
    assert [row[1:3] for row in documents[1:3]] == [["", "true"], ["'=1+1", "false"]]


def test_what_is_odd_but_readable_gets_a_note(cli):
    cli.write("a.jsonl", [{"text": "moon"}, {"title": "Sun", "body": "star"}])
    notes = cli("import", cli.write("empty.jsonl", []), "a.jsonl", "-o", "ws").stderr
    assert "empty.jsonl is empty" in notes
    assert "'text' is missing from 1 document, first at a.jsonl, line 2" in notes


def test_a_label_trains_the_model_only_when_named(news):
    assert b"\nlabel," not in news.exported("news")["phi.csv"]
    news("build", "posts.jsonl", "-o", "labelled", "--topics", 3, "--modality", "label")
    topics = news.json("topics", "labelled")["topics"]
    assert {topic["modalities"]["label"][0]["word"] for topic in topics[:3]} == {"space", "food", "sport"}


def test_an_emptied_topic_is_shown_as_dead(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--regularizer", "1e9 SparsePhi #t2 absolute")
    topic = cli.json("topics", "ws")["topics"][1]
    assert (topic["dead"], topic["words"], topic["share"]) == (True, [], 0)
    assert "(dead)" in cli("topics", "ws").stdout


def test_standard_input_and_any_locale(news):
    text = (news.folder / "posts.jsonl").read_text(encoding="utf-8")
    news("build", "-", "-o", "piped", "--topics", 3, input=text, env=os.environ | {"LC_ALL": "C"})
    assert news.exported("piped") == news.exported("news")


def test_users_text_cannot_drive_the_terminal(cli):
    (cli.folder / "bad.vw").write_text("d\x1b[31m1 \x1b]0;x\x07word |m\x1b[1m t\x9bag\nd2 other\n", encoding="utf-8")
    output = cli("build", "bad.vw", "-o", "ws", "--topics", 2).stdout + cli("topics", "ws").stdout
    output += cli("search", "ws", "other").stdout + cli("infer", "ws", "bad.vw").stdout
    output += cli("search", "ws", "--doc", "\x1b[2J", status=1).stderr
    output += cli("topics", "ws", "--json").stdout
    assert "word" in output
    assert not {"\x1b", "\x07", "\x9b"} & set(output)
