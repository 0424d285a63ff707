import csv
import random

import pytest
from workspace_views import exported_rows, main_topics, subject_topics

ENDINGS = ["ax", "ek", "im", "ob", "ut", "ash", "orn", "ulk"]


def requests(count=150, first=0):
    """Three subjects. A fifth of `alb` is a kind of its own, `kip`, which shares some of its words."""
    generator = random.Random(first)
    for number in range(first, first + count):
        stem = ["alb", "bor", "cam"][number % 3]
        words = [stem + ending for ending in generator.choices(ENDINGS, k=12)]
        if number % 15 == 0:
            stem, words[4:] = "kip", ["kip" + ending for ending in generator.choices(ENDINGS, k=8)]
        yield {"id": f"{stem}{number}", "text": " ".join(words), "half": "ab"[number % 2]}


KIPS = [f"kip{number}" for number in range(0, 150, 15)]


@pytest.fixture
def ws(cli):
    cli.write("requests.jsonl", requests())
    cli("build", "requests.jsonl", "-o", "ws", "--topics", 3)
    shown = main_topics(cli)
    cli.alb, cli.bor, cli.cam = shown["alb3"], shown["bor1"], shown["cam2"]
    assert len({cli.alb, cli.bor, cli.cam}) == 3
    assert {shown[kip] for kip in KIPS} == {cli.alb}
    return cli


def listed(cli):
    return {row["id"]: (row["topic"], row["state"]) for row in cli.json("assign", "ws")["corrections"]}


def test_a_correction_shows_in_every_view_and_leaves_the_model_alone(ws):
    before, parts = ws.exported("ws"), set((ws.folder / "ws/parts").iterdir())
    typical = subject_topics(ws)[ws.alb]["documents"][0]["id"]
    ws("assign", "ws", typical, "kip0", "--topic", ws.bor)
    ws("assign", "ws", "cam2", "--topic", "none")
    assert all(part.name.endswith("corrections") for part in set((ws.folder / "ws/parts").iterdir()) - parts)
    assert all(ws.exported("ws")[name] == before[name] for name in ("phi.csv", "theta.csv"))

    given = {typical: ws.bor, "kip0": ws.bor}
    weights = {}
    for row in exported_rows(ws, "theta.csv"):
        own = {t: float(given[row["id"]] == t if row["id"] in given else row[t]) for t in (ws.alb, ws.bor, ws.cam)}
        weights[row["id"]] = {t: weight / sum(own.values()) for t, weight in own.items()}
    del weights["cam2"]
    topics = subject_topics(ws, documents=20)
    assert [topics[t]["size"] for t in (ws.alb, ws.bor, ws.cam)] == [48, 52, 49]
    for t, topic in topics.items():
        assert topic["share"] == pytest.approx(sum(own[t] for own in weights.values()) / 149, abs=1e-5)
    assert typical not in [document["id"] for document in topics[ws.alb]["documents"]]
    for row in ws.json("shares", "ws", "--by", "half")["rows"]:
        group = [own[row["topic"]] for name, own in weights.items() if "ab"[int(name[3:]) % 2] == row["group"]]
        assert (row["documents"], row["share"]) == (len(group), pytest.approx(sum(group) / len(group), abs=1e-5))

    view = ws.json("document", "ws", "kip0")
    assert (view["topic"], view["corrected"], [t["weight"] for t in view["topics"]]) == (ws.bor, True, [1])
    assert "as assigned: none" in ws("document", "ws", "cam2").stdout
    hits = {
        hit["id"]: hit for hit in ws.json("search", "ws", "kipax kipek borax", "--within", ws.bor, "-k", 60)["hits"]
    }
    assert [topic["id"] for topic in hits["kip0"]["topics"]] == [ws.bor]
    about = {hit["id"] for hit in ws.json("search", "ws", "--topic", ws.alb, "-k", 150)["hits"]}
    assert about & {typical, "kip0", "kip15"} == {"kip15"}
    assert (main_topics(ws)["kip0"], main_topics(ws)["cam2"]) == (ws.bor, "")

    ws("undo", "ws")
    ws("undo", "ws")
    assert ws.exported("ws") == before


def test_corrections_are_listed_replaced_and_cleared(ws):
    before = ws.exported("ws")
    assert ws("assign", "ws").stdout == "No corrections.\n"
    ws("mark", "ws", ws.cam, "--name", "Cameras")
    ws("assign", "ws", "kip0", "kip15", "kip0", "--topic", ws.bor)
    ws("assign", "ws", "kip0", "--topic", "cameras")
    assert listed(ws) == {"kip15": (ws.bor, "applies"), "kip0": (ws.cam, "applies")}
    assert f"kip0  {ws.cam} Cameras  (the model says {ws.alb})" in ws("assign", "ws").stdout
    assert "kip" not in ws("history", "ws").stdout
    (ws.folder / "saved.csv").write_text(ws("assign", "ws", "--list", "--csv").stdout)
    ws("assign", "ws", "kip15", "--clear")
    assert list(listed(ws)) == ["kip0"]
    ws("assign", "ws", "--clear", "--all")
    assert ws.exported("ws")["documents.csv"] == before["documents.csv"]
    ws("assign", "ws", "--table", "saved.csv")
    assert listed(ws) == {"kip15": (ws.bor, "applies"), "kip0": (ws.cam, "applies")}


def test_a_table_is_one_step_and_an_edited_export_gives_only_its_changes(ws):
    (ws.folder / "t.csv").write_text(f"Topic;ID\n{ws.bor};kip0\nNone;kip15\n;kip30\n{ws.alb};alb3\n")
    assert "passed over 1 row" in ws("assign", "ws", "--table", "t.csv").stderr
    assert listed(ws) == {"kip0": (ws.bor, "applies"), "kip15": (None, "applies"), "alb3": (ws.alb, "applies")}
    ws("undo", "ws")
    rows = exported_rows(ws, "documents.csv")
    rows[0]["topic"], rows[1]["topic"] = ws.cam, ""
    with (ws.folder / "edited.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    ws("assign", "ws", "--table", "edited.csv")
    assert listed(ws) == {"kip0": (ws.cam, "applies"), "bor1": (None, "applies")}
    moved = f"id,topic,weight\n{rows[5]['id']},none,{float(rows[5]['weight']) - 0.1}\n"
    (ws.folder / "old.csv").write_text(moved)
    assert "older than the model" in ws("assign", "ws", "--table", "old.csv", status=1).stderr


def test_a_mistake_changes_nothing(ws):
    for name, text in {"id": "kip0,t1\nkip1,t1", "twice": "kip0,t1\nkip0,t2", "topic": "kip0,t9"}.items():
        (ws.folder / f"{name}.csv").write_text(f"id,topic\n{text}\n")
    (ws.folder / "bare.csv").write_text("number,label\nkip0,t1\n")
    for arguments, status, message in [
        ("kip0 kip1 --topic t1", 2, "no document has the id"),
        ("kip0 --topic t9", 2, "there is no topic"),
        ("kip0 --topic bg1", 2, "background"),
        ("kip0", 2, "--topic"),
        ("--topic t1", 2, "name the documents"),
        ("kip0 --table id.csv", 2, "give no others"),
        ("kip0 --clear", 2, "has no correction"),
        ("--clear", 2, "--all"),
        ("--table id.csv", 1, "id.csv, line 3"),
        ("--table twice.csv", 1, "two different topics"),
        ("--table topic.csv", 1, "topic.csv, line 2"),
        ("--table bare.csv", 1, "columns id and topic"),
    ]:
        assert message in ws("assign", "ws", *arguments.split(), status=status).stderr
    assert "none names a topic" in ws("improve", "ws", "--rounds", 0, status=2).stderr
    assert "no option of retraining" in ws("improve", "ws", "--rounds", 0, "--add", 1, status=2).stderr
    assert len(ws.json("history", "ws")["steps"]) == 1


def test_a_broad_topic_stands_for_its_likeliest_child(cli):
    cli.write("requests.jsonl", requests())
    cli("build", "requests.jsonl", "-o", "ws", "--topics", "2,4")
    before = subject_topics(cli)
    leaf = main_topics(cli)["bor1"]
    own = before[leaf]["parents"][0]
    (other,) = {"t1", "t2"} - {own}
    assert cli.json("assign", "ws", "bor1", "--topic", own)["corrections"][0]["topic"] == leaf
    child = cli.json("assign", "ws", "bor1", "--topic", other)["corrections"][0]["topic"]
    assert before[child]["parents"][0] == other
    assert [subject_topics(cli)[t]["size"] - before[t]["size"] for t in (own, other)] == [-1, 1]


def test_corrections_follow_merges_and_splits_and_wait_for_a_topic_that_is_gone(ws):
    ws("assign", "ws", "kip0", "bor1", "--topic", ws.bor)
    ws("assign", "ws", "cam2", "--topic", ws.cam)
    ws("ban", "ws", ws.bor, "borax")
    ws("merge", "ws", ws.bor, ws.cam)
    assert set(listed(ws).values()) == {("t4", "applies")}
    ws("split", "ws", "t4")
    shown = main_topics(ws)
    assert (listed(ws)["bor1"][0], listed(ws)["cam2"][0]) == (shown["bor4"], shown["cam5"])
    assert shown["kip0"] in {"t5", "t6"} == {shown["bor4"], shown["cam5"]}
    ws("use", "ws", 1)
    assert listed(ws)["kip0"] == (ws.bor, "applies")

    ws("mark", "ws", ws.bor, "bad")
    assert "2 corrections cannot apply" in ws("improve", "ws").stderr
    assert (listed(ws)["kip0"][1], listed(ws)["cam2"]) == ("topic_gone", (ws.cam, "applies"))
    assert not ws.json("document", "ws", "kip0")["corrected"]


def test_training_tells_of_the_corrections_whose_topics_do_not_come_back(ws):
    for document, topic in {"alb3": ws.alb, "bor1": ws.bor, "cam2": ws.cam}.items():
        ws("assign", "ws", document, "--topic", topic)
    assert "cannot apply while the model lacks" in ws("train", "ws", "--topics", 2).stderr
    present = subject_topics(ws)
    assert all((state == "applies") == (topic in present) for topic, state in listed(ws).values())
    assert "cannot apply" not in ws("info", "ws").stderr
    ws("undo", "ws")
    assert {state for _, state in listed(ws).values()} == {"applies"}


def test_corrections_outlast_changes_of_the_documents(ws):
    ws("assign", "ws", "kip15", "kip30", "kip45", "--topic", ws.bor)
    ws("remove", "ws", "kip0", "kip15")
    ws.write("more.jsonl", [*requests(3, 150), {"id": "kip30", "text": "camax camek camim"}])
    ws("import", "more.jsonl", "-o", "ws", "--append", "--replace")
    assert [state for _, state in listed(ws).values()] == ["document_gone", "applies", "applies"]
    assert {name for name, topic in main_topics(ws).items() if topic == ws.bor and name[:3] != "bor"} == {
        "kip30",
        "kip45",
    }
    assert subject_topics(ws)[ws.bor]["size"] == 53

    assert "dropped 2 corrections" in ws("import", "requests.jsonl", "-o", "ws", "--force").stderr
    ws("train", "ws", "--topics", 3, "--seed", 2)
    ws("prune", "ws", "--keep", 1)
    assert listed(ws) == {"kip45": (ws.bor, "applies")}
    assert main_topics(ws)["kip45"] == main_topics(ws)["bor1"]


@pytest.mark.parametrize("options", [(), ("--rounds", 0)])
def test_improve_makes_like_documents_follow_and_no_others(ws, options):
    before = main_topics(ws)
    ws("assign", "ws", *KIPS[:3], "--topic", ws.bor)
    report = ws.json("improve", "ws", *options)
    assert any("agrees with 3 of 3" in note for note in report["notes"])
    if options:
        assert [topic["id"] for topic in report["kept"]] == [ws.cam]
    taught = ws.exported("ws")
    ws("undo", "ws")
    ws("improve", "ws", *options, "--threads", 1)
    assert ws.exported("ws")["theta.csv"].split(b"\n")[1:] == taught["theta.csv"].split(b"\n")[1:]

    ws("assign", "ws", "--clear", "--all")  # the lesson is in the model
    after = main_topics(ws)
    assert {after[kip] for kip in KIPS} == {ws.bor}
    assert len({(before[name], topic) for name, topic in after.items() if name not in KIPS}) == 3
    ws.write("new.jsonl", requests(1, 300))
    assert ws.json("infer", "ws", "new.jsonl")["documents"][0]["topic"] == ws.bor


def test_one_odd_correction_does_not_take_its_topic_with_it(ws):
    ws("assign", "ws", "cam2", "--topic", ws.bor)
    ws("improve", "ws", "--rounds", 0)
    assert subject_topics(ws)[ws.cam]["size"] >= 40


def test_a_good_topic_learns_nothing_but_a_named_one_does(ws):
    ws("mark", "ws", ws.alb, "good")
    ws("mark", "ws", ws.bor, "--name", "Boring")
    ws("assign", "ws", *KIPS[:3], "--topic", ws.bor)
    report = ws.json("improve", "ws")
    assert [topic["id"] for topic in report["kept"]] == [ws.alb]
    assert {topic["id"]: topic["name"] for topic in report["changed"]}[ws.bor] == "Boring"
    assert any(f"cannot change {ws.alb}" in note for note in report["notes"])


def test_a_seeded_topic_learns_and_keeps_its_name(ws):
    ws("train", "ws", "--topics", 3, "--seed-words", "Boring: borax, borek")
    seeded = main_topics(ws)["bor1"]
    ws("assign", "ws", *KIPS[:3], "--topic", "Boring")
    changed = ws.json("improve", "ws", "--rounds", 0)["changed"]
    assert {topic["id"]: topic["name"] for topic in changed}[seeded] == "Boring"


def test_the_server_assigns_but_reads_no_table(ws, client_of):
    client = client_of("ws")
    client.json("/api/assign", documents=["kip0", "kip15"], topics=[ws.bor, "none"])
    assert client.json("/api/document", id="kip0")["topic"] == ws.bor
    assert [row["topic"] for row in client.json("/api/corrections")["corrections"]] == [ws.bor, None]
    client.json("/api/assign", 400, table="t.csv")
    client.json("/api/unassign", all=True)
    assert client.json("/api/document", id="kip0")["topic"] == ws.alb
