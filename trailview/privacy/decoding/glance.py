"""Clearing a piece of JSON without walking it: one search over all of its values, rather than a scan of each.

It answers only where each value's own key says all that there is to say about it. Where one member could change what
another means, as in a name and value pair or the record of a person, it leaves the answer to the walk.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from trailview.privacy.decoding.keys import PAIR_NAMES, TABLE, Key, Keys, Scan, is_time_or_trace_id, under_a_kept_key
from trailview.privacy.detectors.api import Meaning, NameDetector, Role
from trailview.privacy.matching import records
from trailview.privacy.matching.meanings import Vocabulary, words_of

AreQuiet = Callable[[set[str]], bool]
"""Whether no rule has anything to say about these texts, unless they stand under a telling name."""

_Members = tuple[tuple[str, Any], ...]
_Value = tuple[str, Meaning]

_LONGEST = 1 << 20
_MOST_BRACKETS = 500  # The parser recurses for each one that is open.
_MOST_REMEMBERED = 20_000


class _NeedsAWalkError(Exception):
    """What some value means cannot be told from its key."""


class _Sort(Enum):
    """What a key asks of a glance."""

    ORDINARY = auto()
    KEPT = auto()
    TELLING = auto()  # Its value is judged by a detector of its own.
    PAIR_VALUE = auto()
    STEERING = auto()  # It is sensitive itself, or changes what other members mean.


def _refuse(_constant: str) -> None:
    raise _NeedsAWalkError


# An object is a tuple of its members, so that repeated keys are kept. A number is the bytes that spell it.
_PARSER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str.encode, parse_float=str.encode, parse_constant=_refuse
)


class Glance:
    def __init__(self, scan: Scan, are_quiet: AreQuiet, keys: Keys, vocabulary: Vocabulary) -> None:
        self._scan = scan
        self._are_quiet = are_quiet
        self._keys = keys
        self._vocabulary = vocabulary
        self._sorts: dict[str, tuple[_Sort, Meaning]] = {}

    def clears(self, text: str, depth: int) -> bool:
        """True only if a walk of `text`, under no name, would find nothing."""
        if len(text) > _LONGEST or text.count("{") + text.count("[") > _MOST_BRACKETS:
            return False
        try:
            ordinary, singular = self._values_in(text)
        except (json.JSONDecodeError, _NeedsAWalkError):
            return False
        if not self._are_quiet({value for value, _meaning in ordinary}):
            singular += ordinary
        return not any(self._scan(value, meaning, depth + 1) for value, meaning in singular)

    def _values_in(self, text: str) -> tuple[list[_Value], list[_Value]]:
        """Those that can be searched together, and those that each need a scan. The hot path, and so one function."""
        ordinary: list[_Value] = []
        singular: list[_Value] = []
        containers = [_PARSER.decode(text)]
        for container in containers:
            members = container if type(container) is tuple else self._as_members(container, text)
            for name, value in members:
                sort, meaning = self._sorts.get(name) or self._learn(name)
                if sort is _Sort.STEERING or (sort is _Sort.PAIR_VALUE and _has_a_pair_name(members)):
                    raise _NeedsAWalkError
                value_type = type(value)
                if value_type is bytes:
                    value = value.decode()
                elif value_type is not str:
                    if value_type is tuple or value_type is list:
                        if meaning is not None:  # Its members would inherit that.
                            raise _NeedsAWalkError
                        containers.append(value)
                    continue
                if sort is _Sort.KEPT:
                    if value_type is str and value not in text:  # It was escaped, and the walk goes by its spelling.
                        raise _NeedsAWalkError
                    if is_time_or_trace_id(value, is_bare=value_type is bytes):
                        continue
                    meaning = under_a_kept_key(value)
                if sort is _Sort.TELLING or '"' in value:
                    singular.append((value, meaning))
                else:
                    ordinary.append((value, meaning))
        return ordinary, singular

    def _as_members(self, array: list[Any], text: str) -> _Members:
        """Its elements, without keys. A string in it may name the element after it, and does so as it is spelt."""
        for element in array[:-1]:
            if type(element) is str and ("\\" in text or self._vocabulary.meaning_of(element) is not None):
                raise _NeedsAWalkError
        return tuple(("", element) for element in array)

    def _learn(self, name: str) -> tuple[_Sort, Meaning]:
        key = self._keys[json.dumps(name)[1:-1]]
        sort = _sort_of(key)
        meaning = None if sort is _Sort.PAIR_VALUE else key.meaning
        if len(self._sorts) > _MOST_REMEMBERED:
            self._sorts.clear()
        self._sorts[name] = sort, meaning
        return sort, meaning


def _sort_of(key: Key) -> _Sort:
    if key.is_sensitive or key.name == TABLE or records.may_show_a_person(words_of(key.name), key.meaning):
        return _Sort.STEERING
    if key.is_pair_value:
        return _Sort.PAIR_VALUE if key.meaning is None else _Sort.STEERING
    if key.meaning is Role.KEPT:
        return _Sort.KEPT
    return _Sort.TELLING if isinstance(key.meaning, NameDetector) else _Sort.ORDINARY


def _has_a_pair_name(members: _Members) -> bool:
    return any(name in PAIR_NAMES for name, _value in members)
