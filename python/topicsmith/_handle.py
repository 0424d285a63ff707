"""A workspace's folder and the library's operations on it."""

from pathlib import Path
from typing import Any

from . import _core, _inputs, hooks
from ._running import as_json, result_of, run
from .errors import UsageError
from .options import FilePath


class Handle:
    def __init__(self, path: FilePath, tokenizer: hooks.Tokenizer | None) -> None:
        self.path = Path(path).expanduser().absolute()
        self.tokenizer = tokenizer
        self.service = _core.Service(self.path, True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Handle, (self.path, self.tokenizer)

    def call(self, operation: str, arguments: dict[str, Any] | None = None, **attachments: Any) -> Any:
        text = as_json(arguments or {})
        return result_of(run(lambda job: self.service.call(job, operation, text, attachments)))

    def attach(self, documents: _inputs.Documents, arguments: dict[str, Any]) -> dict[str, Any]:
        """Documents that must be read as the workspace's own were."""
        attachments = _inputs.attach(documents, arguments, self.call("info")["profiles"])
        return attachments if attachments.keys() & {"matrix", "token_lists"} else attachments | self.attach_tokenizer()

    def attach_tokenizer(self) -> dict[str, Any]:
        if self.call("info")["own_tokenizer"] != (self.tokenizer is not None):
            raise UsageError(
                "this workspace was made without a tokenizer, so it takes none"
                if self.tokenizer
                else "this workspace was made with a tokenizer of your own. Open it with Workspace(path, tokenizer=...)"
            )
        return self.new_tokenizer()

    def new_tokenizer(self) -> dict[str, Any]:
        return {"tokenizer": hooks.as_tokenizer(self.tokenizer)} if self.tokenizer else {}
