"""Appending, replacing and removing. TOPICSMITH_FAULTS=full makes the random history ten times as long."""

import math
import os
import random
import shutil
import subprocess
import time
from collections import Counter

import pytest
from workspace_views import assert_inferred_as_stored, stored_ids

WORDS = [first + second + "x" for first in ("ba", "de", "ki", "lo", "mu", "no") for second in "bcdfghjklmnpqrstvwz"]
PLAIN = ["--language", "none", "--no-phrases", "--topics", "2,4"]


def record(chance, name):
    subject = chance.randrange(4)
    words = chance.choices(WORDS[28 * subject : 28 * subject + 28], k=chance.randrange(10, 40))
    own = "".join(chance.choices("abcdefgh", k=9))
    return {"id": name, "text": " ".join([*words, own]), "shop": f"s{chance.randrange(40)}"}


def scores(cli, workspace, query, method="bm25"):
    hits = cli.json("search", workspace, query, "--method", method, "-k", 5000, "--unfold")["hits"]
    return {hit["id"]: hit["score"] for hit in hits}


def plain_bm25(documents, query):
    counts = {name: Counter(document["text"].split()) for name, document in documents.items()}
    mean = sum(own.total() for own in counts.values()) / len(counts)
    found = Counter()
    for word in query:
        having = [name for name, own in counts.items() if word in own]
        idf = math.log(1 + (len(counts) - len(having) + 0.5) / (len(having) + 0.5))
        for name in having:
            count = counts[name][word]
            found[name] += idf * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * counts[name].total() / mean))
    return dict(found)


def assert_indexed_as_anew(cli, workspace, query):
    """`use` indexes all the documents again."""
    shutil.rmtree(cli.folder / "anew", ignore_errors=True)
    shutil.copytree(cli.folder / workspace, cli.folder / "anew")
    cli("use", "anew", cli.json("info", "anew")["model"]["version"])
    tables = [cli.exported(own) for own in (workspace, "anew")]
    for name in ("theta.csv", "documents.csv"):
        assert tables[0][name] == tables[1][name]
    ours, theirs = (cli.json("topics", own)["topics"] for own in (workspace, "anew"))
    assert [topic["size"] for topic in ours] == [topic["size"] for topic in theirs]
    assert [topic["share"] for topic in ours] == pytest.approx([topic["share"] for topic in theirs], abs=1e-6)
    assert scores(cli, workspace, query, "cascade") == scores(cli, "anew", query, "cascade")


class PlainWorkspace:
    """The documents by id after each step that stands, beside the real workspace."""

    def __init__(self, cli, chance):
        self.cli, self.chance, self.made = cli, chance, 0
        self.steps = [self.new_documents(600)]
        cli("build", cli.write("first.jsonl", self.steps[0].values()), "-o", "ws", *PLAIN)

    def new_documents(self, count):
        self.made += count
        return {f"d{i}": record(self.chance, f"d{i}") for i in range(self.made - count, self.made)}

    def some_ids(self):
        ids = list(self.steps[-1])
        return self.chance.sample(self.chance.choice([ids, ids[-12:]]), self.chance.choice([1, 3, 9]))

    def without(self, ids):
        return {name: document for name, document in self.steps[-1].items() if name not in ids}

    def draw(self):
        """A command, and the documents that it leaves."""
        kind = self.chance.choice(["append", "append", "append", "replace", "replace", "remove", "where", "edit"])
        if kind == "remove":
            ids = self.some_ids()
            return ["remove", "ws", *ids], self.without(ids)
        if kind == "where":
            shop = self.steps[-1][self.some_ids()[0]]["shop"]
            ids = [name for name, document in self.steps[-1].items() if document["shop"] == shop]
            return ["remove", "ws", "--where", f"shop={shop}"], self.without(ids)
        if kind == "edit":
            topic = self.chance.choice([own for own in self.cli.json("topics", "ws")["topics"] if own["size"] > 0])
            edits = [
                ["ban", "ws", topic["id"], topic["words"][0]["word"]],
                ["improve", "ws"],
                ["mark", "ws", topic["id"], "good"],
            ]
            return self.chance.choice([*edits, ["train", "ws", "--topics", "2,4"]]), self.steps[-1]
        added = self.new_documents(self.chance.choice([1, 1, 2, 5, 30]))
        command = ["import", "more.jsonl", "-o", "ws", "--append"]
        again = []
        if kind == "replace":
            added |= {name: record(self.chance, name) for name in self.some_ids()}
            again = [self.steps[-1][name] for name in self.some_ids() if name not in added]
            command.append("--replace")
        self.cli.write("more.jsonl", [*again, *added.values()])
        return command, self.without(added) | added

    def step(self):
        if len(self.steps) > 1 and self.chance.random() < 0.15:
            self.cli("undo", "ws")
            self.steps.pop()
            return
        if self.chance.random() < 0.05:
            self.cli("prune", "ws", "--keep", 1)
            del self.steps[:-1]
        command, after = self.draw()
        if self.chance.random() > 0.25:
            self.cli(*command)
            self.steps.append(after)
            return
        before = len(self.cli.json("history", "ws")["steps"])
        with self.cli.start(*command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            time.sleep(self.chance.uniform(0, 0.04))
            process.kill()
        if len(self.cli.json("history", "ws")["steps"]) > before:
            self.steps.append(after)

    def check(self):
        documents = self.steps[-1]
        assert stored_ids(self.cli) == list(documents)
        words = documents[self.some_ids()[0]]["text"].split()
        gone = [step[name]["text"].split()[-1] for step in self.steps[-2:-1] for name in step if name not in documents]
        query = [*dict.fromkeys([words[0], words[-1]])]
        assert scores(self.cli, "ws", " ".join(query)) == pytest.approx(plain_bm25(documents, query), rel=1e-5)
        phrases = [" ".join(words[-3:-1]), *gone[:1]]
        expected = {name for name, own in documents.items() if any(phrase in own["text"] for phrase in phrases)}
        assert set(scores(self.cli, "ws", " OR ".join(f'"{phrase}"' for phrase in phrases), "auto")) == expected


def test_a_random_history_matches_a_plain_model(cli):
    plain = PlainWorkspace(cli, random.Random(os.environ.get("TOPICSMITH_FAULTS_SEED", "1")))
    for step in range(400 if os.environ.get("TOPICSMITH_FAULTS") == "full" else 40):
        plain.step()
        plain.check()
        if step % 10 == 9:
            assert_indexed_as_anew(cli, "ws", WORDS[0])
    assert cli.json("verify", "ws")["ok"]


def test_search_and_counts_are_those_of_one_import(cli):
    chance = random.Random(2)
    documents = [record(chance, f"d{i}") for i in range(640)]
    documents[620]["text"] = documents[621]["text"] = documents[3]["text"]
    cli("build", cli.write("a.jsonl", documents[:600]), "-o", "ws", *PLAIN)
    for batch in (documents[600:637], documents[637:]):
        cli("import", cli.write("b.jsonl", batch), "-o", "ws", "--append")
    assert cli.json("remove", "ws", "d3", "d610")["removed"] == ["d3", "d610"]
    cli(
        "build",
        cli.write("c.jsonl", [own for own in documents if own["id"] not in ("d3", "d610")]),
        "-o",
        "once",
        *PLAIN,
    )
    lived, once = (cli.json("info", own) for own in ("ws", "once"))
    assert lived["duplicates"] == 1
    assert {**lived, "model": None} == {**once, "model": None}

    gone = documents[610]["text"].split()[-1]
    query = f"{WORDS[0]} {WORDS[40]} {documents[630]['text'].split()[-1]} {gone}"
    for method in ("bm25", "tfidf"):
        assert scores(cli, "ws", query, method) == pytest.approx(scores(cli, "once", query, method), rel=1e-6)
    ours, theirs = (cli.json("search", own, query, "--no-topics") for own in ("ws", "once"))
    assert [hit["id"] for hit in ours["hits"]] == [hit["id"] for hit in theirs["hits"]]
    assert ours["unknown_words"] == theirs["unknown_words"] == [gone]


def test_small_appends_write_little_and_merge(cli):
    chance = random.Random(3)
    cli("build", cli.write("a.jsonl", [record(chance, f"d{i}") for i in range(2000)]), "-o", "ws", *PLAIN)
    parts = cli.folder / "ws" / "parts"
    built = sum(path.stat().st_size for path in parts.glob("*/*"))
    for number in range(20):
        cli("import", cli.write("b.jsonl", [record(chance, f"n{number}")]), "-o", "ws", "--append")
    assert sum(path.stat().st_size for path in parts.glob("*/*")) < 1.5 * built
    cli("prune", "ws", "--keep", 1)
    assert len(list(parts.glob("*-segment"))) <= 3


@pytest.mark.parametrize("command", ["build", "import"])
def test_phrases_catch_up(cli, posts, command):
    documents = [own | {"text": own["text"] + (". Solar sail" if i > 60 else "")} for i, own in enumerate(posts(500))]
    cli("build", cli.write("a.jsonl", documents[:20]), "-o", "ws", "--topics", 3)
    options = ["--topics", 3] if command == "build" else []
    cli(command, cli.write("b.jsonl", documents[20:]), "-o", "ws", "--append", *options)
    assert "solar sail" in [word.lower() for word in cli.json("search", "ws", "solar sail")["hits"][0]["words"]]
    if command == "import":
        assert_inferred_as_stored(cli, "a.jsonl", 1e-4, count=20)
    else:
        cli("build", "a.jsonl", "b.jsonl", "-o", "once", "--topics", 3)
        assert cli.json("info", "ws")["modalities"] == cli.json("info", "once")["modalities"]


def test_topics_keep_their_ids_and_names(news):
    news("mark", "news", "t2", "good", "--name", "Mine")
    before = [(topic["id"], topic["name"]) for topic in news.json("topics", "news")["topics"]]
    phi = news.exported("news")["phi.csv"]
    assert len(news.json("remove", "news", "--where", "label=food")["removed"]) == 30
    assert [(topic["id"], topic["name"]) for topic in news.json("topics", "news")["topics"]] == before
    assert news.exported("news")["phi.csv"] == phi
    assert not any(name.startswith("food") for name in stored_ids(news, "news"))


def test_a_text_goes_with_all_its_passages(cli, posts):
    documents = list(posts(12, length=60))
    cli("build", cli.write("a.jsonl", documents), "-o", "ws", "--topics", 3, "--split", 20)
    assert cli.json("remove", "ws", "food1")["removed"] == ["food1#1", "food1#2", "food1#3"]
    cli("import", cli.write("b.jsonl", [{"id": "space0", "text": "One comet"}]), "-o", "ws", "--append", "--replace")
    assert [name for name in stored_ids(cli) if name.startswith("space0")] == ["space0#1"]


def test_a_removed_number_is_not_given_again(cli):
    (cli.folder / "a.txt").write_text("red fox runs\nblue whale dives\nred fox sleeps\n")
    cli("build", "a.txt", "-o", "ws", "--topics", 2, "--format", "lines")
    cli("remove", "ws", 1)
    cli("import", "a.txt", "-o", "ws", "--append", "--format", "lines")
    assert stored_ids(cli) == ["2", "3", "4", "5", "6"]


def test_a_mistake_changes_nothing(news):
    for arguments, status, message in [
        (["remove", "news", "food1", "nobody"], 1, "no document has the id 'nobody'"),
        (["remove", "news", "--where", "label=art"], 1, "no document meets"),
        (["remove", "news", "--where", "label!=art"], 1, "would leave no document"),
        (["remove", "news"], 2, "--where"),
        (["import", "posts.jsonl", "-o", "news", "--append"], 1, "--replace"),
        (["import", "posts.jsonl", "-o", "news", "--replace"], 2, "goes with --append"),
    ]:
        assert message in news(*arguments, status=status).stderr
    assert len(news.json("history", "news")["steps"]) == 1
    imported = news.json("import", "posts.jsonl", "-o", "news", "--append", "--replace")["imported"]
    assert (imported["unchanged"], imported["replaced"], imported["duplicates"]) == (90, 0, 0)


def test_rows_that_come_back_are_neither_new_nor_duplicates(news, posts):
    rows = list(posts(93))
    rows[0]["label"] = "other"
    imported = news.json("import", news.write("b.jsonl", rows), "-o", "news", "--append", "--replace")["imported"]
    assert (imported["unchanged"], imported["replaced"], imported["duplicates"]) == (89, 1, 0)
    assert "4 documents appended" in news("improve", "news").stderr
    nameless = news.write("c.jsonl", [{"text": rows[1]["text"]}])
    assert "have none" in news("import", nameless, "-o", "news", "--append", "--replace", status=2).stderr


def test_a_grade_does_not_pass_to_another_text_after_an_undo(cli, posts):
    texts = [{"text": own["text"]} for own in posts(32)]
    cli("build", cli.write("a.jsonl", texts[:30]), "-o", "ws", "--topics", 3)
    cli("import", cli.write("b.jsonl", texts[30:31]), "-o", "ws", "--append")
    cli("assess", "ws", "queries", cli.write("q.jsonl", [{"id": "q", "text": "rocket"}]))
    cli("assess", "ws", "found", "--assessor", "A", "--query", "q", "--minutes", 1, 31)
    cli("undo", "ws")
    for expected in ("32", "33"):
        cli("import", cli.write("b.jsonl", texts[31:]), "-o", "ws", "--append")
        assert stored_ids(cli)[-1] == expected


def test_a_training_after_an_append_is_that_of_one_import(cli, posts):
    documents = list(posts(300, length=8))
    cli("build", cli.write("a.jsonl", documents[:100]), "-o", "ws", "--topics", 3)
    cli("import", cli.write("b.jsonl", documents[100:]), "-o", "ws", "--append")
    cli("build", "a.jsonl", "b.jsonl", "-o", "once", "--topics", 3)
    assert cli.json("train", "ws", "--topics", 3)["modalities"] == cli.json("info", "once")["modalities"]


def test_a_modality_may_lose_all_its_documents(cli, posts):
    documents = [own | ({"tags": "old"} if own["label"] == "food" else {}) for own in posts(90)]
    cli("build", cli.write("a.jsonl", documents), "-o", "ws", "--topics", 3, "--modality", "tags:2")
    cli("remove", "ws", "--where", "label=food")
    assert cli.json("train", "ws", "--topics", 2)["documents"] == 60


def test_one_ordinary_document_is_no_change(cli):
    chance = random.Random(4)
    cli("build", cli.write("a.jsonl", [record(chance, f"d{i}") for i in range(600)]), "-o", "ws", *PLAIN)
    for number in range(6):
        cli("import", cli.write("b.jsonl", [record(chance, f"n{number}")]), "-o", "ws", "--append")
        report = cli.json("changes", "ws")
        assert report["new"] == report["grown"] == report["shrunk"] == []
