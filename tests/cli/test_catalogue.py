"""The catalogue's versions and size, pruning with no room, and outputs that are aimed at a workspace."""

import os
import shutil

from stored_files import FORMAT_1, files_in, query


def test_format_1_is_read_as_it_is_and_upgraded_by_its_first_write(cli):
    shutil.copytree(FORMAT_1, cli.folder / "ws")
    history, report = cli.json("history", "ws")["steps"], cli.json("assess", "ws")
    cli("search", "ws", "garlic")
    cli("mark", "ws", "t99", "good", status=2)
    assert cli.json("info", "ws")["format_version"] == 1
    assert files_in(cli.folder / "ws") == files_in(FORMAT_1)

    cli("mark", "ws", "t1", "good")
    assert cli.json("info", "ws")["format_version"] == 3
    assert cli.json("history", "ws")["steps"][:-1] == [step | {"current": False} for step in history]
    cli("undo", "ws")
    assert history[-1]["command"] == "assess"
    assert "nothing to undo" in cli("undo", "ws", status=1).stderr
    cli("undo", "ws", "--to", 1)
    cli("prune", "ws", "--keep", 1)
    assert cli.json("assess", "ws") == report


def test_a_command_reads_only_the_rows_that_it_needs(news):
    news("train", "news", "--topics", 4)
    hits = news.json("search", "news", "garlic")
    query(news.folder / "news", "UPDATE revisions SET body = '' WHERE id = 1")
    query(news.folder / "news", "UPDATE parts SET body = '' WHERE id = 7")
    assert news.json("search", "news", "garlic") == hits
    for command in ("history", "verify"):
        assert "catalogue.sqlite is damaged" in news(command, "news", status=1).stderr


def test_a_lost_row_is_damage_and_costs_no_file(news):
    news("train", "news", "--topics", 4)
    query(news.folder / "news", "DELETE FROM parts WHERE id = 7")
    files = set(files_in(news.folder / "news"))
    assert "a row is missing" in news("undo", "news", status=1).stderr
    assert set(files_in(news.folder / "news")) == files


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


def test_no_output_lands_on_a_workspaces_files(news):
    folder = news.folder
    shutil.copytree(folder / "news", folder / "other")
    news("assess", "news", "queries", news.write("q.jsonl", [{"id": "q", "text": "soup"}]))
    (folder / "soft.html").symlink_to("news/catalogue.sqlite")
    (folder / "inside").symlink_to("other/parts")
    (folder / "linked").mkdir()
    os.link(folder / "other" / "catalogue.sqlite", folder / "hard.html")
    os.link(next((folder / "news").glob("parts/*-phi/phi")), folder / "linked" / "phi.csv")
    before = files_in(folder)
    pages = [
        "news/catalogue.sqlite",
        "other/catalogue.sqlite-journal",
        "soft.html",
        "hard.html",
        "new/../inside/a.html",
    ]
    commands = [("report", "news", "-o", page, "--force") for page in pages]
    commands += [("export", "news", "-o", place, "--force") for place in ("news/parts", "inside/new", "linked")]
    commands += [("assess", "news", "export", "-o", "news/checkpoint"), ("import", "posts.jsonl", "-o", "inside/ws")]
    for command in commands:
        assert "a workspace's own files" in news(*command, status=1).stderr, command
    assert files_in(folder) == before
    news("report", "news", "-o", "news/report.html")
    news("export", "news", "-o", "parts")
