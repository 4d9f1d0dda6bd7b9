"""Every key and value of JSON, read as text, so that repeated keys and broken lines hide nothing."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from trailview.privacy.decoding.escapes import JSON
from trailview.privacy.hits import Replacement, edited

Place = tuple[str | int, ...]  # Keys, and positions in lists.

_TOKEN = re.compile(
    r'[\s,]*+(?:"(?P<string>(?:[^"\\]++|\\.)*+\\?)(?:"(?P<colon>\s*+:)?|\Z)'
    r"|(?:(?P<number>-?\d[\d.eE+-]*+)|(?P<flag>true|false)|(?P<null>null))(?=\s*+(?:[,\]}]|\Z))"
    r"|(?P<opening>\{|\[(?![A-Z]))|(?P<closing>[}\]])"
    r"|(?P<loose>[^\n]++))",
    re.DOTALL,
)
_NESTED = re.compile(r'\s*+(?:(?:\[\s*+){0,8}\{\s*+"|(?:\[\s*+){1,8}"|"(?:[^"\\]++|\\.)*+"\s*+\Z)', re.DOTALL)
_FIELD_NAME = re.compile(r"\d{0,3}|[$@#:_]{0,2}[^\W\d](?:[^\W\d]|[$./-]|\d{1,3}(?!\d)){0,63}")
_HEX_ID = re.compile(r"(?i)(?=[a-f]*\d)[0-9a-f]{12}")
_TWO_NAMES = re.compile(r"[A-Z][a-z]+[._][A-Z][a-z]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_DEEPEST_PLACE = 100
_MOST_LAYERS = 8


class Sort(Enum):
    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()
    LOOSE = auto()  # The rest of a line, from where it stops being JSON.
    KEY = auto()  # One that looks like data, rather than like the name of a field. Its place is its object's.


class Leaf(NamedTuple):
    place: Place
    sort: Sort
    text: str  # Decoded.
    start: int
    end: int


Change = Callable[[Leaf], str | None]
"""What is to stand in a leaf's place, or None to leave it."""

_SORTS = {"number": Sort.NUMBER, "flag": Sort.FLAG, "loose": Sort.LOOSE}


@dataclass(slots=True)
class _Container:
    place: Place
    is_object: bool
    key: str | None = None
    elements: int = 0

    def next_place(self) -> Place:
        """Text that stands in an object without a key belongs to the key before it."""
        if len(self.place) >= _DEEPEST_PLACE:
            return self.place
        if self.is_object:
            return self.place if self.key is None else (*self.place, self.key)
        self.elements += 1
        return (*self.place, self.elements - 1)


@lru_cache(4096)
def is_field_name(key: str) -> bool:
    return bool(_FIELD_NAME.fullmatch(key)) and not _HEX_ID.search(key) and not _TWO_NAMES.fullmatch(key)


def records_in(text: str, root: Place = ()) -> Iterator[list[Leaf]]:
    """The leaves of each outermost object. A hot loop, and so one function."""
    stack: list[_Container] = []
    record: list[Leaf] = []
    position = 0
    while token := _TOKEN.match(text, position):
        position = token.end()
        group = token.lastgroup or ""
        if group == "colon" and stack and stack[-1].is_object:
            key = stack[-1].key = _decoded(token["string"])
            if not is_field_name(key):
                record.append(Leaf(stack[-1].place, Sort.KEY, key, *token.span("string")))
            continue
        if group == "closing":
            del stack[-1:]
            if not stack or (len(stack) == 1 and not stack[0].is_object):
                yield record
                record = []
            continue
        place = stack[-1].next_place() if stack else root
        if group == "opening":
            stack.append(_Container(place, is_object=token[group] == "{"))
        elif group in _SORTS:
            record.append(Leaf(place, _SORTS[group], token[group], *token.span(group)))
        elif group != "null":
            record.append(Leaf(place, Sort.TEXT, _decoded(token["string"]), *token.span("string")))
    yield record


def changes_to(leaves: Iterable[Leaf], change: Change, layer: int = 0) -> Iterator[Replacement]:
    """JSON inside a string is changed leaf by leaf as well."""
    for leaf in leaves:
        if leaf.sort is Sort.TEXT and layer < _MOST_LAYERS and _NESTED.match(leaf.text):
            inner = (each for record in records_in(leaf.text, leaf.place) for each in record)
            text: str | None = edited(leaf.text, changes_to(inner, change, layer + 1))
        else:
            text = change(leaf)
        if text is not None and text != leaf.text:
            yield Replacement(leaf.start, leaf.end, _encoded(text, leaf.sort))


def _decoded(raw: str) -> str:
    return JSON.decode(raw) if "\\" in raw else raw


def _encoded(text: str, sort: Sort) -> str:
    if sort is Sort.LOOSE:
        return text
    quoted = _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", json.dumps(text, ensure_ascii=False))
    return quoted if sort in (Sort.NUMBER, Sort.FLAG) else quoted[1:-1]
