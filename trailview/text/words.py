"""Short forms of text, counts and sizes."""

from __future__ import annotations

import re

from trailview.text.colours import without_colours

_WHITE_SPACE = re.compile("[ \t\r\n]+")
_READ_PER_KEPT = 4  # Leaves room for the white space that folding takes out.
_KIB = 1024


def clip(text: str, length: int) -> str:
    """At most `length` characters, ending in an ellipsis if any were cut."""
    if len(text) <= length:
        return text
    return text[: length - 1] + "…"


def one_line(text: str, length: int = 400) -> str:
    """The start of `text` with its white space folded and no colour codes.

    Cuts first, since `text` may be megabytes.
    """
    if len(text) <= length and "  " not in text and text.isprintable():
        return text.strip(" ")
    start = text[: _READ_PER_KEPT * length]
    folded = _WHITE_SPACE.sub(" ", without_colours(start)).strip(" ")
    if len(start) < len(text):
        folded += "…"
    return clip(folded, length)


def counted(count: int, noun: str, plural: str = "") -> str:
    if count != 1:
        noun = plural or f"{noun}s"
    return f"{count:,} {noun}"


def byte_size(size: float) -> str:
    if size < _KIB:
        return f"{size:.0f} B"
    for unit in ("KiB", "MiB"):
        size /= _KIB
        if size < 10:
            return f"{size:.1f} {unit}"
        if size < _KIB:
            return f"{size:.0f} {unit}"
    return f"{size / _KIB:.1f} GiB"
