"""What a trace's events mean. Which of them failed the test is the runner's to say: see `failing`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trailview.formats.exchanges import kinds as exchanges
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.facts import ExchangeFacts
from trailview.formats.playwright import call_facts, page_facts
from trailview.formats.playwright.names import Kind
from trailview.model.events import Columns, Event, Fault, Level, Role, Shape, Trait
from trailview.model.facts import Fact, Wording
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of, without_origin
from trailview.text.words import one_line


class _Meaning(NamedTuple):
    role: Role
    tell: Callable[[Object], Fact]
    level: Level = Level.INFO
    fault: Fault | None = None


def _output(record: Object) -> Fact:
    return Fact(Wording(as_text(record.get("type")), one_line(as_text(record.get("text")))))


def _context(header: Object) -> Fact:
    return Fact(Wording("context", one_line(as_text(header.get("browserName") or header.get("origin")))))


_MEANINGS = {
    Kind.ACTION: _Meaning(Role.ACTION, call_facts.action),
    Kind.INPUT: _Meaning(Role.INPUT, call_facts.input_),
    Kind.CHECK: _Meaning(Role.STEP, call_facts.check),
    Kind.STEP: _Meaning(Role.STEP, call_facts.step),
    Kind.CALL: _Meaning(Role.OTHER, partial(call_facts.plain, label="call")),
    Kind.HOOK: _Meaning(Role.BACKGROUND, partial(call_facts.plain, label="hook")),
    Kind.FAILURE: _Meaning(Role.STEP, call_facts.failure, Level.ERROR),
    Kind.PAGE: _Meaning(Role.NAVIGATION, page_facts.visit),
    Kind.CONSOLE: _Meaning(Role.LOG, page_facts.console),
    Kind.PAGE_ERROR: _Meaning(Role.ERROR, page_facts.page_error, Level.ERROR, Fault.PAGE),
    Kind.OUTPUT: _Meaning(Role.LOG, _output),
    Kind.NOTE: _Meaning(Role.NOTE, page_facts.note),
    Kind.CONTEXT: _Meaning(Role.BACKGROUND, _context),
}
_MAY_BE_CAUGHT = (Kind.ACTION, Kind.INPUT, Kind.CHECK, Kind.CALL)


class TraceKinds:
    def __init__(self, home: str) -> None:
        """`home` is the origin of the app under test."""
        self._exchanges = ExchangeFacts(home, lambda url: without_origin(url) if origin_of(url) == home else url)

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        if kind in exchanges.KINDS:
            return exchanges.classify(kind, payload)
        return _shape_of(Kind(kind), as_dict(payload)), None, None

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        if event.kind in exchanges.KINDS:
            return self._exchanges.describe(event, shape, request)
        return _MEANINGS[Kind(event.kind)].tell(event.payload)

    def expand(self, event: Event) -> dict[str, Json]:
        return event.stored


def _shape_of(kind: Kind, payload: Object) -> Shape:
    meaning = _MEANINGS[kind]
    shape = Shape(kind.value, meaning.role, meaning.level, fault=meaning.fault)
    if kind is Kind.CONSOLE:
        level, fault = page_facts.reading_of_console(payload)
        return shape._replace(level=level, fault=fault)
    if kind is Kind.PAGE and payload.get("isLoad"):
        return shape._replace(trait=Trait.PAGE_LOAD)
    return shape._replace(level=Level.WARN) if kind in _MAY_BE_CAUGHT and payload.get("error") else shape
