import csv
import io

import pytest
from planted_stems import STEMS, by_subject, ids, planted
from workspace_views import subject_topics


@pytest.fixture
def ws(cli):
    cli.write("six.jsonl", planted(STEMS[:6]))
    cli("build", "six.jsonl", "-o", "ws", "--topics", "2,6", "--modality", "tag")
    return cli


def columns(cli):
    """Each topic's tokens that are not zero, as they are written."""
    header, *rows = csv.reader(io.StringIO(cli.exported("ws")["phi.csv"].decode()))
    return {name: {tuple(row[:2]): row[t] for row in rows if float(row[t])} for t, name in list(enumerate(header))[2:]}


def test_a_merge_leaves_other_topics_alone_and_undo_restores_exactly(ws):
    named = by_subject(ws)
    ws("mark", "ws", named["cam"], "neutral", "--name", "Cameras")
    before, tables, phi, hits = subject_topics(ws), ws.exported("ws"), columns(ws), ws.json("search", "ws", "albax")
    report = ws.json("merge", "ws", named["alb"], named["bor"], "--name", "Both")
    assert ids(report, "found") == ["t9"]
    assert sorted(ids(report, "lost")) == sorted([named["alb"], named["bor"]])

    after, merged = subject_topics(ws), columns(ws)
    for name in ids(report, "kept"):
        assert (after[name]["name"], merged[name]) == (before[name]["name"], phi[name])
    assert (after[named["cam"]]["name"], after["t9"]["name"]) == ("Cameras", "Both")
    assert set(after["t9"]["parents"]) <= {"t1", "t2"}
    assert after["t9"]["share"] > 1.3 * before[named["alb"]]["share"]
    assert {hit["topics"][0]["id"] for hit in ws.json("search", "ws", "albax")["hits"]} == {"t9"}
    assert {hit["id"][:3] for hit in ws.json("search", "ws", "--topic", "t9", "-k", 80)["hits"]} == {"alb", "bor"}

    ws("undo", "ws")
    assert (subject_topics(ws), ws.exported("ws"), ws.json("search", "ws", "albax")) == (before, tables, hits)
    ws("undo", "ws", "--to", 3)
    assert subject_topics(ws) == after


def test_a_split_finds_the_parts_and_the_children_follow(ws):
    named = by_subject(ws)
    ws("merge", "ws", named["alb"], named["bor"])
    report = ws.json("split", "ws", "t9")
    assert (ids(report, "found"), len(report["kept"]), report["changed"]) == (["t10", "t11"], 4, [])
    assert {frozenset(word[:3] for word in topic["words"]) for topic in report["found"]} == {
        frozenset(["alb"]),
        frozenset(["bor"]),
    }
    ws("split", "ws", "t1")
    assert {parent for topic in subject_topics(ws, level=2).values() for parent in topic["parents"]} == set(
        subject_topics(ws, level=1)
    )
    assert "too few" in ws("split", "ws", "t10", "--into", 50, status=2).stderr


def test_a_banned_word_stays_out(ws):
    name = by_subject(ws)["alb"]
    assert ids(ws.json("ban", "ws", name, "ALBAX"), "changed") == [name]
    for _ in range(2):
        column = columns(ws)[name]
        assert not [token for _, token in column if "albax" in token]
        assert sum(float(value) for (kind, _), value in column.items() if kind == "text") == pytest.approx(1, abs=1e-5)
        assert "albax" not in subject_topics(ws)[name]["name"]
        ws("improve", "ws", "--restart", "100%")
    assert "has no word" in ws("ban", "ws", name, "zebra", status=2).stderr


@pytest.mark.parametrize("method", ["itar2", "itar", "fix"])
def test_improve_keeps_the_good_exactly_and_finds_what_was_missing(ws, method):
    named = by_subject(ws)
    ws("merge", "ws", named["alb"], named["bor"])
    ws("mark", "ws", named["cam"], "good", "--name", "Cameras", "--note", "Checked")
    ws("mark", "ws", "t9", "bad")
    phi = columns(ws)
    report = ws.json("improve", "ws", "--add", 1, "--method", method)
    assert (ids(report, "kept"), ids(report, "lost")) == ([named["cam"]], ["t9"])
    assert columns(ws)[named["cam"]] == phi[named["cam"]]
    assert len(subject_topics(ws, level=2)) == 6
    assert by_subject(ws).items() >= {(stem, named[stem]) for stem in STEMS[2:6]}
    if method == "fix":
        assert set(by_subject(ws)) == set(STEMS[:6])
    kept = subject_topics(ws)[named["cam"]]
    assert (kept["name"], kept["mark"]["verdict"], kept["mark"]["note"]) == ("Cameras", "good", "Checked")
    assert [mark["topic"] for mark in ws.json("mark", "ws")["marks"]] == [named["cam"], None]


def test_a_bad_topic_does_not_come_back(ws):
    ws("mark", "ws", by_subject(ws)["alb"], "bad")
    for _ in range(2):
        ws("improve", "ws")
        assert not [topic for topic in subject_topics(ws, level=2).values() if topic["seen"] or topic["mark"]]


def test_appended_documents_bring_their_topic(ws):
    old = list(subject_topics(ws, level=2))
    ws("mark", "ws", *old, "good")
    assert "every topic is good" in ws("improve", "ws").stderr
    phi = columns(ws)
    ws("import", ws.write("new.jsonl", planted(["gur"], first=1000)), "-o", "ws", "--append")
    report = ws.json("improve", "ws", "--add", 1)
    assert ids(report, "kept") == old
    assert {word[:3] for word in report["found"][0]["words"]} == {"gur"}
    grown = columns(ws)
    assert all(grown[name] == phi[name] for name in old)
    for method in ("topics", "cascade"):
        assert {hit["id"][:3] for hit in ws.json("search", "ws", "gurax", "--method", method)["hits"]} == {"gur"}


def test_marks_outlast_a_new_training(ws):
    named = by_subject(ws)
    ws("mark", "ws", named["alb"], "good", "--name", "Albums")
    ws("mark", "ws", named["bor"], "bad")
    column = columns(ws)[named["alb"]]
    ws("train", "ws", "--topics", 1)  # in which they do not come back
    ws("train", "ws", "--topics", 6, "--seed", 2, "--passes", 4)
    again = by_subject(ws, 1)
    assert subject_topics(ws)[again["alb"]]["seen"]["name"] == "Albums"
    assert subject_topics(ws)[again["bor"]]["seen"]["verdict"] == "bad"
    assert "[already seen: m1 Albums, good]" in ws("topics", "ws").stdout
    ws("improve", "ws")
    (back,) = [topic for topic in subject_topics(ws).values() if topic["mark"]]
    assert (back["name"], columns(ws)[back["id"]], len(subject_topics(ws))) == ("Albums", column, 6)
    ws("tune", "ws", "--use", 1)
    assert subject_topics(ws)[named["bor"]]["mark"]["verdict"] == "bad"


def test_a_persons_mark_wins_over_the_score(ws):
    named = by_subject(ws)
    ws("mark", "ws", named["alb"], "good")
    ws("mark", "ws", named["bor"], "neutral")
    ws("improve", "ws", "--auto", "--good", 99, "--bad", 98, "--unguarded", "--method", "fix")
    marks = {name: topic["mark"] for name, topic in subject_topics(ws, level=2).items()}
    assert (marks.pop(named["alb"])["verdict"], marks.pop(named["bor"])["verdict"]) == ("good", "neutral")
    assert {(mark["verdict"], mark["by_person"]) for mark in marks.values()} == {("bad", False)}


def test_auto_keeps_a_round_only_if_it_helps(ws):
    assert ws.json("improve", "ws", "--auto")["version"] == 1
    ws("train", "ws", "--topics", 6, "--model", "plsa", "--passes", 3)
    before = ws.json("score", "ws", "--measure", "npmi,toplen")["scores"]
    report = ws.json("improve", "ws", "--auto", "--measure", "toplen", "--rounds", 2)
    assert (report["version"], report["measure"]) == (3, "toplen")
    assert all(
        value > before[name] for name, value in ws.json("score", "ws", "--measure", "npmi,toplen")["scores"].items()
    )


def test_rounds_vary_and_do_not_depend_on_threads(ws):
    results = []
    for options in (
        ["--threads", 1],
        ["--threads", 7],
        ["--seed", 5],
        ["--random-start"],
        ["--restart", "100%"],
        ["--level", 1],
    ):
        ws("improve", "ws", *options)
        results.append(str(subject_topics(ws)))
        ws("undo", "ws")
    assert results[0] == results[1]
    assert len(set(results)) == 5


def test_undo_steps_over_trials_and_stops_at_the_first_import(ws):
    before = subject_topics(ws)
    ws("tune", "ws", "--topics", 3)
    ws("import", ws.write("new.jsonl", planted(["gur"], first=1000)), "-o", "ws", "--force")
    assert [step["command"] for step in ws.json("history", "ws")["steps"]] == ["build", "tune", "import"]
    ws("undo", "ws")
    ws("undo", "ws")
    assert subject_topics(ws) == before
    assert [step["undone"] for step in ws.json("history", "ws")["steps"]] == [False, True, True]
    assert "nothing to undo" in ws("undo", "ws", status=1).stderr
    assert ws.json("verify", "ws")["ok"]


def test_a_bank_scores_a_model_starts_one_and_travels(ws):
    bank = ws.json("bank", "ws", "--topics", 6, "--good", "0%")
    assert bank["growth"]["settled"]
    assert sorted(topic["words"][0][:3] for topic in bank["topics"]) == STEMS[:6]
    assert all(topic["recurred"] > topic["models"] / 2 for topic in bank["topics"])
    assert ws.json("bank", "ws", "--list") == bank
    fine, coarse = (ws.json("bank", "ws", "--score", "--level", level)["recall"] for level in (2, 1))
    assert fine > 0.5 > coarse

    ws("import", ws.write("other.jsonl", planted(STEMS[3:])), "-o", "other")
    taken = ws.json("bank", "other", "--from", "ws")
    assert (len(taken["topics"]), len(taken["notes"])) == (3, 3)
    ws("bank", "other", "--use", "--keep", "--topics", 6)
    assert ws.json("bank", "other", "--score")["recall"] == pytest.approx(1)
    found = ws.json("topics", "other")["topics"]
    assert sorted(topic["words"][0]["word"][:3] for topic in found if not topic["background"]) == STEMS[3:]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mark ws t99 good", "no topic 't99'"),
        ("mark ws bg1 good", "background"),
        ("mark ws t3", "give good, bad or neutral"),
        ("merge ws t1 t3", "level"),
        ("merge ws t3 t3", "different"),
        ("improve ws --good 1", "--auto"),
        ("improve ws --auto --measure perplexity", "cannot tell"),
        ("improve ws --restart 0.5", "100%"),
        ("bank ws --list --topics 5", "does not go with --list"),
        ("undo ws --to 9", "no step 9"),
    ],
)
def test_a_refused_edit_changes_nothing(ws, arguments, message):
    assert message in ws(*arguments.split(), status=2).stderr
    assert len(ws.json("history", "ws")["steps"]) == 1


def retrain_with_mark(cli, *marking):
    """Marks a topic, loses it in one training, and gives the id of its lookalike in the next."""
    cli("mark", "ws", by_subject(cli)["alb"], *marking)
    cli("train", "ws", "--topics", 1)
    cli("train", "ws", "--topics", "2,6", "--passes", 7)
    return by_subject(cli)["alb"]


def verdicts(cli):
    return sorted((entry["mark"]["verdict"], entry["mark"]["note"]) for entry in cli.json("mark", "ws")["marks"])


@pytest.mark.parametrize(("old", "new"), [("good", "bad"), ("bad", "good"), ("good", "good")])
def test_the_newer_verdict_wins_and_the_older_note_stays_apart(ws, old, new):
    twin = retrain_with_mark(ws, old, "--note", "earlier")
    ws("mark", "ws", twin, "--name", "Twin")
    ws("mark", "ws", twin, new)
    assert verdicts(ws) == [(new, ""), ("none", "earlier")]
    assert "came back" not in ws("improve", "ws").stderr


def test_an_earlier_good_topic_does_not_undo_a_merge(ws):
    twin = retrain_with_mark(ws, "good")
    ws("merge", "ws", twin, by_subject(ws)["bor"])
    assert verdicts(ws) == []


def test_a_note_outlasts_a_scores_verdict(ws):
    ws("mark", "ws", by_subject(ws)["alb"], "--note", "mine")
    ws("improve", "ws", "--auto", "--good", "0%", "--bad=-9")
    assert ("good", "mine") in verdicts(ws)
    ws("train", "ws", "--topics", 3)
    assert verdicts(ws) == [("none", "mine")]


def test_the_same_seed_words_give_one_topic(ws):
    for count in (5, 6):
        ws("train", "ws", "--topics", count, "--seed-words", "alb: albax, albek")
        ws("improve", "ws")
    assert verdicts(ws) == [("good", "")]


def test_a_topic_has_one_mark(ws):
    topic = by_subject(ws)["alb"]
    for name in "AB":
        ws("mark", "ws", topic, "--name", name)
        ws("ban", "ws", topic, "albax")
        if name == "A":
            ws("tune", "ws", "--use", 1)
    assert [mark["name"] for mark in ws.json("mark", "ws")["marks"] if mark["topic"] == topic] == ["B"]


def test_a_cleared_name_is_gone_after_edits(ws):
    topic = by_subject(ws)["alb"]
    ws("mark", "ws", topic, "--name", "Mine")
    ws("improve", "ws", "--restart", "0%")
    assert ws.json("ban", "ws", topic, "albek")["changed"][0]["name"] == subject_topics(ws)[topic]["name"] == "Mine"
    ws("mark", "ws", topic, "--name", "")
    assert subject_topics(ws)[topic]["name"].startswith("alb")
