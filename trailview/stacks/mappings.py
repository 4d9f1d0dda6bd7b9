"""The `mappings` of a source map: lines of segments, each a few numbers in base-64 VLQ."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from operator import add
from typing import NamedTuple

from trailview.errors import TrailviewError

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_DIGITS = {character: value for value, character in enumerate(_ALPHABET)}
_BITS_PER_DIGIT = 5
_CONTINUES = 1 << _BITS_PER_DIGIT
_MOST_BITS = 35  # Seven digits hold any number of 32 bits.
_SEGMENT_LENGTHS = (1, 4, 5)
_LONGEST_SEGMENT = 35
_NO_SOURCE = -1


class MapError(TrailviewError):
    """A source map cannot be used. Its words follow the file's name."""


class Position(NamedTuple):
    """In an original file. All are counted from zero, and `source` and `name` are places in the map's lists."""

    source: int = 0
    line: int = 0
    column: int = 0
    name: int = 0


class _Line(NamedTuple):
    columns: array[int]  # Of the generated line, ascending.
    positions: array[int]  # Four numbers for each column.


_FIELDS = len(Position._fields)


class Mappings:
    """A line is decoded when it is first asked for. Its numbers count on from earlier lines, which are only summed."""

    def __init__(self, text: str) -> None:
        self._lines = text.split(";")
        self._starts = [Position()]  # The running position at the start of each line that has been reached.
        self._decoded: dict[int, _Line] = {}

    def __len__(self) -> int:
        return len(self._lines)

    def at(self, line: int, column: int) -> Position | None:
        """By the last segment that begins at or before the column. `name` is negative where it has none."""
        if not 0 <= line < len(self._lines):
            return None
        if line not in self._decoded:
            self._decoded[line] = _decode_line(self._lines[line], self._start_of(line))
        columns, positions = self._decoded[line]
        found = bisect_left(columns, column)
        if found == len(columns) or columns[found] != column:
            found -= 1
        if found < 0:
            return None
        position = Position(*positions[found * _FIELDS : (found + 1) * _FIELDS])
        return None if position.source == _NO_SOURCE else position

    def _start_of(self, line: int) -> Position:
        while len(self._starts) <= line:
            passed = self._lines[len(self._starts) - 1]
            self._starts.append(_after(passed, self._starts[-1]))
        return self._starts[line]


def _after(line: str, start: Position) -> Position:
    """Most segments recur, so each distinct one is decoded once."""
    if not line:
        return start
    totals = list(start)
    for segment, count in Counter(filter(None, line.split(","))).items():
        for field, step in enumerate(_numbers(segment)[1:]):
            totals[field] += step * count
    return Position(*totals)


def _decode_line(line: str, start: Position) -> _Line:
    decoded = _Line(array("q"), array("q"))
    column = 0
    running = list(start)
    is_in_order = True
    for segment in filter(None, line.split(",")):
        column_step, *steps = _numbers(segment)
        column += column_step
        is_in_order = is_in_order and column_step >= 0
        running[: len(steps)] = map(add, running, steps)
        decoded.columns.append(column)
        decoded.positions.extend(running[: len(steps)])
        decoded.positions.extend([_NO_SOURCE] * (_FIELDS - len(steps)))
    return decoded if is_in_order else _sorted(decoded)


def _sorted(line: _Line) -> _Line:
    ordered = _Line(array("q"), array("q"))
    for found in sorted(range(len(line.columns)), key=line.columns.__getitem__):
        ordered.columns.append(line.columns[found])
        ordered.positions.extend(line.positions[found * _FIELDS : (found + 1) * _FIELDS])
    return ordered


@lru_cache(1 << 15)
def _numbers(segment: str) -> tuple[int, ...]:
    """The lowest bit of each number is its sign."""
    numbers = []
    value = 0
    shift = 0
    for character in segment[: _LONGEST_SEGMENT + 1]:
        if character not in _DIGITS or shift >= _MOST_BITS:
            raise MapError("its mappings are damaged")
        digit = _DIGITS[character]
        value |= (digit % _CONTINUES) << shift
        shift += _BITS_PER_DIGIT
        if digit < _CONTINUES:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = 0
            shift = 0
    if shift or len(numbers) not in _SEGMENT_LENGTHS:
        raise MapError("its mappings are damaged")
    return tuple(numbers)
