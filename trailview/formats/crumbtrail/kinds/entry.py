"""What the table of kinds is made of."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from trailview.formats.crumbtrail.wording import Payload
from trailview.model.events import Fault, Level, Role, Shape, Trait
from trailview.model.facts import Fact, Wording
from trailview.model.overview import MarkerKind


class Reading(NamedTuple):
    """A `Shape` without its kind."""

    role: Role
    level: Level = Level.INFO
    status: int = 0
    fault: Fault | None = None
    trait: Trait | None = None


class Entry(NamedTuple):
    """One event, ready to be told. Whether it failed has been settled by its `Reading`."""

    d: Payload  # With its element resolved.
    shape: Shape
    request: Payload  # Of a response. Empty where that was not recorded.
    t: float | None = None

    @property
    def has_failed(self) -> bool:
        return self.shape.fault is not None


Teller = Callable[[Entry], Fact]


class Overlooked(Enum):
    """A way of failing that the recorder's own rule does not count."""

    ALWAYS_A_CRASH = auto()
    MAY_HAVE_FAILED = auto()  # Only the stream can tell.


class Kind(NamedTuple):
    read: Reading | Callable[[Payload], Reading]  # Runs for every event, so it is quick and never raises.
    tell: Teller
    marker: MarkerKind | None = None  # The marker that it makes if it is an error or a navigation.
    overlooked: Overlooked | None = None


def line(label: str, text_of: Callable[[Payload], str]) -> Teller:
    """For a kind that has a one-line form, and no more meaning than that."""
    return lambda entry: Fact(Wording(label, text_of(entry.d)))
