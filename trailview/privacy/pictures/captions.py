"""Values that a picture gives away by where they stand: beside a label, or in the column under a heading."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.privacy.detectors.api import Extent, NameDetector, Role
from trailview.privacy.detectors.people import POSSIBLE_NAME
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.matching import records
from trailview.privacy.matching.meanings import Vocabulary, words_of
from trailview.privacy.pictures.passages import Passage

_MOST_WORDS_IN_A_LABEL = 4
_FEWEST_COLUMNS = 3
_PLAIN_WORDS = re.compile(r"[A-Z][a-z]+(?: (?:[A-Za-z]+|\d\d?))*[?.…]*")
_ONE_WORD = re.compile(r"[^\W\d]+")

# In heights of a line.
_FURTHEST_BESIDE = 16
_FURTHEST_BELOW = 2.5
_MOST_INDENT = 1.2


class Captions:
    def __init__(self, rows: list[list[Passage]], vocabulary: Vocabulary) -> None:
        self._rows = rows
        self._vocabulary = vocabulary
        self._shows_a_person = any(self._labels_a_contact(phrase) for row in rows for phrase in row)

    def captioned(self) -> Iterator[tuple[Passage, NameDetector]]:
        """Each phrase that may be a label's value, with the detector that the label calls for."""
        for row_number, row in enumerate(self._rows):
            for position, label in enumerate(row):
                detector = self._detector_for(label)
                if detector is None:
                    continue
                for value in self._values_of(row_number, position):
                    if detector.extent is not Extent.WORD or not _is_plain_words(value):
                        yield value, detector

    def _labels_a_contact(self, phrase: Passage) -> bool:
        if not _could_be_a_label(phrase):
            return False
        return records.may_show_a_person(words_of(phrase.text), self._vocabulary.meaning_of(_name_in(phrase)))

    def _detector_for(self, label: Passage) -> NameDetector | None:
        """As in a record, `Name` and `City` say something only where there is a person."""
        if not _could_be_a_label(label):
            return None
        meaning = self._vocabulary.meaning_of(_name_in(label))
        if isinstance(meaning, NameDetector):
            return meaning
        if meaning is Role.PERSON:
            return POSSIBLE_NAME
        return records.beside_a_person(words_of(label.text)) if self._shows_a_person else None

    def _values_of(self, row_number: int, position: int) -> list[Passage]:
        row = self._rows[row_number]
        label = row[position]
        beside = [phrase for phrase in row[position + 1 : position + 2] if self._is_value_beside(label, phrase)]
        if beside and (label.text.endswith(":") or len(row) < _FEWEST_COLUMNS):
            return beside
        beside = [phrase for phrase in beside if not _ONE_WORD.fullmatch(phrase.text)]  # That is the next heading.
        return beside + list(self._values_under(label, row_number))

    def _is_value_beside(self, label: Passage, phrase: Passage) -> bool:
        is_near = phrase.box.left - label.box.right < _FURTHEST_BESIDE * label.box.height
        return is_near and self._could_be_a_value(phrase)

    def _values_under(self, label: Passage, row_number: int) -> Iterator[Passage]:
        """A form has one, and a table as many as it has rows."""
        heading = label.box
        is_table = len(self._rows[row_number]) >= _FEWEST_COLUMNS
        bottom = heading.bottom
        for row in self._rows[row_number + 1 :]:
            for phrase in row:
                if abs(phrase.box.left - heading.left) > _MOST_INDENT * heading.height:
                    continue
                if phrase.box.top - bottom > _FURTHEST_BELOW * heading.height or self._is_a_label(phrase):
                    return
                if self._could_be_a_value(phrase):
                    yield phrase
                if not is_table:
                    return
                bottom = phrase.box.bottom

    def _is_a_label(self, phrase: Passage) -> bool:
        return phrase.text.endswith(":") or self._labels_a_contact(phrase) or self._detector_for(phrase) is not None

    def _could_be_a_value(self, phrase: Passage) -> bool:
        return not self._is_a_label(phrase) and not all(map(is_ordinary, phrase.text.split()))


def _could_be_a_label(phrase: Passage) -> bool:
    name = _name_in(phrase)
    return len(name.split()) <= _MOST_WORDS_IN_A_LABEL and "@" not in name and sum(map(str.isdigit, name)) <= 1


def _is_plain_words(phrase: Passage) -> bool:
    """Beside `Password`, they are those of a button or a link, such as `Show` or `Remember me`."""
    return _PLAIN_WORDS.fullmatch(phrase.text) is not None


def _name_in(label: Passage) -> str:
    return label.text.strip(" :：*").lower()
