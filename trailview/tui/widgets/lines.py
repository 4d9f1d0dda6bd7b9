"""Lines that are made only when they are looked at."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, overload

from trailview.render.lines import Line

T = TypeVar("T")


class LinesOf(Sequence[Line], Generic[T]):
    """One line for each item."""

    def __init__(self, items: Sequence[T], make: Callable[[T], Line]) -> None:
        self._items = items
        self._make = make

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, position: int) -> Line: ...
    @overload
    def __getitem__(self, position: slice) -> Sequence[Line]: ...
    def __getitem__(self, position: int | slice) -> Line | Sequence[Line]:
        if isinstance(position, slice):
            return LinesOf(self._items[position], self._make)
        return self._make(self._items[position])


def position_of(target: object, lines: Sequence[Line]) -> int | None:
    """Where the first line with this target stands."""
    for position, candidate in enumerate(lines):
        if candidate.target == target:
            return position
    return None
