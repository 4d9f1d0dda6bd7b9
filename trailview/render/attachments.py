"""Lines for what the detail of an event shows ahead of its JSON: a picture, a changed row, an HTTP message."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from trailview.model.attachments import Http, Part, Picture, RowChange, Section
from trailview.render.json_tree import json_lines, text_lines
from trailview.render.lines import BLANK, Line, Span, line, padded
from trailview.render.overview import section
from trailview.render.styles import Style
from trailview.text import jsonio
from trailview.text.words import clip, one_line

_WIDEST_COLUMN_NAME = 20
_LONGEST_COLUMN_VALUE = 300
_LONGEST_REQUEST_LINE = 2000
_LONGEST_HEADER_NAME = 200
_LONGEST_HEADER_VALUE = 1000
_LONGEST_TEXT_BODY = 20_000


def part_lines(part: Part) -> list[Line]:
    match part:
        case Picture():
            return [line(("picture ", Style.ACCENT), part.name, ("  v shows it", Style.DIM), hang=2, target=part)]
        case RowChange():
            return [BLANK, *_row_change_lines(part)]
        case Http():
            return [BLANK, *_http_lines(part)]
        case Section():
            return [BLANK, section(part.title), *_without_paths(_section_body(part))]


def _section_body(part: Section) -> Iterable[Line]:
    if isinstance(part.value, str):
        return text_lines(part.value)
    return json_lines(part.value, part.marks)


def _without_paths(lines: Iterable[Line]) -> list[Line]:
    """A line's path is one into its event, and those inside an attachment are not."""
    return [row._replace(path="") for row in lines]


# A changed row


def _row_change_lines(change: RowChange) -> Iterator[Line]:
    yield section("Row", _kind_of_change(change))
    columns = {**change.before, **change.after}
    width = min(max(map(len, columns), default=0), _WIDEST_COLUMN_NAME)
    for name, value in columns.items():
        spans = ((f"  {padded(name, width)}  ", Style.DIM), *_column_spans(change, name))
        yield Line(spans, hang=width + 4, value=value)


def _kind_of_change(change: RowChange) -> str:
    if change.before and change.after:
        return "before → after"
    if change.after:
        return "inserted"
    if change.before:
        return "deleted"
    return "not recorded"


def _column_spans(change: RowChange, name: str) -> list[Span]:
    values = [one_line(jsonio.dumps(row[name]), _LONGEST_COLUMN_VALUE) for row in change if name in row]
    old = values[0]
    new = values[-1]
    if old == new:
        return [(old, Style.PLAIN)]
    return [(old, Style.REMOVED), (" → ", Style.DIM), (new, Style.ADDED)]


# An HTTP message


def _http_lines(http: Http) -> Iterator[Line]:
    yield line((_start_line(http), Style.TITLE), hang=2)
    if http.note:
        yield line((f"‹{http.note}›", Style.WARN))
    for name in _header_names(http):
        yield _header_line(http, name)
    yield from _without_paths(_body_lines(http))


def _start_line(http: Http) -> str:
    if http.method:
        return clip(f"{http.method} {http.url}", _LONGEST_REQUEST_LINE)
    return f"HTTP {http.status or 'no answer'}"


def _header_names(http: Http) -> list[str]:
    """With those of which the producer left only a mark."""
    marked = [str(path[0]) for path in http.header_marks if path]
    return list(dict.fromkeys([*http.headers, *marked]))


def _header_line(http: Http, name: str) -> Line:
    value = jsonio.as_text(http.headers.get(name))
    mark = http.header_marks.get((name,))
    spans = (
        (f"{clip(name, _LONGEST_HEADER_NAME)}: ", Style.KEY),
        (clip(value, _LONGEST_HEADER_VALUE), Style.PLAIN),
        (f"  ‹{mark}›" if mark else "", Style.WARN),
    )
    return Line(spans, hang=2, value=value)


def _body_lines(http: Http) -> Iterable[Line]:
    body = jsonio.opened(http.body)
    if body is None:
        return ()
    if isinstance(body, str) and not http.body_marks:
        return text_lines(clip(body, _LONGEST_TEXT_BODY))
    return json_lines(body, http.body_marks)
