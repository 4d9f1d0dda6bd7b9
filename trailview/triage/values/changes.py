"""Where two JSON values differ, whatever the order of their lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from trailview.model.json import Json
from trailview.triage.values.incidental import is_ignored, is_keyed_by_ids, meaning, names_an_id

DEEPEST = 30
_CUT_LIST = 20
_CUT_TEXT = 120
_MOST_PAIRS_WEIGHED = 40_000

Field = tuple[str, ...]
"""The names on the way to a value. It has no positions, so it is the same for all the items of a list."""


class Missing(Enum):
    ABSENT = auto()


class Item(NamedTuple):
    """A step into a list."""

    position: int
    value: Json


class Change(NamedTuple):
    path: tuple[str | Item, ...]
    a: Json | Missing
    b: Json | Missing

    @property
    def field(self) -> Field:
        return tuple(step for step in self.path if isinstance(step, str))

    @property
    def lacks_a_side(self) -> bool:
        return any(side is None or side is Missing.ABSENT for side in (self.a, self.b))


def changes(a: Json, b: Json, *, is_cut: bool = False) -> list[Change]:
    """`is_cut` says that long lists and texts may have been shortened, in either."""
    return list(_Walk(is_cut=is_cut).between(Change((), a, b)))


class _Walk:
    def __init__(self, *, is_cut: bool) -> None:
        self._is_cut = is_cut

    def between(self, place: Change) -> Iterator[Change]:
        if place.a == place.b or len(place.path) > DEEPEST or self._is_beside_the_point(place):
            return
        a = _listed(place.a)
        b = _listed(place.b)
        if isinstance(a, list) and isinstance(b, list):
            yield from self._in_lists(place.path, a, b)
        elif isinstance(place.a, dict) and isinstance(place.b, dict):
            yield from self._in_objects(place.path, place.a, place.b)
        elif meaning(a) != meaning(b):
            yield place

    def _is_beside_the_point(self, place: Change) -> bool:
        name = place.field[-1] if place.field else ""
        return any(is_ignored(name, side) or self._is_cut_text(side) for side in (place.a, place.b))

    def _is_cut_text(self, value: Json) -> bool:
        return self._is_cut and isinstance(value, str) and len(value) >= _CUT_TEXT

    def _in_objects(self, path: tuple[str | Item, ...], a: dict[str, Json], b: dict[str, Json]) -> Iterator[Change]:
        for name in a | b:
            yield from self.between(Change((*path, name), a.get(name, Missing.ABSENT), b.get(name, Missing.ABSENT)))

    def _in_lists(self, path: tuple[str | Item, ...], a: list[Json], b: list[Json]) -> Iterator[Change]:
        """Of a list that was cut, only the items that both sides kept can be compared."""
        may_be_cut = self._is_cut and min(len(a), len(b)) == _CUT_LIST
        if len(a) != len(b) and not may_be_cut:
            yield Change(path, a, b)
        for in_a, in_b in pairs_of(a, b):
            if not may_be_cut or _share_an_id(a[in_a], b[in_b]):
                yield from self.between(Change((*path, Item(in_a, a[in_a])), a[in_a], b[in_b]))


def _listed(value: Json) -> Json:
    if isinstance(value, dict) and is_keyed_by_ids(value):
        return list(value.values())
    return value


def _own_id(item: Json) -> Json:
    if not isinstance(item, dict):
        return None
    for name, member in item.items():
        if names_an_id(name) and isinstance(member, int | str):
            return member
    return None


def _share_an_id(a: Json, b: Json) -> bool:
    return _own_id(a) is not None and _own_id(a) == _own_id(b)


_Leaves = frozenset[tuple[Field, Json]]


def _leaves(value: Json, field: Field = (), depth: int = 0) -> Iterator[tuple[Field, Json]]:
    if depth > DEEPEST or is_ignored(field[-1] if field else "", value):
        return
    value = _listed(value)
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _leaves(member, (*field, name), depth + 1)
    elif isinstance(value, list):
        for member in value:
            yield from _leaves(member, field, depth + 1)
    else:
        yield field, meaning(value)


def pairs_of(a: Sequence[Json], b: Sequence[Json]) -> list[tuple[int, int]]:
    """The positions of the items that stand for each other: equal ones first, and then the most alike."""
    if len(a) == len(b) == 1:
        return [(0, 0)]
    left_a = {position: frozenset(_leaves(item)) for position, item in enumerate(a)}
    left_b = {position: frozenset(_leaves(item)) for position, item in enumerate(b)}
    pairs = _take_equal(left_a, left_b)
    for in_a, in_b in _likeliest_first(a, b, left_a, left_b):
        if in_a in left_a and in_b in left_b:
            pairs.append((in_a, in_b))
            del left_a[in_a], left_b[in_b]
    return sorted(pairs)


def _take_equal(left_a: dict[int, _Leaves], left_b: dict[int, _Leaves]) -> list[tuple[int, int]]:
    waiting: dict[_Leaves, list[int]] = {}
    for position in reversed(left_b):
        waiting.setdefault(left_b[position], []).append(position)
    pairs = []
    for position, leaves in list(left_a.items()):
        if waiting.get(leaves):
            twin = waiting[leaves].pop()
            pairs.append((position, twin))
            del left_a[position], left_b[twin]
    return pairs


def _likeliest_first(
    a: Sequence[Json], b: Sequence[Json], left_a: dict[int, _Leaves], left_b: dict[int, _Leaves]
) -> list[tuple[int, int]]:
    if len(left_a) * len(left_b) > _MOST_PAIRS_WEIGHED:
        return list(zip(_by_id(a, left_a), _by_id(b, left_b), strict=False))

    def likeness(pair: tuple[int, int]) -> tuple[int, bool]:
        in_a, in_b = pair
        return len(left_a[in_a] & left_b[in_b]), _share_an_id(a[in_a], b[in_b])

    return sorted(((in_a, in_b) for in_a in left_a for in_b in left_b), key=likeness, reverse=True)


def _by_id(items: Sequence[Json], left: dict[int, _Leaves]) -> list[int]:
    return sorted(left, key=lambda position: str(_own_id(items[position])))


def ids_in(value: Json, name: str = "", depth: int = 0) -> Iterator[int | str]:
    if depth > DEEPEST:
        return
    if isinstance(value, dict):
        for key, member in value.items():
            yield from ids_in(member, key, depth + 1)
    elif isinstance(value, list):
        for member in value:
            yield from ids_in(member, name, depth + 1)
    elif isinstance(value, int | str) and names_an_id(name):
        yield value
