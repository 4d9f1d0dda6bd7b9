"""A JSON document whose bulk is one list, read element by element. Parsed whole, it would take eight times its size."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from trailview.files.lines.text_file import TextFile
from trailview.model.json import Json
from trailview.model.structure import LongList

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _name: None)
_SEPARATORS = re.compile(r"[\s,]*")
_BETWEEN_OBJECTS = re.compile(r"\}(?=\s*,\s*\{)")
_LONGEST_TOKEN = 12  # An error nearer than this to the end of the text may only mean that the rest is yet to come.
_LEAST_READ = 1 << 20
_MOST_FALSE_STARTS = 100


class Section(Enum):
    HEAD = auto()  # Up to the bracket that opens the list. Where there is none, the whole document.
    ELEMENT = auto()
    DAMAGE = auto()
    TAIL = auto()  # From the bracket that closes the list.


class Part(NamedTuple):
    """Together their texts are the document. Bytes that are not UTF-8 are kept as `surrogateescape` does."""

    section: Section
    text: str
    value: Json = None  # Of an element.


class _BrokenError(Exception):
    """What stands here is not the JSON that should."""


def parts_of(file: TextFile, where: LongList) -> Iterator[Part]:
    text = _Text(file)
    try:
        _enter(text, where.keys)
    except _BrokenError:
        yield Part(Section.HEAD, text.take_the_rest())
        return
    yield Part(Section.HEAD, text.take())
    while text.next_character() not in ("]", ""):
        try:
            value = text.value()
        except _BrokenError:
            _pass_the_damage(text, where)
            yield Part(Section.DAMAGE, text.take())
        else:
            yield Part(Section.ELEMENT, text.take(), value)
    yield Part(Section.TAIL, text.take_the_rest())


def _enter(text: _Text, keys: tuple[str, ...]) -> None:
    for wanted in keys:
        text.expect("{")
        while _key(text) != wanted:
            text.value()
    text.expect("[")


def _key(text: _Text) -> Json:
    key = text.value()
    text.expect(":")
    return key


def _pass_the_damage(text: _Text, where: LongList) -> None:
    """To the next whole element, or else to the end."""
    false_starts = 0
    while false_starts < _MOST_FALSE_STARTS and text.pass_over(_BETWEEN_OBJECTS):
        start = text.place
        try:
            is_found = where.is_element(text.value())
        except _BrokenError:
            false_starts += 1
            continue
        if is_found:
            text.place = start
            return
        text.place -= 1  # Its closing bracket may stand before the next element.
    text.pass_the_rest()


class _Text:
    """What has been read of a file and not yet taken."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._blocks = codecs.iterdecode(file.blocks(), "utf-8", "surrogateescape")
        self._buffer = ""
        self._taken = 0
        self.place = 0  # Counted from the first character that has not been taken.

    @property
    def _position(self) -> int:
        return self._taken + self.place

    def take(self) -> str:
        """All up to `place`."""
        taken = self._buffer[self._taken : self._position]
        self._taken = self._position
        self.place = 0
        return taken

    def take_the_rest(self) -> str:
        self.pass_the_rest()
        return self.take()

    def pass_the_rest(self) -> None:
        while self._read_more():
            pass
        self.place = len(self._buffer) - self._taken

    def pass_over(self, pattern: re.Pattern[str]) -> bool:
        while not (found := pattern.search(self._buffer, self._position)):
            if not self._read_more():
                return False
        self.place = found.end() - self._taken
        return True

    def next_character(self) -> str:
        """After white space and commas, which it passes. Empty at the end."""
        while True:
            separators = _SEPARATORS.match(self._buffer, self._position)
            self.place += len(separators[0]) if separators else 0
            if self._position < len(self._buffer) or not self._read_more():
                return self._buffer[self._position : self._position + 1]

    def expect(self, character: str) -> None:
        if self.next_character() != character:
            raise _BrokenError
        self.place += 1

    def value(self) -> Json:
        self.next_character()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._position)
            except json.JSONDecodeError as error:
                if self._may_go_on(error) and self._read_more():
                    continue
                raise _BrokenError from None
            except (ValueError, RecursionError):
                raise _BrokenError from None
            may_be_cut = isinstance(value, int | float) and len(self._buffer) - end < _LONGEST_TOKEN
            if not may_be_cut or not self._read_more():
                self.place = end - self._taken
                return value

    def _may_go_on(self, error: json.JSONDecodeError) -> bool:
        return error.msg.startswith("Unterminated string") or len(self._buffer) - error.pos < _LONGEST_TOKEN

    def _read_more(self) -> bool:
        """As much again as it holds, so that a long value is not parsed over and over. Raises LimitError."""
        held = len(self._buffer) - self._taken
        fresh: list[str] = []
        length = 0
        while length < max(held, _LEAST_READ) and (block := next(self._blocks, None)) is not None:
            fresh.append(block)
            length += len(block)
        if not fresh:
            return False
        self._file.source.limits.check_file(self._file.where, held + length)
        self._buffer = "".join([self._buffer[self._taken :], *fresh])
        self._taken = 0
        return True
