"""The timeline strip: density above, and below it the markers, the window and the cursor."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Level
from trailview.model.overview import Marker
from trailview.render.lines import Span
from trailview.render.marks import SIGN
from trailview.render.styles import Style

_BARS = "▁▂▃▄▅▆▇█"
_SIGNS = {
    Level.ERROR: ("✖", Style.ERROR),
    Level.WARN: ("!", Style.WARN),
    Level.INFO: ("›", Style.ACTION),
    Level.DEBUG: ("›", Style.DIM),
}


class Scale(NamedTuple):
    """The times from `start` to `end`, spread over `width` columns."""

    start: float
    end: float
    width: int

    def column(self, t: float) -> int:
        share = (t - self.start) / max(self.end - self.start, 1)
        return max(0, min(int(share * self.width), self.width - 1))

    def time(self, column: float) -> float:
        return self.start + (self.end - self.start) * column / self.width


def density(scale: Scale, index: EventIndex) -> str:
    """One bar for each column, as high as its events are many."""
    return _bars(_events_per_column(scale, index))


def sparkline(scale: Scale, times: Iterable[float]) -> str:
    counts = Counter(map(scale.column, times))
    return _bars([counts[column] for column in range(scale.width)]).replace(" ", "·")


def _bars(counts: Sequence[int]) -> str:
    most = max(counts)
    return "".join(_bar(count, most) for count in counts)


def _events_per_column(scale: Scale, index: EventIndex) -> list[int]:
    order = index.order
    time_of = index.times.__getitem__
    inner_edges = [bisect_left(order, scale.time(column), key=time_of) for column in range(1, scale.width)]
    return [after - before for before, after in pairwise([0, *inner_edges, len(order)])]


def _bar(count: int, most: int) -> str:
    """On a square-root scale, so that one burst does not flatten the rest."""
    if count == 0:
        return " "
    height = math.ceil(math.sqrt(count / most) * len(_BARS))
    return _BARS[height - 1]


def worst_markers(scale: Scale, markers: Sequence[Marker]) -> dict[int, Level]:
    """The highest level in each column that has a marker."""
    worst: dict[int, Level] = {}
    for marker in markers:
        column = scale.column(marker.t)
        worst[column] = max(worst.get(column, marker.level), marker.level)
    return worst


def strip_rows(
    scale: Scale, bars: str, marks: dict[int, Level], window: tuple[float, float] | None, cursor: float | None
) -> tuple[list[Span], list[Span]]:
    """The bars and the axis, with the columns of the window lit in both."""
    lit = _columns_of(scale, window)
    above: list[Span] = [
        (bars[: lit.start], Style.BORDER),
        (bars[lit.start : lit.stop], Style.ACCENT),
        (bars[lit.stop :], Style.BORDER),
    ]
    axis = [_axis_cell(marks.get(column), is_lit=column in lit) for column in range(scale.width)]
    if cursor is not None:
        column = scale.column(cursor)
        axis[column] = _cursor_cell(marks.get(column))
    return above, axis


def with_marked(above: list[Span], scale: Scale, times: Iterable[float]) -> list[Span]:
    """The row of bars, with a sign where an event is marked. On the axis it would hide the failure that it is about."""
    columns = set(map(scale.column, times))
    if not columns:
        return above
    cells = [(bar, style) for bars, style in above for bar in bars]
    return [(SIGN, Style.MARK) if column in columns else cell for column, cell in enumerate(cells)]


def _columns_of(scale: Scale, window: tuple[float, float] | None) -> range:
    if window is None:
        return range(0)
    start, end = window
    return range(scale.column(start), scale.column(end) + 1)


def _axis_cell(mark: Level | None, *, is_lit: bool) -> Span:
    if mark is not None:
        return _SIGNS[mark]
    if is_lit:
        return "━", Style.ACCENT
    return "─", Style.BORDER


def _cursor_cell(mark: Level | None) -> Span:
    """The cursor takes the colour of a warning or an error that it covers."""
    if mark is None or mark <= Level.INFO:
        return "▲", Style.BOLD
    _sign, style = _SIGNS[mark]
    return "▲", style
