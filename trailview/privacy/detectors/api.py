"""What a detector is. A value gives itself away by its shape, or by the name that it stands under."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, IntEnum, StrEnum, auto
from typing import NamedTuple

from trailview.model.privacy import Confidence, Kind


class DigitUse(NamedTuple):
    r"""Where it matters to a detector which digits a line holds, rather than only how many.

    A line that differs from a clean one only in digits is not scanned, unless `template` matches it. That pattern
    sees the line with each digit as `0`, and each character of a short hexadecimal hash as `\1`.
    """

    template: bytes | None


ANY_DIGITS = DigitUse(rb"[0\1]")  # Always right, but an audit of a long stream takes several times as long.
NO_DIGITS = DigitUse(None)
LONG_NUMBERS = DigitUse(rb"0(?:[ .()+:/-]{0,2}0){9}")
TOKENS = DigitUse(rb"(?=[a-z]*0)(?=0*[a-z])[a-z0]{8}|(?=[\w.+/-]*[A-Z])(?=[\w.+/-]*0)[\w.+/-]{9}|[\w+/-]{40}")


class Role(StrEnum):
    """What a name can say about its value, other than that it is sensitive."""

    ID = auto()
    IP_ADDRESS = auto()
    PERSON = auto()
    VERSION = auto()
    KEY = auto()  # No value at all, but the key of one.
    KEPT = auto()  # One of the format's `kept_keys`.
    SHAPE_ONLY = auto()  # One of the format's `shape_only_keys`.


class Candidate(NamedTuple):
    """What a pattern matched, with a little of the text on either side."""

    value: str
    before: str
    after: str
    role: Role | None  # Of the name that it stands under.

    @property
    def is_under_an_id(self) -> bool:
        return self.role in (Role.ID, Role.KEPT)


Check = Callable[[Candidate], Confidence | None]
"""A second look at a match. None is for a look-alike."""


@dataclass(frozen=True, eq=False)
class ShapeDetector:
    """Finds values by their shape, wherever they stand."""

    kind: Kind
    pattern: str  # For re2, run on a `shadow`. A group marks the value, where that is not the whole match.
    check: Check
    _: KW_ONLY
    reads_digits: DigitUse = ANY_DIGITS
    spans: Callable[[str], Iterable[tuple[int, int]]] | None = None  # Its own search, for which `pattern` is the cue.
    cue: str | None = None  # A simpler pattern that occurs wherever `pattern` does, for the gate to try instead.


class Part(NamedTuple):
    """The sensitive part of the value under a telling name."""

    start: int
    end: int
    confidence: Confidence


Find = Callable[[str], Iterable[Part]]


class Extent(Enum):
    """How far a value without quotes runs after its label."""

    WORD = auto()
    PHRASE = auto()
    LINE = auto()


class Reach(IntEnum):
    """How loosely a name may be tied to a value, and still speak of it. Each includes those before it."""

    LABELS = auto()  # `pin: 1234`, `--pin 1234`, `<pin>1234`, or a key
    PATHS_AND_LISTS = auto()  # `/pin/1234`, `["pin", "1234", …]`
    LINKED_PROSE = auto()  # `the pin is 1234`
    PROSE = auto()  # `pin 1234`


@dataclass(frozen=True, eq=False)
class NameDetector:
    """Finds values by the key, column or label that they stand under."""

    kind: Kind
    _: KW_ONLY
    names: str  # A pattern for a name's last words, in lower case and with spaces: `api key` for `xApiKey`.
    cues: str  # An re2 pattern. Labels are looked for only in text where some word holds a cue.
    find: Find
    extent: Extent = Extent.WORD
    reach: Reach = Reach.LABELS
    beyond_reach: NameDetector | None = None  # A more demanding detector, for where the name is loosely tied.
    holds_several: bool = False  # The value is a list, so one placeholder in it does not clear the rest.
    reads_digits: DigitUse = ANY_DIGITS


Detector = ShapeDetector | NameDetector

Meaning = NameDetector | Role | None
"""What a name says about the value under it, if anything."""
