"""A whole replay, of which each stretch is played when it is first asked for. Any thread may use it."""

from __future__ import annotations

import threading
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator, Sequence

from trailview.files.limits import Limits
from trailview.model.notices import NoticeKind, Notices
from trailview.model.progress import Progress, no_progress, progress_within
from trailview.model.replay import Stretch
from trailview.model.waiting import holding
from trailview.page.css.cascade import Parsers
from trailview.page.playing import Chronicle, Frame, Played, Touch, play

CLICK_LAG_MS = 120  # How much later than its event a replay may have an action.
_CLICK_LEAD_MS = 10
_UNSENT_MS = 10_000  # A recorder sends its records every few seconds, and the last ones can be lost.
_STRETCHES_KEPT = 4  # With their frames: the one on screen, its neighbours, and one more.


class Replay:
    """Its stretches are in time order, and are called by their positions."""

    def __init__(self, stretches: Sequence[Stretch] | None, limits: Limits, notices: Notices) -> None:
        self._was_recorded = stretches is not None
        self.stretches = sorted(stretches or (), key=lambda stretch: stretch.start)
        self.parsers = Parsers.handed_on()
        self._limits = limits
        self._notices = notices
        self._playing = [threading.Lock() for _stretch in self.stretches]
        self._chronicles: dict[int, Chronicle] = {}
        self._frames_lock = threading.Lock()
        self._frames: OrderedDict[int, list[Frame]] = OrderedDict()  # The last one was used last.

    @property
    def why_empty(self) -> str:
        return "nothing of the page replay can be read" if self._was_recorded else "this bundle has no page replay"

    def position_at(self, t: float) -> int | None:
        """The last stretch that has begun by `t`."""
        position = bisect_right(self.stretches, t, key=lambda stretch: stretch.start) - 1
        return None if position < 0 else position

    def chronicle(self, position: int, progress: Progress = no_progress) -> Chronicle:
        if position not in self._chronicles:
            with holding(self._playing[position], while_waiting=lambda: progress(0)):
                if position not in self._chronicles:
                    self._play(position, progress, with_frames=False)
        return self._chronicles[position]

    def chronicles(self, progress: Progress) -> Iterator[Chronicle]:
        share = 1 / max(len(self.stretches), 1)
        for position in range(len(self.stretches)):
            yield self.chronicle(position, progress_within(progress, position * share, share))

    def frames(self, position: int, progress: Progress) -> list[Frame]:
        with holding(self._playing[position], while_waiting=lambda: progress(0)):
            frames = self._frames.get(position)
            if frames is None:
                frames = self._play(position, progress, with_frames=True).frames
            with self._frames_lock:
                self._frames[position] = frames
                self._frames.move_to_end(position)
                if len(self._frames) > _STRETCHES_KEPT:
                    self._frames.popitem(last=False)
        return frames

    def _play(self, position: int, progress: Progress, *, with_frames: bool) -> Played:
        played = play(self.stretches[position], self.parsers, self._limits, progress, with_frames=with_frames)
        if fault := played.chronicle.fault:
            self._notices.add(NoticeKind.LIMIT if fault.is_a_limit else NoticeKind.DAMAGE, str(fault))
        self._chronicles.setdefault(position, played.chronicle)
        return played

    def chronicles_between(self, start: float, end: float, progress: Progress = no_progress) -> list[Chronicle]:
        last = self.position_at(end)
        if last is None:
            return []
        first = self.position_at(start) or 0
        return [self.chronicle(position, progress) for position in range(first, last + 1)]

    def touches_between(self, start: float, end: float) -> list[Touch]:
        found = []
        for chronicle in self.chronicles_between(start, end):
            touches = chronicle.touches
            first = bisect_right(touches, start, key=lambda touch: touch.t)
            found += touches[first : bisect_right(touches, end, key=lambda touch: touch.t)]
        return found

    def touches_near(self, t: float, tag: str, *, is_click: bool) -> list[Touch]:
        """Those that can be the record of an action at `t`. `tag` is that of its element, if its event names one."""
        near = self.touches_between(t - _CLICK_LEAD_MS, t + CLICK_LAG_MS)
        return [touch for touch in near if touch.is_click == is_click and tag in ("", touch.tag)]

    def has_just_ended_unchanged(self, since: float, t: float) -> bool:
        """Whether `t` is in the seconds after the last record, and the page's words had not changed `since`."""
        position = self.position_at(t)
        if position is None:
            return False
        chronicle = self.chronicle(position)
        has_changed = bool(chronicle.appearances) and chronicle.appearances[-1].t > since
        return chronicle.end < t <= chronicle.end + _UNSENT_MS and not has_changed
