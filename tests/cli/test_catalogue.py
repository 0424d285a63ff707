"""The catalogue: its upgrade, and rows that are damaged or lost."""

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
