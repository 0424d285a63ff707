"""Where a command may write a file, and what it keeps of the one that it replaces."""

import os
import resource
import shutil
import signal
import stat

import pytest
from stored_files import files_in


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


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl"])
def test_a_file_is_whole_or_unchanged_and_keeps_its_mode(news, ending):
    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))

    path = news.folder / "out" / f"rows.{ending}"
    news("label", "news", "-o", path, "--threads", 1)
    first = path.read_bytes()
    path.chmod(0o400)
    assert "--force" in news("label", "news", "-o", path, status=1).stderr
    assert "cannot write" in news("label", "news", "-o", path, "--force", status=1, preexec_fn=little_room).stderr
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], first)
    news("label", "news", "-o", path, "--force", "--threads", 3)
    assert (stat.S_IMODE(path.stat().st_mode), path.read_bytes()) == (0o400, first)


def test_export_and_report_keep_the_mode_of_what_they_replace(news):
    commands = [("export", "news", "-o", "out", "--force"), ("report", "news", "-o", "out/report.html", "--force")]
    for command in commands:
        news(*command)
    modes = dict(zip(sorted((news.folder / "out").iterdir()), [0o600, 0o640, 0o600, 0o666, 0o400], strict=True))
    for path, mode in modes.items():
        path.chmod(mode)
    for command in commands:
        news(*command)
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in modes} == modes
