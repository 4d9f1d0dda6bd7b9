"""Short forms of text, counts and sizes."""

from __future__ import annotations

import re


def clip(text: str, length: int) -> str:
    """At most `length` characters, ending in an ellipsis if any were cut."""
    return text if len(text) <= length else text[: length - 1] + "…"


def one_line(text: str, length: int = 400) -> str:
    """The start of `text` with its white space folded. Cuts first, since `text` may be megabytes."""
    if len(text) <= length and "  " not in text and text.isprintable():
        return text.strip(" ")
    folded = re.sub("[ \t\r\n]+", " ", text[: 4 * length]).strip(" ")
    return clip(folded + "…" if len(text) > 4 * length else folded, length)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def byte_size(size: float) -> str:
    for unit in ("B", "KiB", "MiB"):
        if size < 1024:
            return f"{size:.0f} {unit}" if unit == "B" or size >= 10 else f"{size:.1f} {unit}"
        size /= 1024
    return f"{size:.1f} GiB"
