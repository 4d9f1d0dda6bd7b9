"""One step entry or one transcript line, and what can be read from it alone."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trailview.formats.mcec.names import Kind
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.words import one_line

_LONGEST_NAME = 60


class Call(NamedTuple):
    """A tool and its arguments, or else a JSON-RPC method and its parameters."""

    tool: str
    arguments: dict[str, Json]


class CallError(NamedTuple):
    category: str
    reason: str


@dataclass
class Record:
    """`number` is its event number; steps come first. `Run` fills in the link and the partner."""

    number: int
    t: float
    kind: Kind
    stored: dict[str, Json]
    line: int = 0
    link: str = ""
    partner: Record | None = None

    def word(self, key: str) -> str:
        return one_line(as_text(self.stored.get(key)))

    # A step

    @property
    def status(self) -> str:
        """Free text. Runners write `run`, `pass` and `fail`."""
        return self.word("status").lower()

    @property
    def is_opening(self) -> bool:
        return self.status == "run"

    @property
    def has_failed(self) -> bool:
        return self.status == "fail"

    # A request

    @property
    def payload(self) -> dict[str, Json]:
        return as_dict(self.stored.get("payload"))

    @property
    def is_bare(self) -> bool:
        """Whether the client module logged this request: after its answer, and without an id."""
        return "jsonrpc" not in self.payload and "method" not in self.payload

    @property
    def call(self) -> Call:
        params = self.payload if self.is_bare else as_dict(self.payload.get("params"))
        if isinstance(params.get("name"), str):
            return Call(one_line(params["name"], _LONGEST_NAME), as_dict(params.get("arguments")))
        method = self.word("method") or one_line(as_text(self.payload.get("method")))
        return Call(method or "call", params)

    # A response

    @property
    def content(self) -> list[dict[str, Json]]:
        return as_dicts(as_dict(self.payload.get("result")).get("content"))

    @cached_property
    def envelope(self) -> Json:
        """What its text holds: an object of either generation, or plain text."""
        for part in self.content:
            if part.get("type") == "text":
                return jsonio.opened(part.get("text"))
        return None

    @property
    def result(self) -> dict[str, Json]:
        envelope = as_dict(self.envelope)
        partial = as_dict(envelope.get("error")).get("partialResult")
        return as_dict(envelope.get("result") or envelope.get("data") or partial)

    @property
    def error(self) -> CallError | None:
        if protocol_error := self.payload.get("error"):
            category = f"JSON-RPC {as_text(as_dict(protocol_error).get('code'))}".strip()
            return CallError(category, one_line(as_text(as_dict(protocol_error).get("message", protocol_error))))
        if not self._tool_failed:
            return None
        error = as_dict(self.envelope).get("error", self.envelope)
        if not isinstance(error, dict):
            return CallError("error", one_line(as_text(error)))
        category = one_line(as_text(error.get("category") or "error"), _LONGEST_NAME)
        return CallError(category, one_line(as_text(error.get("detail") or error.get("code"))))

    @property
    def _tool_failed(self) -> bool:
        envelope = as_dict(self.envelope)
        is_flagged = as_dict(self.payload.get("result")).get("isError") is True
        return is_flagged or envelope.get("ok") is False or envelope.get("success") is False
