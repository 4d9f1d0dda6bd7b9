"""Files with one value on each line, as any editor or spreadsheet saves them."""

from __future__ import annotations

import re
from pathlib import Path

from trailview.errors import TrailviewError
from trailview.files.limits import Limits
from trailview.files.lines import TextFile
from trailview.files.source import Member, lone


def values_by_line(path: str) -> dict[int, str]:
    rows = enumerate(re.split(r"\r\n|\r|\n", _text_of(path)), 1)
    return {number: row.strip() for number, row in rows if row.strip()}


def _text_of(path: str) -> str:
    """Decoded as a bundle's files are, so that a BOM or UTF-16 does no harm. What is not UTF-8 is Windows-1252."""
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise TrailviewError(f"{path}: {error.strerror}; give a file with one value on each line") from None
    source = lone(path, Limits(), path, Member.holding(data), None)
    lines = TextFile(source, path).read().splitlines(keepends=True)
    return "".join(map(_decoded, lines))


def _decoded(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
