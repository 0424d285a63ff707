"""A workspace's folder and the library's operations on it."""

import os
from pathlib import Path
from typing import Any, TypeAlias

from . import _arguments, _core, _inputs, hooks
from ._running import as_json, result_of, run
from .errors import UsageError

FilePath: TypeAlias = str | os.PathLike[str]


class Handle:
    def __init__(self, path: FilePath, tokenizer: hooks.Tokenizer | None) -> None:
        self.path = Path(path).expanduser().absolute()
        self.tokenizer = tokenizer
        self.service = _core.Service(self.path)

    def __reduce__(self) -> tuple[Any, ...]:
        return Handle, (self.path, self.tokenizer)

    def call(self, operation: str, given: dict[str, Any]) -> Any:
        arguments = {name: value for name, value in given.items() if value is not None}
        attachments = _arguments.take_regularizers(arguments) | _arguments.take_word_lists(arguments)
        attachments |= _arguments.take_judge(arguments, operation == "improve") | self._take_texts(operation, arguments)
        if operation == "improve" and "regularizers" in arguments:
            raise UsageError("these regularizers must be functions. Give the library's own to train()")
        _arguments.spread_sheet(arguments)
        text = as_json(arguments)
        return result_of(run(lambda job: self.service.call(job, operation, text, attachments)))

    def _take_texts(self, operation: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Documents and queries, which must be read as the workspace's own were."""
        if operation == "search" and arguments.keys() & {"query", "file"}:
            return self._same_tokenizer()
        if "paths" not in arguments:
            return {}
        documents = arguments.pop("paths")
        if operation in ("build", "import") and not arguments.get("append"):
            return _inputs.attach(documents, arguments) | self._own_tokenizer()
        if (
            operation == "infer"
            and isinstance(documents, str)
            and (len(documents) > 255 or not Path(documents).exists())
        ):
            raise UsageError("there is no such file. Put a single text in a list")
        attachments = _inputs.attach(documents, arguments, self.call("info", {})["profiles"])
        return attachments if attachments.keys() & {"matrix", "token_lists"} else attachments | self._same_tokenizer()

    def _same_tokenizer(self) -> dict[str, Any]:
        if self.call("info", {})["own_tokenizer"] != (self.tokenizer is not None):
            raise UsageError(
                "this workspace was made without a tokenizer, so it takes none"
                if self.tokenizer
                else "this workspace was made with a tokenizer of your own. Open it with Workspace(path, tokenizer=...)"
            )
        return self._own_tokenizer()

    def _own_tokenizer(self) -> dict[str, Any]:
        return {"tokenizer": hooks.as_tokenizer(self.tokenizer)} if self.tokenizer else {}


class Folder:
    """What the generated methods of a workspace stand on."""

    def __init__(self, path: FilePath, *, tokenizer: hooks.Tokenizer | None = None) -> None:
        """`tokenizer` replaces the built-in words, stop words and stems. Give the same one whenever you open it."""
        self._handle = Handle(path, tokenizer)


class Part:
    """And those of its bank and its assessment."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
