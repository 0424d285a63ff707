"""Topics that come back in a new training keep their ids and names."""

import random

import pytest
from workspace_views import subject_topics

WORDS = {
    "rocket": "rocket orbit launch satellite planet astronaut",
    "bread": "bread butter cheese oven recipe flour",
    "hockey": "hockey goalie coach season puck rink",
    "violin": "violin cello orchestra concert melody piano",
    "tulip": "tulip garden soil seed compost shovel",
}
SUBJECTS = list(WORDS)


def write(cli, *subjects):
    generator = random.Random(len(subjects))
    return cli.write(
        "in.jsonl",
        (
            {"id": f"{name}{n}", "text": " ".join(generator.choices(WORDS[name].split(), [9, 7, 5, 3, 2, 2], k=20))}
            for name in subjects
            for n in range(20)
        ),
    )


def topics(cli):
    """Those of the finest level, by subject."""
    found = subject_topics(cli).values()
    level = max(topic["level"] for topic in found)
    subject_of = {word: name for name, words in WORDS.items() for word in words.split()}
    return {subject_of[topic["words"][0]["word"]]: topic for topic in found if topic["level"] == level}


def labels(cli):
    return {subject: (topic["id"], topic["name"]) for subject, topic in topics(cli).items()}


@pytest.fixture
def ws(cli):
    assert "came back" not in cli("build", write(cli, *SUBJECTS[:4]), "-o", "ws", "--topics", 4).stderr
    return cli


def test_topics_that_come_back_keep_all_that_was_said_of_them(ws):
    before = labels(ws)
    ws("mark", "ws", before["bread"][0], "good", "--name", "Baking", "--note", "tasty")
    ws("mark", "ws", before["violin"][0], "bad")
    ws("ban", "ws", before["hockey"][0], "rink")
    before = labels(ws)
    done = ws("build", write(ws, "tulip", "violin", "hockey", "bread"), "-o", "ws", "--force", "--topics", 4)
    gone = before.pop("rocket")[0]
    assert f"3 topics came back with their ids, 1 is new (t5) and 1 is gone ({gone})" in done.stderr
    after = topics(ws)
    assert labels(ws) == {**before, "tulip": ("t5", after["tulip"]["name"])}
    assert (after["bread"]["mark"]["verdict"], after["bread"]["mark"]["note"]) == ("good", "tasty")
    assert (after["violin"]["mark"]["verdict"], after["tulip"]["mark"]) == ("bad", None)
    assert "rink" not in [word["word"] for word in after["hockey"]["words"]]
    assert ws.json("infer", "ws", "in.jsonl")["documents"][-1]["topic"] == before["bread"][0]


def test_an_id_is_never_used_again(ws):
    ws("build", write(ws, *SUBJECTS), "-o", "ws", "--force", "--topics", 5)
    assert labels(ws)["tulip"][0] == "t5"
    ws("undo", "ws")
    ws("import", "in.jsonl", "-o", "ws", "--force")
    ws("train", "ws", "--topics", 5)
    assert sorted(id_ for id_, _ in labels(ws).values()) == ["t1", "t2", "t3", "t4", "t6"]


def test_levels_are_paired_by_their_sizes_and_parents_follow(ws):
    before = labels(ws)
    ws("train", "ws", "--topics", "2,4")
    assert labels(ws) == before
    assert {topic["parents"][0] for topic in topics(ws).values()} == {"t5", "t6"}
    assert "6 topics came back" in ws("train", "ws", "--topics", "2,4").stderr


def test_the_same_training_gives_the_same_ids_even_to_twins(ws):
    ws("train", "ws", "--topics", 90, "--passes", 3)
    before = ws.exported("ws")
    assert "90 topics came back" in ws("train", "ws", "--topics", 90, "--passes", 3).stderr
    assert ws.exported("ws") == before


def test_a_name_goes_back_with_use(ws):
    ws("mark", "ws", labels(ws)["bread"][0], "--name", "Baking")
    before = labels(ws)
    ws("train", "ws", "--topics", 4, "--no-damp-counts")
    assert labels(ws) == before
    ws("use", "ws", 1)
    assert labels(ws) == before


def test_a_name_loses_a_word_that_its_topic_has_lost(ws):
    id_, name = labels(ws)["hockey"]
    assert "goalie" in name
    (ws.folder / "stop.txt").write_text("goalie\n")
    ws("build", "in.jsonl", "-o", "ws", "--force", "--topics", 4, "--stop-words", "stop.txt")
    assert labels(ws)["hockey"][0] == id_
    assert "goalie" not in labels(ws)["hockey"][1]


def test_seeds_follow_their_topic_and_a_regulariser_keeps_the_id_that_it_names(ws):
    last = next(subject for subject, (id_, _) in labels(ws).items() if id_ == "t4")
    seeds = ["--topics", 4, "--seed-words", f"Mine: {', '.join(WORDS[last].split()[:3])}"]
    ws("train", "ws", *seeds)
    assert labels(ws)[last] == ("t4", "Mine")
    assert topics(ws)[last]["seeds"]["topic"] == "t4"
    assert "a regulariser names t1" in ws("train", "ws", *seeds, "--regularizer", "0.01 SparsePhi #t1").stderr
    assert labels(ws)[last] == ("t1", "Mine")
    assert len({id_ for id_, _ in labels(ws).values()}) == 4


@pytest.mark.parametrize("commands", [[["tune"]], [["bank", "--models", 2, "--good", "0%"], ["bank", "--use"]]])
def test_tuning_and_the_bank_keep_ids_too(ws, commands):
    ws("build", write(ws, *SUBJECTS[1:]), "-o", "ws", "--force", "--topics", 4)
    before = labels(ws)
    for name, *options in commands:
        ws(name, "ws", "--topics", 4, *options)
    assert labels(ws) == before


def test_training_mends_a_damaged_model(ws):
    (phi,) = (ws.folder / "ws").glob("parts/*-phi/phi")
    phi.write_bytes(b"\0" + phi.read_bytes()[:-1])
    assert "cannot be compared" in ws("train", "ws", "--topics", 4).stderr
    assert sorted(id_ for id_, _ in labels(ws).values()) == ["t5", "t6", "t7", "t8"]
