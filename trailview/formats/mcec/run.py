"""An MCEC run as read from its files: steps, transcript lines, and which belong together."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from trailview.files.lines import at_lines, read_records
from trailview.files.source import Source
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text
from trailview.text.times import parse_iso
from trailview.text.words import counted, one_line

SESSION, ENVIRONMENT, TRANSCRIPT = "session.json", "environment.json", "tool-calls.jsonl"
STEP, REQUEST, RESPONSE = "mcec.step", "mcec.request", "mcec.response"


@dataclass
class Record:
    """A step entry or a transcript line. `number` is its event number; steps come first."""

    number: int
    t: float | None
    kind: str
    stored: dict[str, Json]
    line: int = 0
    link: str = ""
    partner: Record | None = None

    @property
    def payload(self) -> dict[str, Json]:
        return as_dict(self.stored.get("payload"))

    def word(self, key: str) -> str:
        return one_line(as_text(self.stored.get(key)))

    @property
    def status(self) -> str:
        return self.word("status").lower()

    @property
    def is_bare(self) -> bool:
        """Whether the client module logged this request: after its answer, and without an id."""
        return "jsonrpc" not in self.payload and "method" not in self.payload

    @property
    def call(self) -> tuple[str, dict[str, Json]]:
        """A request's tool and arguments, or its method and parameters."""
        params = self.payload if self.is_bare else as_dict(self.payload.get("params"))
        if isinstance(params.get("name"), str):
            return one_line(params["name"], 60), as_dict(params.get("arguments"))
        return self.word("method") or one_line(as_text(self.payload.get("method"))) or "call", params

    @cached_property
    def envelope(self) -> Json:
        """What a response's text holds: an object of either generation, or plain text."""
        texts = [
            part.get("text")
            for part in as_dicts(as_dict(self.payload.get("result")).get("content"))
            if part.get("type") == "text"
        ]
        return jsonio.opened(texts[0]) if texts else None

    @property
    def result(self) -> dict[str, Json]:
        envelope = as_dict(self.envelope)
        return as_dict(
            envelope.get("result") or envelope.get("data") or as_dict(envelope.get("error")).get("partialResult")
        )

    @property
    def error(self) -> tuple[str, str] | None:
        """The category and the words of a response's error."""
        if fault := self.payload.get("error"):
            return f"JSON-RPC {as_text(as_dict(fault).get('code'))}".strip(), one_line(
                as_text(as_dict(fault).get("message", fault))
            )
        envelope = as_dict(self.envelope)
        if as_dict(self.payload.get("result")).get("isError") is not True and False not in (
            envelope.get("ok"),
            envelope.get("success"),
        ):
            return None
        fault = envelope.get("error", self.envelope)
        if not isinstance(fault, dict):
            return "error", one_line(as_text(fault))
        return one_line(as_text(fault.get("category") or "error"), 60), one_line(
            as_text(fault.get("detail") or fault.get("code"))
        )


class Run:
    def __init__(self, source: Source, session: dict[str, Json]) -> None:
        self._notices = source.notices
        self.steps = self._read_steps(session)
        self.is_cut_off = session.get("toolCallLogTruncated") is True
        self.lines = self._read_transcript(source)
        self.records = self.steps + self.lines
        self.failed = session.get("passed") is False
        self.failing_step = next((step for step in self.steps if step.status == "fail"), None) if self.failed else None
        self._fill_times()
        self._pair_calls()
        self._link_steps()
        if self.is_cut_off:
            self._notices.add(NoticeKind.LIMIT, f"{TRANSCRIPT} was cut off at its size cap: later calls are missing")

    @property
    def requests(self) -> list[Record]:
        return [record for record in self.lines if record.kind == REQUEST]

    def linked(self, record: Record) -> list[Record]:
        return sorted(
            (other for other in self.records if other.link == record.link),
            key=lambda other: (other.t or 0, other.number),
        )

    def _read_steps(self, session: dict[str, Json]) -> list[Record]:
        listed = session.get("steps")
        entries = as_dicts([listed] if isinstance(listed, dict) else listed)
        if listed and not isinstance(listed, dict) and (not entries or len(entries) != len(as_list(listed))):
            self._notices.add(
                NoticeKind.DAMAGE, f"{SESSION}: part of `steps` is not a list of objects, and was skipped"
            )
        steps = [Record(number, parse_iso(entry.get("at")), STEP, entry) for number, entry in enumerate(entries, 1)]
        if untimed := sum(step.t is None for step in steps):
            self._notices.add(
                NoticeKind.DAMAGE,
                f"{SESSION}: {counted(untimed, 'step')} without a time: placed at the time of a neighbour",
            )
        return steps

    def _read_transcript(self, source: Source) -> list[Record]:
        lines: list[Record] = []
        strays: list[int] = []
        name = source.lone_file or TRANSCRIPT
        for line, stored in read_records(source, name):
            t, direction = parse_iso(stored.get("ts")), stored.get("direction")
            if t is None and direction not in ("request", "response"):
                self.is_cut_off |= "truncated" in stored
                strays += [line] * ("truncated" not in stored)
                continue
            is_response = direction == "response" or (
                direction != "request" and {"result", "error"} & as_dict(stored.get("payload")).keys()
            )
            lines.append(
                Record(len(self.steps) + len(lines) + 1, t, RESPONSE if is_response else REQUEST, stored, line)
            )
        if strays:
            self._notices.add(
                NoticeKind.DAMAGE, f"{name}: {at_lines(strays)} skipped: neither a request nor a response"
            )
        if untimed := [record.line for record in lines if record.t is None]:
            self._notices.add(
                NoticeKind.DAMAGE, f"{name}: {at_lines(untimed)} without a time: placed at the time of a neighbour"
            )
        return lines

    def _fill_times(self) -> None:
        for records in (self.steps, self.lines):
            t = next((record.t for record in records + self.records if record.t is not None), 0)
            for record in records:
                t = record.t = t if record.t is None else record.t

    def _pair_calls(self) -> None:
        """By id where the request has one, otherwise by position."""
        by_id: dict[str, Record] = {}
        latest: Record | None = None
        for record in self.lines:
            record.link = f"call-{record.number}"
            id_ = record.payload.get("id")
            if record.kind == REQUEST:
                latest = record
                if id_ is not None:
                    by_id[as_text(id_)] = record
                continue
            by_position = (
                latest is not None and latest.partner is None and (id_ is None or latest.payload.get("id") is None)
            )
            request = latest if by_position and latest and latest.is_bare else by_id.pop(as_text(id_), None)
            if request := request or (latest if by_position else None):
                request.partner, record.partner, record.link = record, request, request.link
        unanswered = [
            record
            for record in self.requests
            if record.partner is None and not record.word("method").startswith("notifications/")
        ]
        if unanswered:
            where = at_lines([record.line for record in unanswered])
            self._notices.add(
                NoticeKind.MISSING,
                f"{counted(len(unanswered), 'call')} got no answer: {unanswered[0].call[0]}, {TRANSCRIPT} {where}",
            )

    def _link_steps(self) -> None:
        """Give each step, and the calls made during it, one link. An entry's time is the end of its work."""
        periods: list[tuple[float, float, Record]] = []
        opened: dict[str, Record] = {}
        before = float("-inf")
        for step in self.steps:
            step.link = f"step-{step.number}"
            if step.status == "run":
                opened[step.word("name")] = step
            else:
                opening = opened.pop(step.word("name"), None)
                step.link = opening.link if opening else step.link
                periods.append(((opening.t or 0) if opening else before, step.t or 0, step))
            before = step.t or 0
        # A step that was opened and never closed lasted until the runner gave up.
        periods += [(step.t or 0, float("inf"), step) for step in opened.values()]
        periods.sort(key=lambda period: (period[2] is not self.failing_step, period[1] - period[0]))
        for request in self.requests:
            if owner := next((step for start, end, step in periods if start <= (request.t or 0) <= end), None):
                request.link = owner.link
                if request.partner:
                    request.partner.link = owner.link
