"""The events pane: a window of at most 500 events that slides with the cursor."""

from __future__ import annotations

from collections.abc import Callable

from trailview.events.folding import Page, Row, View
from trailview.model.events import WINDOW_CAP
from trailview.render.events import row_line
from trailview.render.lines import Span, line
from trailview.text.times import Clock
from trailview.tui.widgets.pane import LinesOf, Pane

_SLIDE_WITHIN = 60  # Events from the window's edge.


class EventsPane(Pane):
    def __init__(self, clock: Callable[[], Clock], scrolled: Callable[[int], object]) -> None:
        super().__init__("events", "Events", empty="Reading events…")
        self._clock, self._scrolled = clock, scrolled
        self.view: View | None = None
        self.page = Page(0, 0, [])
        self.is_preview = False  # The view holds only the events near the cursor.
        self._opened: set[int] = set()
        self.mover = self._move

    @property
    def row(self) -> Row | None:
        return self.page.rows[self.cursor] if self.page.rows else None

    @property
    def period(self) -> tuple[float, float] | None:
        if self.view is None or not self.page.rows:
            return None
        return self.view.events.times[self.page.rows[0].events[0]], self.view.events.times[
            self.page.rows[-1].events[-1]
        ]

    def centre_on(self, number: int | None, row: int = -1, start: int | None = None) -> None:
        if (view := self.view) is None:
            return
        self.page = view.page(number, self._opened, start)
        self.title = line(*self._title(view))
        self.empty = (
            "No event passes the filter; f changes it"
            if view.filtered_out
            else "Only background events; b shows them"
            if view.background_hidden
            else "No events"
        )
        position = self.page.row_of(number) if number else 0
        self.show(LinesOf(self.page.rows, lambda row: row_line(view.events, row, self._clock())), position or 0, row)

    def reveal(self, number: int) -> None:
        """Centre on an event, opening the fold that hides it."""
        self.centre_on(number)
        if self.row and self.row.events[0] != number:
            self._opened.update(self.row.events)
            self.centre_on(number)

    def unfold(self) -> None:
        if row := self.row:
            self._opened.update(row.events)
            self.centre_on(row.events[0], self.cursor_row, self.page.start)

    def fold_all(self) -> None:
        self._opened.clear()
        self.centre_on(self.row.events[0] if self.row else None, self.cursor_row, self.page.start)

    def turn(self, step: int) -> bool:
        """To the next or previous whole window."""
        view, page = self.view, self.page
        if view is None or (page.stop >= len(view.shown) if step > 0 else page.start == 0):
            return False
        start = page.stop if step > 0 else max(page.start - WINDOW_CAP, 0)
        self.centre_on(view.shown[start], 0, start)
        self._scrolled(view.shown[start])
        return True

    def _move(self, count: int) -> None:
        view, page = self.view, self.page
        if view is None or not page.rows:
            return
        wanted = self.cursor + count
        position = max(0, min(wanted, len(page.rows) - 1))
        number = page.rows[position].events[0]
        row = max(0, min(self.cursor_row + position - self.cursor, self.page_size))
        place = view.position(number)
        if wanted >= len(page.rows) and page.stop < len(view.shown):
            number = view.shown[page.stop]
        elif wanted < 0 < page.start:
            number = view.shown[page.start - 1]
        elif not (self.row and self.row.intruder) and not (
            page.stop - place < _SLIDE_WITHIN < len(view.shown) - place
            if count > 0
            else place - page.start < _SLIDE_WITHIN < place
        ):
            self.show(self.lines, position)
            self._scrolled(number)
            return
        self.centre_on(number, row)
        self._scrolled(number)

    def _title(self, view: View) -> list[Span]:
        if self.is_preview:
            return [("Events", "title"), (" near the cursor; reading the rest", "dim")]
        page = self.page
        extent = f"{page.start + 1:,}–{page.stop:,}" if page.stop else "0"
        counts = (
            (view.filtered_out, "filtered out"),
            (view.background_hidden, "background hidden"),
            (page.folded, "folded"),
        )
        hidden = "".join(f" · {count:,} {what}" for count, what in counts if count)
        if len(hidden) + 32 > self.size.width:
            hidden = hidden.replace(" hidden", "").replace(" out", "")
        if len(hidden) + 34 > self.size.width:
            hidden = hidden.replace("background", "hidden")
        return [(f"Events {extent} of {len(view.shown):,}", "title"), (hidden, "dim")]
