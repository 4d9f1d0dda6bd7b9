"""From a trace to its events: calls, failures, pages, what the page logged or threw, and requests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence, Set

from trailview.events.reading import EventRecord
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.kinds import records_of
from trailview.formats.playwright.calls import Call
from trailview.formats.playwright.failing import AFTER_HOOKS, Thrown, headline_of, log_in, thrown_in
from trailview.formats.playwright.methods import kind_of
from trailview.formats.playwright.names import Kind
from trailview.formats.playwright.page.snapshots import Snapshots
from trailview.formats.playwright.page.visits import visits_in
from trailview.formats.playwright.passwords import typed_by
from trailview.formats.playwright.trace import Context, Trace
from trailview.model.privacy import SCRUBBED, sense_of_header
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.words import clip

_TOLD_EVENTS = ("dialog", "download", "crash")
_PERFORMING = "performing "
_MOST_LOG_LINES = 40
_LONGEST_LOG_LINE = 300
_HIDDEN = "(hidden)"


class Recording:
    def __init__(self, trace: Trace, calls: Sequence[Call], snapshots: Snapshots, passwords: Set[str]) -> None:
        self._trace = trace
        self._calls = calls
        self._snapshots = snapshots
        self._passwords = passwords

    def records(self) -> Iterator[EventRecord]:
        thrown = thrown_in(self._trace, self._calls)
        failed = {each.call for each in thrown if each.call is not None and not each.call.is_a_container}
        yield from (self._of_a_call(call) for call in self._calls if call not in failed)
        yield from visits_in(self._trace, self._snapshots)
        position = 0
        for context in self._trace.contexts:
            for _line, entry, _dom in context.entries:
                started = self._trace.start_of(context, entry)
                yield from records_of(self._trace.members.with_bodies(entry), position, started)
                position += 1
            yield from self._other_records(context)
        yield from map(self._of_a_failure, thrown)

    # Calls

    def _of_a_call(self, call: Call) -> EventRecord:
        kind = kind_of(call)
        t = self._performed(call) if kind in (Kind.ACTION, Kind.INPUT) else None
        t = t or self._start(call)
        return EventRecord(t, kind, self._payload(call, since=t))

    def _start(self, call: Call) -> float | None:
        return self._trace.time_of(call.outer.context, call.outer.before.get("startTime"))

    def _end(self, call: Call) -> float | None:
        return self._trace.time_of(call.outer.context, call.outer.after.get("endTime") or None)

    def _performed(self, call: Call) -> float | None:
        """An action first waits for its element, which can take seconds."""
        if call.api is None:
            return None
        logged = [entry.get("time") for entry in call.api.log if _PERFORMING in as_text(entry.get("message"))]
        by_the_log = self._trace.time_of(call.api.context, logged[-1]) if logged else None
        return self._snapshots.time_of_input(call.api.id) or by_the_log

    def _payload(self, call: Call, *, since: float | None) -> Object:
        end = self._end(call)
        payload = {
            "callId": call.outer.id,
            "title": self._without_its_password(call, call.title),
            "method": call.method,
            "params": call.params,
            "isSecret": self._types_a_password(call),
            "within": None if call.parent is None else call.parent.title,
            "duration": None if end is None or since is None else max(end - since, 0),
            "error": call.error,
            "log": _folded([self._without_its_password(call, line) for line in call.log]),
            "stack": call.stack,
            "attachments": as_dicts(call.outer.after.get("attachments")),
        }
        return {key: value for key, value in payload.items() if value}

    def _types_a_password(self, call: Call) -> bool:
        typed = typed_by(call)
        return typed in self._passwords or (typed.startswith("[PASSWORD") and SCRUBBED.fullmatch(typed) is not None)

    def _without_its_password(self, call: Call, text: str) -> str:
        """It stays in the call's `params`, and so out of the lines that end up in a ticket."""
        return text.replace(f'"{typed_by(call)}"', _HIDDEN) if self._types_a_password(call) else text

    # Failures

    def _of_a_failure(self, thrown: Thrown) -> EventRecord:
        call = thrown.call
        payload: Object = {"message": headline_of(thrown.message), "error": thrown.message}
        if call is None or call.is_a_container:
            payload["stack"] = thrown.stack
            return EventRecord(self._time_of_a_throw(call), Kind.FAILURE, payload)
        payload = self._payload(call, since=self._start(call)) | payload
        payload.setdefault("log", _folded(log_in(self._without_its_password(call, thrown.message))))
        payload.setdefault("stack", thrown.stack)
        return EventRecord(self._end(call) or self._start(call), Kind.FAILURE, payload)

    def _time_of_a_throw(self, container: Call | None) -> float | None:
        """The test's own code leaves no time. The hooks after it began at once."""
        if container is not None and container.title != AFTER_HOOKS:
            return self._end(container)
        starts = [self._start(call) for call in self._calls if call.title == AFTER_HOOKS]
        return starts[0] if starts else max(filter(None, map(self._end, self._calls)), default=None)

    # The rest

    def _other_records(self, context: Context) -> Iterator[EventRecord]:
        for _line, stored, _dom in context.of_type("context-options", "console", "stdout", "stderr", "event"):
            kind = _kind_of_record(stored)
            if kind is not None:
                yield EventRecord(self._time_of_record(context, stored), kind, stored)

    def _time_of_record(self, context: Context, stored: Object) -> float | None:
        monotonic = stored.get("time") or stored.get("timestamp") or stored.get("monotonicTime")
        return self._trace.time_of(context, monotonic) or stored.get("wallTime")


def _kind_of_record(stored: Object) -> Kind | None:
    """None for the protocol's own chatter, of which older versions keep much."""
    match stored.get("type"):
        case "context-options":
            return Kind.CONTEXT
        case "console":
            return Kind.CONSOLE
        case "stdout" | "stderr":
            return Kind.OUTPUT
    if stored.get("method") == "pageError" and as_dict(stored.get("params")):
        return Kind.PAGE_ERROR
    return Kind.NOTE if stored.get("method") in _TOLD_EVENTS else None


def _folded(log: Sequence[str]) -> list[str]:
    """A call that waits says the same over and over."""
    counts = Counter(clip(_without_credentials(line.strip()), _LONGEST_LOG_LINE) for line in log)
    lines = [line if count == 1 else f"{line} ×{count}" for line, count in counts.items()]
    if len(lines) > _MOST_LOG_LINES:
        half = _MOST_LOG_LINES // 2
        lines[half:-half] = [f"({len(lines) - _MOST_LOG_LINES:,} more lines)"]
    return lines


def _without_credentials(line: str) -> str:
    """The log of an API call lists its headers. Its request's event has their values."""
    name, colon, _value = line.partition(": ")
    return f"{name}: {_HIDDEN}" if colon and " " not in name and sense_of_header(name) else line
