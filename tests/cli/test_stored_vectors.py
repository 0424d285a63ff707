"""How sentence vectors get into a workspace, and stay there."""

import json
import random
import shutil
import signal
import struct
import time

import pytest
from input_files import write_npy
from tiny_encoder import write_encoder
from workspace_views import assert_inferred_as_stored

SUBJECTS = ["rocket orbit launch satellite planet astronaut moon telescope", "bread butter cheese oven recipe soup"]


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def encoded(cli):
    write_encoder(cli.folder / "model", SUBJECTS)
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--encoder", "model")
    return cli


def by_subject(count, width=8, seed=1):
    """Rows for the posts, whose subjects take turns."""
    generator = random.Random(seed)
    return [[generator.gauss(column == row % 3, 0.1) for column in range(width)] for row in range(count)]


def exported(cli, workspace="ws"):
    cli("export", workspace, "-o", "out", "--format", "npy", "--force")
    return (cli.folder / "out/vectors.npy").read_bytes()


def stored_files(cli, workspace):
    parts = sorted((cli.folder / workspace / "parts").glob("*-vectors"))
    return [{file.name: file.read_bytes() for file in part.iterdir()} for part in parts]


def more_posts(cli, posts, count=6):
    return cli.write("more.jsonl", [{**post, "id": f"new{post['id']}", "title": "New"} for post in posts(count)])


def test_own_vectors_keep_their_directions_and_their_order(cli):
    rows = [[3, -4, 0], [0, 0, 0], [0, 0, 1e-30]] * 30
    info = cli.json("import", "posts.jsonl", "-o", "ws", "--vectors", write_npy(cli, "v.npy", rows))
    assert info["vectors"].items() >= {"encoder": None, "dimensions": 3, "documents": 60}.items()
    cells = struct.unpack("<270f", exported(cli)[128:])
    assert cells == pytest.approx([0.6, -0.8, 0, 0, 0, 0, 0, 0, 1] * 30, abs=0.005)
    assert "Vectors: 3 dimensions for 60 documents" in cli("info", "ws").stdout


def test_wrong_vectors_leave_nothing_behind(cli):
    def refusal(rows, *options, status=1):
        arguments = ["-o", "ws", "--vectors", write_npy(cli, "v.npy", rows), *options]
        message = cli("build", "posts.jsonl", *arguments, status=status).stderr
        assert not (cli.folder / "ws").exists()
        return message

    assert "v.npy: it has 89 rows for 90 documents" in refusal(by_subject(89))
    assert "each passage is a document" in refusal(by_subject(90), "--split", 10)
    assert "row 89, counting from 0, holds NaN" in refusal([*by_subject(89), [float("nan")] * 8])
    assert "only zeros" in refusal([[0, 0]] * 90)
    assert "not both" in refusal(by_subject(90), "--encoder", "auto", status=2)


def test_appends_bring_vectors_like_the_first(cli, posts):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--vectors", write_npy(cli, "v.npy", by_subject(90)))
    append = ["import", more_posts(cli, posts), "-o", "ws", "--append"]
    assert "new documents need --vectors too, with 8 numbers" in cli(*append, status=2).stderr
    assert (
        "the workspace's have 8"
        in cli(*append, "--vectors", write_npy(cli, "w.npy", by_subject(6, 9)), status=2).stderr
    )
    assert cli.json(*append, "--vectors", write_npy(cli, "w.npy", by_subject(6)))["vectors"]["documents"] == 96
    before = exported(cli)
    cli("import", "-o", "ws", "--vectors", write_npy(cli, "all.npy", by_subject(90) + by_subject(6)))
    assert exported(cli) == before


def test_tokens_take_vectors_but_no_encoder(cli):
    (cli.folder / "tokens.vw").write_text("".join(f"d{i} a{i % 3} b{i % 3} c\n" for i in range(30)))
    assert "read prose" in cli("import", "tokens.vw", "-o", "ws", "--encoder", "auto", status=2).stderr
    vectors = write_npy(cli, "v.npy", by_subject(30))
    assert cli.json("build", "tokens.vw", "-o", "ws", "--topics", 3, "--vectors", vectors)["vectors"]["documents"] == 30
    assert "read prose" in cli("import", "-o", "ws", "--encoder", "auto", status=2).stderr


def test_vectors_can_be_added_later_undone_and_pruned(news, posts):
    write_encoder(news.folder / "model", SUBJECTS)
    news("import", more_posts(news, posts), "-o", "news", "--append")
    assert "no other option" in news("import", "-o", "news", "--encoder", "model", "--split", 9, status=2).stderr
    assert "is not a workspace" in news("import", "-o", "typo", "--encoder", "model", status=1).stderr
    info = news.json("import", "-o", "news", "--encoder", "model")
    assert (info["vectors"]["documents"], info["model"]["version"]) == (96, 1)
    assert "after the next `train`" in info["notes"][-1]
    news("train", "news", "--topics", 3)
    news("prune", "news", "--keep", 3)
    assert len(stored_files(news, "news")) == 2
    news("undo", "news")
    news("undo", "news")
    assert news.json("info", "news")["vectors"] is None
    news("prune", "news", "--keep", 1)
    assert stored_files(news, "news") == []
    news("verify", "news")


def test_no_text_is_encoded_twice(encoded, posts):
    before = exported(encoded)
    copies = encoded.write("copies.jsonl", [{**post, "id": f"copy{post['id']}"} for post in posts(90)])
    more = more_posts(encoded, posts)
    assert encoded.json("import", more, copies, "-o", "ws", "--append")["imported"]["encoded"] == 6
    anew = ["import", "posts.jsonl", copies, "--encoder", "model", "-o"]
    assert encoded.json(*anew, "ws", "--force")["imported"]["encoded"] == 0
    assert encoded.json(*anew, "fresh", "--threads", 1)["imported"]["encoded"] == 90
    assert exported(encoded) == exported(encoded, "fresh")
    assert exported(encoded)[128:] == before[128:] * 2
    assert "these have none" in encoded("import", "posts.jsonl", "-o", "ws", "--force").stderr


def test_damaged_vectors_are_named_and_made_again(encoded):
    before = exported(encoded)
    (file,) = (encoded.folder / "ws").glob("parts/*-vectors/vectors")
    file.write_bytes(bytes(8) + file.read_bytes()[8:])
    assert file.parent.name in encoded("verify", "ws", status=1).stderr
    assert encoded.json("import", "-o", "ws", "--encoder", "model")["imported"]["encoded"] > 0
    assert exported(encoded) == before


def test_a_moved_or_changed_model_is_noticed(encoded, posts):
    hits = encoded.json("search", "ws", "soup")
    shutil.move(encoded.folder / "model", encoded.folder / "moved")
    assert "run import with --encoder and no files" in encoded("search", "ws", "soup", status=1).stderr
    write_encoder(encoded.folder / "model", SUBJECTS, seed=2)
    append = ["import", more_posts(encoded, posts), "-o", "ws", "--append"]
    assert "it has changed" in encoded(*append, status=1).stderr
    assert "is not the same model" in encoded(*append, "--encoder", "model", status=2).stderr
    info = encoded.json("import", "-o", "ws", "--encoder", "moved")
    assert (info["vectors"]["encoder"], info["imported"]["encoded"]) == (str(encoded.folder / "moved"), 0)
    assert encoded.json("search", "ws", "soup") == hits


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_first_build_that_was_stopped_goes_on_to_the_same_bytes(cli, posts, stop):
    write_encoder(cli.folder / "model", SUBJECTS)
    options = [cli.write("many.jsonl", posts(900)), "--encoder", "model", "--threads", 1]
    with cli.start("build", *options, "-o", "ws", "--topics", 200, "--passes", 100_000) as process:
        while not any(file.stat().st_size for file in cli.folder.glob("ws/encoding/*")):
            assert process.poll() is None
            time.sleep(0.002)
        process.send_signal(stop)
    (journal,) = cli.folder.glob("ws/encoding/*")
    journal.write_bytes(journal.read_bytes()[:-3])
    info = cli.json("import", *options, "-o", "ws")
    assert 0 < info["imported"]["encoded"] < 900
    assert "that were encoded before" in json.dumps(info["notes"])
    assert not journal.parent.exists()
    cli("import", *options, "-o", "whole")
    assert stored_files(cli, "ws") == stored_files(cli, "whole")


def test_a_checkpoint_of_training_stands_for_the_vectors_too(cli):
    def checkpoint(workspace, seed):
        options = ["--vectors", write_npy(cli, "v.npy", by_subject(90, seed=seed)), "--checkpoint-every", 0]
        with cli.start("build", "posts.jsonl", "-o", workspace, "--passes", 100_000, *options) as process:
            while not (files := list(cli.folder.glob(f"{workspace}/checkpoint/*-level-1"))):
                assert process.poll() is None
                time.sleep(0.01)
            process.kill()
        return files[0].name

    assert checkpoint("first", 1) == checkpoint("same", 1) != checkpoint("other", 2)


def test_only_a_build_of_short_prose_without_vectors_gets_the_hint(cli, posts):
    def hints(*arguments):
        return cli("build", *arguments, "-o", "ws", "--force", "--topics", 3).stderr.count("an encoder would help")

    short = cli.write("short.jsonl", posts(120, 6))
    (cli.folder / "tokens.vw").write_text("".join(f"d{i} a{i % 3} b{i % 3} c\n" for i in range(120)))
    assert hints(short) == 1
    assert hints(short, "--vectors", write_npy(cli, "v.npy", by_subject(120))) == 0
    assert hints(cli.write("long.jsonl", posts(120, 100))) == 0
    assert hints("tokens.vw") == 0


def test_new_texts_get_the_vectors_that_stored_ones_did(encoded):
    assert_inferred_as_stored(encoded, "posts.jsonl", 1e-4)


def test_new_texts_take_own_vectors_or_go_by_their_words(news):
    vectors = write_npy(news, "v.npy", by_subject(90))
    assert "trained without vectors" in news("infer", "news", "posts.jsonl", "--vectors", vectors, status=2).stderr
    news("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--vectors", vectors)
    given, plain = (news("infer", "ws", "posts.jsonl", "--json", *more) for more in (["--vectors", vectors], []))
    assert ("by words alone" in given.stderr, "by words alone" in plain.stderr) == (False, True)
    assert given.stdout != plain.stdout
    for count in (89, 91):
        done = news("infer", "ws", "posts.jsonl", "--vectors", write_npy(news, "w.npy", by_subject(count)), status=1)
        assert (done.stdout, f"{count} rows for 90 documents" in done.stderr) == ("", True)


def test_a_model_is_never_fed_other_vectors(encoded):
    info = encoded.json("import", "-o", "ws", "--vectors", write_npy(encoded, "v.npy", by_subject(90)))
    assert (info["model"], "trained on other vectors" in info["notes"][0]) == (None, True)
    encoded("train", "ws", "--topics", 3)
    assert "other vectors" in encoded("use", "ws", 1, status=1).stderr
    assert "other vectors" in encoded("score", "ws", "--of", 1, status=1).stderr
    encoded("compare", "ws", 1, 2)
    encoded("undo", "ws")
    encoded("undo", "ws")
    assert encoded.json("info", "ws")["model"]["version"] == 1
