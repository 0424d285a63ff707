"""BigARTM: PLSA, 30 offline passes."""

import tempfile
import time
from pathlib import Path
from typing import Any

import artm

from .task import THREADS, Task

# BigARTM writes its log into the current folder unless it is told of another.
artm.wrapper.LibArtm(logging_config=artm.messages.ConfigureLoggingArgs(log_dir=tempfile.gettempdir()))


def read_batches(tokens: Path, folder: Path) -> Any:
    return artm.BatchVectorizer(data_path=str(tokens), data_format="vowpal_wabbit", target_folder=str(folder))


def new_model(batches: Any, topics: int, seed: int) -> Any:
    """Scores, the theta cache and sparse computation are off: BigARTM's fastest setting for dense models."""
    model = artm.ARTM(
        num_topics=topics, num_processors=THREADS, num_document_passes=10, seed=seed, theta_columns_naming="title"
    )
    model.master._config.use_sparse_computation = False  # the bindings have no argument for it
    model.master.reconfigure()
    model.initialize(batches.dictionary)
    return model


def train(task: Task) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        batches = read_batches(task.tokens, Path(folder))
        model = new_model(batches, task.topics, task.seed)
        model.fit_offline(batches, num_collection_passes=30)
        seconds = time.perf_counter() - start
        theta = model.transform(batches).T
    phi, tokens, _ = model.get_phi_dense()
    task.save([token for _, token in tokens], phi, list(theta.index), theta)
    return seconds
