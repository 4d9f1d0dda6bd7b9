"""What a format tells the audit about itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

SCRUBBED = re.compile(r"\[[A-Z-]+-\d+\]")  # What `scrub` leaves in the place of a value.


class Confidence(IntEnum):
    LOW = 0
    MEDIUM = 1
    HIGH = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Kind(NamedTuple):
    """A kind of finding."""

    name: str  # As reports give it.
    label: str  # Of its placeholders: EMAIL gives [EMAIL-1].
    hides_start: bool = False  # A preview shows none of its letters, however long it is.


class Spot(NamedTuple):
    """A leak that only the format can see: the inside of a JSON string, or a stretch of plain text."""

    start: int
    end: int
    kind: str
    value: str
    whole: str = ""  # The value that it is a piece of. Such pieces are replaced here and nowhere else.


class PrivacyHints(NamedTuple):
    kept_keys: frozenset[str] = frozenset()  # Ids, times and kinds that hold the bundle together.
    shape_only_keys: frozenset[str] = frozenset()  # Under these, a telling name proves nothing.
    stand_ins: Callable[[str], object] = lambda _value: False  # True for the producer's look-alike values.
    image_kind: str = ""  # Set where an image inside the text is a finding of this kind.
    spots: Callable[[str, int, str], Iterable[Spot]] = lambda _file, _line, _text: ()
    spot_cues: tuple[bytes, ...] = ()  # Only text that holds one of these can have spots.
