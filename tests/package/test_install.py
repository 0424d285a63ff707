import subprocess
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_installed_command_and_library_work(cli, build_folder):
    prefix, example = cli.folder / "prefix", cli.folder / "example"
    run("cmake", "--install", build_folder, "--prefix", prefix)
    run("cmake", "-S", EXAMPLES, "-B", example, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", example)
    hits = run(example / "search", cli.folder / "posts.jsonl", cli.folder / "ws", "garlic soup").split()
    assert [hit[:4] for hit in hits] == ["food"] * 10
    assert "90 documents" in run(prefix / "bin" / "topicsmith", "info", cli.folder / "ws")
