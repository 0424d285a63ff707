"""Sentence vectors as arrays, files and functions, and encoders by name."""

import pickle
import signal
import socket
import threading
import time
import types
import warnings

import numpy as np
import pandas as pd
import pytest
from mock_hub import point_at, serving
from tiny_encoder import write_encoder

import topicsmith
from topicsmith import InputError, Note, TopicModel, UsageError, Workspace

CUES = ["rocket orbit launch spaceship", "bread butter cheese supper", "хоккей матч тренер"]


def embed(texts):
    return [[0.1, *(sum(word in text for word in cues.split()) for cues in CUES)] for text in texts]


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.fixture
def vectors():
    return np.random.default_rng(1).normal(size=(90, 12))


@pytest.mark.parametrize("kind", ["<f2", "<f4", "<f8", ">f2", ">f4", ">f8", "i1", "<i8", ">i4"])
def test_what_numpy_holds_or_writes_is_read(workspace, vectors, tmp_path, kind):
    typed = (vectors * 20).astype(kind)
    workspace.import_documents(vectors=typed)
    expected = workspace.vectors()
    assert np.abs(expected - unit(typed.astype(float))).max() < 0.01
    for version, order in [((1, 0), "F"), ((2, 0), "C"), ((3, 0), "F")]:
        with (tmp_path / "v.npy").open("wb") as file:
            np.lib.format.write_array(file, np.asarray(typed, order=order), version)
        workspace.import_documents(vectors=tmp_path / "v.npy")
        assert np.array_equal(workspace.vectors(), expected)
    (written,) = workspace.export(tmp_path / "out", "npy")
    assert np.array_equal(np.load(written), expected)


def test_lists_frames_and_views_are_arrays_too(workspace, vectors):
    for given in (vectors.tolist(), pd.DataFrame(vectors), np.repeat(vectors, 2, axis=1)[:, ::2] * 1e300):
        workspace.import_documents(vectors=given)
        assert np.abs(workspace.vectors() - unit(vectors)).max() < 0.01


def test_wrong_vectors_are_refused(workspace, vectors, tmp_path):
    np.save(tmp_path / "ragged.npy", np.array([[1], [1, 2]], dtype=object))
    for given, error, cause in [
        (vectors[1:], InputError, "89 rows for 90 documents"),
        (vectors[0], UsageError, "must be a matrix"),
        (vectors * np.inf, InputError, "NaN or infinity"),
        (vectors * 1j, UsageError, "matrix of numbers"),
        (tmp_path / "ragged.npy", InputError, "pickled objects"),
        (lambda texts: vectors[:2], UsageError, "2 rows for 90 texts"),
        (lambda texts: 1 / 0, ZeroDivisionError, "division"),
    ]:
        with pytest.raises(error, match=cause):
            workspace.import_documents(vectors=given)
    with pytest.raises(UsageError, match="has no vectors"):
        workspace.vectors()
    assert not (workspace.path / "encoding").exists()


def test_a_function_sees_each_text_once_and_serves_queries_and_appends(rows, tmp_path):
    seen = []
    texts = [row["text"] for row in rows]
    workspace = Workspace.build(
        [*texts, *texts, ""], tmp_path / "ws", topics=3, vectors=lambda batch: seen.extend(batch) or embed(batch)
    )
    assert seen == texts
    assert not workspace.vectors()[-1].any()
    assert "bread" in " ".join(workspace.search("supper", method="vectors").snippet)

    reopened = pickle.loads(pickle.dumps(Workspace(workspace.path, vectors=embed)))
    reopened.import_documents(["a spaceship"], append=True)
    assert reopened.vectors()[-1].argmax() == 1
    assert len(reopened.search_each(["supper", "spaceship"], method="vectors", k=2)) == 4
    with pytest.raises(UsageError, match="the workspace's have 4"):
        Workspace(workspace.path, vectors=lambda batch: np.ones((len(batch), 5))).search("soup")


def test_new_texts_get_vectors_in_any_of_the_ways(rows, tmp_path):
    workspace = Workspace.build(rows, tmp_path / "ws", topics=3, vectors=embed)
    plain, texts = Workspace(workspace.path), ["moon supper", "soup spaceship"]
    with warnings.catch_warnings(action="error", category=Note):
        expected = workspace.infer(texts)
        assert plain.infer(texts, vectors=embed(texts)).equals(expected)
        assert plain.infer(texts, vectors=embed).equals(expected)
    with pytest.warns(Note, match="by words alone"):
        assert not plain.infer(texts).equals(expected)


def test_vectors_are_never_ignored(workspace):
    with pytest.raises(UsageError, match="no vectors of your own"):
        Workspace(workspace.path, vectors=embed).search("soup")
    with pytest.raises(TypeError, match="vectors"):
        TopicModel(2).fit([[1, 2], [2, 1]], vectors=[[1, 0], [0, 1]])
    from topicsmith.dask import train

    for options in ({"encoder": "auto"}, {"vectors": np.eye(2)}, {"vectors": "own.npy"}):
        with pytest.raises(UsageError, match="cannot be used on a cluster"):
            train(None, [], workspace.path, **options)


def test_a_named_encoder_is_fetched_through_python(rows, tmp_path, monkeypatch):
    models = {"maker/tiny": write_encoder(tmp_path / "model", CUES)}
    with serving(models) as hub, serving(models) as store:
        point_at(hub, tmp_path / "home", monkeypatch)
        monkeypatch.setenv("HF_TOKEN", "made-up")
        hub.store = store.url
        with pytest.raises(UsageError, match="offers no model maker/typo"):
            Workspace.build(rows, tmp_path / "ws", encoder="maker/typo")
        store.spoil = lambda body: body[:1000]
        with pytest.raises(topicsmith.Error, match="stopped after 3000"):
            Workspace.build(rows, tmp_path / "ws", encoder="maker/tiny")
        store.spoil = lambda body: body
        named = Workspace.build(rows, tmp_path / "ws", topics=3, encoder="maker/tiny", tokenizer=str.split)
    assert {headers["Authorization"] for _, _, headers in store.requests} == {None}
    assert hub.requests[-1][2]["User-Agent"] == "topicsmith"
    local = Workspace.build(rows, tmp_path / "local", topics=3, encoder=tmp_path / "model")
    assert np.array_equal(named.vectors(), local.vectors())
    assert "bread" in " ".join(named.search("supper", method="vectors").snippet)


@pytest.mark.parametrize("sent", [b"", b"HTTP/1.1 200 OK\r\nContent-Le"])
def test_ctrl_c_does_not_wait_for_a_stalled_download(rows, tmp_path, monkeypatch, sent):
    ended = threading.Event()

    def stall():
        with server.accept()[0] as connection:
            connection.sendall(sent)
            time.sleep(0.2)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            ended.wait(10)

    with socket.create_server(("127.0.0.1", 0)) as server:
        hub = types.SimpleNamespace(url=f"http://127.0.0.1:{server.getsockname()[1]}")
        point_at(hub, tmp_path / "home", monkeypatch)
        threading.Thread(target=stall, daemon=True).start()
        start = time.monotonic()
        with pytest.raises(KeyboardInterrupt):
            Workspace.build(rows, tmp_path / "ws", encoder="maker/tiny")
        ended.set()
    assert time.monotonic() - start < 5
