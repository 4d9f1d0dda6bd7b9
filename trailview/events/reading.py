"""The two ways in which a format fills a builder: from a file of events, or from records of its own."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trailview.events.builder import EventBuilder
from trailview.events.skimming import Skim, skim_stream
from trailview.files.lines import Chunk, TextFile
from trailview.files.source import Source
from trailview.files.tail import ResumePoint
from trailview.model.facts import Kinds
from trailview.model.json import Json
from trailview.text import jsonio

_CHUNK_LENGTH = 256 * 1024
_ENVELOPE_DEPTH = 2  # What making an event of a record may add to its nesting.


class EventRecord(NamedTuple):
    t: float | None
    kind: str
    payload: Json


def read_stream(file: TextFile, kinds: Kinds, skim: Skim | None = None) -> EventBuilder:
    """For a file with one `{"t", "k", "d"}` object on each line."""
    if skim is not None:
        return skim_stream(file, kinds, skim)
    builder = EventBuilder(kinds, file.name, file.source.notices, file.source.limits)
    last_text = b""
    for chunk in file.record_chunks():
        last_text = chunk.data
        builder.add(chunk)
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
    limits = source.limits._replace(json_depth=source.limits.json_depth + _ENVELOPE_DEPTH)
    builder = EventBuilder(kinds, name, source.notices, limits)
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
