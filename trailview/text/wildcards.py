"""Patterns in which `*` stands for any text, and all else for itself."""

from __future__ import annotations

import unicodedata


def fits(pattern: str, text: str) -> bool:
    """The whole text, whatever its case. Nothing is tried twice, however many stars there are."""
    first, *rest = _folded(pattern).split("*")
    text = _folded(text)
    if not rest:
        return text == first
    if not text.startswith(first):
        return False
    *middle, last = rest
    position = len(first)
    for piece in middle:
        position = text.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return text.endswith(last, position)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()
