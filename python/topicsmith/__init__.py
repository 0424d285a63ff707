"""Topic models that can be trusted, corrected and searched.

>>> import topicsmith
>>> texts = ["rocket orbit launch", "bread butter oven"] * 10
>>> workspace = topicsmith.Workspace.build(texts, "notes", topics=2)
>>> workspace.search("orbit", k=3).id.tolist()
['1', '3', '5']
"""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import DamageError, Error, InputError, Note, UsageError

if TYPE_CHECKING:
    from .estimator import TopicModel
    from .hooks import Topics, russian_lemma
    from .workspace import Workspace

__all__ = [
    "DamageError",
    "Error",
    "InputError",
    "Note",
    "TopicModel",
    "Topics",
    "UsageError",
    "Workspace",
    "russian_lemma",
]
# Loaded on first use, so that the command does not wait for pandas and scikit-learn.
_MODULES = {"TopicModel": "estimator", "Topics": "hooks", "russian_lemma": "hooks", "Workspace": "workspace"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'topicsmith' has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
