"""Splitting text into words, and finding the words that a query word may mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

EXACT, PREFIX, INSIDE, TYPO = 8, 6, 4, 3
_WORD = re.compile(r"[^\W_]+")
_ASCII_BREAKS = str.maketrans({chr(code): " " for code in range(128) if not chr(code).isalnum()})


def words_of(text: str) -> list[str]:
    if text.isascii():
        return text.lower().translate(_ASCII_BREAKS).split()
    return _WORD.findall(unicodedata.normalize("NFC", text).casefold())


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        listed = list(words)
        self._text = "\n" + "\n".join(listed) + "\n"
        self._spellable = [word for word in listed if 2 < len(word) < 40 and not word.isdigit()]

    def holding(self, wanted: str) -> dict[str, int]:
        """The words that contain `wanted`, with their scores. This also serves scripts without spaces."""
        text, found = self._text, {}
        at = text.find(wanted)
        while at >= 0:
            start, end = text.rfind("\n", 0, at) + 1, text.find("\n", at)
            found[text[start:end]] = INSIDE if at > start else EXACT if end - start == len(wanted) else PREFIX
            at = text.find(wanted, end)
        return found

    def near(self, wanted: str) -> dict[str, int]:
        """The words a typo or two away. Numbers and short words have too many such neighbours to guess."""
        if len(wanted) < 4 or sum(map(str.isdigit, wanted)) > 1:
            return {}
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        allowed = 1 if len(wanted) < 8 else 2
        close = process.extract(wanted, self._spellable, scorer=OSA.distance, score_cutoff=allowed, limit=50)
        found = {word: TYPO + 1 - int(distance) for word, distance, _ in close}
        if not found and len(wanted) > 5:  # A typo in a word that is still being typed.
            longer = [word for word in self._spellable if word[0] == wanted[0] and len(word) > len(wanted)]
            found = {
                word: 1
                for word in longer
                if min(OSA.distance(wanted, word[: len(wanted) + more]) for more in (0, 1)) <= 1
            }
        return found
