"""What an audit found, and what a scrub did. All of it is frozen, since it crosses threads."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from trailview.model.attachments import Picture
from trailview.model.json import EMPTY, Json
from trailview.model.marks import Mark
from trailview.model.notices import Notice
from trailview.model.pictures import Box
from trailview.model.privacy import Confidence, Kind


class Context(NamedTuple):
    """The text on either side of a value. It is not masked."""

    before: str = ""
    after: str = ""


class InPicture(NamedTuple):
    """Where in a picture a value was read."""

    key: str  # Of the picture.
    boxes: tuple[Box, ...]  # More than one where it wraps.
    frame: int = 0
    ms: float | None = None  # Since the start of a video or an animation. None in a still.

    @property
    def can_be_painted(self) -> bool:
        return self.ms is None


class Finding(NamedTuple):
    """One occurrence of a value. `file` and `path` are masked; `value` and the stored names are not."""

    file: str
    line: int | None  # None for a finding in the file's name, or in a file that is a picture.
    path: str
    kind: Kind
    confidence: Confidence
    group: str
    value: str
    stored_file: str
    stored_path: str
    context: Context
    picture: InPicture | None = None

    def preview(self, reveal: bool = False) -> str:
        return _preview(self.value, self.kind, reveal=reveal)


class Group(NamedTuple):
    """Every occurrence of one value. `name` is its placeholder without the brackets, such as EMAIL-1."""

    name: str
    kind: Kind
    confidence: Confidence
    value: str
    findings: tuple[Finding, ...]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(finding.file for finding in self.findings))

    def preview(self, reveal: bool = False) -> str:
        return _preview(self.value, self.kind, reveal=reveal)


class Unchecked(NamedTuple):
    """Something that the audit could not clear. `file` is masked."""

    file: str
    reason: str
    stored_file: str | None = None  # None where it is no file of the bundle, and so cannot be kept.
    is_whole_file: bool = True


class ReadPicture(NamedTuple):
    """A picture or a video whose text the audit read. `picture` has a masked name."""

    key: str  # What it is kept by.
    picture: Picture
    stored_file: str
    is_whole_file: bool
    is_still: bool  # The others are also listed as unchecked.


def key_of(encoded: str) -> str:
    """Of a picture inside text, given its base64. A file's key is its name, which never begins with a slash."""
    return "/" + hashlib.blake2b(encoded.encode("utf-8", "replace"), digest_size=16).hexdigest()


class AuditVerdict(StrEnum):
    """None of these means safe."""

    LEAKS = "leaks"
    UNCHECKED = "unchecked"
    NONE_FOUND = "none-found"


class Audit(NamedTuple):
    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]
    groups: tuple[Group, ...]  # The surest first.
    file_count: int
    pictures: tuple[ReadPicture, ...] = ()

    @property
    def stills(self) -> list[ReadPicture]:
        return [each for each in self.pictures if each.is_still]

    @property
    def verdict(self) -> AuditVerdict:
        if self.findings:
            return AuditVerdict.LEAKS
        if self.unchecked:
            return AuditVerdict.UNCHECKED
        return AuditVerdict.NONE_FOUND


class Replacement(NamedTuple):
    placeholder: str
    kind: Kind
    times: int


class Sparing(StrEnum):
    """Why a finding is still in a copy. The values are shown."""

    ALLOWED = "allowed"
    BELOW_CONFIDENCE = "below the least confidence asked for"
    MEDIA = "kept as media"
    UNPAINTED = "in video or a GIF, which is never painted"
    NEW_GUESS = "a guess that only the copy gives; audit it to see"


class Kept(NamedTuple):
    kind: str
    why: Sparing
    values: int
    times: int


class KeptPicture(NamedTuple):
    """One that was read, painted where need be, and read again."""

    name: str  # Masked.
    painted: int  # How many findings were painted over.


class Scrubbed(NamedTuple):
    out: Path
    replaced: tuple[Replacement, ...]
    omitted: tuple[Unchecked, ...]
    kept_unchecked: tuple[Unchecked, ...]
    notices: tuple[Notice, ...]  # The bundle's notices, masked.
    kept: tuple[Kept, ...] = ()
    receipt: Mapping[str, Json] = EMPTY
    holds_receipt: bool = False  # A copy that is one file has no room for it.
    pictures: tuple[KeptPicture, ...] = ()
    marks: tuple[Mark, ...] = ()  # As the copy has them.
    notes_file: Path | None = None  # Where they lie, if that is beside the copy.


PICTURE_CAVEAT = "Faces, and text that OCR did not read, may remain in the pictures."

_SHOWS_TWO_FROM = 16
_SHOWS_FOUR_FROM = 32


def _preview(value: str, kind: Kind, *, reveal: bool) -> str:
    """The value, or only its length and, if it is long, its first letters."""
    if reveal:
        return value
    return f"{_harmless_start(value, kind)}*** ({len(value):,} characters)"


def _harmless_start(value: str, kind: Kind) -> str:
    if kind.hides_start or len(value) < _SHOWS_TWO_FROM:
        return ""
    if len(value) < _SHOWS_FOUR_FROM:
        return value[:2]
    return value[:4]
