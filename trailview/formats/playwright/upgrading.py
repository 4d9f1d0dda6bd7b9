"""The records of trace versions 3 to 5, in the form that they have had since version 6."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.formats.exchanges.entries import Object
from trailview.text.jsonio import as_dict, as_list, as_text

_OF_THE_END = ("endTime", "error", "result", "log")


class Upgrader:
    """It is given each record of one member in turn."""

    def __init__(self) -> None:
        self._messages: dict[str, Object] = {}  # Each is announced before the event that logs it.

    def upgraded(self, record: Object) -> Iterator[Object]:
        if isinstance(record.get("metadata"), dict):
            record = _flattened(record)
        match record.get("type"):
            case "action":
                yield from _halves_of(record)
            case "after":
                yield from _with_its_log(record)
            case "object":
                self._messages[as_text(record.get("guid"))] = as_dict(record.get("initializer"))
            case "event":
                yield from self._event(record)
            case _:
                yield record

    def _event(self, record: Object) -> Iterator[Object]:
        params = as_dict(record.get("params"))
        if record.get("method") == "__create__":
            if record.get("class") == "ConsoleMessage":
                self._messages[as_text(params.get("guid"))] = as_dict(params.get("initializer"))
        elif record.get("method") != "console":
            yield record
        elif message := self._messages.pop(as_text(as_dict(params.get("message")).get("guid")), None):
            yield message | {"type": "console", "messageType": message.get("type"), "time": record.get("time")}


def _flattened(record: Object) -> Object:
    call = record["metadata"]
    renamed = {"callId": call.get("id"), "class": call.get("type"), "time": call.get("startTime")}
    error = as_dict(call.get("error"))
    return {**call, **renamed, "type": record.get("type"), "error": error.get("error", error) or None}


def _halves_of(action: Object) -> Iterator[Object]:
    if action.get("internal"):
        return
    yield {key: value for key, value in action.items() if key not in _OF_THE_END} | {"type": "before"}
    yield from _with_its_log({key: action.get(key) for key in ("callId", *_OF_THE_END)} | {"type": "after"})


def _with_its_log(after: Object) -> Iterator[Object]:
    for message in as_list(after.get("log")):
        yield {"type": "log", "callId": after.get("callId"), "message": message}
    yield after
