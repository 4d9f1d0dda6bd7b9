"""Measuring text in terminal cells, of which a character takes none, one or two."""

from __future__ import annotations

from bisect import bisect_right

MOST_CHARACTERS_IN_A_CELL = 4  # A letter and its combining marks.


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Rich is slow to import, and most commands never need it.

    return cell_len(text)


def fitting_start(text: str, width: int) -> str:
    """The longest start of `text` that fits in `width` cells."""
    if text.isascii():
        return text[: max(width, 0)]
    longest = min(len(text), MOST_CHARACTERS_IN_A_CELL * (width + 1))
    length = bisect_right(range(1, longest + 1), width, key=lambda end: cell_width(text[:end]))
    return text[:length]
