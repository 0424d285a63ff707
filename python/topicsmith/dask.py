"""Training on a Dask cluster. It needs the extra `dask`."""

import dataclasses
import operator
import os
import tempfile
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from dask.delayed import delayed
from distributed import Client, get_worker
from typing_extensions import Unpack

from . import _arguments, _core, _inputs
from ._cluster_ids import Naming, is_named_by_index, settle_repeats
from ._handle import FilePath
from ._operations import BuildOptions
from ._running import as_json, run
from .errors import UsageError
from .workspace import Workspace

_ONE_MACHINE_ONLY = {
    "stop_words",
    "lemmas",
    "lemmatizer",
    "dictionary",
    "cooc",
    "load_model",
    "append",
    "ids",
    "tokenizer",
    "encoder",
    "threads",
}


def train(
    client: Client,
    /,
    documents: Any,
    path: FilePath,
    *,
    vectors: FilePath | None = None,
    **options: Unpack[BuildOptions],
) -> Workspace:
    """Trains on a Dask bag, a Dask data frame or a list of files, which the workers read and keep.

    The result is a workspace with the model and no documents. It is what `Workspace.build` gives with
    `keep_repeats=True`: within rounding, or very nearly if the model is sparse.

    With `vectors`, the workers write `theta-00000.csv` and so on into that folder, which must be new
    or empty and on a file system that they all see.
    """
    if refused := sorted(_ONE_MACHINE_ONLY & options.keys()):
        raise UsageError(f"{', '.join(refused)} cannot be used on a cluster")
    if vectors is not None and (not isinstance(vectors, str | os.PathLike) or Path(vectors).suffix == ".npy"):
        raise UsageError(
            "sentence vectors cannot be used on a cluster. Here vectors names a folder for the topics' own"
        )
    folder = None if vectors is None else Path(vectors).absolute()
    if folder and folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty. Name a new folder for the vectors")
    arguments: dict[str, Any] = dict(options)
    attachments = _arguments.take_regularizers(arguments)
    workspace = Workspace(path)
    shards = _Shards(client, _partitions(documents), arguments)
    settings = shards.settings
    run(
        lambda job: _core.train_on_cluster(
            job, workspace.path, shards.whole, settings, attachments, shards.read, shards.count
        ),
        shards.cancel,
    )
    if folder:
        shards.write_vectors(_core.level_of(_core.Service(workspace.path), None), folder)
    return workspace


def _partitions(documents: Any) -> list[Any]:
    if hasattr(documents, "to_delayed"):
        return list(documents.to_delayed())
    if isinstance(documents, str | os.PathLike):
        documents = [documents]
    return [[Path(name).absolute()] for name in documents]


def _tree(combine: Callable[[Any, Any], Any], items: Sequence[Any]) -> Any:
    """Pairs depend on the partitions alone, so sums round alike with any workers."""
    if len(items) == 1:
        return items[0]
    half = len(items) // 2
    return delayed(combine)(_tree(combine, items[:half]), _tree(combine, items[half:]))


def _with_phrases(read: list[Any]) -> list[Any]:
    """Each round tallies every shard in the light of the sums of the rounds before."""
    whole = _tree(operator.add, [pair[1] for pair in read])
    sums: list[Any] = []
    for _ in range(_core.PHRASE_ROUNDS):
        tallies = [delayed(_in_round)("tally_phrases", pair, whole, sums) for pair in read]
        sums = [*sums, whole.frequent(_tree(_add_tallies, tallies))]
    return [delayed(_in_round)("with_phrases", pair, whole, sums) for pair in read]


class _Shards:
    """Every value on the workers comes from a task, so Dask can make it again when a worker is lost."""

    def __init__(self, client: Client, partitions: list[Any], arguments: dict[str, Any]) -> None:
        if not partitions:
            raise UsageError("there are no documents")
        self._client = client
        self._waited_for: Any = []
        self.settings = as_json({key: value for key, value in arguments.items() if key != "vocabulary"})
        read = client.persist([delayed(_read)(partition, arguments) for partition in partitions])
        self._namings = self._name(read)
        if arguments.get("phrases") is not False:
            read = client.persist(_with_phrases(read))
        (self.whole,) = self._gather([_tree(operator.add, [pair[1] for pair in read])])
        self._starts = [naming.start for naming in self._namings]
        self._blank = client.persist(delayed(self.whole.blank_model(self.settings), traverse=False))
        self._encoded = client.persist([delayed(_encode)(pair, self._blank) for pair in read])

    def _name(self, read: list[Any]) -> list[Naming]:
        """Only a hash of each id comes here, unless it is repeated."""
        namings, start = [], 0
        for size, naming in self._gather([delayed(_size_and_naming)(one) for one in read]):
            namings.append(dataclasses.replace(naming, start=start))
            start += size
        own = [(one, delayed(naming, traverse=False)) for one, naming in zip(read, namings, strict=True)]
        settle_repeats(
            namings,
            self._gather([delayed(_hashes)(*pair) for pair in own]),
            lambda rows: self._gather(
                [delayed(_ids_at)(*pair, np.array(at)) for pair, at in zip(own, rows, strict=True)]
            ),
        )
        return namings

    def _gather(self, tasks: list[Any]) -> list[Any]:
        with warnings.catch_warnings():
            # Φ travels in the graph on purpose: what is scattered dies with its workers.
            warnings.filterwarnings("ignore", "Sending large graph")
            self._waited_for = self._client.compute(tasks)
        return list(self._client.gather(self._waited_for))

    def cancel(self) -> None:
        self._client.cancel(self._waited_for)

    def read(self, documents: list[int]) -> list[_core.Shard]:
        numbers = np.array(documents)
        pieces = np.split(numbers, np.searchsorted(numbers, self._starts[1:]))
        own = zip(self._encoded, pieces, self._starts, strict=True)
        return self._gather([delayed(_rows)(shard, rows - start) for shard, rows, start in own])

    def count(self, step: bytes) -> Any:
        shared = delayed(step, traverse=False)
        counts = [delayed(_count)(shard, self._blank, shared) for shard in self._encoded]
        return self._gather([_tree(_add_counts, counts)])[0]

    def write_vectors(self, level: bytes, folder: Path) -> None:
        shared = delayed(level, traverse=False)
        own = enumerate(zip(self._encoded, (delayed(one, traverse=False) for one in self._namings), strict=True))
        self._gather(
            [
                delayed(_write)(shard, self._blank, shared, naming, folder / f"theta-{number:05}.csv")
                for number, (shard, naming) in own
            ]
        )


# These run on the workers, each on one of Dask's threads.


_Read: TypeAlias = tuple[_core.Shard, _core.Census, Naming]


def _read(partition: Any, options: dict[str, Any]) -> _Read:
    documents = partition if hasattr(partition, "shape") else list(partition)
    if len(documents) == 0:
        return _core.Shard(), _core.Census(), Naming(False, None)
    arguments = dict(options)
    attachments = _inputs.attach(documents, arguments)
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        shard, census, is_strict, number_prefix = _core.read_shard(as_json(arguments), attachments, scratch, 1)
    return shard, census, Naming(is_strict and not is_named_by_index(documents, arguments), number_prefix)


def _size_and_naming(read: _Read) -> tuple[int, Naming]:
    return read[1].documents, read[2]


def _hashes(read: _Read, naming: Naming) -> Any:
    return naming.hashes(read[0])


def _ids_at(read: _Read, naming: Naming, rows: Any) -> list[str]:
    ids = naming.apply(read[0])
    return [ids[row] for row in rows]


def _in_round(step: str, pair: _Read, whole: _core.Census, sums: list[bytes]) -> Any:
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        return getattr(pair[0], step)(pair[1], whole, sums, scratch)


def _add_tallies(first: bytes, second: bytes) -> bytes:
    return _core.add_tallies(first, second)


def _encode(pair: _Read | tuple[_core.Shard, _core.Census], blank: _core.Model) -> _core.Shard:
    return pair[0].encode(pair[1], blank)


def _rows(shard: _core.Shard, rows: Any) -> _core.Shard:
    return shard.rows(rows.tolist())


def _count(shard: _core.Shard, blank: _core.Model, step: bytes) -> bytes:
    return shard.count(blank, step, 1)


def _add_counts(first: bytes, second: bytes) -> bytes:
    return _core.add_counts(first, second)


def _write(shard: _core.Shard, blank: _core.Model, level: bytes, naming: Naming, path: Path) -> None:
    theta, topics = shard.theta(blank, level, 1)
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    pd.DataFrame(theta, pd.Index(naming.apply(shard), name="id"), topics).to_csv(unfinished)
    unfinished.replace(path)
