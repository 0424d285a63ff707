import socket
import time
from concurrent.futures import ThreadPoolExecutor


def test_only_the_printed_address_is_answered(client):
    assert (client.address.hostname, len(client.token)) == ("127.0.0.1", 32)
    page = client.request("GET", f"/?token={client.token}", Authorization=None)
    assert (page.status, page.headers["Content-Security-Policy"][:19]) == (200, "default-src 'none';")
    for status, headers in [
        (401, {"Authorization": None}),
        (401, {"Authorization": "Bearer " + client.token[:-1]}),
        (403, {"Host": "example.com"}),
        (403, {"Host": "127.0.0.1.example.com"}),
        (403, {"Host": "localhost:80@example.com"}),
        (403, {"Origin": "http://example.com"}),
        (403, {"Origin": "http://127.0.0.1:1"}),
        (403, {"Origin": "null"}),
        (200, {"Origin": f"http://{client.address.netloc}"}),
    ]:
        for method, path in (("GET", "/"), ("POST", "/api/topics")):
            assert client.request(method, path, **headers).status == status, headers


def test_no_request_reaches_a_file(client, news):
    for path in (
        "/../posts.jsonl",
        "/%2e%2e/posts.jsonl",
        "/catalogue.sqlite",
        "/api/../../posts.jsonl",
        "/api/x/../info",
    ):
        assert {client.request(method, path).status for method in ("GET", "POST")} == {404}
    for operation, arguments in [
        ("export", {"folder": "leak"}),
        ("report", {"path": "leak"}),
        ("score", {"plot": "leak"}),
        ("infer", {"paths": ["posts.jsonl"]}),
        ("train", {"config": "posts.jsonl"}),
        ("tune", {"recipe": "posts.jsonl"}),
        ("compare", {"first": "news"}),
        ("bank_take", {"source": "news"}),
    ]:
        client.json(f"/api/{operation}", 400, **arguments)
    assert not (news.folder / "leak").exists()


def test_oversized_and_malformed_requests_are_refused(client):
    assert client.request("POST", "/api/search", b" " * (17 << 20)).status == 413
    assert client.request("POST", "/api/search", (b" " * (1 << 20) for _ in range(17))).status == 413
    for body in (b"{", b"[]", b'{"query": "\xff"}', b'{"query": ' + b"[" * 100_000, b'{"k": -1}', b'{"qeury": "a"}'):
        assert client.request("POST", "/api/search", body).status == 400
    with socket.create_connection((client.address.hostname, client.address.port)) as raw:
        raw.sendall(b"nonsense\r\n\r\n")
        assert raw.recv(12) == b"HTTP/1.1 400"
    assert client.json("/api/search", query="soup " * 100_000)["hits"]


def test_a_stalled_request_times_out_and_holds_up_no_other(client):
    with socket.create_connection((client.address.hostname, client.address.port), timeout=60) as stalled:
        stalled.sendall(b"POST /api/info HTTP/1.1\r\n")
        assert client.json("/api/info")["documents"] > 0
        assert stalled.recv(12) == b"HTTP/1.1 408"


def test_a_client_that_waits_to_send_its_body_is_told_to_continue(client):
    head = f"POST /api/info?token={client.token} HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    with socket.create_connection((client.address.hostname, client.address.port), timeout=60) as raw:
        raw.sendall(f"{head}Content-Length: 2\r\n\r\n".encode())
        assert raw.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        raw.sendall(b"{}")
        assert raw.recv(12) == b"HTTP/1.1 200"


def test_a_port_in_use_is_an_error(client, news):
    assert "Address already in use" in news("serve", "news", "--port", client.address.port, status=1).stderr


def test_another_processs_changes_appear(client, news):
    stamp = client.json("/status")["stamp"]
    news("train", "news", "--topics", 2)
    assert client.json("/status")["stamp"] != stamp
    assert [topic["id"] for topic in client.json("/api/topics")["topics"]] == ["t1", "t2", "bg1"]


def test_a_jobs_state_waits_a_little_for_its_end(client):
    assert client.get("/job/state") is None
    client.json("/api/train", training={"topics": 3, "passes": 500})
    client.json("/jobs/improve", 202, rounds=1000)
    start = time.monotonic()
    assert client.get("/job/state")["running"]
    assert time.monotonic() - start >= 0.25
    client.json("/job/cancel")
    assert client.finish() == client.get("/status")["job"]


def test_sixteen_clients_search_during_an_improve_which_can_be_cancelled(client):
    def search(_):
        return [client.json("/api/search", query="garlic soup")["hits"][0]["id"][:4] for _ in range(5)]

    client.json("/api/train", training={"topics": 3, "passes": 500})
    client.json("/jobs/improve", 202, rounds=1000)
    client.json("/jobs/improve", 409)
    with ThreadPoolExecutor(16) as pool:
        assert {hit for hits in pool.map(search, range(16)) for hit in hits} == {"food"}
    assert client.json("/status")["job"]["stage"].startswith("Round")
    client.json("/job/cancel")
    client.finish()
    client.json("/job", 503)
    assert client.json("/api/info")["model"]["version"] == 2


def test_the_views(client, posts):
    view = client.json("/api/document", id="food1")
    assert "".join(piece["text"] for piece in view["pieces"]).strip() == list(posts(2))[1]["text"]
    food = view["topics"][0]["id"]
    assert {piece["topic"] for piece in view["pieces"] if piece["text"] == "soup"} == {food}
    assert "soup" in [term["word"] for term in client.json("/api/topic", id=food)["terms"]["text"]]
    assert client.json("/api/search", query="soups")["hits"][0]["matches"] == ["soup"]
    points = client.json("/api/document_map")["points"]
    for point in points:
        nearest = sorted(
            points, key=lambda other, own=point: (other["x"] - own["x"]) ** 2 + (other["y"] - own["y"]) ** 2
        )
        assert {other["topic"] for other in nearest[:5]} == {point["topic"]}
