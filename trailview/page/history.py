"""The page at any moment, or why it is not known."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.model.page import Page
from trailview.model.progress import Progress
from trailview.model.replay import Navigation, Still, Surroundings
from trailview.page.playing import Chronicle, Frame
from trailview.page.replay import CLICK_LAG_MS, Replay
from trailview.page.stills import boxes_of
from trailview.text.times import duration

T = TypeVar("T", Navigation, Frame, Still)

_LACKS_STYLES = "some style sheets were not recorded, so hidden parts can show"
_OTHER_TAB = "another page was loaded meanwhile, perhaps in another tab, and this is not that one"
_FRESH_MS = 1500  # For how long new words count as just appeared.
_CLICK_SHOWN_MS = 3000
_SETTLING_MS = 2000
_STILL_HOLDS_MS = 10_000


class _Unknown(NamedTuple):
    why: str


class PageHistory:
    def __init__(self, replay: Replay, surroundings: Surroundings, limits: Limits) -> None:
        self._replay = replay
        self._around = surroundings
        self._limits = limits

    @property
    def first_paints(self) -> Sequence[float]:
        return self._around.first_paints

    def page_at(self, t: float, progress: Progress) -> Page:
        page = self._replayed(t, progress)
        if isinstance(page, _Unknown):
            return self._from_a_still(t, page.why)
        return page

    def last_page(self, end: float | None, progress: Progress) -> Page:
        """`end` is that of the events, which the replay can outlast."""
        ends = [] if end is None else [end]
        if self._replay.stretches:
            ends.append(self._replay.chronicle(len(self._replay.stretches) - 1, progress).end)
        if not ends:
            return Page(None, caveat=self._replay.why_empty)
        return self.page_at(max(ends), progress)

    def settled_page(self, t: float, progress: Progress) -> Page:
        """As it stood once it had answered what happened at `t`, and before the user did anything else."""
        page = self.page_at(t, progress)
        until = self._left_alone_until(t)
        changes = [change for each in self._replay.chronicles_between(t, until, progress) for change in each.changes]
        answers = [change for change in changes if t < change < until]
        if page.root is None or not answers:
            return page
        return self.page_at(answers[-1], progress)._replace(t=t, settled_at=answers[-1])

    def _left_alone_until(self, t: float) -> float:
        """The next action, page load or other address, if one comes soon."""
        url = self._url(t)
        departures = [visit.t for visit in self._around.visits if visit.t > t and visit.url != url]
        ends = [_first_after(times, t) for times in (self._around.actions, self._around.loads, departures)]
        return min([t + _SETTLING_MS, *(end for end in ends if end is not None)])

    def step(self, t: float, direction: int, progress: Progress) -> float | None:
        """The nearest action or visible change after `t`, or before it."""
        nearest_in = _first_after if direction > 0 else _last_before
        nearest = nearest_in(self._around.actions, t)
        position = self._replay.position_at(t) or 0
        while 0 <= position < len(self._replay.stretches):
            change = nearest_in(self._replay.chronicle(position, progress).changes, t)
            if change is not None:
                is_nearer = nearest is None or abs(change - t) < abs(nearest - t)
                return change if is_nearer else nearest
            if nearest is not None and self._replay.position_at(nearest) in (position, None):
                break
            position += direction
        return nearest

    def prepare(self, t: float, progress: Progress) -> None:
        position = self._replay.position_at(t) or 0
        for near in (position, position + 1, position - 1):
            if 0 <= near < len(self._replay.stretches):
                self._replay.frames(near, progress)

    # From the replay

    def _replayed(self, t: float, progress: Progress) -> Page | _Unknown:
        position = self._replay.position_at(t)
        if position is None:
            return _Unknown(self._why_none_yet(t))
        stretch = self._replay.stretches[position]
        if stretch.lacks:
            return _Unknown(stretch.lacks)
        frames = self._replay.frames(position, progress)
        chronicle = self._replay.chronicle(position, progress)
        frame = _last_by(frames, t)
        if frame is None:
            return _Unknown(str(chronicle.fault or "the replay is damaged: a snapshot is missing"))
        past_the_end = self._past_the_records(position, chronicle, t) if t > chronicle.end else ""
        if isinstance(past_the_end, _Unknown):
            return past_the_end
        caveats = [past_the_end, stretch.caveat]
        if frame.lacks_styles:
            caveats.append(_LACKS_STYLES)
        url = self._url(t)
        if any(stretch.start < load <= t for load in self._around.loads[1:]):
            caveats.append(_OTHER_TAB)
            url = None
        touches = self._replay.touches_between(max(t - _CLICK_SHOWN_MS, stretch.start - 1), self._touched_by(t))
        fresh_since = max([t - _FRESH_MS, *(touch.t for touch in touches)])
        return Page(
            t=t,
            url=url or self._url_in_the_replay(position, t, progress),
            root=frame.root,
            caveat="; ".join(filter(None, caveats)),
            clicked=touches[-1].control_id if touches else None,
            appeared=_appeared_between(frames, fresh_since, t),
        )

    def _touched_by(self, t: float) -> float:
        """At an action's own time, its record may be yet to come."""
        is_an_action = _last_before(self._around.actions, t + 1) == t
        if not is_an_action or self._replay.touches_between(t - 1, t):
            return t
        coming = self._replay.touches_between(t, t + CLICK_LAG_MS)
        return coming[0].t if coming else t

    def _why_none_yet(self, t: float) -> str:
        if not self._replay.stretches:
            return self._replay.why_empty
        first = self._replay.stretches[0]
        if any(t < load for load in self._around.loads[1:]):
            return "this is an earlier page load, whose replay the next one overwrote"
        return first.lacks or f"the replay begins {duration(first.start - t)} later"

    def _past_the_records(self, position: int, chronicle: Chronicle, t: float) -> str | _Unknown:
        """The last state holds for as long as nothing shows that the page went on without the replay."""
        stretches = self._replay.stretches
        if chronicle.fault is not None:
            return _Unknown(str(chronicle.fault))
        if position + 1 < len(stretches) and stretches[position + 1].continues:
            return ""
        load = _first_after(self._around.loads, chronicle.end)
        if load is not None and load <= t:
            return _Unknown("this is another page load, of which no replay is left for this moment")
        if stretches[position].cut_off:
            return _Unknown(stretches[position].cut_off)
        ago = duration(t - chronicle.end)
        visit = _last_by(self._around.visits, t)
        before = _last_by(self._around.visits, chronicle.end)
        if visit is not None and before is not None and visit.url != before.url:
            return _Unknown(f"the replay ends {ago} earlier, and another page was opened since")
        action = _first_after(self._around.actions, chronicle.end + CLICK_LAG_MS)
        if action is not None and action < t:
            return f"the replay ends {ago} earlier, and lacks what the user did since"
        return f"the replay ends {ago} earlier; its last changes can be missing"

    def _url(self, t: float) -> str | None:
        visit = _last_by(self._around.visits, t)
        return visit.url if visit else None

    def _url_in_the_replay(self, position: int, t: float, progress: Progress) -> str | None:
        """For where the stream has none, or that of another tab."""
        for earlier in range(position, -1, -1):
            if navigation := _last_by(self._replay.chronicle(earlier, progress).navigations, t):
                return navigation.url
            if not self._replay.stretches[earlier].continues:
                break
        return self._around.first_url

    # From a copy of the HTML

    def _from_a_still(self, t: float, why: str) -> Page:
        unknown = Page(t, self._url(t), caveat=why)
        stills = [still for still in self._around.stills if self._shows(still, t)]
        if not stills:
            return unknown
        still = min(stills, key=lambda still: abs(still.t - t))
        try:
            root = boxes_of(still.read(), self._replay.parsers, self._limits)
        except ReplayError as fault:
            return unknown._replace(caveat=f"{why}; {fault}")
        when = "then" if still.t == t else f"{duration(abs(still.t - t))} {'later' if still.t > t else 'earlier'}"
        caveat = f"{why}; this is a masked copy from {when}, without style sheets, so hidden parts can show"
        return unknown._replace(root=root, caveat=caveat)

    def _shows(self, still: Still, t: float) -> bool:
        """Whether it is near in time, with no action and no other page in between."""
        start, end = sorted((still.t, t))
        action = _first_after(self._around.actions, start)
        is_undisturbed = action is None or action > end
        return end - start <= _STILL_HOLDS_MS and is_undisturbed and self._url(start) == self._url(end)


def _first_after(times: Sequence[float], t: float) -> float | None:
    position = bisect_right(times, t)
    return times[position] if position < len(times) else None


def _last_before(times: Sequence[float], t: float) -> float | None:
    position = bisect_left(times, t)
    return times[position - 1] if position > 0 else None


def _last_by(items: Sequence[T], t: float) -> T | None:
    position = bisect_right(items, t, key=lambda item: item.t)
    return items[position - 1] if position > 0 else None


def _appeared_between(frames: Sequence[Frame], start: float, end: float) -> frozenset[int]:
    first = bisect_left(frames, start, key=lambda frame: frame.t)
    last = bisect_right(frames, end, key=lambda frame: frame.t)
    return frozenset(id_ for frame in frames[first:last] for id_ in frame.appeared)
