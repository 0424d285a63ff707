import doctest
import importlib
from pathlib import Path

import nbclient
import nbformat
import pytest


@pytest.mark.parametrize("name", ["", ".workspace", ".estimator", ".hooks"])
def test_the_docstrings_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(importlib.import_module("topicsmith" + name))
    assert failed == 0 < tried


def test_the_tutorial_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "tutorial.ipynb", 4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    pages = [
        output["data"].get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if "data" in output
    ]
    assert any("Languages" in page for page in pages)
    assert any("Ethernet" in page for page in pages)
