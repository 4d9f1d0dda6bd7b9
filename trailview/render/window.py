"""Lines for one page of events."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.bundle.selection import Selection
from trailview.events.windows import Window
from trailview.export.window import WindowAnswer
from trailview.render.events import event_line
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.text.times import Clock


def window_lines(selection: Selection, answer: WindowAnswer, clock: Clock) -> Iterator[Line]:
    page = answer.page
    if page.events:
        yield _title(page, clock)
        yield from _event_lines(selection, page, clock)
    else:
        yield line((f"No events here ({page.total:,} match)", Style.TITLE))
    if answer.dropped.events:
        yield line((f"Over the token budget: {answer.dropped.message}", Style.WARN))
    if page.next:
        yield line((f"The next page: --after {page.next}", Style.DIM))


def _title(page: Window, clock: Clock) -> Line:
    first = page.skipped + 1
    last = page.skipped + len(page.events)
    return line(
        (f"Events {first:,}–{last:,} of {page.total:,}", Style.TITLE),
        (f"  from {clock.date(page.events[0].t)}", Style.DIM),
    )


def _event_lines(selection: Selection, page: Window, clock: Clock) -> Iterator[Line]:
    digits = max(len(str(event.number)) for event in page.events)
    for event in page.events:
        is_centre = selection.events.sort_key(event.number) == selection.at
        yield line(
            ("▸" if is_centre else " ", Style.BOLD),
            (f"@{event.number:<{digits}} ", Style.DIM),
            *event_line(selection.events, event.number, clock).spans,
        )
