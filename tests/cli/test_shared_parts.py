"""Versions of a model share their tokens and their Φ."""

import pytest
from stored_files import traces


def parts(cli, kind):
    return sorted((cli.folder / "ws" / "parts").glob(f"*-{kind}"))


@pytest.fixture
def versions(cli, posts):
    """Three versions: one, another, and the first again."""
    rare = [{"id": "rare", "text": "soup garlic zanzibar zanzibar"}]
    cli("build", cli.write("posts.jsonl", [*posts(90), *rare]), "-o", "ws", "--topics", 3, "--min-df", 1)
    topic = cli.json("topics", "ws")["topics"][0]
    cli("ban", "ws", topic["id"], topic["words"][0]["word"])
    cli("use", "ws", 1)
    return cli


def test_a_shared_part_outlasts_the_version_that_wrote_it(versions):
    (tokens,), (first, _) = parts(versions, "tokens"), parts(versions, "phi")
    tables = versions.exported("ws")
    assert versions.json("prune", "ws", "--keep", 1)["versions"] == [1, 2]
    assert parts(versions, "phi") == [first]
    assert "model 1 was pruned" in versions("use", "ws", 1, status=1).stderr
    assert versions.exported("ws") == tables

    versions("train", "ws", "--topics", 4)
    versions("prune", "ws", "--keep", 1)
    assert (tokens.exists(), first.exists()) == (False, False)
    assert versions.json("verify", "ws")["ok"]


def test_an_erasure_leaves_no_shared_part_behind_and_versions_still_share(versions):
    assert b"zanzibar" in (parts(versions, "tokens")[0] / "token-strings").read_bytes()
    versions("remove", "ws", "rare", "--erase")
    assert traces(versions.folder / "ws", b"zanzibar") == {}
    assert (len(parts(versions, "tokens")), len(parts(versions, "phi"))) == (1, 2)
    versions("use", "ws", 1)
    assert versions.json("verify", "ws")["ok"]
