"""Clearing a piece of JSON without walking it: one search over all of its values, rather than a scan of each.

It answers only where each value's own key says all that there is to say about it. Where one member could change what
another means, as in a name and value pair or the record of a person, it leaves the answer to the walk.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from trailview.privacy.decoding.keys import PAIR_NAMES, TABLE, Key, Keys, Scan, is_time_or_trace_id, under_a_kept_key
from trailview.privacy.detectors.api import Meaning, NameDetector, Role
from trailview.privacy.matching import records
from trailview.privacy.matching.meanings import Vocabulary, words_of

ClearTogether = Callable[[set[str]], bool]
"""True if no rule has anything to say about these texts, unless they stand under a telling name."""

_Members = tuple[tuple[str, Any], ...]
_Value = tuple[str, Meaning]

_ESCAPED_ASCII = re.compile(r"\\u00[2-7]")
_LONGEST = 1 << 20
_MOST_BRACKETS = 500  # The parser recurses for each one that is open.
_MOST_REMEMBERED = 20_000


class _NeedsAWalkError(Exception):
    """What some value means cannot be told from its key."""


class _KeyKind(Enum):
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
    def __init__(self, scan: Scan, clear_together: ClearTogether, keys: Keys, vocabulary: Vocabulary) -> None:
        self._scan = scan
        self._clear_together = clear_together
        self._keys = keys
        self._vocabulary = vocabulary
        self._kinds: dict[str, tuple[_KeyKind, Meaning]] = {}

    def clears(self, text: str, depth: int) -> bool:
        """True only if a walk of `text`, under no name, would find nothing."""
        if len(text) > _LONGEST or text.count("{") + text.count("[") > _MOST_BRACKETS:
            return False
        try:
            ordinary, to_scan_alone = self._values_in(text)
        except (json.JSONDecodeError, _NeedsAWalkError):
            return False
        if not self._clear_together({value for value, _meaning in ordinary}):
            to_scan_alone += ordinary
        return not any(self._scan(value, meaning, depth + 1) for value, meaning in to_scan_alone)

    def _values_in(self, text: str) -> tuple[list[_Value], list[_Value]]:
        """Those that can be searched together, and those that each need a scan. The hot path, and so one function."""
        ordinary: list[_Value] = []
        to_scan_alone: list[_Value] = []
        containers = [_PARSER.decode(text)]
        for container in containers:
            members = container if type(container) is tuple else self._as_members(container, text)
            for name, value in members:
                kind, meaning = self._kinds.get(name) or self._learn(name)
                if kind is _KeyKind.STEERING or (kind is _KeyKind.PAIR_VALUE and _has_a_pair_name(members)):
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
                if kind is _KeyKind.KEPT:
                    if value_type is str and _may_be_escaped(value, text):
                        raise _NeedsAWalkError
                    if is_time_or_trace_id(value, is_bare=value_type is bytes):
                        continue
                    meaning = under_a_kept_key(value)
                if kind is _KeyKind.TELLING or '"' in value:
                    to_scan_alone.append((value, meaning))
                else:
                    ordinary.append((value, meaning))
        return ordinary, to_scan_alone

    def _as_members(self, array: list[Any], text: str) -> _Members:
        """Its elements, without keys. A string in it may name the element after it, and does so as it is spelt."""
        for element in array[:-1]:
            if type(element) is str and ("\\" in text or self._vocabulary.meaning_of(element) is not None):
                raise _NeedsAWalkError
        return tuple(("", element) for element in array)

    def _learn(self, name: str) -> tuple[_KeyKind, Meaning]:
        key = self._keys[json.dumps(name)[1:-1]]
        kind = _kind_of(key)
        meaning = None if kind is _KeyKind.PAIR_VALUE else key.meaning
        if len(self._kinds) > _MOST_REMEMBERED:
            self._kinds.clear()
        self._kinds[name] = kind, meaning
        return kind, meaning


def _kind_of(key: Key) -> _KeyKind:
    if key.is_sensitive or key.name == TABLE or records.may_show_a_person(words_of(key.name), key.meaning):
        return _KeyKind.STEERING
    if key.is_pair_value:
        return _KeyKind.PAIR_VALUE if key.meaning is None else _KeyKind.STEERING
    if key.meaning is Role.KEPT:
        return _KeyKind.KEPT
    return _KeyKind.TELLING if isinstance(key.meaning, NameDetector) else _KeyKind.ORDINARY


def _may_be_escaped(value: str, text: str) -> bool:
    """Under a kept key, the walk goes by how a value is spelt."""
    return value not in text or ("\\u00" in text and _ESCAPED_ASCII.search(text) is not None)


def _has_a_pair_name(members: _Members) -> bool:
    return any(name in PAIR_NAMES for name, _value in members)
