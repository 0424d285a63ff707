"""What the server keeps for the pages, and several pages at once."""

import stat
from concurrent.futures import ThreadPoolExecutor

import pytest


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_a_page_gets_options_in_their_marks(client):
    marks = {"Topicsmith-Spelling": "marks"}
    assert "‹where›" in client.request("POST", "/api/remove", "{}", **marks).text
    assert '"where"' in client.json("/api/remove", 400)["error"]
    client.request("POST", "/jobs/remove", "{}", **marks)
    job = client.finish()
    assert (job["failed"], job["result"]) == (True, None)
    assert "‹where›" in client.get("/job", 400)["error"]


def test_drafts_and_results_outlast_the_server_and_every_other_command(client, client_of, news):
    client.json("/drafts", name="супы\n", ticks=[1, 2], gone=1)
    client.json("/drafts", gone=None, ticks=[3])
    client.json("/jobs/train", 202, topics=2)
    assert client.finish()["result"] == 1
    kept = client.get("/results/1")
    assert kept.pop("result") == client.get("/job")
    assert (kept["operation"], kept["arguments"], kept["step"]) == ("train", {"topics": 2}, 2)
    for command in (["verify"], ["prune"], ["build", "posts.jsonl", "--force", "--topics", 2, "-o"]):
        news(*command, "news")
    other = client_of("news")
    assert other.get("/drafts") == {"name": "супы\n", "ticks": [3]}
    assert other.get("/results") == [kept]
    other.get("/results/2", 404)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (news.folder / "news/.workbench").rglob("*")}
    assert modes == {0o600, 0o700}


def test_pages_and_servers_never_lose_each_others_keys_or_changes(client, client_of):
    clients = [client, client_of("news")]

    def work(i):
        clients[i % 2].json("/drafts", **{f"key{i}": i})
        clients[i % 2].json("/api/mark", topics=[f"t{1 + i % 3}"], note=f"note {i}")

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(work, range(12)))
    assert client.get("/drafts") == {f"key{i}": i for i in range(12)}
    assert len(client.json("/api/history")["steps"]) == 13


def test_what_is_kept_is_bounded_and_damage_is_passed_over(client, news):
    client.json("/drafts", small=1)
    client.json("/drafts", 413, large="x" * (9 << 20))
    for body in (b"[]", b"{", b'{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}"):
        assert client.request("POST", "/drafts", body).status == 400
    client.json("/jobs/history", 202)
    client.finish()
    own = news.folder / "news/.workbench"
    for number in range(2, 51):
        (own / f"results/{number}").write_text("cut {")
    (own / "drafts/0").write_text('{"cut":')
    client.get("/results/2", 404)
    client.json("/jobs/history", 202)
    assert client.finish()["result"] == 51
    assert [kept["number"] for kept in client.get("/results")] == [51]
    assert client.get("/drafts") == {"small": 1}


@pytest.mark.parametrize("by_job", [False, True])
def test_an_erasure_wipes_them(client, news, by_job):
    client.json("/drafts", ticks=["food1"])
    client.json("/jobs/document", 202, id="food1")
    client.finish()
    assert b'"food1"' in stored_bytes(news.folder / "news/.workbench")
    if by_job:
        client.json("/jobs/remove", 202, ids=["food1"], erase=True)
        assert client.finish()["result"] is None
    else:
        assert "files of your own" not in news("remove", "news", "food1", "--erase").stderr
    client.json("/drafts", later=1)
    assert (client.get("/drafts"), client.get("/results")) == ({"later": 1}, [])
    assert b"food1" not in stored_bytes(news.folder / "news/.workbench")


def test_where_they_cannot_be_written_they_stay_in_memory_until_an_erasure(client, news):
    (news.folder / "news/.workbench").write_text("a file in the way, since root may write in any folder")
    client.json("/drafts", name="soups", gone=1)
    client.json("/drafts", gone=None)
    client.json("/jobs/history", 202)
    assert client.get(f"/results/{client.finish()['result']}")["result"]["steps"]
    assert client.get("/drafts") == {"name": "soups"}
    news("remove", "news", "food1", "--erase")
    assert (client.get("/drafts"), client.get("/results")) == ({}, [])


def test_a_workspace_without_a_model_is_not_ready(news, client_of):
    news("import", "posts.jsonl", "-o", "bare")
    client = client_of("bare")
    status = client.get("/status")
    assert (status["ready"], status["workspace"], status["documents"] > 0) == (False, "bare", True)
    client.json("/jobs/train", 202, topics=2)
    client.finish()
    assert client.get("/status")["ready"]
