"""The answer of `window`: the largest page of events that fits in a token budget."""

from __future__ import annotations

from bisect import bisect_left
from typing import NamedTuple

from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Selection
from trailview.events.windows import Window
from trailview.export.dropped import Dropped, drop_report_json
from trailview.export.replies import CHARACTERS_PER_TOKEN, JsonObject, counts_json, serialise
from trailview.model.events import Event
from trailview.model.notices import NoticeKind
from trailview.text import jsonio


class WindowAnswer(NamedTuple):
    page: Window
    dropped: Dropped
    json: JsonObject


def window_json(bundle: Bundle, page: Window) -> JsonObject:
    """The keys that every window has, which are those of `getWindow`."""
    return {
        "sessionId": bundle.first_look().id or bundle.hot_overview().id,
        "t0": page.t0,
        "t1": page.t1,
        "units": "absolute-ms",
        **counts_json(page.total, len(page.events)),
        "events": [event.stored for event in page.events],
    }


def paged_window(
    bundle: Bundle, selection: Selection, limit: int, budget: int | None, *, ascii_only: bool
) -> WindowAnswer:
    """The budget holds for the reply as it is printed, which `ascii_only` lengthens."""
    full = selection.window(limit)
    if budget is None:
        return WindowAnswer(full, Dropped(), window_json(bundle, full) | {"next": full.next})
    return _Fitting(bundle, selection, full, budget, ascii_only=ascii_only).largest_answer()


class _Fitting:
    """Tries smaller and smaller parts of the `full` page against the budget."""

    def __init__(self, bundle: Bundle, selection: Selection, full: Window, budget: int, *, ascii_only: bool) -> None:
        self._bundle = bundle
        self._selection = selection
        self._full = full
        self._budget = budget
        self._ascii_only = ascii_only
        self._costs = {event.number: _cost(event) for event in full.events}

    def largest_answer(self) -> WindowAnswer:
        """It keeps one event even if that does not fit, so that paging cannot get stuck."""
        whole = self._answer(self._full)
        if self._fits(whole):
            return whole
        smaller_sizes = range(1, len(self._full.events))
        sizes_that_fit = bisect_left(smaller_sizes, True, key=self._is_too_many)
        if sizes_that_fit > 0:
            return self._answer(self._selection.window(sizes_that_fit))
        self._bundle.notices.add(
            NoticeKind.ADVICE,
            f"not even one event fits in {self._budget} tokens; one is given all the same, so that paging goes on",
        )
        return self._answer(self._selection.window(1), is_satisfied=False)

    def _is_too_many(self, size: int) -> bool:
        return not self._fits(self._answer(self._selection.window(size)))

    def _fits(self, answer: WindowAnswer) -> bool:
        return serialise(answer.json, self._bundle.notices, ascii_only=self._ascii_only).tokens <= self._budget

    def _answer(self, page: Window, *, is_satisfied: bool = True) -> WindowAnswer:
        dropped = self._dropped_from(page)
        json = {
            **window_json(self._bundle, page),
            "next": page.next,
            **drop_report_json(dropped),
            "budgetSatisfied": is_satisfied,
        }
        return WindowAnswer(page, dropped, json)

    def _dropped_from(self, page: Window) -> Dropped:
        kept = {event.number for event in page.events}
        events = [event for event in self._full.events if event.number not in kept]
        return Dropped(events, sum(self._costs[event.number] for event in events))


def _cost(event: Event) -> int:
    return len(jsonio.dumps(event.stored, indent=True)) // CHARACTERS_PER_TOKEN
