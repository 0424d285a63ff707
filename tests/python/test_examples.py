import doctest
import importlib
import shutil
from pathlib import Path

import nbclient
import nbformat
import pandas as pd
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["", ".workspace", ".estimator", ".hooks"])
def test_the_docstrings_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testmod(importlib.import_module("topicsmith" + name))
    assert failed == 0 < tried


def run_notebook(name, folder, monkeypatch):
    """What each cell of code shows."""
    monkeypatch.setenv("IPYTHONDIR", str(folder))
    notebook = nbformat.read(EXAMPLES / name, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    nbclient.execute(notebook, cwd=folder, timeout=120)
    return [[output["data"] for output in cell.outputs if "data" in output] for cell in cells]


def test_the_tutorial_runs(tmp_path, monkeypatch):
    pages = [
        data.get("text/html", "") for cell in run_notebook("tutorial.ipynb", tmp_path, monkeypatch) for data in cell
    ]
    assert any("Languages" in page for page in pages)
    assert any("Ethernet" in page for page in pages)


def test_the_paper_finds_what_was_planted(tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "make_feedback.py", tmp_path)
    figures = [sum("image/png" in data for data in cell) for cell in run_notebook("paper.ipynb", tmp_path, monkeypatch)]
    assert (sum(figures), max(figures)) == (7, 1)
    (folder,) = tmp_path.glob("paper-*")
    assert {"words.pdf", "time.svg", "effects.png", "settings.toml"} <= {path.name for path in folder.iterdir()}

    effects = pd.read_csv(folder / "effects.csv")
    effects = effects.set_index(["name", effects.value.mask(effects.kind == "date", "date")])
    planted = {("Delays", "Coast"): 1, ("Crowding", "Commuter"): 1, ("The app", "date"): 1, ("Wifi", "date"): -1}
    for key, sign in planted.items():
        assert effects.differs[key]
        assert effects.effect[key] == pytest.approx(0.15 * sign, abs=0.04)
    assert effects.low["Crowding", "City"] < 0 < effects.high["Crowding", "City"]

    given, labelled = (pd.read_excel(folder / name) for name in ("feedback.xlsx", "labelled.xlsx"))
    pd.testing.assert_frame_equal(labelled[given.columns], given)
    assert labelled.topic_name[given.Comment.str.count("wifi") >= 2].eq("Wifi").mean() > 0.95
