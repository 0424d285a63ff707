"""`Workspace.bank`: the good, distinct topics of many models."""

from typing import Any, Unpack

import pandas as pd

from . import hooks
from . import options as opt
from ._handle import Handle
from .frames import frame_of


def _bank_frame(report: dict[str, Any]) -> pd.DataFrame:
    return frame_of(report["topics"], "id name recurred models score words", report).set_index("id")


class Bank:
    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def grow(
        self,
        *,
        models: int | None = None,
        measure: str | hooks.TopicFunction | None = None,
        is_good: hooks.TopicFunction | None = None,
        good: float | str | None = None,
        per_model: bool = False,
        fresh: bool = False,
        **options: Unpack[opt.TrainOptions],
    ) -> pd.DataFrame:
        """Trains models until the bank stops growing, or exactly `models` of them."""
        arguments: dict[str, Any] = {"models": models, "measure": measure, "is_good": is_good, "good": good, **options}
        arguments.update(per_model=per_model, fresh=fresh)
        attachments = opt.prepare_judge(arguments) | opt.prepare_training(arguments)
        return _bank_frame(self._handle.call("bank_grow", arguments, **attachments))

    def topics(self) -> pd.DataFrame:
        """Those that recurred most come first. `attrs` has the bank's perplexities."""
        return _bank_frame(self._handle.call("bank"))

    def score(self, of: int | opt.FilePath | None = None, *, level: int | None = None) -> pd.DataFrame:
        """Each bank topic's nearest in a model. `attrs` has its precision, recall and coherence at bank."""
        report = self._handle.call("bank_score", {"of": of, "level": level})
        return frame_of(report["matches"], "topic name nearest nearest_name distance", report).set_index("topic")

    def use(self, *, keep: bool = False, **options: Unpack[opt.TrainOptions]) -> dict[str, Any]:
        """Trains a model that starts from the bank's topics, or with `keep` holds them exactly."""
        arguments = {"keep": keep, **options}
        return dict(self._handle.call("bank_use", arguments, **opt.prepare_training(arguments)))

    def take(self, source: opt.FilePath) -> pd.DataFrame:
        """Adds the topics of another workspace's bank."""
        return _bank_frame(self._handle.call("bank_take", {"source": source}))
