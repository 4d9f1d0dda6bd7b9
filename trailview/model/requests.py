"""Requests, as a browser's network tab lists them."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from trailview.model.facts import Call
from trailview.model.outcomes import Outcome


class Request(NamedTuple):
    t: float  # When it began.
    event: int  # The request's own, or its answer's where there is no other.
    call: Call
    answer: int | None = None
    outcome: Outcome | None = None  # None while it is pending.
    duration: float | None = None  # For a pending one, how long the recording went on.

    @property
    def end(self) -> float:
        return self.t if self.duration is None else self.t + max(self.duration, 0)

    @property
    def sentence(self) -> str:
        """What a filter's words are sought in, besides the stored events."""
        ending = "pending" if self.outcome is None else self.outcome.ending.value
        return f"{self.outcome or ''} {self.call.method} {self.call.url} {self.call.operation} {ending}"

    @property
    def events(self) -> tuple[int, ...]:
        return (self.event,) if self.answer is None else (self.event, self.answer)


class Row(NamedTuple):
    """One request, or those of a poll that ended alike, in time order."""

    requests: tuple[Request, ...]
    duration: float | None  # The longest.
    poll: int | None = None  # Which poll they are of, folded or not.

    @property
    def first(self) -> Request:
        return self.requests[0]


class Sort(StrEnum):
    TIME = "time"
    DURATION = "duration"
    STATUS = "status"
