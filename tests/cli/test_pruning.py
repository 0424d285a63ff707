import os
import shutil

import pytest
from stored_files import traces

RECIPE = '[[stages]]\npasses = 3\nvary = { regularizer = "SmoothPhi", values = [0.1, 0.2] }'


def stored_bytes(cli):
    return sum(path.stat().st_size for path in (cli.folder / "news").glob("*/**/*") if path.is_file())


def pruned_steps(cli):
    return [step["step"] for step in cli.json("history", "news")["steps"] if step["pruned"]]


@pytest.fixture
def trained(news):
    """Four steps, each with a model."""
    for topics in (4, 5, 6):
        news("train", "news", "--topics", topics)
    return news


def test_old_versions_go_and_the_kept_ones_work(trained):
    tables, before = trained.exported("news"), stored_bytes(trained)
    assert trained.json("prune", "news")["bytes"] == 0
    planned = trained.json("prune", "news", "--keep", 2, "--dry-run")
    assert (stored_bytes(trained), pruned_steps(trained)) == (before, [])

    report = trained.json("prune", "news", "--keep", 2)
    assert report == planned | {"dry_run": False}
    assert report["steps"] == report["versions"] == pruned_steps(trained) == [1, 2]
    assert report["bytes"] == before - stored_bytes(trained) > 0
    assert trained("history", "news").stdout.count("(pruned)") == 2
    assert trained.json("verify", "news")["ok"]
    assert trained.exported("news") == tables
    assert "model 2 was pruned" in trained("compare", "news", 2, status=1).stderr
    assert "step 1, which was pruned" in trained("undo", "news", "--to", 1, status=1).stderr
    assert trained.json("undo", "news")["current"]["version"] == 3
    assert "step 2, which was pruned" in trained("undo", "news", status=1).stderr


def test_an_undone_version_goes_and_its_numbers_are_not_used_again(trained):
    parts = trained.folder / "news" / "parts"
    last = max(parts.iterdir())
    trained("undo", "news")
    assert trained.json("prune", "news", "--keep", 2, "--dry-run")["versions"] == [1, 2]
    assert trained.json("prune", "news", "--keep", 1)["versions"] == [1, 2, 4]
    kept = set(parts.iterdir())
    assert trained.json("train", "news", "--topics", 3)["model"]["version"] == 5
    assert min(set(parts.iterdir()) - kept) > last


def test_what_marks_the_bank_and_judgements_point_at_stays(news, posts):
    news("mark", "news", "t1", "good", "--name", "Mine")
    news("bank", "news", "--models", 2)
    news("assess", "news", "queries", news.write("q.jsonl", [{"id": "q", "text": "soup"}]))
    news("assess", "news", "found", "--assessor", "A", "--query", "q", "food1")
    news("import", news.write("more.jsonl", list(posts(99))[90:]), "-o", "news", "--append")
    for topics in (1, 5):  # the first loses the marked topic
        news("train", "news", "--topics", topics)
    views = [("mark", "news"), ("bank", "news", "--score"), ("assess", "news"), ("search", "news", "soup")]
    before = [news.json(*view) for view in views]
    assert news.json("prune", "news", "--keep", 1)["versions"] == [2]
    assert [news.json(*view) for view in views] == before
    news("improve", "news")
    assert "Mine" in news("topics", "news").stdout


def test_replaced_documents_and_a_checkpoint_leave_the_disk(news):
    news("import", news.write("other.jsonl", [{"text": "moon orbit"}] * 9), "-o", "news", "--force")
    (news.folder / "news" / "checkpoint").mkdir()
    (news.folder / "news" / "checkpoint" / "words").write_text("garlic")
    news("prune", "news", "--keep", 1)
    assert set(traces(news.folder / "news", b"garlic")) <= {"catalogue.sqlite"}


def test_trials_go_once_they_are_older_than_the_kept_steps(news):
    (news.folder / "recipe.toml").write_text(RECIPE)
    first = news.json("tune", "news", "--recipe", "recipe.toml")
    tables = news.exported("news")
    assert news.json("prune", "news", "--keep", 2)["trials"] == 0
    assert news.json("prune", "news", "--keep", 1)["trials"] == len(first["trials"])
    assert news.json("tune", "news", "--list")["experiments"] == [first]
    assert "trial-1 was pruned" in news("tune", "news", "--use", "trial-1", status=1).stderr
    again = news.json("tune", "news", "--recipe", "recipe.toml")
    assert (again["reused"], again["best"]) == (0, first["best"] + len(first["trials"]))
    assert news.exported("news") == tables


def test_nothing_goes_while_a_kept_file_is_damaged(trained):
    phi = max((trained.folder / "news").glob("parts/*-phi/phi"))
    data = phi.read_bytes()
    phi.write_bytes(bytes([data[0] ^ 1]) + data[1:])
    assert "phi is damaged" in trained("prune", "news", "--keep", 1, status=1).stderr
    trained("undo", "news")
    assert trained.json("prune", "news", "--keep", 1)["versions"] == [1, 2, 4]
    assert trained.json("verify", "news")["ok"]


def test_the_current_step_cannot_be_pruned(news):
    assert "--keep" in news("prune", "news", "--keep", 0, status=2).stderr


def test_pruning_shrinks_the_catalogue_and_keeps_the_history(news):
    for number in range(12):
        one = news.write("one.jsonl", [{"id": f"new{number}", "text": f"garlic soup {number}"}])
        news("import", one, "-o", "news", "--append")
    catalogue = news.folder / "news" / "catalogue.sqlite"
    size, history = catalogue.stat().st_size, news.json("history", "news")["steps"]
    news("prune", "news", "--keep", 1)
    assert catalogue.stat().st_size < size / 2
    assert news.json("history", "news")["steps"] == [step | {"pruned": not step["current"]} for step in history]
    assert news.json("use", "news", 1)["documents"] == 102


def test_pruning_frees_space_on_a_full_disk(news, mount_disk):
    disk = mount_disk("2m")
    shutil.copytree(news.folder / "news", disk / "ws")
    for topics in (4, 5):
        news("train", "disk/ws", "--topics", topics)
    with (disk / "ballast").open("wb") as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free)
    news("mark", "disk/ws", "t1", "good", status=1)
    report = news.json("prune", "disk/ws", "--keep", 1)
    assert report["versions"] == [1, 2]
    assert shutil.disk_usage(disk).free >= report["bytes"]
    assert news.json("verify", "disk/ws")["ok"]


def test_the_next_writer_finishes_a_prune_that_had_emptied_folders(news):
    news("train", "news", "--topics", 4)
    parts = news.folder / "news" / "parts"
    for name in ("000007-model", "000004-index"):
        shutil.rmtree(parts / name)
        (parts / f"{name}.pruned").mkdir()
    assert news.json("verify", "news")["ok"]
    assert "step 1, which was pruned" in news("undo", "news", status=1).stderr
    news("prune", "news")
    assert [step["pruned"] for step in news.json("history", "news")["steps"]] == [True, False]
    assert not any(parts.glob("*.pruned"))
