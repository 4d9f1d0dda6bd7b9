"""The kinds of finding, and what a format tells the audit about itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from trailview.model.structure import Layout

SCRUBBED = re.compile(r"\[[A-Z-]+-\d+\]")  # What `scrub` leaves in the place of a value.

RECEIPT = "trailview-receipt.json"
RECEIPT_VERSION = 1


class Confidence(IntEnum):
    LOW = 0
    MEDIUM = 1
    HIGH = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Kind(NamedTuple):
    """A kind of finding, with all that is special about its values."""

    name: str  # As reports give it.
    label: str  # Of its placeholders, in capitals and dashes: EMAIL gives [EMAIL-1].
    hides_start: bool = False  # A preview shows none of its letters, however long it is.
    is_number: bool = False  # Punctuation is no part of the value.
    is_opaque: bool = False  # Not text, so no detector can check it.
    can_be_token: bool = True  # A long random value is recognised by a piece of it.
    distinctive_from: int | None = None  # The length from which a value is looked for elsewhere, if not the usual.
    other_spellings: Callable[[str], Sequence[str]] | None = None  # How else a found value may be written.


TYPED_TEXT = Kind("typed text", "TYPED")


class SensitiveSpan(NamedTuple):
    """A leak that only the format can see: the inside of a JSON string, or a stretch of plain text."""

    start: int
    end: int
    kind: Kind
    value: str
    whole: str | None = None  # The value that it is a piece of. Such pieces are replaced here and nowhere else.


FindSpans = Callable[[str, int, str], Iterable[SensitiveSpan]]
"""Given a file's name, a line number and the text that begins on that line."""


def _is_never_a_stand_in(_value: str) -> bool:
    return False


def _find_no_spans(_file: str, _line: int, _text: str) -> Iterable[SensitiveSpan]:
    return ()


class PrivacyHints(NamedTuple):
    kept_keys: frozenset[str] = frozenset()  # Ids, times and kinds that hold the bundle together.
    shape_only_keys: frozenset[str] = frozenset()  # Under these, a telling name proves nothing.
    stand_ins: Callable[[str], object] = _is_never_a_stand_in  # True for the producer's look-alike values.
    image_kind: Kind | None = None  # Set where an image inside the text is a finding of this kind.
    find_spans: FindSpans = _find_no_spans
    span_cues: tuple[bytes, ...] = ()  # Only text that holds one of these is given to `find_spans`.
    layout: Layout = Layout()
