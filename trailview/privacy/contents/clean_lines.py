"""Remembering which lines were clean, so that a stream's endless variations of them are not scanned again.

A line is passed over in two cases, and each gives what scanning it would:

1. It equals a clean line but for the format's own times and ids, which no rule reads.
2. It has a clean line's template, which leaves out digits and short hashes. Three things could tell two such lines
   apart, and each is ruled out. A detector that reads digits: its line gets no template. A value that the user's rules
   spare: its line gets none either. A known value: a line in which one may begin is never judged by a template.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from trailview.privacy.contents.known_starts import KnownStarts
from trailview.privacy.decoding.escapes import ESCAPES_WITH_DIGITS
from trailview.privacy.decoding.structure import incidental_pattern
from trailview.privacy.detectors.api import TOKENS, Detector
from trailview.privacy.matching.known import KnownValue

_MOST_BYTES_OF_LINES = 24 << 20
_MOST_TEMPLATES = 50_000
_SEEN_BEFORE_A_TEMPLATE = 3  # One is slow to make, and of no use for a line that has few like it.
_MOST_OUTLINES = 300_000
_TOO_LONG_FOR_A_TEMPLATE = 2000

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_NO_IBAN = rb"(?![a-f]{2}0+\b)"  # In lower case, some countries' are hexadecimal.
_SHORT_HASH = re.compile(rb"(?<![\w+%\\-])" + _NO_IBAN + rb"(?=[a-f]*0)(?=0*[a-f])[0a-f]{8,31}(?![\w+-])")
_HASH_MARK = b"\1"
_LOOPBACK_MARK = b"\2"
_OWN_ID_MARK = b"\3"


class CleanLines:
    def __init__(
        self, detectors: Iterable[Detector], kept_keys: Iterable[str], own_id: str | None, known: Iterable[KnownValue]
    ) -> None:
        self.known_starts = KnownStarts(known)
        self._digits_matter = _where_digits_matter(detectors)
        self._incidental = re.compile(incidental_pattern(kept_keys).encode())
        # These are on most lines, and their digits would keep those lines from becoming templates.
        self._constants = {b"//127.0.0.1": _LOOPBACK_MARK}
        if own_id:
            self._constants[f'"{own_id}'.encode("utf-8", "replace")] = _OWN_ID_MARK
        self._lines: set[bytes] = set()
        self._bytes_of_lines = 0
        self._templates: set[bytes] = set()
        self._outlines: dict[int, int] = {}  # With how often each was seen.

    def without_times_and_ids(self, data: bytes) -> bytes:
        return self._incidental.sub(b'":0', data)

    def plain(self, data: bytes) -> list[bytes]:
        """The lines of `data` in the form that the other methods take."""
        for constant, mark in self._constants.items():
            data = data.replace(constant, mark)
        return self.without_times_and_ids(data).split(b"\n")

    def has_equal(self, line: bytes) -> bool:
        return line in self._lines

    def has_alike(self, line: bytes) -> bool:
        zeroed = line.translate(_DIGITS_AS_ZERO)
        if zeroed in self._templates or line in self._lines:
            return True
        may_have_a_template = self._outlines.get(_outline(zeroed)) == _SEEN_BEFORE_A_TEMPLATE
        return may_have_a_template and _without_hashes(zeroed) in self._templates

    def add(self, line: bytes, stands_for_its_like: Callable[[], bool]) -> None:
        """`stands_for_its_like` is asked only where the line could have a template, since it may scan it again."""
        zeroed = line.translate(_DIGITS_AS_ZERO)
        outline = _outline(zeroed)
        times_seen = self._outlines.get(outline, 0)
        if times_seen < _SEEN_BEFORE_A_TEMPLATE:
            if times_seen or len(self._outlines) < _MOST_OUTLINES:
                self._outlines[outline] = times_seen + 1
        elif self._can_keep(template := _without_hashes(zeroed)) and stands_for_its_like():
            self._templates.add(template)
            return
        if self._bytes_of_lines > _MOST_BYTES_OF_LINES:
            self._lines.clear()
            self._bytes_of_lines = 0
        self._lines.add(line)
        self._bytes_of_lines += len(line)

    def may_have_passed_over(self, known: Iterable[KnownValue]) -> bool:
        return KnownStarts(known).may_hide_in(self._templates)

    def _can_keep(self, template: bytes) -> bool:
        if len(template) >= _TOO_LONG_FOR_A_TEMPLATE or len(self._templates) >= _MOST_TEMPLATES:
            return False
        return not self._digits_matter.search(template)


def _where_digits_matter(detectors: Iterable[Detector]) -> re.Pattern[bytes]:
    """In a template, all that a detector or a decoder would read digit by digit."""
    templates = [detector.reads_digits.template for detector in detectors]
    templates.append(TOKENS.template)  # Any of them may be base64.
    templates.append(ESCAPES_WITH_DIGITS)
    distinct = dict.fromkeys(template for template in templates if template is not None)
    return re.compile(b"|".join(distinct))


def _outline(zeroed: bytes) -> int:
    """Equal for all lines with one template, and quick to tell."""
    return hash(zeroed.translate(None, b"0abcdef"))


def _without_hashes(zeroed: bytes) -> bytes:
    return _SHORT_HASH.sub(lambda short_hash: _HASH_MARK * len(short_hash[0]), zeroed)
