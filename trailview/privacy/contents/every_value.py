"""A second look at every line of JSON, which rests on no template: each distinct key and value is scanned as it is."""

from __future__ import annotations

import re

from trailview.privacy.contents.pieces import as_text
from trailview.privacy.scanner import Scanner

_STRING = rb'"(?:[^"\\\n]++|\\.)*+"'
_VALUE_WITH_ITS_KEY = re.compile(rb"(?:%s\s?:\s?)?(?:%s|-?\d[\d.eE+-]*+)" % (_STRING, _STRING))
_HAS_A_KEY = re.compile(rb"%s\s?:" % _STRING)
_MOST_BYTES_REMEMBERED = 24 << 20


class EveryValue:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._clean: set[bytes] = set()
        self._bytes = 0

    def suspect_lines(self, data: bytes) -> set[int]:
        """The positions of those with a value that is not clean when it stands alone."""
        values = set(_VALUE_WITH_ITS_KEY.findall(data)) - self._clean
        suspects = {value for value in values if self._has_hits(value)}
        self._remember(values - suspects)
        if not suspects:
            return set()
        lines = enumerate(data.split(b"\n"))
        return {position for position, line in lines if not suspects.isdisjoint(_VALUE_WITH_ITS_KEY.findall(line))}

    def _has_hits(self, value: bytes) -> bool:
        member = value if _HAS_A_KEY.match(value) else b'"":' + value
        return bool(self._scanner.scan(as_text(b"{%s}" % member)))

    def _remember(self, clean: set[bytes]) -> None:
        if self._bytes > _MOST_BYTES_REMEMBERED:
            self._clean.clear()
            self._bytes = 0
        self._clean |= clean
        self._bytes += sum(map(len, clean))
