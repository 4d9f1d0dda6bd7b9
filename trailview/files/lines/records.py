"""Reading JSON and JSON Lines files, with a notice for whatever is broken."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from trailview.files.limits import Limits
from trailview.files.lines.chunking import Chunk
from trailview.files.lines.text_file import TextFile, at_lines
from trailview.files.source import Source
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio
from trailview.text.json_size import has_more_values

if TYPE_CHECKING:
    from trailview.files.lines.picking import LinePicker


def parse_object(source: Source, name: str, data: bytes) -> dict[str, Json] | None:
    try:
        value = jsonio.loads(data, source.limits.json_depth)
    except ValueError as error:
        source.notices.add(NoticeKind.DAMAGE, f"not valid JSON ({error}); read without it", file=name)
        return None
    if not isinstance(value, dict):
        source.notices.add(NoticeKind.DAMAGE, "not a JSON object; read without it", file=name)
        return None
    return value


def read_object(source: Source, name: str) -> dict[str, Json] | None:
    """A JSON file's object. None if the file is missing, or broken, which gives a notice."""
    if not source.has(name):
        return None
    data = TextFile(source, name).read()
    if has_more_values(data, source.limits.json_values):
        too_many = jsonio.TooManyValuesError(source.limits.json_values)
        source.notices.add(NoticeKind.LIMIT, f"{too_many}; read without it", file=name)
        return None
    return parse_object(source, name, data)


def read_records(
    source: Source, name: str, progress: Progress = no_progress, *, exact: bool = True, picker: LinePicker | None = None
) -> Iterator[tuple[int, dict[str, Json]]]:
    """The line number and object of each line of a JSON Lines file. Other lines give a notice.

    With a picker, only the lines that it picks are read.
    """
    if not source.has(name):
        return
    skipped: dict[str, list[int]] = {}  # The lines, by why.
    for chunk in TextFile(source, name, progress).record_chunks():
        for number, record in _values_in(chunk, source.limits, picker, exact=exact):
            if type(record) is dict:
                yield number, record
            elif record is not jsonio.BLANK_LINE:
                reason = str(record) if isinstance(record, jsonio.PastALimitError) else "not a whole JSON object"
                skipped.setdefault(reason, []).append(number)
    for reason, lines in skipped.items():
        source.notices.add(NoticeKind.DAMAGE, f"{at_lines(lines)} skipped: {reason}", file=name, topic=reason)


def _values_in(chunk: Chunk, limits: Limits, picker: LinePicker | None, *, exact: bool) -> Iterator[tuple[int, Json]]:
    if picker is None:
        values = jsonio.loads_lines(chunk.data, limits.json_depth, exact=exact, most_values=limits.json_values)
        yield from enumerate(values, chunk.first_line)
        return
    for row, line in picker.lines_in(chunk.data):
        yield chunk.first_line + row, jsonio.line_value(line, limits.json_depth, limits.json_values)
