"""From a time range and a filter to the events that a window is cut from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from trailview.bundle.revision import Revision
from trailview.events.filters import Filter
from trailview.events.index import EventIndex
from trailview.events.windows import Place, Window, cut_window, read_cursor
from trailview.formats.abilities import HasAgentTools
from trailview.model.events import ALL_TIME, WINDOW_CAP, Period
from trailview.model.progress import Progress


class Query(NamedTuple):
    t0: float | None = None
    t1: float | None = None
    at: str | None = None  # A REF or a TIME to centre on.
    expression: str | None = None
    after: str | None = None  # The cursor of the page before.
    as_agent: bool = False

    @property
    def period(self) -> Period:
        start = -math.inf if self.t0 is None else self.t0
        end = math.inf if self.t1 is None else self.t1
        return Period(min(start, end), max(start, end))


class Selection(NamedTuple):
    events: EventIndex
    matching: Sequence[int]
    bounds: tuple[float | None, float | None]
    at: Place | None
    after: Place | None

    def window(self, limit: int = WINDOW_CAP) -> Window:
        return cut_window(self.events, self.matching, self.bounds, limit, at=self.at, after=self.after)


def select(revision: Revision, query: Query, centre: int | None, progress: Progress) -> Selection:
    # Both are parsed first, so that a slip is refused before the stream is read.
    chosen = Filter(query.expression) if query.expression else None
    after = read_cursor(query.after) if query.after else None

    events = revision.files.with_names(_events_for(revision, query, chosen, progress), progress)
    passing = chosen.apply(events, progress) if chosen else None
    return Selection(
        events=events,
        matching=events.between(*query.period, passing),
        bounds=_bounds(query.period, events),
        at=None if centre is None else events.sort_key(centre),
        after=after,
    )


def _events_for(revision: Revision, query: Query, chosen: Filter | None, progress: Progress) -> EventIndex:
    """An index that has all that the query can match. A skim gives the same answer as the whole index, only sooner."""
    reader = revision.files.opened.reader
    if query.as_agent and isinstance(reader, HasAgentTools):
        return reader.events_as_agent(query.period, progress)
    skim = None
    if query.period != ALL_TIME:
        skim = revision.skim(query.period, progress)
    elif chosen is not None and chosen.sought is not None:
        skim = revision.skim_for(chosen.sought, progress)
    return revision.events.get(progress) if skim is None else skim


def _bounds(period: Period, events: EventIndex) -> tuple[float | None, float | None]:
    """An open end is given as the stream's own."""
    first, last = events.span or (None, None)
    start = first if period.start == -math.inf else period.start
    end = last if period.end == math.inf else period.end
    return start, end
