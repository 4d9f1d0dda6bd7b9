"""Finding known values in text that OCR read: with look-alike letters swapped, spaces astray and a slip or two."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from trailview.media import look_alikes
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.hits import Hit, Rank
from trailview.privacy.matching.known import KnownValue

_SHORTEST = 5  # In letters and digits. The rules still find a shorter value where it was read exactly.
_INSIDE_WORDS_FROM = 12
_CHARACTERS_PER_SLIP = 10
_MOST_SLIPS = 3
_CUT_FROM = 48  # A longer value is looked for piece by piece, since a screen wraps it or cuts it off.
_PIECE = 24


class NearMatch(NamedTuple):
    hit: Hit
    slips: int  # Beyond look-alikes and spaces. With any, it may be another value that resembles the known one.


class _Skeleton(NamedTuple):
    """Of a text, its letters and digits, in a form that is the same for all look-alikes."""

    letters: str
    positions: list[int]  # Of each, in the text.


class _Sought(NamedTuple):
    letters: str
    known: KnownValue


class ForgivingSearch:
    def __init__(self, values: Iterable[KnownValue]) -> None:
        self._sought = list(dict.fromkeys(sought for known in values for sought in _forms_of(known)))

    def find(self, text: str) -> Iterator[NearMatch]:
        """They may overlap."""
        skeleton = _skeleton(text)
        for letters, known in self._sought:
            for first, last, slips in _occurrences(letters, skeleton.letters):
                start = skeleton.positions[first]
                end = skeleton.positions[last - 1] + 1
                if len(letters) >= _INSIDE_WORDS_FROM or _stands_alone(text, start, end):
                    yield NearMatch(_hit(text, start, end, known), slips)


def _skeleton(text: str) -> _Skeleton:
    letters = []
    positions = []
    for position, character in enumerate(text):
        bare = look_alikes.folded(unicodedata.normalize("NFKD", character))[0]
        if bare.isalnum():
            letters.append(bare)
            positions.append(position)
    return _Skeleton("".join(letters), positions)


def _forms_of(known: KnownValue) -> Iterator[_Sought]:
    for spelling in known.spellings():
        letters = _skeleton(spelling).letters
        if len(letters) < _SHORTEST or all(map(is_ordinary, spelling.split())):
            continue
        if len(letters) < _CUT_FROM:
            yield _Sought(letters, known)
            continue
        for start in [*range(0, len(letters) - _PIECE, _PIECE), len(letters) - _PIECE]:
            yield _Sought(letters[start : start + _PIECE], known)


class _Occurrence(NamedTuple):
    start: int
    end: int
    slips: int


def _occurrences(sought: str, letters: str) -> set[_Occurrence]:
    """Of one piece more than there may be slips, at least one stands unchanged in any match."""
    most_slips = min(len(sought) // _CHARACTERS_PER_SLIP, _MOST_SLIPS)
    length = len(sought) // (most_slips + 1)
    offsets = range(0, length * (most_slips + 1), length)
    starts = {found - offset for offset in offsets for found in _positions(sought[offset : offset + length], letters)}
    closest = (_closest(sought, letters, start, most_slips) for start in starts)
    return {occurrence for occurrence in closest if occurrence.slips <= most_slips}


def _positions(piece: str, letters: str) -> Iterator[int]:
    position = letters.find(piece)
    while position >= 0:
        yield position
        position = letters.find(piece, position + 1)


def _closest(sought: str, letters: str, about: int, most_slips: int) -> _Occurrence:
    """Of those that are equally close, the longest, so that no letter of the value is left showing."""
    shifts = range(-most_slips, most_slips + 1)
    candidates = []
    for at_start, at_end in product(shifts, shifts):
        start = max(about + at_start, 0)
        end = min(about + len(sought) + at_end, len(letters))
        slips = Levenshtein.distance(sought, letters[start:end], score_cutoff=most_slips)
        candidates.append(_Occurrence(start, end, slips))
    return min(candidates, key=lambda each: (each.slips, each.start - each.end))


def _stands_alone(text: str, start: int, end: int) -> bool:
    return not text[max(start - 1, 0) : start].isalnum() and not text[end : end + 1].isalnum()


def _hit(text: str, start: int, end: int, known: KnownValue) -> Hit:
    value = text[start:end]
    return Hit(start, end, known.kind, confidence=known.confidence, value=value, rank=Rank.KNOWN, whole=known.value)
