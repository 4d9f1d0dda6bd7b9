"""The kinds of finding, and what a format tells the audit about itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from trailview.model.json import EMPTY, Json, JsonPath
from trailview.model.structure import Layout, LongList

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
PASSWORD = Kind("password", "PASSWORD", hides_start=True)

_LONGEST_HEADER_NAME = 200
_CREDENTIAL_HEADER = (
    r"(?!access-control-|sec-websocket-key|idempotency|x-idempotency|.*(?:cache|surrogate|page|continuation)-)"
    r"(?:.*[-_])?(?:authorization|auth|authentication|(?:api|access|secret|subscription|license)[-_]?key|secret|token"
    r"|accesstoken|authtoken|[cx]srf(?:token)?|requestverificationtoken|password|session(?:[-_]?id)?|jwt|assertion"
    r"|dpop|signature|credentials?|bypass)"
)


class Sense(Enum):
    """What a format knows a string to be by its place, whatever it looks like."""

    STRUCTURE = auto()  # Such as a header's name. It is never a finding, and never changes.
    NAME = auto()  # Of a cookie or a parameter. It can hold a value, but is none for spelling one.
    URL = auto()  # Readers refuse one that has a bracket before its path.
    COOKIE = auto()  # The value of one.
    COOKIE_HEADER = auto()
    SET_COOKIE_HEADER = auto()
    CREDENTIAL = auto()  # All of it, but for a scheme such as `Bearer`.
    TOKENS = auto()  # Whatever looks random in it is a credential.
    QUOTED_TOKENS = auto()  # The same for its quoted strings: in a test's source, or a request for a token.
    HEADER_LINES = auto()  # Each a name, a colon and a value.
    PUBLIC_CODE = auto()  # A script or a style sheet, in which a telling name proves nothing.
    BASE64 = auto()
    BASE64_CODE = auto()


@lru_cache(1024)
def sense_of_header(name: str) -> Sense | None:
    name = name[:_LONGEST_HEADER_NAME].lower()
    if name in ("cookie", "cookie2"):
        return Sense.COOKIE_HEADER
    if name in ("set-cookie", "set-cookie2"):
        return Sense.SET_COOKIE_HEADER
    if name == "sec-websocket-protocol":
        return Sense.TOKENS
    return Sense.CREDENTIAL if re.fullmatch(_CREDENTIAL_HEADER, name) else None


class Build(Enum):
    """How a file is made, where its name does not tell."""

    JSON_LINES = auto()
    LONG_DOCUMENT = auto()  # JSON with the format's `long_list`.
    PUBLIC_CODE = auto()
    OWN_CODE = auto()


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
    harmless: frozenset[str] = (
        frozenset()
    )  # Such as the server's address. They are findings only if the user lists them.
    builds: Mapping[str, Build] = EMPTY  # By the names of files.
    inferred_kinds: frozenset[str] = frozenset()  # Of events that are worked out from values, which a copy may lack.
    long_list: LongList | None = None
    # Given a record of a file in `builds`: a line, or an element of the long list.
    senses_in: Callable[[Json], Iterable[tuple[JsonPath, Sense]]] | None = None
