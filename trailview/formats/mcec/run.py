"""A run as read from its files: its steps and transcript lines, and what is amiss with them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from trailview.files.lines import at_lines, read_records
from trailview.formats.mcec.linking import link_steps, pair_calls
from trailview.formats.mcec.names import SESSION, TRANSCRIPT, Kind
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.session import Session
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.verdicts import Verdict
from trailview.text.jsonio import as_dict, as_list, as_text
from trailview.text.times import parse_iso
from trailview.text.words import counted, one_line

_UNTIMED = "without a time: placed at the time of a neighbour"


class _Entry(NamedTuple):
    """A record before it has a number, and a time for certain."""

    t: float | None
    kind: Kind
    stored: dict[str, Json]
    line: int = 0


class Run:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.transcript_name = session.source.lone_file or TRANSCRIPT
        self.is_cut_off = session.stored.get("toolCallLogTruncated") is True
        self.has_failed = session.verdict is Verdict.FAIL
        self._source = session.source
        self._notices = session.source.notices

        self._source.limits.check_file(f"{self._source.label}/{TRANSCRIPT}", self._source.size(self.transcript_name))
        self._note_condition()
        steps = self._read_steps()
        lines = self._read_transcript()
        self.steps = _numbered(steps, first=1, others=lines)
        self.lines = _numbered(lines, first=len(steps) + 1, others=steps)
        self.records = self.steps + self.lines
        self.requests = [record for record in self.lines if record.kind is Kind.REQUEST]
        self.responses = [record for record in self.lines if record.kind is Kind.RESPONSE]
        self.failed_steps = [step for step in self.steps if step.has_failed and self.has_failed]
        self.failing_step = self.failed_steps[0] if self.failed_steps else None
        pair_calls(self.lines)
        link_steps(self.steps, self.requests, self.failing_step)
        self._note_missing_calls()

    def linked(self, record: Record) -> list[Record]:
        """A step's entries and the calls that were made during it, in time order."""
        return self._by_link[record.link]

    @cached_property
    def _by_link(self) -> dict[str | None, list[Record]]:
        by_link: dict[str | None, list[Record]] = {}
        for record in sorted(self.records, key=lambda record: (record.t, record.number)):
            by_link.setdefault(record.link, []).append(record)
        return by_link

    def _note_condition(self) -> None:
        if not self._source.has(SESSION):
            text = f"the run never finished: without {SESSION} its steps, scenario and verdict are lost"
            self._notices.add(NoticeKind.CONDITION, text)
        elif self.session.stored and self.session.verdict is Verdict.UNFINISHED:
            text = "`passed` is neither true nor false, so there is no verdict"
            self._notices.add(NoticeKind.DAMAGE, text, file=SESSION)
        present = set(self._source.names())
        artifacts = [as_text(name) for name in as_list(self.session.stored.get("artifacts"))]
        if missing := [name for name in artifacts if name not in present]:
            self._notices.add(NoticeKind.MISSING, f"listed in {SESSION} but missing: {one_line(', '.join(missing))}")

    def _read_steps(self) -> list[_Entry]:
        steps = [_Entry(parse_iso(entry.get("at")), Kind.STEP, entry) for entry in self.session.step_entries]
        if self.session.has_lost_steps and not self.session.is_unreadable:
            text = "part of `steps` is not a list of objects, and was skipped"
            self._notices.add(NoticeKind.DAMAGE, text, file=SESSION)
        if untimed := [step for step in steps if step.t is None]:
            self._notices.add(NoticeKind.DAMAGE, f"{counted(len(untimed), 'step')} {_UNTIMED}", file=SESSION)
        return steps

    def _read_transcript(self) -> list[_Entry]:
        entries = []
        strays = []
        for line, stored in read_records(self._source, self.transcript_name):
            t = parse_iso(stored.get("ts"))
            if t is not None or stored.get("direction") in ("request", "response"):
                entries.append(_Entry(t, _kind_of(stored), stored, line))
            elif "truncated" in stored:
                self.is_cut_off = True
            else:
                strays.append(line)
        if strays:
            text = f"{at_lines(strays)} skipped: neither a request nor a response"
            self._notices.add(NoticeKind.DAMAGE, text, file=self.transcript_name)
        if untimed := [entry.line for entry in entries if entry.t is None]:
            self._notices.add(NoticeKind.DAMAGE, f"{at_lines(untimed)} {_UNTIMED}", file=self.transcript_name)
        return entries

    def _note_missing_calls(self) -> None:
        unanswered = [
            request
            for request in self.requests
            if request.partner is None and not request.word("method").startswith("notifications/")
        ]
        if unanswered:
            where = at_lines([request.line for request in unanswered])
            text = f"{counted(len(unanswered), 'call')} got no answer: {unanswered[0].call.tool}, {TRANSCRIPT} {where}"
            self._notices.add(NoticeKind.MISSING, text)
        if self.is_cut_off:
            self._notices.add(NoticeKind.LIMIT, f"{TRANSCRIPT} was cut off at its size cap: later calls are missing")


def _kind_of(stored: dict[str, Json]) -> Kind:
    """By its direction, or where that is damaged, by its payload."""
    direction = stored.get("direction")
    if direction == "request":
        return Kind.REQUEST
    payload = as_dict(stored.get("payload"))
    if direction == "response" or "result" in payload or "error" in payload:
        return Kind.RESPONSE
    return Kind.REQUEST


def _numbered(entries: Sequence[_Entry], *, first: int, others: Sequence[_Entry]) -> list[Record]:
    """An entry without a time takes that of the one before, or at the start, the first that is known."""
    known = [entry.t for entry in (*entries, *others) if entry.t is not None]
    t = known[0] if known else 0
    records = []
    for number, entry in enumerate(entries, first):
        if entry.t is not None:
            t = entry.t
        records.append(Record(number, t, entry.kind, entry.stored, entry.line))
    return records
