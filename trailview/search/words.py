"""Splitting text into words, and finding the words that a query word may mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

# What a word scores, by how it relates to the word that was asked for.
EXACT = 8
PREFIX = 6
INSIDE = 4
TYPO = 3
_TYPO_IN_PREFIX = 1

_SPELLABLE_LENGTHS = range(3, 40)
_SHORTEST_WITH_A_TYPO = 4
_SHORTEST_PREFIX_WITH_A_TYPO = 6
_SHORTEST_WITH_TWO_TYPOS = 8
_MOST_GUESSES = 50

_WORD = re.compile(r"[^\W_]+")
_ASCII_BREAKS = str.maketrans({chr(code): " " for code in range(128) if not chr(code).isalnum()})

Meanings = dict[str, int]
"""The words that one word of a query may mean, with their scores."""


def words_of(text: str) -> list[str]:
    if text.isascii():
        return text.lower().translate(_ASCII_BREAKS).split()
    return _WORD.findall(unicodedata.normalize("NFC", text).casefold())


def typos_allowed(word: str) -> int:
    """Numbers and short words have too many neighbours to guess."""
    digits = [character for character in word if character.isdigit()]
    if len(word) < _SHORTEST_WITH_A_TYPO or len(digits) > 1:
        return 0
    return 1 if len(word) < _SHORTEST_WITH_TWO_TYPOS else 2


class Vocabulary:
    """Distinct words, to be found by a part of them or despite a typo."""

    def __init__(self, words: Collection[str] = ()) -> None:
        self._listing = "\n"  # A word on each line, so that one `find` looks through them all.
        self._spellable: list[str] = []
        self.extend(words)

    def extend(self, new_words: Collection[str]) -> None:
        if not new_words:
            return
        self._listing = "".join((self._listing, "\n".join(new_words), "\n"))
        self._spellable.extend(word for word in new_words if len(word) in _SPELLABLE_LENGTHS and not word.isdigit())

    def holding(self, wanted: str) -> Meanings:
        """The words that contain `wanted`. This also serves scripts without spaces."""
        listing = self._listing
        found = {}
        at = listing.find(wanted)
        while at >= 0:
            start = listing.rfind("\n", 0, at) + 1
            end = listing.find("\n", at)
            word = listing[start:end]
            if at > start:
                found[word] = INSIDE
            elif word == wanted:
                found[word] = EXACT
            else:
                found[word] = PREFIX
            at = listing.find(wanted, end)
        return found

    def near(self, wanted: str) -> Meanings:
        """The words a typo or two away."""
        if not typos_allowed(wanted):
            return {}
        found = self._misspelt_as(wanted)
        if not found and len(wanted) >= _SHORTEST_PREFIX_WITH_A_TYPO:
            return self._begun_as(wanted)
        return found

    def _misspelt_as(self, wanted: str) -> Meanings:
        # rapidfuzz is slow to import, and most queries have no typo.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        allowed = typos_allowed(wanted)
        close = process.extract(wanted, self._spellable, scorer=OSA.distance, score_cutoff=allowed, limit=_MOST_GUESSES)
        return {word: TYPO + 1 - int(typos) for word, typos, _ in close}

    def _begun_as(self, wanted: str) -> Meanings:
        """For a typo in a word that is still being typed."""
        from rapidfuzz.distance import OSA

        length = len(wanted)
        longer = [word for word in self._spellable if word[0] == wanted[0] and len(word) > length]
        found = {}
        for word in longer:
            typos = min(OSA.distance(wanted, word[:length]), OSA.distance(wanted, word[: length + 1]))
            if typos <= 1:
                found[word] = _TYPO_IN_PREFIX
        return found
