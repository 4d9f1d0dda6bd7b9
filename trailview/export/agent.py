"""The answer of `window --as-agent`: that of Crumbtrail's `getWindow`, down to how it spends a token budget."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Selection
from trailview.events.windows import Window
from trailview.export.dropped import Dropped, drop_report_json
from trailview.export.replies import ESTIMATE_KEY, ESTIMATE_PASSES, JsonObject, tokens_for, without_estimate
from trailview.export.window import WindowAnswer, window_json
from trailview.model.events import Event
from trailview.text import jsonio

_HELD_BACK = 17  # Tokens that it keeps free: 16 for `budgetSatisfied` and `tokenEstimate`, and one to spare.
_EVENT_INDENT = 4
_EVENT_SEPARATOR = ",\n"
_NO_CURSOR: JsonObject = {"next": None}


def agent_window(bundle: Bundle, selection: Selection, limit: int, budget: int | None) -> WindowAnswer:
    page = _in_file_order(selection, limit)
    if budget is None:
        return WindowAnswer(page, Dropped(), window_json(bundle, page) | _NO_CURSOR)

    fixed_tokens = _tokens(window_json(bundle, page) | {"events": []})
    dropped = _overflow(page.events, room=budget - fixed_tokens - _HELD_BACK)
    page = page._replace(events=page.events[: len(page.events) - len(dropped.events)])
    answer = _with_estimate(window_json(bundle, page) | drop_report_json(dropped) | {"budgetSatisfied": True})
    answer = _admitting_excess(answer, budget, fixed_tokens, is_emptied=not page.events)
    return WindowAnswer(page, dropped, answer | _NO_CURSOR)


def _in_file_order(selection: Selection, limit: int) -> Window:
    events = selection.events
    numbers = sorted(filter(events.is_timed, selection.matching))
    t0, t1 = selection.bounds
    first = tuple(events.event(number) for number in numbers[:limit])
    return Window(t0, t1, total=len(numbers), skipped=0, events=first, next=None)


def _overflow(events: Sequence[Event], *, room: int) -> Dropped:
    """The last events, for which there is no room. Their report needs room too, which can lengthen the report."""
    costs = [_cost(event) for event in events]
    running_totals = list(accumulate(costs))
    reserved = 0
    while True:
        kept = bisect_right(running_totals, room - reserved)
        dropped = Dropped(events[kept:], sum(costs[kept:]))
        needed = _tokens(drop_report_json(dropped))
        if not dropped.events or needed <= reserved:
            return dropped
        reserved = needed


def _admitting_excess(answer: JsonObject, budget: int, fixed_tokens: int, *, is_emptied: bool) -> JsonObject:
    """An answer over the budget advises a larger one, which must cover the advice as well."""
    emptied = ", and every budgeted list is already empty" if is_emptied else ""
    advised = budget
    while answer[ESTIMATE_KEY] > advised:
        advised = answer[ESTIMATE_KEY]
        notice = (
            f"This response could not be brought within maxTokens={budget}: its fixed fields alone estimate about "
            f"{fixed_tokens} tokens before any list content{emptied}. Retry with maxTokens of at least {advised}."
        )
        answer = _with_estimate(without_estimate(answer) | {"budgetSatisfied": False, "budgetNotice": notice})
    return answer


def _with_estimate(answer: JsonObject) -> JsonObject:
    estimate = 0
    for _ in range(ESTIMATE_PASSES):
        estimate = _tokens(answer | {ESTIMATE_KEY: estimate})
    return answer | {ESTIMATE_KEY: estimate}


def _tokens(value: JsonObject) -> int:
    return tokens_for(_javascript_length(jsonio.dumps(value, indent=True)))


def _cost(event: Event) -> int:
    """The tokens that an event takes inside the reply."""
    text = jsonio.dumps(event.stored, indent=True)
    line_count = text.count("\n") + 1
    return tokens_for(_javascript_length(text) + _EVENT_INDENT * line_count + len(_EVENT_SEPARATOR))


def _javascript_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
