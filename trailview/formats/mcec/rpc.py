"""A run's calls as JSON-RPC requests that can be posted again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from trailview.formats.mcec.names import TRANSCRIPT
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.run import Run
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.text.jsonio import as_text

REDACTED_BASE64 = "<redacted base64>"


def requests_of(run: Run) -> list[Json]:
    taken = {as_text(request.payload.get("id")) for request in run.requests if not request.is_bare}
    free_ids = (id_ for id_ in count(1) if str(id_) not in taken)
    messages = []
    for request in run.requests:
        message = _wrapped(request, free_ids) if request.is_bare else request.stored.get("payload")
        if REDACTED_BASE64 in as_text(message):
            run.session.source.notices.add(
                NoticeKind.ADVICE,
                f"{TRANSCRIPT} line {request.line}: the runner replaced a value with {REDACTED_BASE64}; "
                "restore it before posting",
            )
        messages.append(message)
    return messages


def _wrapped(request: Record, free_ids: Iterator[int]) -> dict[str, Json]:
    message = {"jsonrpc": "2.0", "id": next(free_ids), "method": request.word("method") or "tools/call"}
    if request.stored.get("payload") is not None:
        message["params"] = request.stored["payload"]
    return message
