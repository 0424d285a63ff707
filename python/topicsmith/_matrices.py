"""A level's Φ and Θ, in the shapes that pandas, pyLDAvis and users' own scores take."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from . import frames, hooks
from ._core import Opened
from ._handle import Handle
from .errors import UsageError


def phi_frame(opened: Opened) -> pd.DataFrame:
    index = pd.MultiIndex.from_arrays(opened.tokens(), names=["modality", "token"])
    return pd.DataFrame(opened.phi(), index, opened.topics()).iloc[: opened.terms()]


def theta_frame(opened: Opened) -> pd.DataFrame:
    values, ids, lengths = opened.theta()
    frame = pd.DataFrame(values, pd.Index(ids, name="id"), opened.topics())
    frame.attrs["empty"] = [name for name, length in zip(ids, lengths, strict=True) if length == 0]
    frame.attrs["thin"] = opened.thin() or []
    return frame


def main_topic_frame(opened: Opened) -> pd.DataFrame:
    ids, topics, weights = opened.main_topics()
    return pd.DataFrame({"topic": topics, "weight": weights}, pd.Index(ids, name="id"))


def ldavis_arguments(opened: Opened) -> dict[str, Any]:
    topics = hooks.topics_of(opened.phi(), opened.tokens(), opened.topics())
    main = topics.modalities == topics.modalities[0]
    phi = pd.DataFrame(topics.phi[main].T, topics.ids, dtype=float)
    values, _, lengths = opened.theta()
    sizes = np.array(lengths)
    phi = phi[phi.sum(axis=1) > 0]
    theta = pd.DataFrame(values[sizes > 0], columns=topics.ids, dtype=float)[phi.index]
    return {
        "topic_term_dists": phi.to_numpy(),
        "doc_topic_dists": theta.to_numpy(),
        "doc_lengths": sizes[sizes > 0],
        "vocab": topics.tokens[main],
        "term_frequency": sizes[sizes > 0] @ theta.to_numpy() @ phi.to_numpy(),
        "sort_topics": False,
    }


def score_with(
    handle: Handle, own: Mapping[str, hooks.TopicFunction] | None, operation: str, arguments: dict[str, Any]
) -> pd.DataFrame:
    """The library's scores, and those of the user's own functions."""
    if own and arguments["of"] is not None:
        raise UsageError("own scores are of the current model, so they do not go with `of`")
    frame = frames.score_frame(handle.call(operation, arguments))
    if not own:
        return frame
    opened = handle.service.open(arguments["level"])
    topics = hooks.topics_of(opened.phi(), opened.tokens(), opened.topics(), theta=opened.theta()[0])
    for name, function in own.items():
        values = np.asarray(function(topics), dtype=float)
        if values.ndim > 0:
            frame[name] = pd.Series(values, topics.ids)
        frame.attrs["scores"][name] = float(frame[name].mean() if values.ndim > 0 else values)
    return frame
