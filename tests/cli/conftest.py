import contextlib
import functools
import http.client
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest


class Client:
    def __init__(self, url):
        self.address = urlsplit(url)
        self.token = self.address.query.removeprefix("token=")

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=60)
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        connection.request(method, path, body, {name: value for name, value in headers.items() if value is not None})
        response = connection.getresponse()
        response.bytes = response.read()
        response.text = response.bytes.decode(errors="replace")
        connection.close()
        return response

    def get(self, path, status=200):
        response = self.request("GET", path)
        assert response.status == status, response.text
        return json.loads(response.text)

    def finish(self):
        """Waits for the job, and gives its state."""
        while (job := self.get("/job/state"))["running"]:
            pass
        return job

    def json(self, path, status=200, /, **arguments):
        response = self.request("GET" if path in ("/status", "/job") else "POST", path, json.dumps(arguments))
        assert response.status == status, response.text
        return json.loads(response.text, parse_constant=pytest.fail)


@pytest.fixture
def client(news):
    with news.serving("news") as url:
        yield Client(url)


@pytest.fixture
def client_of(cli):
    """Serves any workspace until the test ends."""
    with contextlib.ExitStack() as servers:
        yield lambda *workspace: Client(servers.enter_context(cli.serving(*workspace)))


@pytest.fixture
def client_at():
    """For a server that the test starts itself."""
    return Client


@pytest.fixture(scope="session")
def preloaded(tmp_path_factory):
    """Gives the environment in which the C file of that name stands in for some of the system's calls."""

    @functools.cache
    def environment(name):
        library = tmp_path_factory.mktemp("preloaded") / f"{name}.so"
        subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name(f"{name}.c")], check=True)
        return os.environ | {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0"}

    return environment


@pytest.fixture
def mount_disk(tmp_path):
    """Gives the folder of a file system of that size, which lasts until the test ends."""
    disk = tmp_path / "disk"
    with contextlib.ExitStack() as mounted:

        def mount(size):
            disk.mkdir()
            command = ["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", disk]
            if not shutil.which("mount") or subprocess.run(command, capture_output=True, check=False).returncode != 0:
                pytest.skip("this user may not mount a tmpfs")
            mounted.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
            return disk

        yield mount


@pytest.fixture(scope="session")
def described(build_folder):
    return json.loads(subprocess.check_output([build_folder / "bin" / "topicsmith", "--describe"]))
