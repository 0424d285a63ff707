"""`Workspace.serve`: the workbench beside a notebook."""

import atexit
import json
import subprocess
import sys
from html import escape
from pathlib import Path

from .errors import Error


class Workbench:
    """It runs until `stop`, or until Python ends. Open `url` in a browser on this machine."""

    def __init__(self, path: Path, port: int) -> None:
        command = [sys.executable, "-m", "topicsmith", "serve", str(path), "--port", str(port), "--json"]
        # In a session of its own, so that interrupting a cell does not end it.
        self._process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
        )
        atexit.register(self.stop)
        line = self._process.stdout.readline() if self._process.stdout else ""
        if not line.startswith("{"):
            self.stop()
            raise Error(line.removeprefix("topicsmith: ").strip())
        self.url: str = json.loads(line)["url"]

    def stop(self) -> None:
        atexit.unregister(self.stop)
        if self._process.returncode is None:
            self._process.terminate()
            self._process.communicate()

    def __repr__(self) -> str:
        return f"Workbench({self.url!r})"

    def _repr_html_(self) -> str:
        return f'<a href="{escape(self.url)}" target="_blank" rel="noreferrer">Open the workbench</a>'
