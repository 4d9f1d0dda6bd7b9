"""One open bundle. The commands, the explorer and the Python API all ask their questions here.

Answers are worked out when first needed and then kept, in memory only. The logic is imported where
it is used, so that the first screen does not wait for it.
"""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from trailview.errors import TrailviewError
from trailview.events.index import EventIndex
from trailview.events.windows import Place, Window, cut_window, read_cursor
from trailview.files.limits import NO_LIMITS, Limits
from trailview.formats.api import Period, Reader
from trailview.formats.locate import locate, only_bundle
from trailview.model.events import WINDOW_CAP, Role
from trailview.model.failures import Failure
from trailview.model.json import Json
from trailview.model.overview import Candidate, Marker, SearchRow, Summary
from trailview.model.progress import Progress, no_progress
from trailview.text.times import Clock

if TYPE_CHECKING:
    from trailview.privacy.audit import Auditor
    from trailview.search.rows import Hit, Results, RowIndex
    from trailview.triage.compare import Difference
    from trailview.triage.story import Step
    from trailview.triage.trace import Tracer

T = TypeVar("T")
_PARTNER_MS = 60_000  # How far outside a window the request of one of its responses is looked for.
_INFINITY = float("inf")


class Selection(NamedTuple):
    """The events that a window is cut from."""

    events: EventIndex
    matching: Sequence[int]
    bounds: tuple[float | None, float | None]
    at: Place | None
    after: Place | None

    def window(self, limit: int = WINDOW_CAP) -> Window:
        return cut_window(self.events, self.matching, self.bounds, limit, at=self.at, after=self.after)


class Core:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.notices = reader, reader.notices
        self._kept: dict[str, Any] = {}
        self._locks: dict[str, threading.Lock] = {}

    @classmethod
    def open(cls, path: str | os.PathLike[str], *, lenient: bool = False, no_limits: bool = False) -> Core:
        return cls(only_bundle(locate(path, NO_LIMITS if no_limits else Limits())).open(lenient))

    def _once(self, name: str, make: Callable[[], T]) -> T:
        with self._locks.setdefault(name, threading.Lock()):
            kept = self._kept
            if name not in kept:
                kept[name] = make()
            value: T = kept[name]
            return value

    def renewed(self, reader: Reader, index: EventIndex | None) -> Core:
        """A core for the same bundle after it has grown or moved, going on with `index` if one is given."""
        core = Core(reader)
        if index is not None:
            core._kept["index"] = index
        return core

    # Without the stream, where the bundle allows it

    def first_look(self) -> Summary:
        return self._once("first_look", self.reader.first_look)

    def hot_summary(self) -> Summary:
        return self._once("hot_summary", self.reader.summary)

    def summary(self, progress: Progress = no_progress) -> Summary:
        return self.hot_summary() if self.hot_summary().complete else self.full_summary(progress)

    def full_summary(self, progress: Progress = no_progress) -> Summary:
        return self._once("full_summary", lambda: self.reader.summary_with(self.index(progress), self.hot_summary()))

    # The stream

    def index(self, progress: Progress = no_progress) -> EventIndex:
        return self._once("index", lambda: self.reader.index(progress))

    def index_near(self, period: Period, progress: Progress = no_progress) -> EventIndex:
        """An index that may lack the events outside `period`, which a quick scan passes over."""
        if "index" in self._kept or not self.reader.stream_is_long():
            return self.index(progress)
        return self.reader.index(progress, (period[0] - _PARTNER_MS, period[1] + _PARTNER_MS))

    def select(
        self,
        t0: float | None = None,
        t1: float | None = None,
        *,
        at: str | None = None,
        expression: str | None = None,
        after: str | None = None,
        clock: Clock | None = None,
        as_agent: bool = False,
        progress: Progress = no_progress,
    ) -> Selection:
        chosen = None
        if expression:
            from trailview.events.filters import Filter

            chosen = Filter(expression)
        place = read_cursor(after) if after else None
        if t0 is not None and t1 is not None and t0 > t1:
            t0, t1 = t1, t0
        period = (-_INFINITY if t0 is None else t0, _INFINITY if t1 is None else t1)
        if as_agent:
            index = self.reader.index(progress, period, as_agent=True)
        else:
            index = (
                self.index_near(period, progress) if at is None and (t0, t1) != (None, None) else self.index(progress)
            )
        matching = index.between(*period, chosen.apply(index, progress) if chosen else None)
        if t0 is None or t1 is None:
            first, last = (index.time(index.order[end]) if index.order else None for end in (0, -1))
            t0, t1 = first if t0 is None else t0, last if t1 is None else t1
        centre = None if at is None else self.find(at, clock or Clock())
        return Selection(index, matching, (t0, t1), index.sort_key(centre) if centre else None, place)

    def window_json(self, page: Window) -> dict[str, Json]:
        return {
            "sessionId": self.first_look().id or self.hot_summary().id,
            "t0": page.t0,
            "t1": page.t1,
            "units": "absolute-ms",
            "count": page.total,
            "returned": len(page.events),
            "truncated": len(page.events) < page.total,
            "events": [event.stored for event in page.events],
        }

    def clock(self, base: Clock) -> Clock:
        """`base`, counting from this bundle's start."""
        start = self.first_look().start or self.hot_summary().start
        return base._replace(start=start if start is not None else self.summary().start)

    def find(self, ref_or_time: str, clock: Clock) -> int | None:
        """The event that a REF or a TIME means. None only where the bundle has no events."""
        index, text = self.index(), ref_or_time.strip()
        if re.fullmatch("@[0-9]{1,12}", text):
            if int(text[1:]) not in index:
                raise TrailviewError(f"{text}: no such event; this bundle has {len(index):,}, counted from @1")
            return int(text[1:])
        if (t := self.clock(clock).parse(text)) is not None:
            return index.nearest(t)
        if candidate := next((candidate for candidate in self.first_look().candidates if candidate.id == text), None):
            return anchor_of(index, candidate) or index.nearest(candidate.t or 0)
        if text in index.links:
            return min(index.links[text], key=index.sort_key)
        if (t := self.reader.time_of(text)) is not None:
            return next(iter(index.between(t, t, index.with_role(Role.ACTION, Role.INPUT))), None) or index.nearest(t)
        raise TrailviewError(
            f"{text}: no candidate, signature, request or time in {self.reader.source.label}; give one like cand_0001, "
            f"@12, 06:13:52 or +15s"
        )

    # Search

    def rows(self, progress: Progress = no_progress) -> RowIndex:
        from trailview.search.rows import RowIndex

        return self._once(
            "rows", lambda: RowIndex(self.reader.search_rows(progress) or self._rows_from_events(progress), progress)
        )

    def _rows_from_events(self, progress: Progress) -> list[SearchRow]:
        index = self.index(progress)
        rows = [
            SearchRow(c.t, "candidate", f"{c.title} {c.message or ''}".strip(), c.id)
            for c in self.first_look().candidates
        ]
        for position, number in enumerate(sorted(index.order)):
            if position % 1000 == 0:
                progress(position / len(index))
            rows.append(SearchRow(index.times[number], index.shape(number).kind, index.fact(number).sentence))
        return rows

    def search(self, query: str, limit: int, *, events: bool = False, progress: Progress = no_progress) -> Results:
        from trailview.search.events import EventSearch, merged

        results = self.rows(progress).search(query, limit, progress)
        if not events:
            return results
        inside = self._once("event_search", lambda: EventSearch(self.index(progress)))
        return merged(results, inside.search(query, limit, progress), limit)

    def event_of_hit(self, hit: Hit, repeat: int = 0) -> int | None:
        if hit.group is None:
            return hit.events[repeat]
        index, (t, kind, nth, ref) = self.index(), self.rows().occurrence(hit.group, repeat)
        if candidate := next((candidate for candidate in self.first_look().candidates if candidate.id == ref), None):
            return anchor_of(index, candidate) or index.nearest(t or 0)
        alike = [number for number in index.between(t or 0, t or 0) if index.shape(number).kind == kind]
        return alike[min(nth, len(alike) - 1)] if alike else index.nearest(t or 0)

    # trailview's own reading

    def failures(self, progress: Progress = no_progress) -> list[Failure]:
        from trailview.triage.failures import failures_from_markers, find_failures

        def work_out() -> list[Failure]:
            stated = self.reader.stated_failures()
            if stated is None and not self.index(progress).numbered:  # The markers are all that is left.
                return failures_from_markers(self.hot_summary().markers)
            return find_failures(self.index(progress), progress) if stated is None else stated

        return self._once("failures", work_out)

    def tracer(self, progress: Progress = no_progress) -> Tracer:
        from trailview.triage.trace import Tracer

        return self._once("tracer", lambda: Tracer(self.index(progress), self.failures(progress)))

    def story(self, progress: Progress = no_progress) -> list[Step]:
        from trailview.triage.story import tell

        return self._once(
            "story", lambda: tell(self.index(progress), self.failures(progress), self.reader.cut_short(), progress)
        )

    def differences_from(self, other: Core, progress: Progress = no_progress) -> list[Difference]:
        from trailview.triage.compare import Run, compare

        return compare(
            *(Run(core.full_summary(progress), core.index(), core.reader.in_sequence) for core in (self, other)),
            progress=progress,
        )

    def auditor(self, progress: Progress = no_progress) -> Auditor:
        """An auditor that has read the bundle under the built-in rules, ready to mask text."""
        from trailview.privacy.audit import Auditor
        from trailview.privacy.rules import Rules

        def audited() -> Auditor:
            auditor = Auditor(self.reader, Rules())
            auditor.run(progress, look_again=False)
            return auditor

        return self._once("auditor", audited)


def anchor_of(index: EventIndex, moment: Candidate | Marker) -> int | None:
    """The event that a candidate or a marker is about, among those that share its millisecond."""
    if moment.event is not None or moment.t is None:
        return moment.event if moment.event and moment.event in index else None

    def fit(number: int) -> tuple[object, ...]:
        shape, fact = index.shape(number), index.fact(number)
        if isinstance(moment, Marker):
            return (
                fact.marker == moment.kind,
                (fact.message or fact.subject)[:40] in moment.text,
                fact.subject in moment.text,
                -number,
            )
        told = f"{moment.title} {moment.message or ''}"
        is_named = bool(moment.message) and (moment.message or "")[:40] in fact.sentence
        is_linked = moment.link is not None and index.link(number) == moment.link
        return (
            is_linked,
            is_named,
            bool(fact.message) and fact.message[:40] in told,
            shape.level,
            shape.role != Role.BACKGROUND,
            -number,
        )

    return max(index.between(moment.t, moment.t), key=fit, default=None)
