"""`serve` with no workspace, and the browser that it opens."""

import contextlib
import http.client
import os
import pty
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest


def test_the_page_names_a_workspace_in_the_current_folder(news, client_of):
    (news.folder / "link").symlink_to(news.folder / "news")
    (news.folder / "photos").mkdir()
    (news.folder / "photos/a.png").touch()
    client = client_of()
    assert (client.get("/status")["workspace"], client.get("/workspaces")["workspaces"]) == (None, ["news"])
    client.json("/api/topics", 409)
    client.json("/uploads?name=a.txt", 409)
    for name in ("", ".", "..", "../x", "a/b", str(news.folder / "news"), "link", "a\0b", "x" * 300):
        client.json("/workspaces", 400, name=name)
    for name in ("photos", "posts.jsonl"):
        client.json("/workspaces", 422, name=name)
    client.json("/workspaces", name="news")
    assert client.get("/status")["ready"]
    client.json("/workspaces", 409, name="other")
    other = client_of()
    other.json("/workspaces", name="отзывы")
    assert other.json("/uploads?name=a.txt")["name"] == "a.txt"
    assert client_of().get("/workspaces")["workspaces"] == ["news", "отзывы"]


def test_a_folder_of_other_things_is_refused(cli):
    assert "is not a workspace" in cli("serve", ".", status=1).stderr


def test_an_old_address_gets_a_page_that_says_what_to_do(client):
    page = client.request("GET", "/?token=old", Authorization=None)
    assert (page.status, page.headers.get_content_type()) == (401, "text/html")
    assert "Open the new address" in page.text


def get(url):
    address = urlsplit(url)
    with contextlib.closing(http.client.HTTPConnection(address.netloc, timeout=60)) as connection:
        connection.request("GET", f"/?{address.query}")
        response = connection.getresponse()
        return response.status, response.headers["Location"]


@contextlib.contextmanager
def served_at_terminal(cli, *options, **variables):
    """Gives the printed address, and the file where a mock of the desktop's opener writes its argument."""
    opened = cli.folder / "opened"
    opener = cli.folder / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$@" > "{opened}"\n')
    opener.chmod(0o755)
    cleared = dict.fromkeys(("SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "WAYLAND_DISPLAY"), "")
    environment = {**os.environ, **cleared, "PATH": str(cli.folder), "DISPLAY": ":0", **variables}
    screen, terminal = pty.openpty()
    with os.fdopen(screen) as lines, cli.start("serve", *options, stdout=terminal, env=environment) as server:
        os.close(terminal)
        try:
            url = lines.readline().split()[1].strip('"}')
            assert get(url)[0] == 200  # so any opener has been started
            children = Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text()
            yield url, opened if children else None
        finally:
            server.terminate()


def test_the_browser_is_opened_without_the_token_in_any_command_line(cli):
    with served_at_terminal(cli) as (url, opened):
        while not opened.exists() or not opened.read_text():
            time.sleep(0.01)
        ticket = opened.read_text().strip()
        assert url[-32:] not in ticket
        if os.geteuid() == 0:  # only root can play another user
            visit = "import os, socket, sys; os.setuid(65534); s = socket.socket(); s.connect(('127.0.0.1', {}));"
            visit += (
                "s.sendall(b'GET /?{} HTTP/1.1\\r\\nHost: localhost\\r\\n\\r\\n'); sys.stdout.buffer.write(s.recv(12))"
            )
            program = visit.format(urlsplit(ticket).port, urlsplit(ticket).query)
            assert subprocess.check_output([sys.executable, "-c", program]) == b"HTTP/1.1 401"
        assert [get(ticket), get(ticket)] == [(303, "/?" + urlsplit(url).query), (401, None)]


@pytest.mark.parametrize(
    ("options", "variables"),
    [(["--json"], {}), (["--no-browser"], {}), ([], {"DISPLAY": ""}), ([], {"SSH_CONNECTION": "a b c d"})],
)
def test_and_only_for_a_person_at_the_screen(cli, options, variables):
    with served_at_terminal(cli, *options, **variables) as (_, opened):
        assert opened is None
