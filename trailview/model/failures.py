"""What went wrong."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.frames import Excerpt, Frame, Stack
from trailview.model.outcomes import Problem


class Chain(NamedTuple):
    """The events of one occurrence of a failure."""

    cause: int
    events: tuple[int, ...]
    trigger: int | None = None
    inferred: frozenset[int] = frozenset()  # Joined by time alone.


class Failure(NamedTuple):
    """One thing that went wrong, with its repeats merged. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    message: str  # The headline.
    problem: Problem  # The same without its request, for a story.
    frame: Frame | None = None
    request: str | None = None
    trigger: str | None = None
    times: int = 1
    chains: tuple[Chain, ...] = ()
    stacks: tuple[Stack, ...] = ()  # As recorded. `frame` is from the first that has a frame of the app's own.
    minified_frame: Frame | None = None  # Set where `frame` came through a source map.
    excerpt: Excerpt | None = None

    @property
    def trigger_inferred(self) -> bool:
        """No producer records what set something off, so a trigger is always inferred."""
        return self.trigger is not None


class StatedFailure(NamedTuple):
    """A failure in its producer's words."""

    message: str
    t: float | None
    event: int | None = None  # The one that states it, if the stream has one.
    request: str | None = None
    events: tuple[int, ...] = ()  # All that belong to it.
    times: int = 1
