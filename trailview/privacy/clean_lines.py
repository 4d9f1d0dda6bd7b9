"""Remembering which lines were clean, so that a stream's endless variations of them are not scanned again.

Two lines get the same verdict if they differ only in the format's own times and ids. They also do if
they differ only in small numbers and short hashes, as long as no rule looks at the digits themselves.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from trailview.privacy.known import KnownValue
from trailview.privacy.structure import incidental_pattern

_MOST_LINES, _MOST_TEMPLATES, _LONGEST_TEMPLATE = 1_000_000, 50_000, 2000
_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_SHORT_HASH = re.compile(rb"(?<![\w+%\\-])(?=[a-f]*0)(?=0*[a-f])[0a-f]{8,31}(?![\w+-])")
# In a template, all that a rule would read digit by digit.
_DIGITS_MATTER = re.compile(
    rb"0(?:[ .()+:/-]{0,2}0){9}|\+0"  # Cards, phones and national ids
    rb"|0\.0+\.0+\.0|[0a-fA-F\1]{4}:[0a-fA-F\1]*:"  # IP addresses
    rb"|(?=[a-z]*0)(?=0*[a-z])[a-z0]{8}|(?=[\w.+/-]*[A-Z])(?=[\w.+/-]*0)[\w.+/-]{9}|[\w+/-]{40}"  # Tokens and base64
    rb"|%[0a-fA-F]{2}|\\[ux]|&#"  # Escapes
)


class CleanLines:
    def __init__(self, kept_keys: Iterable[str], own_id: str | None, known: Iterable[KnownValue]) -> None:
        self._incidental = re.compile(incidental_pattern(kept_keys).encode())
        self._constants = [b"//127.0.0.1", *([f'"{own_id}'.encode("utf-8", "replace")] if own_id else [])]
        self._starts = _starts_of(known)
        self._lines: set[int] = set()
        self._templates: set[bytes] = set()

    def plain(self, data: bytes) -> list[bytes]:
        """The lines of `data` in the form that the other methods take."""
        for position, constant in enumerate(self._constants):
            data = data.replace(constant, bytes([2 + position]))
        return self._incidental.sub(b'":0', data).split(b"\n")

    def __contains__(self, line: bytes) -> bool:
        template = line.translate(_AS_ZERO)
        return template in self._templates or hash(line) in self._lines or _without_hashes(template) in self._templates

    def add(self, line: bytes) -> None:
        template = _without_hashes(line.translate(_AS_ZERO))
        has_room = len(template) < _LONGEST_TEMPLATE and len(self._templates) < _MOST_TEMPLATES
        if has_room and not _DIGITS_MATTER.search(template) and not _may_hold(template, self._starts):
            self._templates.add(template)
            return
        if len(self._lines) > _MOST_LINES:
            self._lines.clear()
        self._lines.add(hash(line))

    def may_have_passed_over(self, known: Iterable[KnownValue]) -> bool:
        starts = _starts_of(known)
        return any(_may_hold(template, starts) for template in self._templates)


def _without_hashes(template: bytes) -> bytes:
    return _SHORT_HASH.sub(lambda match: b"\1" * len(match[0]), template)


def _starts_of(known: Iterable[KnownValue]) -> set[bytes]:
    """How the known values that a template could hide would begin in one."""
    starts = set()
    for value in (each.value for each in known):
        zeroed = value.encode("utf-8", "replace").translate(_AS_ZERO)
        if b"0" in zeroed and not _DIGITS_MATTER.search(_without_hashes(zeroed)):
            starts.add(re.split(rb'[^!-~]|["\\/+]', zeroed.lower())[0][:6])
        if re.fullmatch(rb"[0a-f]{1,31}", zeroed.lower()) or _SHORT_HASH.search(zeroed):
            starts.add(b"\1")
    return starts


def _may_hold(template: bytes, starts: set[bytes]) -> bool:
    lower = template.lower()
    return any(start in lower for start in starts)
