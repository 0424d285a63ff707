"""From files that a page sends to a workspace."""

import contextlib
import io
import json
import resource
import socket
import subprocess
import time
import zipfile
from urllib.parse import quote, urlsplit

import pytest


def upload(client, name, body, status=200, **headers):
    response = client.request("POST", "/uploads?name=" + quote(name, safe=""), body, **headers)
    assert response.status == status, response.text
    return json.loads(response.text)


def run(client, operation, status=200, **options):
    client.json(f"/uploads/{operation}", 202, **options)
    client.finish()
    return client.get("/job", status)


def names(client):
    return [entry["name"] for entry in client.get("/uploads")["entries"]]


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if not path.is_dir())


def wait_until(condition):
    for _ in range(3000):
        with contextlib.suppress(FileNotFoundError):
            if condition():
                return
        time.sleep(0.01)
    pytest.fail("it never happened")


@contextlib.contextmanager
def half_sent(address, folder):
    with socket.create_connection((address.hostname, address.port)) as raw:
        head = f"POST /uploads?name=a/b.txt&{address.query} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 200000"
        raw.sendall(head.encode() + b"\r\n\r\n" + b"x" * 100_000)
        wait_until(lambda: [path.stat().st_size for path in files_in(folder)] == [100_000])
        yield


@pytest.fixture
def fresh(client_of):
    return client_of("fresh")


def test_a_refused_build_keeps_the_files_and_a_good_one_equals_the_commands(fresh, cli, posts):
    table = "key,question,answer\n" + "".join(f"{p['id']},{p['text']},{p['text']}\n" for p in posts(90))
    assert not fresh.get("/status")["ready"]
    assert upload(fresh, "опрос.csv", table.encode()) == {"name": "опрос.csv", "bytes": len(table.encode())}
    preview = fresh.json("/uploads/preview")
    assert [column["name"] for column in preview["columns"]] == ["key", "question", "answer"]
    assert preview["problem"].startswith("опрос.csv: ")
    assert run(fresh, "build", 422, topics=3)["error"] == preview["problem"]
    assert names(fresh) == ["опрос.csv"]
    assert run(fresh, "build", topics=3, text=["answer"], id="key")["documents"] == 90
    assert (fresh.get("/status")["ready"], names(fresh)) == (True, [])
    (cli.folder / "same.csv").write_text(table)
    cli("build", "same.csv", "-o", "typed", "--topics", 3, "--text", "answer", "--id", "key")
    assert cli.exported("fresh") == cli.exported("typed")


def test_ids_never_show_where_the_uploads_were(fresh, cli, posts):
    texts = [post["text"].encode() for post in posts(40)]
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for i in range(30):
            packed.writestr(f"{i}.txt", texts[i])
    upload(fresh, "old.zip", archive.getvalue())
    upload(fresh, "reports/2024/a.txt", texts[30])
    upload(fresh, "b.txt", texts[31])
    upload(fresh, "c.txt", texts[32])
    upload(fresh, ".DS_Store", b"\0\0\0\0")
    assert run(fresh, "build", topics=3)["documents"] == 33
    for name in ("d.txt", "e.txt", "photo.png"):
        upload(fresh, name, texts[33] + name.encode())
    assert fresh.json("/uploads/preview", append=True)["skipped"] == {"Image": 1}
    assert run(fresh, "import", append=True)["documents"] == 35
    for known in ("old.zip/7.txt", "reports/2024/a.txt", "b.txt", "d.txt"):
        assert fresh.json("/api/document", id=known)["id"] == known
    assert names(fresh) == []
    assert ".workbench" not in cli("info", "fresh", "--methods").stdout + cli("label", "fresh", "--json").stdout


def test_odd_names_stay_inside_and_no_file_replaces_another(fresh, cli):
    before = files_in(cli.folder)
    for name in ("", "..", "../x", "a/../../x", "/x", "a/", "./x", "a\0b", "a\nb", b"\xff.txt", "a/" * 2000 + "x"):
        upload(fresh, name, b"text", 400)
    upload(fresh, "x", b"text", 401, Authorization=None)
    upload(fresh, "x", b"text", 403, Origin="http://example.com")
    assert files_in(cli.folder) == before
    sent = [upload(fresh, "a b+&%.csv.gz", body)["name"] for body in (b"1", b"2", b"1", b"2", b"")]
    assert sent == [f"a b+&%{number}.csv.gz" for number in ("", " (2)", "", " (2)", " (3)")]
    assert upload(fresh, "я" * 250 + ".pdf", b"1")["name"] == "я" * 110 + ".pdf"
    upload(fresh, "a b+&%.csv.gz/inner", b"1", 409)
    assert len(fresh.json("/uploads/discard", names=[sent[0], "..", "../../../posts.jsonl"])["entries"]) == 3
    assert fresh.json("/uploads/discard") == {"entries": [], "files": 0, "bytes": 0}
    assert files_in(cli.folder) == before


def test_no_request_and_no_link_reaches_another_file(fresh, cli):
    upload(fresh, "mine.txt", b"text")
    for options in (
        {"paths": ["../../../posts.jsonl"]},
        {"paths": [str(cli.folder / "posts.jsonl")]},
        {"paths": ["."]},
        {"clients": "posts.jsonl"},
        {"config": "mine.txt"},
        {"encoder": str(cli.folder)},
        {"encoder": "someone/model"},
        {"vectors": "posts.jsonl"},
    ):
        run(fresh, "build", 400, **options)
        fresh.json("/uploads/preview", 400, **options)
    fresh.json("/api/preview", 400, paths=["posts.jsonl"])
    uploads = cli.folder / "fresh/.workbench/uploads"
    (uploads / "out").symlink_to(cli.folder)
    upload(fresh, "out/x.txt", b"text", 409)
    assert names(fresh) == ["mine.txt"]
    uploads.rename(cli.folder / "elsewhere")
    uploads.symlink_to(cli.folder / "elsewhere")
    upload(fresh, "x.txt", b"text", 422)
    assert [path.name for path in files_in(cli.folder / "elsewhere")] == ["mine.txt"]


def test_an_option_may_name_an_upload(fresh, cli):
    upload(fresh, "posts.jsonl", (cli.folder / "posts.jsonl").read_bytes())
    upload(fresh, "stop.txt", b"soup\n")
    run(fresh, "build", topics=3, stop_words=["stop.txt"])
    assert "soup" not in {word["word"] for topic in fresh.json("/api/topics")["topics"] for word in topic["words"]}


def test_a_large_upload_is_streamed_with_or_without_a_length(fresh, cli):
    piece = bytes(range(256)) * 4096
    assert upload(fresh, "large", piece * 17)["bytes"] == 17 << 20
    assert upload(fresh, "large", (piece for _ in range(17)))["name"] == "large"
    assert [path.read_bytes() == piece * 17 for path in files_in(cli.folder / "fresh")] == [True]


def test_an_upload_that_is_cut_off_leaves_nothing(fresh, client_of, cli):
    with half_sent(fresh.address, cli.folder / "fresh"):
        assert names(client_of("fresh")) == []
        assert len(files_in(cli.folder / "fresh")) == 1, "a second server leaves it alone"
        assert "on their way" in run(fresh, "build", 409)["error"]
    wait_until(lambda: not files_in(cli.folder / "fresh"))


def test_nor_does_a_killed_server_after_the_next_start(cli):
    with cli.start("serve", "fresh", "--json", stdout=subprocess.PIPE) as server:
        try:
            with half_sent(urlsplit(json.loads(server.stdout.readline())["url"]), cli.folder / "fresh"):
                server.kill()
                server.wait()
        finally:
            server.kill()
    assert files_in(cli.folder / "fresh")
    with cli.serving("fresh"):
        assert not files_in(cli.folder / "fresh")


def test_a_full_disk_is_told(cli, client_at):
    with cli.start("serve", "fresh", "--json", stdout=subprocess.PIPE) as server:
        try:
            client = client_at(json.loads(server.stdout.readline())["url"])
            assert "MB are free" in upload(client, "huge", b"", 507, **{"Content-Length": str(1 << 60)})["error"]
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
            assert "no room for 'large'" in upload(client, "large", b"x" * (20 << 20), 507)["error"]
        finally:
            server.terminate()
    assert not (cli.folder / "fresh").exists()


def test_a_cancelled_build_keeps_the_files_which_cannot_change_under_it(fresh, cli):
    upload(fresh, "posts.jsonl", (cli.folder / "posts.jsonl").read_bytes())
    fresh.json("/uploads/build", 202, topics=3, passes=100_000)
    wait_until(lambda: fresh.get("/status")["job"]["stage"])
    upload(fresh, "late.txt", b"text", 409)
    fresh.json("/uploads/discard", 409)
    fresh.json("/job/cancel")
    assert fresh.finish()["failed"]
    assert (names(fresh), fresh.get("/status")["ready"]) == (["posts.jsonl"], False)
    run(fresh, "build", topics=3)
