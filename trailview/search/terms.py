"""Matching as typed, for narrowing and counting. A near miss would be counted as a customer who was hit."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

_PHRASE_OR_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)+')
_LETTER_OR_DIGIT = "[0-9a-z]"


def folded(text: str) -> str:
    """The form in which a text is matched."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text).casefold()


def split_query(query: str) -> list[str]:
    """At spaces, but for those in double quotes."""
    pieces = (piece.replace('"', "") for piece in _PHRASE_OR_WORD.findall(query))
    return [piece for piece in pieces if piece.strip()]


class Term:
    """Any part of a text, in any letter case. One with a digit is a number or an id, and no part of a longer one."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = folded(typed)
        self._whole = _whole_pattern(self.text) if re.search("[0-9]", self.text) else None

    def is_in(self, text: str) -> bool:
        """`text` must be `folded`."""
        if self.text not in text:
            return False
        return self._whole is None or self._whole.search(text) is not None


def _whole_pattern(term: str) -> re.Pattern[str]:
    """`2.14` is in `v2.14.1`, but not in `12.14`, `1.2.14` or `2.140`. `u1` is not in `u12` or `menu1`."""
    first_word = re.split("[^0-9a-z]", term)[0]
    last_word = re.split("[^0-9a-z]", term)[-1]
    literal = re.escape(term)
    pattern = literal  # It comes first, and what precedes it is checked afterwards, which is far quicker.
    if first_word.isdigit():
        pattern += rf"(?<![0-9]{literal})(?<![0-9]\.{literal})"
    elif _is_an_id(first_word):
        pattern += f"(?<!{_LETTER_OR_DIGIT}{literal})"
    if last_word.isdigit():
        pattern += "(?![0-9])"
    elif _is_an_id(last_word):
        pattern += f"(?!{_LETTER_OR_DIGIT})"
    return re.compile(pattern)


def _is_an_id(word: str) -> bool:
    return any(map(str.isdigit, word))


class Terms:
    """All of them must be in one text, in any order."""

    def __init__(self, typed: Iterable[str]) -> None:
        self.each = [Term(piece) for piece in typed]

    @property
    def texts(self) -> list[str]:
        return [term.text for term in self.each]

    def are_in(self, text: str) -> bool:
        """Also as a URL spells them."""
        if self._are_in_folded(folded(text)):
            return True
        return "%" in text and self._are_in_folded(folded(unquote(text)))

    def _are_in_folded(self, text: str) -> bool:
        return all(term.is_in(text) for term in self.each)
