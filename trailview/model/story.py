"""A story's lines, and the differences between two runs."""

from __future__ import annotations

from typing import NamedTuple

from trailview.model.events import Level


class Step(NamedTuple):
    """One line of a story. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    text: str
    level: Level = Level.INFO
    place: str = ""  # Of the control that it was aimed at. Steps at two places are never repeats of one.
    answered_at: float | None = None  # When the page said the last thing that the text quotes.


class Difference(NamedTuple):
    """`a` and `b` are the numbers of the events concerned, in the first and the second bundle."""

    text: str
    a: int | None = None
    b: int | None = None
