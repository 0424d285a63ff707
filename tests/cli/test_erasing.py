"""`remove --erase`. The erased documents' own words all hold "zq", which no other byte string of a workspace should."""

import random
import re
import shutil
import struct
from pathlib import Path

import pytest
from input_files import write_npy
from stored_files import FORMAT_1, files_in, query, traces
from workspace_views import exported_rows, stored_ids

OWN_WORDS = ["Zqowalski", "zqarnivore", "Zqington", "zqarsnip", "zqettle", "zqumpet"]
SECRETS = [
    {
        "id": f"zqticket{number}",
        "text": " ".join(random.Random(number).choices(OWN_WORDS, k=20)) + " garlic soup",
        "title": f"zqtitle{number} bread",
        "label": "zqlabel",
        "customer": "line\nzqustomer",
    }
    for number in range(8)
]


def secrets_in(cli, workspace="ws"):
    return traces(cli.folder / workspace, rb"(?i)zq[a-z]{4}")


def topics(cli):
    return {topic["id"]: topic["name"] for topic in cli.json("topics", "ws")["topics"]}


def topic_of_secrets(cli):
    return next(topic for topic, name in topics(cli).items() if "zq" in name.lower())


@pytest.fixture
def built(cli, posts):
    cli.write("all.jsonl", [*posts(90), *SECRETS])
    cli("build", "all.jsonl", "-o", "ws", "--topics", 4, "--modality", "text", "--modality", "label")
    return cli


def test_nothing_of_them_is_left_and_all_else_is(built, posts):
    cli = built
    secret = topic_of_secrets(cli)
    other = next(topic for topic in topics(cli) if topic.startswith("t") and topic != secret)
    cli("mark", "ws", other, "good", "--name", "Mine", "--note", "Not Mr Zqowalski's")
    cli("ban", "ws", secret, "zqarnivore")
    cli("bank", "ws", "--models", 2)
    cli("import", cli.write("more.jsonl", list(posts(99))[90:]), "-o", "ws", "--append")
    cli("import", cli.write("v2.jsonl", [SECRETS[0] | {"text": "zqlater soup"}]), "-o", "ws", "--append", "--replace")
    cli("train", "ws", "--topics", 4, "--seed-words", "Kin: zqowalski, garlic")
    cli("assign", "ws", "zqticket1", "food1", "--topic", other)
    (cli.folder / "recipe.toml").write_text(
        '[[stages]]\npasses = 3\nvary = { regularizer = "SmoothPhi", values = [0.1] }'
    )
    cli("tune", "ws", "--recipe", "recipe.toml")
    cli("assess", "ws", "queries", cli.write("q.jsonl", [{"id": "zqticket2", "text": "garlic Zqington zqustomer"}]))
    cli("assess", "ws", "pool", "--method", "bm25")
    (cli.folder / "grades.txt").write_text("zqticket2 0 zqticket1 1\nzqticket2 0 food1 1\n")
    cli("assess", "ws", "judge", "--assessor", "A", "grades.txt")
    (cli.folder / "ws" / "checkpoint").mkdir()
    (cli.folder / "ws" / "checkpoint" / "words").write_text("zqowalski")
    names = topics(cli)
    assert {"texts.zst", "fields.zst"} <= {Path(name).name for name in secrets_in(cli)}

    erased = cli("remove", "ws", "--where", "label=zqlabel", "--erase")
    assert "Erased 8 documents" in erased.stdout
    assert "cannot be undone" in erased.stdout
    assert "Pruned 6 earlier steps" in erased.stdout
    assert "mark m1" in erased.stderr
    assert secrets_in(cli) == {}
    assert cli.json("verify", "ws")["ok"]
    assert list(topics(cli)) == list(names)
    assert {topic: name for topic, name in names.items() if "zq" not in name.lower()}.items() <= topics(cli).items()
    assert [(own["mark"]["name"], own["mark"]["note"]) for own in cli.json("mark", "ws")["marks"]] == [
        ("Mine", "Not Mr …'s")
    ]
    assert cli.json("assess", "ws")["judgements"] == 1
    assert cli.json("assess", "ws", "sheet", "--assessor", "B")["items"][0]["query_text"] == "garlic … …"
    assert cli.json("bank", "ws", "--list")["topics"]

    assert "cannot be undone" in cli("undo", "ws", status=1).stderr
    assert "pruned" in cli("undo", "ws", "--to", 5, status=1).stderr
    left = [post["id"] for post in posts(99)]
    for command in [("undo", "--to", 7), ("use", 1), ("use", "trial-1"), ("improve",), ("bank", "--use")]:
        cli(command[0], "ws", *command[1:])
        assert stored_ids(cli) == left
    cli("prune", "ws", "--keep", 1)
    assert cli.json("verify", "ws")["ok"]
    assert secrets_in(cli) == {}


@pytest.mark.parametrize("sizes", ["2,4", "150"], ids=["levels", "sparse"])
def test_phi_is_the_old_one_without_their_words(cli, posts, sizes):
    cli("build", cli.write("all.jsonl", [*posts(600), *SECRETS]), "-o", "ws", "--topics", sizes, "--passes", 3)

    def phi():
        return {row["token"]: row for row in exported_rows(cli, "phi.csv") if row["modality"] == "text"}

    before = phi()
    cli("remove", "ws", *(secret["id"] for secret in SECRETS), "--erase")
    after = phi()
    assert set(after) == {token for token in before if "zq" not in token.lower()}
    columns = [name for name in before["garlic"] if re.fullmatch(r"t\d+", name)]
    left = {topic: sum(float(before[token][topic]) for token in after) for topic in columns}
    mostly_left = [topic for topic in columns if left[topic] > 0.5]
    assert mostly_left
    for topic in mostly_left:
        scaled = [float(before[token][topic]) / left[topic] for token in after]
        assert [float(row[topic]) for row in after.values()] == pytest.approx(scaled, abs=1e-3)
    assert secrets_in(cli) == {}


def test_steps_from_before_they_came_stay_whole(news):
    tables = news.exported("news")
    news("import", news.write("secrets.jsonl", SECRETS), "-o", "news", "--append")
    news("train", "news", "--topics", 4)
    news("remove", "news", "--where", "label=zqlabel")
    report = news.json("remove", "news", "--where", "label=zqlabel", "--erase")
    assert (len(report["removed"]), report["documents"], report["pruned_steps"]) == (8, 90, [2, 3])
    assert secrets_in(news, "news") == {}
    news("undo", "news", "--to", 1)
    assert news.exported("news") == tables


@pytest.mark.parametrize("pruned", [False, True])
def test_documents_that_a_rebuild_left_out_can_be_erased(built, pruned):
    built("mark", "ws", topic_of_secrets(built), "good", "--note", "zqowalski wrote")
    built("build", "posts.jsonl", "-o", "ws", "--force", "--topics", 3)
    if pruned:
        built("prune", "ws", "--keep", 1)
        assert "add --pruned" in built("remove", "ws", "typo", "--erase", status=1).stderr
    assert secrets_in(built)
    built("remove", "ws", *(secret["id"] for secret in SECRETS), "--erase", *(["--pruned"] if pruned else []))
    assert secrets_in(built) == {}
    built("improve", "ws")


def test_the_form_that_a_word_was_shown_in_goes_too(cli, posts):
    secret = {"id": "one", "text": "Заболел гепатитом после гепатита"}
    cli("build", cli.write("all.jsonl", [*posts(90), secret]), "-o", "ws", "--topics", 3)
    cli("mark", "ws", "t1", "good", "--name", "гепатит")
    cli("remove", "ws", "one", "--erase")
    assert traces(cli.folder / "ws", "гепатит".encode()) == {}


def test_a_mistake_erases_nothing(built):
    before = files_in(built.folder / "ws")
    assert "'typo'" in built("remove", "ws", "zqticket1", "typo", "--erase", status=1).stderr
    assert "no document meets" in built("remove", "ws", "--where", "label=none", "--erase", status=1).stderr
    assert "The fields are" in built("remove", "ws", "--where", "lable=none", "--erase", status=2).stderr
    assert files_in(built.folder / "ws") == before


def test_the_next_writer_finishes_the_wiping(built):
    shutil.copytree(built.folder / "ws", built.folder / "old")
    built("remove", "ws", "--where", "label=zqlabel", "--erase")
    shutil.copytree(built.folder / "old" / "parts", built.folder / "ws" / "parts", dirs_exist_ok=True)
    assert secrets_in(built)  # as after a kill that came just after the commit
    assert len(stored_ids(built)) == 90
    built("remove", "ws", "--where", "label=zqlabel", "--erase", status=1)
    assert secrets_in(built) == {}
    assert query(built.folder / "ws", "PRAGMA freelist_count") == [(0,)]


def test_tokens_word_lists_and_tables_lose_them_too(cli, posts):
    lines = [f"{post['id']} {post['text']}" for post in [*posts(90), *SECRETS]]
    (cli.folder / "all.vw").write_text("\n".join(lines), encoding="utf-8")
    (cli.folder / "pairs.txt").write_text("garlic zqowalski:3 soup:2\n")
    (cli.folder / "stop.txt").write_text("zqarnivore\nmoon\n")
    cli("build", "all.vw", "-o", "ws", "--topics", 3, "--cooc", "pairs.txt", "--stop-words", "stop.txt")
    cli("remove", "ws", *(secret["id"] for secret in SECRETS), "--erase")
    assert secrets_in(cli) == {}
    cli("train", "ws", "--topics", 3)
    assert "moon" not in cli.exported("ws")["phi.csv"].decode()


def test_learned_chinese_words_go(cli):
    texts = ["比赛 球队 教练 冠军", "市场 股票 公司 经济"] * 10 + ["甲骨鑫说比赛。甲骨鑫在球队。甲骨鑫是教练"] * 4
    records = [{"id": f"d{number}", "text": text + "。" * number} for number, text in enumerate(texts)]
    cli("build", cli.write("zh.jsonl", records), "-o", "ws", "--topics", 2, "--language", "chinese")
    assert any(name.endswith("han-words") for name in traces(cli.folder / "ws", "鑫".encode()))
    cli("remove", "ws", "d20", "d21", "d22", "d23", "--erase")
    assert traces(cli.folder / "ws", "鑫".encode()) == {}


def test_no_landmark_is_left_at_an_erased_vector(cli, posts):
    records = [*posts(90), SECRETS[0]]
    rows = [[(number % 3 == axis) + (number * (axis + 3) % 17) / 50 for axis in range(7)] + [0] for number in range(90)]
    write_npy(cli, "v.npy", [*rows, [0] * 7 + [1]])
    cli("build", cli.write("all.jsonl", records), "-o", "ws", "--topics", 3, "--vectors", "v.npy")

    def most_of_the_last_axis():
        """Of any landmark, taken back to the vectors' space."""
        data = next((cli.folder / "ws").glob("parts/*-model*/landmarks")).read_bytes()
        floats = struct.unpack_from(f"<{len(data) // 4}f", data)
        rank, count = int(floats[1]), int(floats[2])
        axis, points, stride = floats[4 + 16 * 8 :][:rank], floats[4 + 16 * 9 :], -(-count // 16) * 16
        return max(sum(axis[r] * points[r * stride + mark] for r in range(rank)) for mark in range(count))

    assert most_of_the_last_axis() > 0.7
    cli("remove", "ws", "zqticket0", "--erase")
    assert most_of_the_last_axis() < 0.1
    assert len(cli.json("topics", "ws")["topics"]) >= 3
    cli("improve", "ws")


def test_a_workspace_of_format_1_is_erased_from_too(cli):
    shutil.copytree(FORMAT_1, cli.folder / "ws")
    assert any(name.endswith("records") for name in traces(cli.folder / "ws", b"space0"))
    cli("remove", "ws", "space0", "--erase")
    assert traces(cli.folder / "ws", b"space0") == {}
    assert cli.json("assess", "ws")["assessors"][0]["median_seconds"] == 120
    assert cli.json("verify", "ws")["ok"]
