"""Where in raw bytes a known value may begin. Every match begins with the first characters of one of its spellings."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from trailview.privacy.matching.known import KnownValue
from trailview.privacy.shadow import compiled

_START_LENGTH = 6
_FEWEST_TELLING_CHARACTERS = 3
# Any other character may be escaped. An escape with a digit in it keeps its line from having a template at all.
_OTHER_CHARACTERS = rb"(?:[^a-z0-9\n]|\\[a-z]|&[a-z]+;)+"
_A_RUN = re.compile(r"[a-z0-9]|[^a-z0-9]+")


class KnownStarts:
    def __init__(self, known: Iterable[KnownValue]) -> None:
        spellings = {spelling.lower() for value in known for spelling in value.spellings()}
        self._starts = {spelling[:_START_LENGTH] for spelling in spellings if _can_tell_lines_apart(spelling)}
        self._in_a_line = _any_start(self._starts, lambda character: character)

    def lines_in(self, data: bytes) -> set[int]:
        """The positions of the lines that may hold one."""
        return set(_matching_lines(self._in_a_line, data.lower())) if self._in_a_line else set()

    def may_hide_in(self, templates: Iterable[bytes]) -> bool:
        """Whether a line with one of these templates may hold one."""
        pattern = _any_start(self._starts, _in_a_template)
        return pattern is not None and pattern.search(b"\n".join(templates).lower()) is not None


def _can_tell_lines_apart(spelling: str) -> bool:
    """Lines with one template differ only in digits and hashes, which a name in another script has no part in."""
    start = spelling[:_START_LENGTH]
    return bool(re.search("[0-9]", spelling)) or len(re.findall("[a-z]", start)) >= _FEWEST_TELLING_CHARACTERS


def _in_a_template(character: bytes) -> bytes:
    if character.isdigit():
        return rb"[0\x01]"
    return rb"[%s\x01]" % character if character in b"abcdef" else character


def _any_start(starts: set[str], spelt: Callable[[bytes], bytes]) -> Any:
    patterns = {b"".join(_pattern_of(run, spelt) for run in _A_RUN.findall(start)) for start in starts}
    return compiled(b"|".join(sorted(patterns))) if patterns else None


def _pattern_of(run: str, spelt: Callable[[bytes], bytes]) -> bytes:
    return spelt(run.encode()) if run.isascii() and run.isalnum() else _OTHER_CHARACTERS


def _matching_lines(pattern: Any, data: bytes) -> Iterator[int]:
    line = 0
    position = 0
    while match := pattern.search(data, position):
        line += data.count(b"\n", position, match.start())
        yield line
        position = data.find(b"\n", match.start()) + 1
        line += 1
        if position == 0:
            return
