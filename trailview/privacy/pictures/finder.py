"""The audit's rules, run over the text of a picture."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from trailview.model.pictures import Box, PictureText
from trailview.model.privacy import Confidence
from trailview.privacy.detectors.api import Meaning
from trailview.privacy.hits import Hit, in_context, leaves, without_overlaps
from trailview.privacy.pictures.captions import Captions
from trailview.privacy.pictures.misread import STRAY_SPACES, misread_hits
from trailview.privacy.pictures.passages import Passage, joined, paragraphs_in, phrases_by_row
from trailview.privacy.pictures.slips import ForgivingSearch
from trailview.privacy.scanner import Scanner

# A line that was broken in the middle of a token or an address, rather than at a space.
_ENDS_MID_VALUE = re.compile(r"(?:[\w+/=.-]{24}|\w[@_-]|@[\w-]+\.?)$", re.ASCII)
_IS_A_WORD = re.compile(r"[A-Z][a-z]*\b")
_LOOK_BACK = 64


class Mark(NamedTuple):
    hit: Hit
    boxes: tuple[Box, ...]  # More than one where the value wraps.
    is_by_position: bool = False  # Only a label near it gave it away, which is too little to look for it elsewhere.


class Finder:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._forgiving = ForgivingSearch(scanner.known.values)

    def marks_in(self, text: PictureText) -> list[Mark]:
        """From the top. A value may be found in several ways, and the first that covers it counts."""
        rows = phrases_by_row(text)
        marks: list[Mark] = []
        for mark in (*self._in_passages(rows), *self._by_position(rows)):
            if not _is_covered(mark, marks):
                marks = [other for other in marks if not _gives_way(other, mark)]
                marks.append(mark)
        return sorted(marks, key=lambda mark: (mark.boxes[0].top, mark.boxes[0].left))

    def hits_in(self, text: str) -> list[Hit]:
        """In order, and without overlaps."""
        by_rule = self._by_rule(text, None)
        near = [match for match in self._forgiving.find(text) if self._is_wanted(match.hit)]
        # Of two hits on one stretch, the first names it.
        exact = [match.hit for match in near if match.slips == 0]
        guesses = [match.hit for match in near if match.slips > 0] + list(filter(self._is_wanted, misread_hits(text)))
        sure = without_overlaps([*exact, *by_rule])
        new = [guess for guess in guesses if not any(hit.covers(guess) for hit in sure)]
        return in_context(text, without_overlaps([*sure, *new]))

    def _by_rule(self, text: str, meaning: Meaning) -> list[Hit]:
        return [hit for hit in leaves(self._scanner.scan_value(text, meaning)) if not hit.kind.is_opaque]

    def _is_wanted(self, hit: Hit) -> bool:
        """What was read may be an allowed value that only resembles a known one."""
        return self._scanner.is_wanted(hit) and not self._scanner.allows(hit._replace(whole=None))

    def _in_passages(self, rows: list[list[Passage]]) -> Iterator[Mark]:
        for row in rows:
            for phrase in row:
                yield from self._in_passage(phrase)
        for lines in paragraphs_in(rows):
            wrapped = [*self._in_passage(joined(lines, " ")), *self._in_passage(_unbroken(lines))]
            yield from (mark for mark in wrapped if len(mark.boxes) > 1)

    def _in_passage(self, passage: Passage) -> Iterator[Mark]:
        for reading in dict.fromkeys((passage, passage.without(STRAY_SPACES))):
            yield from _marks(reading, self.hits_in(reading.text))

    def _by_position(self, rows: list[list[Passage]]) -> Iterator[Mark]:
        for phrase, detector in Captions(rows, self._scanner.vocabulary).captioned():
            hits = self._by_rule(phrase.text, detector)
            guesses = [hit._replace(confidence=min(hit.confidence, Confidence.MEDIUM)) for hit in hits]
            for mark in _marks(phrase, filter(self._scanner.is_wanted, guesses)):
                yield mark._replace(is_by_position=True)


def _marks(passage: Passage, hits: Iterable[Hit]) -> Iterator[Mark]:
    for hit in hits:
        if boxes := passage.boxes_between(hit.start, hit.end):
            yield Mark(hit._replace(encoders=()), boxes)


def _unbroken(lines: list[Passage]) -> Passage:
    """The lines as one, without a space where a value seems to run on."""
    passage = lines[0]
    for line in lines[1:]:
        runs_on = _ENDS_MID_VALUE.search(passage.text[-_LOOK_BACK:]) and not _IS_A_WORD.match(line.text)
        passage = joined((passage, line), "" if runs_on else " ")
    return passage


def _gives_way(mark: Mark, wider: Mark) -> bool:
    """A guess that a value runs on into the next line does not hide what is sure."""
    return wider.hit.confidence >= mark.hit.confidence and _is_covered(mark, [wider])


def _is_covered(mark: Mark, others: list[Mark]) -> bool:
    boxes = [box for other in others for box in other.boxes]
    return all(any(_covers(box, wanted) for box in boxes) for wanted in mark.boxes)


def _covers(box: Box, other: Box) -> bool:
    return box.top <= other.middle < box.bottom and box.left <= other.left and other.right <= box.right
