import contextlib
import json
import os
import random
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("TOPICSMITH_BUILD", Path(__file__).parent.parent / "build"))
SUBJECTS = {
    "space": "rocket orbit launch satellite planet astronaut moon telescope",
    "food": "bread butter cheese oven recipe flour garlic soup",
    "sport": "хоккей матч тренер команда сезон вратарь турнир шайба",
}


class Cli:
    """Runs the command in one folder."""

    binary = BUILD / "bin" / "topicsmith"

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        command = [self.binary, *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False, **options)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout, parse_constant=pytest.fail)

    def start(self, *arguments, **options):
        return subprocess.Popen([self.binary, *map(str, arguments)], cwd=self.folder, **options)

    @contextlib.contextmanager
    def serving(self, *workspace):
        """Gives the workbench's address."""
        with self.start("serve", *workspace, "--port", 0, "--json", stdout=subprocess.PIPE) as server:
            try:
                yield json.loads(server.stdout.readline())["url"]
            finally:
                server.terminate()
        assert server.returncode == 0

    def write(self, name, records):
        (self.folder / name).write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return name

    def exported(self, workspace):
        self("export", workspace, "-o", "tables", "--force")
        return {path.name: path.read_bytes() for path in (self.folder / "tables").iterdir()}


def make_posts(count, length=25):
    generator = random.Random(1)
    everything = " ".join(SUBJECTS.values()).split()
    for number in range(count):
        subject = list(SUBJECTS)[number % len(SUBJECTS)]
        words = generator.choices(SUBJECTS[subject].split(), k=length) + generator.choices(everything, k=2)
        yield {"id": f"{subject}{number}", "title": f"No. {number}", "text": " ".join(words), "label": subject}


@pytest.fixture(scope="session")
def build_folder():
    return BUILD


@pytest.fixture(scope="session")
def posts():
    return make_posts


@pytest.fixture
def cli(tmp_path):
    runner = Cli(tmp_path)
    runner.write("posts.jsonl", make_posts(90))
    return runner


@pytest.fixture
def news(cli):
    cli("build", "posts.jsonl", "-o", "news", "--topics", 3)
    return cli
