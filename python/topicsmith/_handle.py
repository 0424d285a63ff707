"""A workspace's folder and the library's operations on it."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from . import _arguments, _core, _inputs, hooks
from ._running import as_json, result_of, run
from .errors import UsageError

FilePath: TypeAlias = str | os.PathLike[str]


class Handle:
    def __init__(
        self, path: FilePath, tokenizer: hooks.Tokenizer | None, embedder: hooks.Embedder | None = None
    ) -> None:
        self.path = Path(path).expanduser().absolute()
        self.tokenizer = tokenizer
        self._open(embedder)

    def _open(self, embedder: hooks.Embedder | None) -> None:
        if embedder is not None and not callable(embedder):
            raise UsageError(
                "here vectors is a function of a list of texts. Give an array to build or import_documents"
            )
        self.embedder = embedder
        self.service = _core.Service(self.path, None if embedder is None else hooks.as_embedder(embedder))

    def __reduce__(self) -> tuple[Any, ...]:
        return Handle, (self.path, self.tokenizer, self.embedder)

    def call(self, operation: str, given: dict[str, Any]) -> Any:
        arguments = {name: value for name, value in given.items() if value is not None}
        imports = operation in ("build", "import")
        if imports and not arguments.keys() & {"paths", "encoder", "vectors"}:
            raise UsageError("documents is missing")
        info = functools.cache(lambda: self.call("info", {}))  # it loads the model, so only if a check needs it
        self._offer_embedder(imports, arguments, info)
        vectors = arguments.get("vectors")
        attachments = _arguments.take_regularizers(arguments) | _arguments.take_word_lists(arguments)
        attachments |= _arguments.take_judge(arguments, operation == "improve")
        attachments |= self._take_texts(operation, arguments, info)
        attachments |= _arguments.take_vectors(arguments, operation == "search")
        if operation == "improve" and "regularizers" in arguments:
            raise UsageError("these regularizers must be functions. Give the library's own to train()")
        _arguments.spread_sheet(arguments)
        if operation == "assign":
            _arguments.spread_corrections(arguments)
        text = as_json(arguments)
        result = run(lambda job: self.service.call(job, operation, text, attachments))
        # Queries must be embedded as the documents now are.
        if imports and (callable(vectors) or (self.embedder is not None and not arguments.get("append"))):
            self._open(vectors if callable(vectors) else None)
        return result_of(result)

    def _offer_embedder(self, imports: bool, arguments: dict[str, Any], info: Callable[[], Any]) -> None:
        """The function that the workspace was opened with reads new texts, unless the call brings their vectors."""
        has_texts = arguments.keys() & {"paths", "query", "file"}
        if self.embedder is None or not has_texts or arguments.keys() & {"vectors", "encoder"}:
            return
        if imports:
            arguments["vectors"] = self.embedder
        elif (stored := info()["vectors"]) is None or stored["encoder"]:
            raise UsageError(
                "this workspace has no vectors of your own, so it takes no function for them. To give it some, "
                "call import_documents(vectors=...)"
            )

    def _take_texts(self, operation: str, arguments: dict[str, Any], info: Callable[[], Any]) -> dict[str, Any]:
        """Documents and queries, which must be read as the workspace's own were."""
        if operation == "search" and arguments.keys() & {"query", "file"}:
            return self._same_tokenizer(info)
        if "paths" not in arguments:
            return {}
        documents = arguments.pop("paths")
        if operation in ("build", "import", "preview") and not arguments.get("append"):
            return _inputs.attach(documents, arguments) | self._own_tokenizer()
        if (
            operation == "infer"
            and isinstance(documents, str)
            and (len(documents) > 255 or not Path(documents).exists())
        ):
            raise UsageError("there is no such file. Put a single text in a list")
        attachments = _inputs.attach(documents, arguments, info()["profiles"])
        are_tokens = attachments.keys() & {"matrix", "token_lists"}
        return attachments if are_tokens else attachments | self._same_tokenizer(info)

    def _same_tokenizer(self, info: Callable[[], Any]) -> dict[str, Any]:
        """The library itself refuses texts that lack their tokenizer."""
        if self.tokenizer and not info()["own_tokenizer"]:
            raise UsageError("this workspace was made without a tokenizer, so it takes none")
        return self._own_tokenizer()

    def _own_tokenizer(self) -> dict[str, Any]:
        return {"tokenizer": hooks.as_tokenizer(self.tokenizer)} if self.tokenizer else {}


class Folder:
    """What the generated methods of a workspace stand on."""

    def __init__(
        self, path: FilePath, *, tokenizer: hooks.Tokenizer | None = None, vectors: hooks.Embedder | None = None
    ) -> None:
        """`tokenizer` replaces the built-in words, stop words and stems. Give the same one whenever you open it.

        Where the sentence vectors are your own, `vectors` makes them for queries and new texts, from a list of texts.
        """
        self._handle = Handle(path, tokenizer, vectors)


class Part:
    """And those of its bank and its assessment."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
