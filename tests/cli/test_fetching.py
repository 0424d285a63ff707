"""Named encoders come from the hub once, into its cache, and whatever goes wrong on the way loses nothing."""

import json
import shutil
import socket
import subprocess
import time

import pytest
from mock_hub import WEIGHTS, etag_of, point_at, serving
from tiny_encoder import write_encoder

NAME = "maker/tiny"
ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    named = {name: write_encoder(folder / str(i), seed=i) for i, name in enumerate([NAME, ENGLISH, MULTILINGUAL])}
    return named | {"maker/gpt": write_encoder(folder / "gpt", model_type="gpt2")}


@pytest.fixture
def hub(models, tmp_path, monkeypatch):
    with serving(models) as server:
        point_at(server, tmp_path / "home", monkeypatch)
        yield server


@pytest.fixture
def cached(tmp_path):
    return tmp_path / "home/hub/models--maker--tiny"


@pytest.fixture
def weights(models):
    return (models[NAME] / WEIGHTS).read_bytes()


def fetch(cli, workspace="ws", name=NAME, **options):
    return cli("import", "posts.jsonl", "-o", workspace, "--encoder", name, **options)


def test_a_model_is_fetched_once_into_the_standard_layout(cli, hub, cached, weights):
    assert f"{NAME} at c0c0c0c0, checksum " in fetch(cli).stdout
    assert (cached / "refs/main").read_text() == hub.commit
    link = cached / "snapshots" / hub.commit / WEIGHTS
    assert str(link.readlink()) == f"../../blobs/{etag_of(WEIGHTS, weights)}"
    assert link.read_bytes() == weights
    assert (link.parent / "1_Pooling/config.json").is_file()
    assert (cached / ".no_exist" / hub.commit / "tokenizer.json").is_file()
    assert not list(cached.rglob("*.incomplete"))

    hub.requests.clear()
    shutil.rmtree(cached / ".no_exist")  # as other tools leave it
    fetch(cli, "second")
    cli("train", "ws", "--topics", 3)
    cli("search", "ws", "soup")
    cli("build", "posts.jsonl", "-o", "plain", "--topics", 3)
    assert hub.requests == []


@pytest.mark.parametrize(("variable", "below"), [("HF_HUB_CACHE", "."), ("XDG_CACHE_HOME", "huggingface/hub")])
def test_the_environment_places_the_cache(cli, hub, monkeypatch, variable, below):
    monkeypatch.delenv("HF_HOME")
    monkeypatch.setenv(variable, str(cli.folder / "elsewhere"))
    fetch(cli)
    assert (cli.folder / "elsewhere" / below / "models--maker--tiny/refs/main").is_file()


def test_a_workspace_fetches_its_own_revision_and_only_for_new_texts(cli, hub, cached):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--encoder", NAME)
    hits = cli.json("search", "ws", "soup")
    shutil.rmtree(cached)
    hub.requests.clear()
    for command in (["topics"], ["info"], ["search", "--doc", "food1"], ["train", "--topics", 3]):
        cli(command[0], "ws", *command[1:])
    assert hub.requests == []
    assert cli.json("search", "ws", "soup") == hits
    assert all(f"/resolve/{hub.commit}/" in path for _, path, _ in hub.requests)

    shutil.rmtree(cached)
    hub.commit = "d1" * 20
    assert "at the revision c0c0" in cli("search", "ws", "soup", status=1).stderr
    assert cli.json("import", "-o", "ws", "--encoder", NAME)["imported"]["encoded"] == 0
    assert cli.json("search", "ws", "soup") == hits


def test_what_cannot_work_is_refused_before_the_documents_are_read(cli, hub, monkeypatch):
    (cli.folder / "posts.jsonl").write_text('{"text": "moon"}\n{"text": broken\n')
    assert "offers no model maker/typo" in fetch(cli, name="maker/typo", status=2).stderr
    assert "there is no such folder" in fetch(cli, name="../maker/tiny", status=1).stderr
    assert "gpt2" in fetch(cli, name="maker/gpt", status=1).stderr
    assert hub.downloads() == []

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        for name in (NAME, "auto"):
            assert "cannot be fetched" in fetch(cli, name=name, status=1).stderr
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    hub.requests.clear()
    assert "HF_HUB_OFFLINE" in fetch(cli, status=1).stderr
    assert hub.requests == []
    assert not (cli.folder / "ws").exists()


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_cut_download_goes_on_where_it_stopped(cli, hub, cached, weights, takes_ranges):
    hub.takes_ranges = takes_ranges
    hub.spoil = lambda body: body[:1000]
    assert "the download stopped after" in fetch(cli, status=1).stderr
    assert not (cached / "snapshots" / hub.commit / WEIGHTS).exists()
    hub.spoil = lambda body: body
    fetch(cli)
    assert hub.downloads()[-1]["Range"] == f"bytes={3000 if takes_ranges else 1000}-"
    assert (cached / "snapshots" / hub.commit / WEIGHTS).read_bytes() == weights


def test_wrong_bytes_are_never_kept(cli, hub, cached, weights):
    hub.spoil = lambda body: body[:-1] + b"x"
    assert "its hash is not the one that the hub states" in fetch(cli, status=1).stderr
    assert not list((cached / "blobs").glob(f"{etag_of(WEIGHTS, weights)}*"))
    hub.spoil = lambda body: body
    (cached / "blobs" / f"{etag_of(WEIGHTS, weights)}.incomplete").write_bytes(b"another start")
    fetch(cli)
    assert (cached / "snapshots" / hub.commit / WEIGHTS).read_bytes() == weights


@pytest.mark.parametrize("name", [WEIGHTS, "config.json", "vocab.txt", "sentence_bert_config.json"])
def test_a_damaged_file_in_the_cache_is_mended_or_named(cli, hub, cached, monkeypatch, name):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--encoder", NAME)
    hits = cli.json("search", "ws", "soup")
    file = cached / "snapshots" / hub.commit / name
    whole = file.read_bytes()
    file.write_bytes(whole[:-2] + b"\x01" + whole[-1:])
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert f"{file} is damaged" in cli("search", "ws", "soup", status=1).stderr
    assert f"{file} is damaged" in fetch(cli, "second", status=1).stderr
    monkeypatch.delenv("HF_HUB_OFFLINE")
    assert cli.json("search", "ws", "soup") == hits
    file.resolve().unlink()
    fetch(cli, "second")
    assert file.read_bytes() == whole


@pytest.mark.parametrize("header", ["X-Repo-Commit", "X-Linked-ETag"])
@pytest.mark.parametrize("value", ["../../../escaped", "..", ""])
def test_a_header_cannot_name_a_path(cli, hub, header, value):
    hub.headers = {header: value}
    assert "does not answer as the Hugging Face hub does" in fetch(cli, status=1).stderr
    assert [path.name for path in cli.folder.iterdir()] == ["posts.jsonl"]


def test_the_token_goes_to_the_hub_alone(cli, hub, models, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    with serving(models) as store:
        hub.store = store.url
        fetch(cli)
    assert {headers["Authorization"] for _, _, headers in hub.requests} == {"Bearer made-up"}
    assert [headers["Authorization"] for _, _, headers in store.requests] == [None]


def test_a_proxy_is_used(cli, hub, models, monkeypatch):
    with serving(models) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        fetch(cli)
    assert (len(proxy.downloads()), hub.requests) == (1, [])


def test_two_commands_share_one_download(cli, hub):
    hub.spoil = lambda body: time.sleep(0.5) or body
    arguments = ["import", "posts.jsonl", "--encoder", NAME, "--json", "-o"]
    commands = [cli.start(*arguments, name, stdout=subprocess.PIPE) for name in ("one", "two")]
    first, second = (json.loads(command.communicate()[0])["vectors"] for command in commands)
    assert first == second
    assert len(hub.downloads()) == 1


@pytest.mark.parametrize(
    ("others", "options", "expected"),
    [
        (0, [], ENGLISH),
        (2, [], ENGLISH),
        (10, [], MULTILINGUAL),
        (0, ["--language", "none"], MULTILINGUAL),
        (0, ["--language", "English"], ENGLISH),
    ],
)
def test_auto_chooses_by_language(cli, hub, others, options, expected):
    texts = ["the rocket is in orbit", "the bread is in the oven"] * 45 + ["el pan y la sopa de los niños"] * others
    cli.write("texts.jsonl", [{"text": text} for text in texts])
    assert (
        cli.json("import", "texts.jsonl", "-o", "ws", "--encoder", "auto", *options)["vectors"]["encoder"] == expected
    )
    assert len(hub.downloads()) == 1


def test_an_append_keeps_the_model_and_says_if_it_does_not_suit(cli, hub):
    cli.write("first.jsonl", [{"id": number, "text": "rocket in orbit"} for number in range(3)])
    cli("import", "first.jsonl", "-o", "ws", "--encoder", "all-MiniLM-L6-v2", "--max-df", "100%")
    info = cli.json("import", "posts.jsonl", "-o", "ws", "--append", "--encoder", "auto")
    assert info["vectors"]["encoder"] == ENGLISH
    assert any("reads only English" in note for note in info["notes"])


def test_the_server_names_only_the_usual_models(hub, client):
    for arguments in ({"encoder": NAME}, {"encoder": "."}, {"vectors": "vectors.npy"}):
        assert "outside its workspace" in client.json("/api/import", 400, **arguments)["error"]
    assert hub.requests == []
    assert client.json("/api/import", encoder="auto")["vectors"]["encoder"] == MULTILINGUAL
