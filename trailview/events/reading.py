"""The two ways in which a format fills a builder: from a file of events, or from records of its own."""

from __future__ import annotations

from collections.abc import Iterable, Set
from itertools import groupby
from typing import NamedTuple

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.files.lines import Chunk, TextFile
from trailview.files.source import Source
from trailview.files.tail import ResumePoint
from trailview.model.events import ALL_TIME, Period, Role
from trailview.model.facts import Kinds
from trailview.model.json import Json
from trailview.text import jsonio

_CHUNK_LENGTH = 256 * 1024
_ENVELOPE_DEPTH = 2  # What making an event of a record may add to its nesting.


class Skim(NamedTuple):
    """Asks for the events of one period only."""

    period: Period
    needed_kinds: Set[str]  # Those that are read wherever they stand.
    paired_kinds: Set[str]  # Those of requests and responses.


class EventRecord(NamedTuple):
    t: float | None
    kind: str
    payload: Json


def read_stream(file: TextFile, kinds: Kinds, skim: Skim | None = None) -> EventBuilder:
    """For a file with one `{"t", "k", "d"}` object on each line."""
    if skim is not None:
        return _skim(file, kinds, skim)
    builder = _builder_for(file, kinds, ALL_TIME)
    last_text = b""
    for chunk in file.record_chunks():
        last_text = chunk.data
        builder.add(chunk)
    builder.resume_point = _resume_point(file, last_text, builder.half_written)
    return builder


def _builder_for(file: TextFile, kinds: Kinds, coverage: Period) -> EventBuilder:
    return EventBuilder(kinds, file.name, file.source.notices, file.source.limits.json_depth, coverage)


def _skim(file: TextFile, kinds: Kinds, skim: Skim) -> EventBuilder:
    """Reading every request costs as much as all the rest, so that is done only where the period needs it.

    A response takes the latest request that fits. A pair that lies within one unbroken run of lines is therefore the
    same whatever came before.
    """
    builder = _builder_for(file, kinds, skim.period)
    were_read_whole = [builder.skim(chunk, skim.needed_kinds) for chunk in file.record_chunks()]
    runs = [is_whole for is_whole, _chunks in groupby(were_read_whole) if is_whole]
    if all(were_read_whole) or (len(runs) <= 1 and _has_every_partner(builder.snapshot(), skim.period)):
        return builder
    builder = _builder_for(file, kinds, skim.period)
    for chunk in file.anew().record_chunks():
        builder.skim(chunk, skim.needed_kinds | skim.paired_kinds)
    return builder


def _has_every_partner(events: EventIndex, period: Period) -> bool:
    halves = events.between(*period, events.with_role(Role.REQUEST, Role.RESPONSE))
    return all(events.partner(half) is not None for half in halves)


def _resume_point(file: TextFile, last_text: bytes, half_written: int) -> ResumePoint | None:
    """None unless the file holds its lines as plain UTF-8, to which more can be appended."""
    if file.layers or file.is_reflowed or file.encoding != "utf-8":
        return None
    position = len(file.bom) + file.length - half_written
    if file.long_lines:  # The text that was delivered last may not be the file's end.
        return ResumePoint(position, b"")
    return ResumePoint.after(position, last_text[: len(last_text) - half_written])


def read_records(records: Iterable[EventRecord], kinds: Kinds, source: Source, name: str) -> EventBuilder:
    """For a format whose records are not stored as events. The nth record gets the number n."""
    builder = EventBuilder(kinds, name, source.notices, source.limits.json_depth + _ENVELOPE_DEPTH)
    lines: list[str] = []
    length = 0

    def flush() -> None:
        builder.add(Chunk(builder.line_count + 1, len(lines), "".join(lines).encode()))
        lines.clear()

    for record in records:
        lines.append(jsonio.dumps({"t": record.t, "k": record.kind, "d": record.payload}) + "\n")
        length += len(lines[-1])
        if length > _CHUNK_LENGTH:
            flush()
            length = 0
    if lines:
        flush()
    return builder
