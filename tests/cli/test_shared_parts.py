"""Versions of a model share their tokens and their Φ."""

import pytest


def parts(cli, kind):
    return sorted((cli.folder / "ws" / "parts").glob(f"*-{kind}"))


@pytest.fixture
def edited(cli, posts):
    """Three versions: a trained one, an edited one, and that again."""
    rare = [{"id": "rare", "text": "soup garlic zanzibar zanzibar"}]
    cli("build", cli.write("posts.jsonl", [*posts(90), *rare]), "-o", "ws", "--topics", 6, "--min-df", 1)
    topic = cli.json("topics", "ws")["topics"][0]
    cli("ban", "ws", topic["id"], topic["words"][0]["word"])
    cli("use", "ws", 2)
    return cli


def test_an_edit_is_a_patch_whose_base_outlasts_its_version(edited):
    (tokens,), (whole, patch) = parts(edited, "tokens"), parts(edited, "phi")
    assert (patch / "patch").exists()
    tables = edited.exported("ws")
    assert edited.json("prune", "ws", "--keep", 1)["versions"] == [1, 2]
    assert "model 1 was pruned" in edited("use", "ws", 1, status=1).stderr
    assert edited.exported("ws") == tables

    edited("train", "ws", "--topics", 3)
    edited("prune", "ws", "--keep", 1)
    assert not any(part.exists() for part in (tokens, whole, patch))
    assert edited.json("verify", "ws")["ok"]


def test_an_erasure_leaves_no_shared_part_behind_and_versions_still_share(edited):
    assert b"zanzibar" in (parts(edited, "tokens")[0] / "token-strings").read_bytes()
    edited("remove", "ws", "rare", "--erase")
    assert not any(b"zanzibar" in path.read_bytes() for path in (edited.folder / "ws").rglob("*") if path.is_file())
    assert (len(parts(edited, "tokens")), len(parts(edited, "phi"))) == (1, 2)
    edited("use", "ws", 1)
    assert edited.json("verify", "ws")["ok"]
