"""The two ways in which a format fills a builder: from a file of events, or from records of its own."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import NamedTuple

from trailview.events.builder import EventBuilder
from trailview.files.lines import Chunk, TextFile
from trailview.files.source import Source
from trailview.files.tail import ResumePoint
from trailview.model.events import ALL_TIME, Period
from trailview.model.facts import Kinds
from trailview.model.json import Json
from trailview.text import jsonio

_CHUNK_LENGTH = 256 * 1024
_ENVELOPE_DEPTH = 2  # What making an event of a record may add to its nesting.


class Skim(NamedTuple):
    """Asks for the events of one period only."""

    period: Period
    needed_kinds: Container[str]  # Those that bear on events at other times, as a request does on its response.


class EventRecord(NamedTuple):
    t: float | None
    kind: str
    payload: Json


def read_stream(file: TextFile, kinds: Kinds, skim: Skim | None = None) -> EventBuilder:
    """For a file with one `{"t", "k", "d"}` object on each line."""
    source = file.source
    coverage = ALL_TIME if skim is None else skim.period
    builder = EventBuilder(kinds, file.name, source.notices, source.limits.json_depth, coverage)
    last_text = b""
    for chunk in file.record_chunks():
        last_text = chunk.data
        if skim is None:
            builder.add(chunk)
        else:
            builder.skim(chunk, skim.needed_kinds)
    builder.resume_point = _resume_point(file, last_text, builder.half_written)
    return builder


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
