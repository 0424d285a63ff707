import os
import random
import signal
import tempfile

import dask.bag
import dask.dataframe
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

from topicsmith import InputError, Note, UsageError, Workspace
from topicsmith.dask import train


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster, Client(cluster) as own:
        yield own


def assert_same_model(found, rows, folder, **options):
    expected = Workspace.build(rows, tempfile.mkdtemp(dir=folder), **options)
    pd.testing.assert_frame_equal(found.phi(), expected.phi(), atol=1e-4, rtol=0)
    assert found.topics().parents.tolist() == expected.topics().parents.tolist()
    return expected


@pytest.mark.parametrize(
    "options",
    [
        {"topics": [2, 3], "modalities": ["label"]},
        {"topics": 4, "model": "artm", "passes": 6, "regularizers": ["0.05 SparseTheta", "0.1 Decorrelation"]},
        {"topics": 3, "model": "tless", "passes": 3, "phrases": False},
    ],
)
def test_a_cluster_agrees_with_one_machine(client, rows, tmp_path, options):
    frame = dask.dataframe.from_pandas(pd.DataFrame(rows), npartitions=3)
    found = train(client, frame, tmp_path / "ws", vectors=tmp_path / "vectors", **options)
    expected = assert_same_model(found, rows, tmp_path, **options)
    vectors = pd.concat(pd.read_csv(path, index_col="id") for path in sorted((tmp_path / "vectors").iterdir()))
    assert vectors.index.tolist() == expected.theta().index.tolist()
    np.testing.assert_allclose(vectors, expected.theta(), atol=1e-4)
    found.import_documents(rows)
    pd.testing.assert_frame_equal(found.theta(), expected.theta(), atol=1e-4, rtol=0)
    assert found.search("soup").id[0].startswith("food")


def test_files_and_a_bag_with_an_empty_partition(client, rows, cli):
    files = [cli.folder / cli.write(f"{first}.jsonl", rows[first : first + 45]) for first in (0, 45)]
    assert_same_model(train(client, files, cli.folder / "a", topics=3), rows, cli.folder, topics=3)
    texts = [row["text"] for row in rows]
    bag = dask.bag.from_sequence(texts, npartitions=2)
    bag = dask.bag.concat([dask.bag.from_sequence([""]).filter(bool), bag])
    assert_same_model(
        train(client, bag, cli.folder / "b", topics=3, vectors=cli.folder / "v"), texts, cli.folder, topics=3
    )
    assert pd.read_csv(cli.folder / "v" / "theta-00002.csv").id.iloc[-1] == 90
    with pytest.raises(UsageError, match="order of the words"):
        train(client, files, cli.folder / "c", start="cdc")
    assert not (cli.folder / "c").exists()


@pytest.mark.parametrize("suffix", [None, "jsonl", "csv", "tsv"])
def test_an_id_of_another_partition_is_refused(client, rows, tmp_path, suffix):
    half = pd.DataFrame({"id": range(1, 46), "text": [row["text"] for row in rows[::2]]})
    documents = dask.bag.from_sequence(half.to_dict("records") * 2, npartitions=2)
    if suffix:
        documents = [tmp_path / f"{name}.{suffix}" for name in "ab"]
        for path in documents:
            if suffix == "jsonl":
                half.to_json(path, orient="records", lines=True)
            else:
                half.to_csv(path, index=False, sep="," if suffix == "csv" else "\t")
    with pytest.raises(InputError, match="partition 1, document 1: the id '1' was already used at partition 0"):
        train(client, documents, tmp_path / "ws", topics=3)
    assert not (tmp_path / "ws").exists()


def written_ids(folder):
    return [name for path in sorted(folder.iterdir()) for name in pd.read_csv(path, dtype=str).id]


def test_repeated_titles_of_bags_are_told_apart_as_on_one_machine(client, tmp_path):
    files = [tmp_path / "a.vw", tmp_path / "b.vw"]
    for path in files:
        path.write_text(f"{path.stem} |text soup bread\nboth |text rocket orbit\n")
    with pytest.warns(Note, match="'both' was already used"):
        train(client, files, tmp_path / "ws", topics=2, vectors=tmp_path / "v")
    assert written_ids(tmp_path / "v") == Workspace.build(files, tmp_path / "one", topics=2).theta().index.tolist()


def test_titles_that_look_like_numbers_are_not_numbered_anew(client, tmp_path):
    files = [tmp_path / "a.vw", tmp_path / "b.vw"]
    for path in files:
        path.write_text("1 |text soup bread\n2 |text rocket orbit\n")
    with pytest.warns(Note, match="'1' was already used"):
        train(client, files, tmp_path / "ws", topics=2, vectors=tmp_path / "v")
    assert written_ids(tmp_path / "v") == ["1", "2", "1#3", "2#4"]


def test_a_named_index_may_repeat_in_another_partition(client, rows, tmp_path):
    authors = pd.Index([f"a{number}" for number in range(45)], name="author")
    half = pd.DataFrame({"text": [row["text"] for row in rows[::2]]}, index=authors)
    frame = dask.dataframe.concat([dask.dataframe.from_pandas(half, npartitions=1, sort=False)] * 2)
    with pytest.warns(Note, match="'a0' was already used"):
        train(client, frame, tmp_path / "ws", topics=2, passes=2, vectors=tmp_path / "v")
    assert written_ids(tmp_path / "v")[44:46] == ["a44", "a0#46"]


def test_numbers_go_on_across_partitions_after_a_prefix(client, rows, tmp_path):
    bag = dask.bag.from_sequence([row["text"] for row in rows], npartitions=2)
    train(client, bag, tmp_path / "ws", topics=2, passes=2, id_prefix="n", vectors=tmp_path / "v")
    assert written_ids(tmp_path / "v") == [f"n{number}" for number in range(1, 91)]


def test_phrases_that_no_partition_could_find_alone(client, rows, tmp_path):
    texts = [row["text"] for row in rows]
    for number in (0, 30, 60):
        texts[number] += ". Hubble Space Observatory"
        texts[number + 1] += ". Sourdough starter"
    found = train(client, dask.bag.from_sequence(texts, npartitions=3), tmp_path / "ws", topics=3, passes=3)
    expected = assert_same_model(found, texts, tmp_path, topics=3, passes=3)
    assert {"hubble space observatory", "sourdough starter"} <= {
        form.lower() for form in found.phi().loc["phrases"].index
    }

    # Too few to have phrases of their own, and without the middle word of one.
    few = [texts[1], "Hubble observatory and a rocket", texts[2]]
    found.import_documents(few)
    np.testing.assert_allclose(found.theta(), expected.infer(few), atol=1e-4)
    found.import_documents(texts[:1], append=True)
    np.testing.assert_allclose(found.theta().iloc[-1], expected.theta().iloc[0], atol=1e-4)
    assert len(found.search("hubble space observatory")) > 0
    found.train(topics=2)
    assert np.isfinite(found.phi().to_numpy()).all()


def test_many_topics_are_trained_sparse_as_on_one_machine(client, tmp_path):
    generator = random.Random(1)
    words = ["".join(generator.choices("bcdfghklmnprtvz", k=7)) for _ in range(900)]
    texts = [
        ", ".join(generator.choices(words[number % 150 :: 150], k=20) + generator.choices(words, k=4))
        for number in range(900)
    ]
    options = {"topics": 150, "passes": 3}
    found = train(
        client, dask.bag.from_sequence(texts, npartitions=3), tmp_path / "ws", vectors=tmp_path / "v", **options
    )
    sparse, dense = (Workspace.build(texts, tmp_path / str(dense), dense=dense, **options) for dense in (False, True))
    gap, to_dense = (abs(found.phi() - other.phi()).to_numpy().sum(0).mean() for other in (sparse, dense))
    assert gap < 0.001
    assert to_dense > 10 * gap
    vectors = pd.concat(pd.read_csv(path, index_col="id") for path in sorted((tmp_path / "v").iterdir()))
    np.testing.assert_allclose(vectors, found.infer(texts), atol=1e-4)


def test_training_survives_a_worker_killed_mid_pass(client, rows, tmp_path):
    marker = tmp_path / "killed"

    class KillOnce(WorkerPlugin):
        """Ends its own worker as that starts its fifth E-step, if no worker has yet."""

        steps = 0

        def transition(self, key, start, finish, **_):
            self.steps += finish == "executing" and str(key).startswith("_count")
            if self.steps == 5 and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(KillOnce())
    found = train(
        client, dask.bag.from_sequence(rows, npartitions=4), tmp_path / "ws", topics=3, model="plsa", passes=12
    )
    assert marker.exists()
    assert_same_model(found, rows, tmp_path, topics=3, model="plsa", passes=12)
