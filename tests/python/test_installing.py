import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
slow = pytest.mark.skipif("TOPICSMITH_INSTALLS" not in os.environ, reason="it builds much again; see make test-install")
README_INPUT = """
import json, topicsmith
texts = [json.loads(line)["text"] for line in open("posts.jsonl", encoding="utf-8")]
"""
MAIN_JOB = """
import topicsmith
workspace = topicsmith.Workspace.build("posts.jsonl", "news", topics=3)
print(workspace.search("garlic soup").id[0])
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def readme_example():
    lines = re.findall(r"^ *(workspace\b[ .][=a-z].*\))(?: +#.*)?$", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert "Workspace.build" in lines[0]
    return "\n".join(lines)


def install_and_run(source, folder, python=sys.executable):
    run(python, "-m", "venv", folder / "fresh")
    programs = folder / "fresh" / "bin"
    run(programs / "pip", "install", "--no-compile", source, cwd=folder)
    run(programs / "python", "-c", README_INPUT + readme_example(), cwd=folder)
    shutil.rmtree(folder / "news")
    assert run(programs / "python", "-c", MAIN_JOB, cwd=folder).startswith("food")
    assert "food" in run(programs / "topicsmith", "search", "news", "garlic", cwd=folder)
    assert subprocess.run([programs / "topicsmith", "nothing"], capture_output=True, check=False).returncode == 2


def test_the_wheel_needs_no_system_package(cli, build_folder):
    (wheel,) = (build_folder / "wheel").iterdir()
    assert "manylinux" in wheel.name
    install_and_run(wheel, cli.folder)
    (module,) = (cli.folder / "fresh").rglob("topicsmith/_core*.so")
    outside = set(re.findall(r"(\S+)\.so\S* => (?!\S*topicsmith\.libs)", run("ldd", module)))
    assert outside <= {"libc", "libm", "libgcc_s", "libstdc++", "libz"}  # every manylinux system has these
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert names >= {"py.typed", "_core.pyi", "libtbb12.txt", "stop-words.txt", "NOTICE.md"}


@slow
@pytest.mark.parametrize("minor", range(10, 15))
def test_a_portable_wheel_serves_each_python(cli, minor):
    (wheel,) = (ROOT / "build/portable/wheels").glob(f"*-cp3{min(minor, 12)}-*-manylinux_2_28_x86_64.whl")
    python = cli.folder / "python"
    run("micromamba", "create", "--yes", "--prefix", python, "--channel", "conda-forge", f"python=3.{minor}")
    install_and_run(wheel, cli.folder, python / "bin/python")
    symbols = run("objdump", "--dynamic-syms", *(cli.folder / "fresh").rglob("topicsmith*/*.so*"))
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", symbols))) <= 28


@slow
def test_pip_builds_it_from_git(cli):
    install_and_run(f"git+file://{ROOT}", cli.folder)


def test_a_missing_system_package_is_named(tmp_path):
    stub = tmp_path / "dpkg-query"
    stub.write_text('#!/bin/sh\n[ "$4" = libhwy-dev ] || echo installed\n')
    stub.chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "sudo apt-get install libhwy-dev\n" in done.stderr
