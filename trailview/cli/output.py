"""What the commands write: lines for people, documents for programs, and notices."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from trailview.cli.terminal import needs_ascii, shows_colour
from trailview.model.notices import Notice
from trailview.render.lines import Line, Span, layout
from trailview.render.styles import Style
from trailview.text.inert import inert

_SGR_CODES = {
    Style.DIM: "2",
    Style.BOLD: "1",
    Style.TITLE: "1",
    Style.ERROR: "31",
    Style.ALARM: "1;31",
    Style.WARN: "33",
    Style.OK: "32",
    Style.ACCENT: "36",
    Style.ACTION: "35",
    Style.NETWORK: "34",
    Style.DATABASE: "36",
    Style.KEY: "34",
    Style.STRING: "32",
    Style.NUMBER: "36",
    Style.CONSTANT: "35",
    Style.MATCH: "1;4",
    Style.MARK: "1;36",
    Style.ADDED: "32",
    Style.REMOVED: "31",
    Style.LINK: "4;36",
    Style.CLICKED: "1;7",
    Style.APPEARED: "7;33",
}
_WRITE_SIZE = 4096  # A larger write into a closed pipe can fail without saying so.


def complain(message: str) -> None:
    print(f"trailview: {inert(message, ascii_only=needs_ascii(sys.stderr))}", file=sys.stderr)


def print_notices(notices: Iterable[Notice]) -> None:
    sys.stdout.flush()
    for notice in notices:
        complain(f"note: {notice}")


def print_lines(lines: Iterable[Line], *, ascii_only: bool = False) -> None:
    ascii_only = ascii_only or needs_ascii(sys.stdout)
    text_of = _coloured if shows_colour() else _plain
    for line in lines:
        (row,) = layout(line, None, ascii_only=ascii_only)
        text = "".join(map(text_of, row))
        sys.stdout.write(text.rstrip(" ") + "\n")


def _plain(span: Span) -> str:
    text, _style = span
    return text


def _coloured(span: Span) -> str:
    text, style = span
    if text and style in _SGR_CODES:
        return f"\x1b[{_SGR_CODES[style]}m{text}\x1b[0m"
    return text


def print_document(text: str) -> None:
    """As UTF-8 whatever the locale, since a document is for a file or another program."""
    sys.stdout.flush()
    data = memoryview(text.encode())
    for start in range(0, len(data), _WRITE_SIZE):
        sys.stdout.buffer.write(data[start : start + _WRITE_SIZE])
