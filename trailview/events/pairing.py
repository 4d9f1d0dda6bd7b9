"""Joining each response to its request."""

from __future__ import annotations

from collections.abc import Hashable
from typing import NamedTuple

_MOST_WAITING = 64  # Under one key. Older requests were never answered, and would make the search slow.


class Half(NamedTuple):
    """A request or a response."""

    number: int
    t: float
    is_request: bool
    link: str | None


class Pairing:
    def __init__(self) -> None:
        self.partners: dict[int, int] = {}
        self._waiting: dict[Hashable, list[Half]] = {}

    def add(self, key: Hashable, half: Half) -> None:
        """Join `half` to the latest waiting one that fits it, or else let it wait."""
        waiting = self._waiting.setdefault(key, [])
        for other in reversed(waiting):
            if _fits(half, other):
                self.partners[half.number] = other.number
                self.partners[other.number] = half.number
                waiting.remove(other)
                break
        else:
            waiting.append(half)
            del waiting[:-_MOST_WAITING]
        if not waiting:
            del self._waiting[key]


def _fits(half: Half, earlier: Half) -> bool:
    if half.is_request == earlier.is_request:
        return False
    if half.link is not None and earlier.link is not None and half.link != earlier.link:
        return False
    # Lines are in arrival order, so a response can be stored first. It cannot have happened first.
    return earlier.is_request or earlier.t >= half.t
