"""Measuring text in terminal cells, of which a character takes none, one or two."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right

MOST_CHARACTERS_IN_A_CELL = 4  # A letter and its combining marks.
_MAY_BE_A_SPACING_MARK = re.compile("[\u0900-\u1cff\ua800-\uabff\U00011000-\U0001d1ff]")


def cell_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Rich is slow to import, and most commands never need it.

    width = cell_len(text)
    for character in _MAY_BE_A_SPACING_MARK.findall(text):
        # Rich gives such a vowel sign no cell, but tmux, xterm and all that ask the C library give it one.
        if unicodedata.category(character) == "Mc" and not cell_len(character):
            width += 1
    return width


def fitting_start(text: str, width: int) -> str:
    """The longest start of `text` that fits in `width` cells."""
    if text.isascii():
        return text[: max(width, 0)]
    longest = min(len(text), MOST_CHARACTERS_IN_A_CELL * (width + 1))
    length = bisect_right(range(1, longest + 1), width, key=lambda end: cell_width(text[:end]))
    return text[:length]
