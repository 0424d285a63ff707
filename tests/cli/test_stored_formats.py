"""Each folder of tests/stored holds a workspace of one format version, its input, and what it exported then."""

import json
import shutil

import pytest
from stored_files import STORED
from workspace_views import assert_inferred_as_stored, stored_ids

FORMATS = sorted(STORED.iterdir())


@pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_workspace_opens_whole(cli, stored):
    shutil.copytree(stored / "workspace", cli.folder / "ws")
    assert cli.json("verify", "ws")["ok"]
    tables = cli.exported("ws")
    for name in ("phi.csv", "theta.csv"):
        assert tables[name] == (stored / name).read_bytes()

    assert_inferred_as_stored(cli, stored / "documents.jsonl", 1e-4)
    assert cli.json("search", "ws", "garlic")["hits"][0]["fields"] == {"tag": "food"}
    text = json.loads((stored / "documents.jsonl").read_text().splitlines()[0])["text"]
    first = stored_ids(cli)[0]
    quoted = cli.json("search", "ws", f'"{text}"')["hits"]
    assert quoted[0]["id"] == first
    assert cli.json("assess", "ws")["assessors"][0]["median_seconds"] == 120
    assert cli.json("train", "ws", "--topics", 3)["model"]["parent"] == 1
    assert any((cli.folder / "ws").rglob("text-places"))
    assert cli.json("search", "ws", f'"{text}"')["hits"][0]["id"] == first


@pytest.mark.parametrize("stored", FORMATS[1:], ids=lambda folder: folder.name)
def test_a_later_format_has_its_history_and_its_correction(cli, stored):
    shutil.copytree(stored / "workspace", cli.folder / "ws")
    steps = cli.json("history", "ws")["steps"]
    assert [step["command"] for step in steps] == ["build", "import", "remove", "assign"]
    assert cli.exported("ws")["documents.csv"] == (stored / "documents.csv").read_bytes()
    cli("undo", "ws")
    assert cli.exported("ws")["documents.csv"] != (stored / "documents.csv").read_bytes()
    assert cli.json("undo", "ws")["current"]["documents"] == steps[-1]["documents"] + 1


@pytest.mark.parametrize(
    "stored", [own for own in FORMATS if (own / "sparse").exists()], ids=lambda folder: folder.name
)
def test_a_stored_sparse_model_still_gives_its_stored_vectors(cli, stored):
    shutil.copytree(stored / "sparse" / "workspace", cli.folder / "ws")
    assert cli.json("verify", "ws")["ok"]
    assert any((cli.folder / "ws").rglob("phi*.excess"))
    assert_inferred_as_stored(cli, stored / "sparse" / "documents.vw", 1e-4, count=3)


def test_the_current_format_is_among_them(news):
    assert f"format-{news.json('info', 'news')['format_version']}" in [folder.name for folder in FORMATS]
