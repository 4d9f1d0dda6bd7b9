"""Lines for a bundle's files and their contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from trailview.bundle.bundle import Bundle
from trailview.bundle.extras import FileEntry
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.formats.abilities import Plane
from trailview.render.json_tree import json_lines, text_lines
from trailview.render.lines import BLANK, Line, Span, line, padded
from trailview.render.overview import section
from trailview.render.styles import Style
from trailview.text import jsonio
from trailview.text.words import byte_size

_MOST_SHOWN = 2 << 20
_BINARY_SAMPLE = 4096  # A NUL among this many first bytes means that a file is no text.
_PLANE_WIDTH = 5


def file_list(bundle: Bundle) -> list[Line]:
    files = sorted(bundle.extras.files(), key=_reading_order)
    return [*map(_file_line, files), *_advice_lines(bundle.extras.reading_advice())]


def _reading_order(file: FileEntry) -> tuple[bool, bool, str]:
    """Files at the top before those in folders, and in each group the hot ones first."""
    return "/" in file.name, file.plane is not Plane.HOT, file.name


def _file_line(file: FileEntry) -> Line:
    size = "not opened" if file.size is None else byte_size(file.size)
    return line(_plane_span(file.plane), (f"{size:>10}  ", Style.DIM), file.name, target=file.name)


def _plane_span(plane: Plane | None) -> Span:
    if plane is None:
        return " ", Style.DIM
    return padded(plane.value, _PLANE_WIDTH), Style.ACCENT if plane is Plane.HOT else Style.DIM


def _advice_lines(advice: Sequence[str]) -> Iterator[Line]:
    if not advice:
        return
    yield BLANK
    yield section("The producer's reading order")
    for step, text in enumerate(advice, 1):
        yield line(f"{step}. {text}", hang=3)


def file_lines(source: Source, name: str) -> list[Line]:
    """Text, JSON or Markdown. A link stays text. Raises UnreadableError."""
    data = _start_of(source, name)
    if b"\0" in data[:_BINARY_SAMPLE]:
        size = byte_size(source.size(name) or 0)
        return [line((f"Binary data, {size}. There is nothing to show as text.", Style.DIM))]
    lines = _content_lines(name, data[:_MOST_SHOWN].decode("utf-8", "replace"))
    if len(data) > _MOST_SHOWN:
        lines += [BLANK, line((f"Only the first {byte_size(_MOST_SHOWN)} of this file are shown.", Style.WARN))]
    return lines


def _start_of(source: Source, name: str) -> bytearray:
    """A little more than is shown, if there is more."""
    source.open(name).close()  # This raises, where reading by blocks would only leave a notice.
    data = bytearray()
    for block in TextFile(source, name).blocks():
        data += block
        if len(data) > _MOST_SHOWN:
            break
    return data


def _content_lines(name: str, text: str) -> list[Line]:
    if not text:
        return []
    if text.lstrip().startswith(("{", "[")):
        return _json_file_lines(text)
    if name.endswith(".md"):
        return markdown_lines(text)
    return list(text_lines(text))


def _json_file_lines(text: str) -> list[Line]:
    value = jsonio.opened(text.strip())
    if isinstance(value, str):  # No single document: JSON lines, or one that was cut off.
        return list(text_lines(text, Style.JSON))
    return json_lines(value)


def markdown_lines(text: str) -> list[Line]:
    """The text as it is written, with its headings standing out."""
    return [_as_heading(row) if row.text.startswith("#") else row for row in text_lines(text)]


def _as_heading(row: Line) -> Line:
    return row._replace(spans=((row.text, Style.TITLE),))
