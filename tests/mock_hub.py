"""A Hugging Face hub on a local port, which can be made to misbehave."""

import contextlib
import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

WEIGHTS = "model.safetensors"


def etag_of(name, content):
    if name == WEIGHTS:
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_GET(self):
        hub = self.server
        path = urlsplit(self.path).path  # a proxy is asked for a whole address
        hub.requests.append((self.command, path, self.headers))
        repository, _, rest = path.removeprefix("/moved")[1:].partition("/resolve/")
        revision, _, name = rest.partition("/")
        if repository not in hub.models:
            return self.answer(401, {})
        file = hub.models[repository] / name
        if revision not in ("main", hub.commit) or not file.is_file():
            return self.answer(404, {})
        content = file.read_bytes()
        stated = {"X-Repo-Commit": hub.commit, "X-Linked-ETag": f'"{etag_of(name, content)}"', **hub.headers}
        # As the real one does, it sends small files on within itself, and large ones to another host.
        if name == WEIGHTS and hub.store:
            return self.answer(302, {**stated, "X-Linked-Size": len(content), "Location": f"{hub.store}/moved{path}"})
        if not path.startswith("/moved"):
            return self.answer(307, {**stated, "Location": f"/moved{path}"}, b"Temporary Redirect")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.takes_ranges else 0
        body = content[start:]
        sent = hub.spoil(body) if name == WEIGHTS and self.command == "GET" else body
        return self.answer(206 if start else 200, {"Content-Length": len(body)}, sent)

    do_HEAD = do_GET


class Hub(ThreadingHTTPServer):
    def __init__(self, models):
        """`models` has a folder for each repository."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = models
        self.commit = "c0" * 20
        self.headers = {}
        self.store = None
        self.takes_ranges = True
        self.spoil = lambda weights: weights
        self.requests = []

    def downloads(self, name=WEIGHTS):
        """The headers of each request that was answered with that file's bytes."""
        asked = [(path, headers) for method, path, headers in self.requests if method == "GET"]
        return [headers for path, headers in asked if path.startswith("/moved") and path.endswith(f"/{name}")]


@contextlib.contextmanager
def serving(models):
    with Hub(models) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.shutdown()


def point_at(hub, cache, monkeypatch):
    """So that nothing reaches the real hub, or the real cache."""
    for name in list(os.environ):
        if name.startswith(("HF_", "HUGGINGFACE_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HOME", str(cache))
