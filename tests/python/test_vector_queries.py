import numpy as np
import pytest

import topicsmith

AXES = [{"comet", "rocket", "orbit", "moon"}, {"pastry", "bread", "soup", "oven"}, {"goalkeeper", "хоккей", "матч"}]


def embed(texts):
    return np.array([[sum(word in axis for word in text.split()) + 0.1 for axis in AXES] for text in texts])


def test_a_function_gives_queries_their_vectors(rows, tmp_path):
    workspace = topicsmith.Workspace.build(rows, tmp_path / "ws", topics=3, vectors=embed)
    hits = workspace.search("comet")
    assert all(name.startswith("space") for name in hits.id)
    assert set(hits.reason) == {"No shared words, but close in meaning"}
    assert "close in meaning" in hits._repr_html_()
    assert "reason" not in workspace.search("moon", k=3)
    each = workspace.search_each(["pastry", "goalkeeper"], method="vectors", k=1)
    assert [name[:4] for name in each.id] == ["food", "spor"]
    assert each.reason.notna().all()


def test_an_array_gives_queries_their_vectors(rows, tmp_path):
    stored = np.random.default_rng(1).normal(size=(len(rows), 24))
    workspace = topicsmith.Workspace.build(rows, tmp_path / "ws", topics=3, vectors=stored)
    for given in ({"vectors": stored[7]}, {"vectors": stored[7:8]}, {"vector": stored[7]}):
        best = workspace.search(method="vectors", **given).iloc[0]
        assert (best.id, best.score) == (rows[7]["id"], pytest.approx(1, abs=1e-3))
    each = workspace.search_each(["a", "b"], vectors=stored[[4, 2]], method="vectors", k=1)
    assert list(each.id) == [rows[4]["id"], rows[2]["id"]]
    assert workspace.search("soup", vectors=lambda texts: stored[:1], method="vectors").id[0] == rows[0]["id"]
    assert "vectors" in workspace.search("soup").attrs["message"]
