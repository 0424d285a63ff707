"""Folders on a network, and files that change under a server."""

import pytest


def test_a_workspace_works_where_folders_can_be_neither_locked_nor_synced(cli, preloaded):
    env = preloaded("network_folder")
    cli("build", "posts.jsonl", "-o", "new/ws", "--topics", 3, env=env)
    cli("remove", "new/ws", "food1", "--erase", env=env)
    cli("prune", "new/ws", env=env)
    assert cli.json("info", "new/ws")["documents"] == 89
    assert sorted(path.name for path in (cli.folder / "new/ws").iterdir()) == ["catalogue.sqlite", "parts"]


@pytest.mark.parametrize("harm", [lambda whole: b"", lambda whole: bytes(16) + whole[16:]], ids=["cut", "changed"])
def test_files_that_are_harmed_under_a_server_fail_those_requests_alone(news, client, harm):
    before = client.json("/api/search", query="soup")
    files = {path: path.read_bytes() for path in (news.folder / "news/parts").rglob("*") if path.is_file()}
    for path, whole in files.items():
        path.write_bytes(harm(whole))
    response = client.request("POST", "/api/search", '{"query": "soup"}')
    assert response.status != 200
    assert "is damaged" in response.text
    for path, whole in files.items():
        path.write_bytes(whole)
    assert client.json("/api/search", query="soup") == before
