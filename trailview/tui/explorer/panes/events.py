"""The events: a window of at most 500 that slides with the cursor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from trailview.bundle.references import event_for
from trailview.events.folding import Row, Rows, View
from trailview.model.events import WINDOW_CAP
from trailview.render.events import row_line
from trailview.render.lines import Line
from trailview.render.marks import with_marks
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import EVENTS, Change, Cursor, ExplorerState, Window
from trailview.tui.host import Workplace
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.viewport import Placement, Scroll

_SLIDE_WITHIN = 60  # Events from the window's edge.
_ROOM_FOR_TITLE = 32  # Columns, beside the counts of what is hidden.
_ROOM_TO_SPARE = 2


class EventsPane(ExplorerPane):
    pane_id = EVENTS
    area = Area.STREAM
    follows = Change.VIEW | Change.NAMES | Change.JUMP | Change.TROUBLE | Change.CLOCK | Change.FOLLOWING | Change.MARKS
    caption = "Events"

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(state, workplace)
        self._held = Rows(0, 0, [])
        self._unfolded: set[int] = set()
        self._unfolded_at: int | None = None  # How long the history was when Enter opened a fold.

    @property
    def _row(self) -> Row | None:
        return self._held.rows[self.cursor] if self._held.rows else None

    @property
    def is_loading(self) -> bool:
        """Also while it is not yet known where the cursor starts."""
        state = self.state
        return state.is_reading and (not self._held.rows or state.cursor == Cursor())

    # Following the state

    def state_changed(self, change: Change) -> None:
        view = self.state.view
        if Change.NUMBERING in change:
            self._unfolded.clear()
            self._unfolded_at = None
        if view is None:
            self.show_instead(self.state.trouble or "Reading events…")
        elif Change.JUMP in change:
            self._reveal_cursor(view)
        elif Change.VIEW in change:
            self._take_view(view, change)
        elif Change.NAMES in change:
            self._take_names(view)
        elif Change.MARKS in change:
            self._centre_on(view, self.state.cursor.event, self.cursor_row)
        else:
            self.redraw()

    def _reveal_cursor(self, view: View) -> None:
        """Centre on its event, opening the fold that hides it, unless the page is only passing through."""
        event, candidate, moment = self.state.cursor
        if event is not None:
            self._centre_on(view, event)
            if moment is None and self._row and self._row.events[0] != event:
                self._unfolded.update(self._row.events)
                self._centre_on(view, event)
        elif view.events.is_whole:
            self._centre_on(view, event_for(view.events, candidate) if candidate else None)

    def _take_view(self, view: View, change: Change) -> None:
        event = self.state.cursor.event
        if Change.REVISION not in change:  # Another filter. If nothing passes it, the cursor's event is not shown.
            self._centre_on(view, event if view.shown else None)
        elif Change.CURSOR in change and self.state.window.is_at_the_end:
            self._centre_on(view, event)
        else:
            self._centre_on(view, event, self.cursor_row)

    def _take_names(self, view: View) -> None:
        if row := self._row:
            self._centre_on(view, row.events[0], self.cursor_row, self._held.start)

    def _centre_on(
        self, view: View, event: int | None, placement: Placement = Scroll.CENTRE, start: int | None = None
    ) -> None:
        """With a `start`, the window begins at that position among the shown events."""
        self._held = held = view.rows_around(event, self._unfolded, start)
        self.set_title(*_title(view, held, self.size.width))
        self.set_empty_text(_why_empty(view))
        position = None if event is None else held.row_of(event)
        lines = LinesOf(held.rows, partial(self._line, view))
        self._show_rows(view, lines, position or 0, placement)

    def _line(self, view: View, row: Row) -> Line:
        return with_marks(row_line(view.events, row, self.state.clock), self.state.marked.get(row.events[0], ()))

    def _show_rows(self, view: View, lines: Sequence[Line], position: int, placement: Placement) -> None:
        self.state.set_window(self._window(view, position))  # First, since the footnote tells of it.
        self.show(lines, position, placement)

    def _window(self, view: View, position: int) -> Window:
        rows = self._held.rows
        if not rows:
            return Window()
        times = view.events.times
        period = times[rows[0].events[0]], times[rows[-1].events[-1]]
        is_at_the_end = self._held.stop >= len(view.shown) and position == len(rows) - 1
        return Window(period, is_at_the_end)

    def footnote(self) -> str:
        state = self.state
        notes = []
        if state.is_following:
            notes.append("following" if state.window.is_at_the_end else "paused; G resumes")
        notes.append(state.clock.label(state.t))
        if state.narrowing.filter:
            notes.append(f"filter: {state.narrowing.expression}")
        return " · ".join(notes)

    # Moving

    def step(self, count: int) -> None:
        view = self.state.view
        rows = self._held.rows
        if view is None or not rows:
            return
        wanted = self.cursor + count
        position = max(0, min(wanted, len(rows) - 1))
        beyond = self._beyond_the_window(view, wanted)
        event = beyond or rows[position].events[0]
        if beyond or self._must_slide(view, event, count):
            screen_row = self.cursor_row + position - self.cursor
            self._centre_on(view, event, max(0, min(screen_row, self.screenful)))
        else:
            self._show_rows(view, self.lines, position, Scroll.LEAST)
        self.state.scroll_to(event)

    def _beyond_the_window(self, view: View, wanted: int) -> int | None:
        """The first event past the edge that a step crosses."""
        held = self._held
        if wanted >= len(held.rows) and held.stop < len(view.shown):
            return view.shown[held.stop]
        if wanted < 0 < held.start:
            return view.shown[held.start - 1]
        return None

    def _must_slide(self, view: View, event: int, count: int) -> bool:
        if self._row and self._row.intruder:  # It is hidden again once the cursor leaves it.
            return True
        place = view.position(event)
        if count > 0:
            return self._held.stop - place < _SLIDE_WITHIN < len(view.shown) - place
        return place - self._held.start < _SLIDE_WITHIN < place

    def action_edge(self, direction: int) -> None:
        view, _assessment = self.state.require_read()
        if view.shown:
            self.state.jump(view.shown[-1] if direction > 0 else view.shown[0])

    def action_window(self, step: int) -> None:
        view, _assessment = self.state.require_read()
        held = self._held
        if step > 0 and held.stop >= len(view.shown):
            self.workplace.say("This is the last window.")
        elif step < 0 and held.start == 0:
            self.workplace.say("This is the first window.")
        else:
            start = held.stop if step > 0 else max(held.start - WINDOW_CAP, 0)
            self._centre_on(view, view.shown[start], placement=0, start=start)
            self.state.scroll_to(view.shown[start])
            self.state.focus_on(EVENTS)

    # Folds

    def open_selected(self) -> bool:
        row = self._row
        if row is None or len(row.events) == 1:
            return False
        self._unfolded.update(row.events)
        self._unfolded_at = len(self.state.history)
        self._fold_anew()
        return True

    def take_back(self) -> bool:
        if self._unfolded_at != len(self.state.history):
            return False
        self._unfolded.clear()
        self._unfolded_at = None
        self._fold_anew()
        return True

    def _fold_anew(self) -> None:
        if self.state.view is not None and self._row is not None:
            self._centre_on(self.state.view, self._row.events[0], self.cursor_row, self._held.start)


def _why_empty(view: View) -> str:
    if view.filtered_out:
        return "No event passes the filter; f changes it"
    if view.background_hidden:
        return "Only background events; b shows them"
    return "No events"


def _title(view: View, held: Rows, width: int) -> tuple[str, str]:
    if not view.events.is_whole:
        return "Events", " near the cursor; reading the rest"
    extent = f"{held.start + 1:,}–{held.stop:,}" if held.stop else "0"
    return f"Events {extent} of {len(view.shown):,}", _hidden_note(view, held, width - _ROOM_FOR_TITLE)


def _hidden_note(view: View, held: Rows, room: int) -> str:
    """In the longest wording that fits."""

    def worded(filtered: str, background: str) -> str:
        counts = {filtered: view.filtered_out, background: view.background_hidden, "folded": held.folded}
        return "".join(f" · {count:,} {what}" for what, count in counts.items() if count)

    full = worded("filtered out", "background hidden")
    if len(full) <= room:
        return full
    shorter = worded("filtered", "background")
    if len(shorter) + _ROOM_TO_SPARE <= room:
        return shorter
    return worded("filtered", "hidden")
