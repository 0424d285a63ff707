"""A fault at each call with which the server stores an uploaded file."""

import http.client
import itertools
import json
import shutil
import subprocess

import pytest

BODY = bytes(range(256)) * 1000


def upload_once(cli, client_at, environment):
    """The answer's status, or None if the server died, and whether the fault was reached."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with cli.start("serve", "fresh", "--json", env=environment, **pipes) as server:
        try:
            client = client_at(json.loads(server.stdout.readline())["url"])
            status = client.request("POST", "/uploads?name=a/b.txt", BODY).status
        except (ConnectionError, http.client.HTTPException):
            status = None
        finally:
            server.kill()
        return status, "injected" in str(server.stderr.read())


@pytest.mark.parametrize("fault", ["fails", "breaks", "tears"])
def test_an_upload_is_whole_or_absent(cli, client_at, preloaded, fault):
    folder = cli.folder / "fresh"
    for call in itertools.count(1):
        shutil.rmtree(folder, ignore_errors=True)
        environment = preloaded("failing_disk") | {"FAULT": fault, "FAULT_AT": str(call)}
        status, was_injected = upload_once(cli, client_at, environment)
        assert status is not None or fault == "tears", call

        with cli.serving("fresh") as url:
            listed = client_at(url).get("/uploads")["entries"]
            stored = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
        assert stored in ([], [BODY]), call
        assert len(listed) == len(stored), call
        assert status is None or (status == 200) == bool(stored), call
        if not was_injected:
            break
    assert status == 200
    assert call > 5
