import os
import pty
import signal
import subprocess

from stored_files import files_in

ENDLESS = ["--topics", 200, "--passes", 100_000]


def start_on_terminal(cli, *arguments):
    """Returns once the command has shown the time left of its training."""
    ours, theirs = pty.openpty()
    process = cli.start(*arguments, stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"left" not in shown.partition(b"Training")[2]:
        shown += os.read(ours, 4096)
    return process, ours


def test_ctrl_c_leaves_the_workspace_as_it_was(news):
    before = files_in(news.folder / "news")
    process, terminal = start_on_terminal(news, "train", "news", *ENDLESS)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == -signal.SIGINT
    os.close(terminal)
    assert files_in(news.folder / "news") == before


def test_ctrl_c_ends_a_wait_for_input(cli):
    with cli.start("import", "-", "-o", "ws", stdin=subprocess.PIPE) as process:
        process.stdin.write(b'{"text": "moon"}\n' * 50_000)  # more than a pipe holds, so it is being read
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
    assert cli.json("import", "posts.jsonl", "-o", "ws")["documents"] == 90
