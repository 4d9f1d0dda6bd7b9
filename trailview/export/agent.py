"""The reply of Crumbtrail's `getWindow`, down to how it spends a token budget."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import accumulate

from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Selection
from trailview.events.windows import Window
from trailview.model.events import Event
from trailview.model.json import Json
from trailview.text import jsonio

_LAST_FIELDS = 16  # Tokens that it holds back for `budgetSatisfied` and `tokenEstimate`.
_MOST_REFS = 10


def window_json(core: Bundle, page: Window) -> dict[str, Json]:
    return {
        "sessionId": core.first_look().id or core.hot_overview().id,
        "t0": page.t0,
        "t1": page.t1,
        "units": "absolute-ms",
        "count": page.total,
        "returned": len(page.events),
        "truncated": len(page.events) < page.total,
        "events": [event.stored for event in page.events],
    }


def agent_window(core: Bundle, selection: Selection, limit: int, budget: int | None) -> tuple[Window, dict[str, Json]]:
    index = selection.events
    numbers = sorted(filter(index.is_timed, selection.matching))
    page = Window(*selection.bounds, len(numbers), 0, tuple(map(index.event, numbers[:limit])), None)
    if budget is None:
        return page, window_json(core, page) | {"next": None}
    fixed = _tokens(window_json(core, page) | {"events": []})
    costs = [_cost(event) for event in page.events]
    report: dict[str, Json] = {}
    reserved = 0
    while True:  # The report is paid for out of the budget, which can lengthen the report.
        room = budget - fixed - _LAST_FIELDS - reserved - 1
        kept = sum(spent <= room for spent in accumulate(costs))
        report = {"dropReport": drop_report(page.events[kept:], sum(costs[kept:]))} if kept < len(costs) else {}
        if not report or _tokens(report) <= reserved:
            break
        reserved = _tokens(report)
    page = page._replace(events=page.events[:kept])
    answer = _estimated(window_json(core, page) | report | {"budgetSatisfied": True})
    advised = 0
    while answer["tokenEstimate"] > max(budget, advised):
        advised = answer.pop("tokenEstimate")
        emptied = "" if kept else ", and every budgeted list is already empty"
        notice = (
            f"This response could not be brought within maxTokens={budget}: its fixed fields alone estimate about "
            f"{fixed} tokens before any list content{emptied}. Retry with maxTokens of at least {advised}."
        )
        answer = _estimated(answer | {"budgetSatisfied": False, "budgetNotice": notice})
    return page, answer | {"next": None}


def drop_report(dropped: Sequence[Event], tokens: int) -> dict[str, Json]:
    refs = [f"t={event.t}" for event in dropped[:_MOST_REFS]]
    counts = {"droppedCount": len(dropped), "droppedTokenEstimate": tokens}
    about = (
        str(tokens)
        if tokens < 1000
        else f"{(tokens + 50) // 100 / 10:g}k"
        if tokens < 10_000
        else f"{(tokens + 500) // 1000}k"
    )
    noun, more = "item" if len(dropped) == 1 else "items", "…" * (len(dropped) > _MOST_REFS)
    message = f"omitted {len(dropped)} {noun}, ~{about} tokens from events; refs: {', '.join(refs)}{more}"
    return {**counts, "droppedRefs": refs, "planes": [{"plane": "events", **counts}], "message": message}


def _length(text: str) -> int:
    """As JavaScript counts."""
    return len(text.encode("utf-16-le")) // 2


def _tokens(value: Json) -> int:
    return math.ceil(_length(jsonio.dumps(value, indent=True)) / 4)


def _cost(event: Event) -> int:
    """Inside the reply each line is indented by four, and a comma and a line end follow."""
    text = jsonio.dumps(event.stored, indent=True)
    return math.ceil((_length(text) + 4 * (text.count("\n") + 1) + 2) / 4)


def _estimated(answer: dict[str, Json]) -> dict[str, Json]:
    estimate = 0
    for _ in range(3):
        estimate = _tokens(answer | {"tokenEstimate": estimate})
    return answer | {"tokenEstimate": estimate}
