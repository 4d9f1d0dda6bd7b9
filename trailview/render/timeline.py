"""The timeline strip: density above, and below it the markers, the window and the cursor."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Level
from trailview.model.overview import Marker
from trailview.render.lines import Span

_BARS = "▁▂▃▄▅▆▇█"
_SIGNS = {
    Level.ERROR: ("✖", "error"),
    Level.WARN: ("!", "warn"),
    Level.INFO: ("›", "action"),
    Level.DEBUG: ("›", "dim"),
}


class Scale(NamedTuple):
    start: float
    end: float
    width: int

    def column(self, t: float) -> int:
        return max(0, min(int((t - self.start) / max(self.end - self.start, 1) * self.width), self.width - 1))

    def time(self, column: float) -> float:
        return self.start + (self.end - self.start) * column / self.width


def density(scale: Scale, index: EventIndex) -> str:
    """On a square-root scale, so that one burst does not flatten the rest."""
    order = index.order
    edges = [
        0,
        *(bisect_left(order, scale.time(column), key=index.times.__getitem__) for column in range(1, scale.width)),
        len(order),
    ]
    counts = [after - before for before, after in pairwise(edges)]
    most = max(*counts, 1)
    return "".join(_BARS[math.ceil(math.sqrt(count / most) * len(_BARS)) - 1] if count else " " for count in counts)


def worst_markers(scale: Scale, markers: Sequence[Marker]) -> dict[int, Level]:
    worst: dict[int, Level] = {}
    for marker in markers:
        column = scale.column(marker.t)
        worst[column] = max(worst.get(column, marker.level), marker.level)
    return worst


def strip_rows(
    scale: Scale, bars: str, marks: dict[int, Level], window: tuple[float, float] | None, cursor: float | None
) -> tuple[list[Span], list[Span]]:
    first, last = (scale.column(window[0]), scale.column(window[1])) if window else (0, -1)
    axis = [
        _SIGNS[marks[column]] if column in marks else ("━", "accent") if first <= column <= last else ("─", "border")
        for column in range(scale.width)
    ]
    above = [(bars[:first], "border"), (bars[first : last + 1], "accent"), (bars[last + 1 :], "border")]
    if cursor is not None:
        column = scale.column(cursor)
        axis[column] = ("▲", axis[column][1] if marks.get(column, 0) > Level.INFO else "bold")
    return above, axis
