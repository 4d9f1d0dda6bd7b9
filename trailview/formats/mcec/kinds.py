"""What each of a run's three kinds of event means. What failed is the runner's to say: see `verdict`."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from trailview.formats.mcec.facts import request_fact, response_fact, step_fact
from trailview.formats.mcec.names import Kind
from trailview.formats.mcec.pictures import Screenshots
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.run import Run
from trailview.model.attachments import Attachments, Picture
from trailview.model.events import Columns, Event, Level, Role, Shape
from trailview.model.facts import Fact
from trailview.model.json import Json


class _Meaning(NamedTuple):
    role: Role
    tell: Callable[[Record], Fact]


_KINDS = {
    Kind.STEP: _Meaning(Role.STEP, step_fact),
    Kind.REQUEST: _Meaning(Role.REQUEST, request_fact),
    Kind.RESPONSE: _Meaning(Role.RESPONSE, response_fact),
}


def level_of(record: Record, run: Run) -> Level:
    """Only what belongs to the runner's verdict is an error. Other errors were tolerated."""
    if record.kind is Kind.STEP and record.has_failed:
        return Level.ERROR if run.has_failed else Level.WARN
    if record.kind is Kind.RESPONSE and record.error:
        is_in_the_failing_step = run.failing_step is not None and record.link == run.failing_step.link
        return Level.ERROR if is_in_the_failing_step else Level.WARN
    return Level.INFO


class RunKinds:
    def __init__(self, run: Run, screenshots: Screenshots) -> None:
        self._run = run
        self._screenshots = screenshots

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        record = self._run.records[number - 1]
        shape = Shape(kind, _KINDS[record.kind].role, level_of(record, self._run))
        pair = min(record.number, record.partner.number) if record.partner else None
        return shape, record.link, pair

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        record = self._run.records[event.number - 1]
        fact = _KINDS[record.kind].tell(record)
        parts = (*self._pictures_of(record), *fact.attachments.parts)
        return fact._replace(attachments=Attachments(parts=parts))

    def expand(self, event: Event) -> dict[str, Json]:
        return event.stored

    def _pictures_of(self, record: Record) -> tuple[Picture, ...]:
        if record.kind is not Kind.STEP:
            return self._screenshots.of_call(record)
        return self._screenshots.around(record) if record.has_failed else ()
