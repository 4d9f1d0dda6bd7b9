"""Remembering which lines were clean, so that a stream's endless variations of them are not scanned again.

Two lines get the same verdict if they differ only in the format's own times and ids. They also do if they have the
same template, which leaves out digits and short hashes, as long as no detector reads the digits themselves.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from trailview.privacy.decoding.escapes import ESCAPES_WITH_DIGITS
from trailview.privacy.decoding.structure import incidental_pattern
from trailview.privacy.detectors.api import TOKENS, Detector
from trailview.privacy.matching.known import KnownValue

_MOST_LINES = 1_000_000
_MOST_TEMPLATES = 50_000
_TOO_LONG_FOR_A_TEMPLATE = 2000

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_SHORT_HASH = re.compile(rb"(?<![\w+%\\-])(?=[a-f]*0)(?=0*[a-f])[0a-f]{8,31}(?![\w+-])")
_PART_OF_A_HASH = re.compile(rb"[0a-f]{1,31}")
_HASH_MARK = b"\1"
_LOOPBACK_MARK = b"\2"
_OWN_ID_MARK = b"\3"

_MAY_BE_SPELT_OTHERWISE = re.compile(rb'[^!-~]|["\\/+]')
_START_LENGTH = 6


class CleanLines:
    def __init__(
        self, detectors: Iterable[Detector], kept_keys: Iterable[str], own_id: str | None, known: Iterable[KnownValue]
    ) -> None:
        self._digits_matter = _where_digits_matter(detectors)
        self._incidental = re.compile(incidental_pattern(kept_keys).encode())
        # These are on most lines, and their digits would keep those lines from becoming templates.
        self._constants = {b"//127.0.0.1": _LOOPBACK_MARK}
        if own_id:
            self._constants[f'"{own_id}'.encode("utf-8", "replace")] = _OWN_ID_MARK
        self._known_starts = self._starts_of(known)
        self._line_hashes: set[int] = set()
        self._templates: set[bytes] = set()

    def plain(self, data: bytes) -> list[bytes]:
        """The lines of `data` in the form that the other methods take."""
        for constant, mark in self._constants.items():
            data = data.replace(constant, mark)
        return self._incidental.sub(b'":0', data).split(b"\n")

    def __contains__(self, line: bytes) -> bool:
        zeroed = line.translate(_DIGITS_AS_ZERO)
        return (
            zeroed in self._templates or hash(line) in self._line_hashes or _without_hashes(zeroed) in self._templates
        )

    def add(self, line: bytes) -> None:
        template = _without_hashes(line.translate(_DIGITS_AS_ZERO))
        if self._can_keep(template):
            self._templates.add(template)
            return
        if len(self._line_hashes) > _MOST_LINES:
            self._line_hashes.clear()
        self._line_hashes.add(hash(line))

    def may_have_passed_over(self, known: Iterable[KnownValue]) -> bool:
        starts = self._starts_of(known)
        return any(_may_hold(template, starts) for template in self._templates)

    def _can_keep(self, template: bytes) -> bool:
        if len(template) >= _TOO_LONG_FOR_A_TEMPLATE or len(self._templates) >= _MOST_TEMPLATES:
            return False
        return not self._digits_matter.search(template) and not _may_hold(template, self._known_starts)

    def _starts_of(self, known: Iterable[KnownValue]) -> set[bytes]:
        """How the known values that a template could hide would begin in one."""
        starts = set()
        for each in known:
            zeroed = each.value.encode("utf-8", "replace").translate(_DIGITS_AS_ZERO)
            if b"0" in zeroed and not self._digits_matter.search(_without_hashes(zeroed)):
                literal_start = _MAY_BE_SPELT_OTHERWISE.split(zeroed.lower())[0]
                starts.add(literal_start[:_START_LENGTH])
            if _PART_OF_A_HASH.fullmatch(zeroed.lower()) or _SHORT_HASH.search(zeroed):
                starts.add(_HASH_MARK)
        return starts


def _where_digits_matter(detectors: Iterable[Detector]) -> re.Pattern[bytes]:
    """In a template, all that a detector or a decoder would read digit by digit."""
    templates = [detector.reads_digits.template for detector in detectors]
    templates.append(TOKENS.template)  # Any of them may be base64.
    templates.append(ESCAPES_WITH_DIGITS)
    distinct = dict.fromkeys(template for template in templates if template is not None)
    return re.compile(b"|".join(distinct))


def _without_hashes(zeroed: bytes) -> bytes:
    return _SHORT_HASH.sub(lambda short_hash: _HASH_MARK * len(short_hash[0]), zeroed)


def _may_hold(template: bytes, starts: set[bytes]) -> bool:
    lower = template.lower()
    return any(start in lower for start in starts)
