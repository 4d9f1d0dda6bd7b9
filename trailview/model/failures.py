"""What went wrong."""

from __future__ import annotations

from typing import NamedTuple


class Failure(NamedTuple):
    """One thing that went wrong, with its repeats merged. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    message: str
    frame: str | None = None
    request: str | None = None
    trigger: str | None = None
    trigger_inferred: bool = False
    times: int = 1
    chains: tuple[Chain, ...] = ()


class Chain(NamedTuple):
    """The events of one occurrence of a failure."""

    cause: int
    events: tuple[int, ...]
    trigger: int | None = None
    inferred: frozenset[int] = frozenset()  # Joined by time alone.


class StatedFailure(NamedTuple):
    """A failure in its producer's words."""

    message: str
    t: float | None
    event: int | None = None  # The one that states it, if the stream has one.
    request: str | None = None
    events: tuple[int, ...] = ()  # All that belong to it.
    times: int = 1
