"""The table of requests."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.events.filters import Filter
from trailview.model.attachments import Offer
from trailview.model.events import WINDOW_CAP
from trailview.model.progress import Progress
from trailview.model.requests import Row, Sort
from trailview.render.lines import line
from trailview.render.requests import ORDERS, Columns, tally
from trailview.render.styles import Style
from trailview.triage.requests.table import Arrangement, Listing
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import TRACE, Change, Reopen
from trailview.tui.host import Question
from trailview.tui.keys import Place
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.link import ExplorerLink
from trailview.tui.screens.outbox import Outbox
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import AROUND_TEXT, Pane
from trailview.tui.widgets.viewport import Placement, Scroll

_JOB = "requests"
_MARGIN = 100  # The window slides once the cursor is this near to its edge.
_TITLE_INDENT = 1  # A frame's title begins this much further right than its lines.
_HINT = "status:>=500  d.method:POST  d.dur:>1000  word  /regex/  -negated. A request or its answer may match."


class Choices:
    """How the table was last sorted and filtered, which outlives its screen."""

    def __init__(self) -> None:
        self.arrangement = Arrangement()


class _Aim(NamedTuple):
    """Where the cursor shall stand in a new listing. Without a time, at the top."""

    t: float | None = None
    event: EventRef | None = None


class _Arranged(NamedTuple):
    bundle: Bundle
    listing: Listing
    position: int


class RequestsScreen(BaseScreen):
    place = Place.REQUESTS

    def __init__(self, explorer: ExplorerLink, choices: Choices, aim: _Aim | None = None) -> None:
        super().__init__()
        self._first_aim = aim or _Aim(explorer.state.t, explorer.state.selected)
        self._explorer = explorer
        self._state = explorer.state
        self._choices = choices
        self._outbox = Outbox(self, explorer.state)
        self._listing: Listing | None = None
        self._start = 0  # The position of the window's first row.
        self._title = Bar("title", self._title_rows)
        self.pane = Pane("requests", empty="Reading…", moved=self._slide, footnote=self._footnote)
        self.add_panes(self.pane)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self.pane
        yield self.footer

    def on_mount(self) -> None:
        self._state.subscribe(self._state_changed, to=Change.CLOCK | Change.REVISION)
        self._rearrange(self._choices.arrangement, self._first_aim)

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._state_changed)

    def on_resize(self) -> None:
        self._draw_again()

    def _state_changed(self, change: Change) -> None:
        if Change.CLOCK in change:
            self._draw_again()
        if Change.REVISION in change and _JOB not in self.jobs:
            self._keep_up()

    # Making the rows

    def _rearrange(self, arrangement: Arrangement, aim: _Aim) -> None:
        """Later keys wait for the new rows."""
        self._choices.arrangement = arrangement
        self.pane.expect_lines()
        work = partial(_arrange, self._state.bundle, arrangement, aim)
        self.jobs.run(_JOB, work, self._arranged, label="Reading requests", failed=self._failed)

    def _keep_up(self) -> None:
        """Keys go on working meanwhile, so the cursor's row is looked up only once the table is there."""
        bundle = self._state.bundle
        self.jobs.run(_JOB, bundle.requests, lambda _table: self._rearrange(self._choices.arrangement, self._here()))

    def _arranged(self, arranged: _Arranged) -> None:
        listing = arranged.listing
        self._listing = listing
        self._title.redraw()
        self.pane.set_empty_text("No request matches the filter" if listing.table.requests else "None was recorded")
        self._show_around(arranged.position, Scroll.CENTRE)
        self.footer.redraw()
        if arranged.bundle is not self._state.bundle:
            self._keep_up()

    def _failed(self, error: Exception) -> None:
        self._listing = None
        self.pane.show_instead(str(error))

    # The window

    @property
    def _rows(self) -> Sequence[Row]:
        return self._listing.rows if self._listing else ()

    @property
    def _position(self) -> int:
        return self._start + self.pane.cursor

    def _show_around(self, position: int, placement: Placement) -> None:
        if self._listing is None:
            return
        position = max(min(position, len(self._rows) - 1), 0)
        self._start = max(min(position - WINDOW_CAP // 2, len(self._rows) - WINDOW_CAP), 0)
        rows = self._rows[self._start : self._start + WINDOW_CAP]
        columns = Columns(self._listing, rows, self._state.clock, self.app.size.width - AROUND_TEXT)
        self.pane.set_title_line(columns.headings(indent=_TITLE_INDENT))
        self.pane.show(LinesOf(rows, columns.line_of), position - self._start, placement)

    def _draw_again(self) -> None:
        if not self.pane.is_loading:
            self._show_around(self._position, Scroll.CENTRE)

    def _slide(self) -> None:
        is_near_the_top = self._start > 0 and self.pane.cursor < _MARGIN
        is_near_the_end = self._start + WINDOW_CAP < len(self._rows) and self.pane.cursor >= WINDOW_CAP - _MARGIN
        if (is_near_the_top or is_near_the_end) and not self.pane.is_loading:
            self._show_around(self._position, max(min(self.pane.cursor_row, self.pane.screenful), 0))

    def _title_rows(self, _width: int) -> list[BarRow]:
        listing = self._listing
        note = f" · {tally(listing)} · {ORDERS[listing.arrangement.sort]}" if listing else ""
        return [BarRow(line(("Requests", Style.TITLE), note))]

    def _footnote(self) -> str:
        notes = []
        if self._listing and self._listing.arrangement.filter:
            notes.append(f"filter: {self._listing.arrangement.filter.expression}")
        if len(self._rows) > WINDOW_CAP:
            notes.append(f"rows {self._start + 1:,}–{self._start + WINDOW_CAP:,} of {len(self._rows):,}")
        notes.append(self._state.clock.label())
        return " · ".join(notes)

    # The selected row

    def _selected(self) -> Row | None:
        return self._rows[self._position] if self._rows else None

    def _here(self) -> _Aim:
        row = self._selected()
        if row is None or self._listing is None:
            return _Aim()
        return _Aim(row.first.t, EventRef(self._listing.table.events, row.first.event))

    def _selected_event(self) -> EventRef | None:
        self.pane.require_lines()
        return self._here().event

    # Keys

    def handlers(self) -> Sequence[object]:
        """Ahead of the pane, whose first and last lines are only the window's."""
        return [self, self.pane, self.app, self._explorer]

    def unhinted_actions(self) -> set[str]:
        return {"page", "story", "review", "report", "files", "copy"}

    def action_edge(self, direction: int) -> None:
        self.pane.require_lines()
        self._show_around(len(self._rows) if direction > 0 else 0, Scroll.LEAST)

    def action_window(self, step: int) -> None:
        self.pane.require_lines()
        self._show_around(self._position + step * WINDOW_CAP, Scroll.CENTRE)

    def action_sort(self) -> None:
        """Whoever asks for the longest or the worst wants to see them."""
        self.pane.require_lines()
        arrangement = self._choices.arrangement
        sorts = list(Sort)
        sort = sorts[(sorts.index(arrangement.sort) + 1) % len(sorts)]
        self._rearrange(arrangement._replace(sort=sort), self._here() if sort is Sort.TIME else _Aim())

    def action_filter(self) -> None:
        current = self._choices.arrangement.filter
        value = current.expression if current else ""
        self.host.ask(Question("Filter the requests", _parsed, self._use, hint=_HINT, value=value))

    def _use(self, chosen: Filter | None) -> None:
        self.pane.require_lines()
        self._rearrange(self._choices.arrangement._replace(filter=chosen), self._here())

    def action_unfold(self) -> None:
        self.pane.require_lines()
        row = self._selected()
        if row is None or row.poll is None:
            self.say("This row is not a poll.")
            return
        arrangement = self._choices.arrangement
        self._rearrange(arrangement._replace(unfolded=arrangement.unfolded ^ {row.poll}), self._here())

    def action_enter(self) -> None:
        if event := self._selected_event():
            self._explorer.show_event(event, self._way_back(), pane=TRACE)

    def action_page(self) -> None:
        self._explorer.show_page(self._selected_event(), self._way_back())

    def _way_back(self) -> Reopen:
        host = self.host
        again = partial(RequestsScreen, self._explorer, self._choices, self._here())
        return lambda: host.show_screen(again())

    def action_copy(self) -> None:
        if address := self._address():
            self._outbox.copy(address)

    def action_copy_menu(self) -> None:
        if address := self._address():
            self._outbox.show_menu([address, self._window_as_text()])

    def action_save(self) -> None:
        if self._address():
            self._outbox.save(self._window_as_text())

    def _address(self) -> Offer | None:
        self.pane.require_lines()
        row = self._selected()
        return None if row is None else Offer("the URL", row.first.call.url)

    def _window_as_text(self) -> Offer:
        return Offer("these rows", "".join(f"{row.text}\n" for row in self.pane.lines), "requests.txt")


def _parsed(expression: str, _progress: Progress) -> Filter | None:
    return Filter(expression) if expression else None


def _arrange(bundle: Bundle, arrangement: Arrangement, aim: _Aim, progress: Progress) -> _Arranged:
    listing = bundle.requests(progress).arranged(arrangement, progress)
    if aim.t is None:
        return _Arranged(bundle, listing, 0)
    event = aim.event.number_in(listing.table.events) if aim.event else None
    return _Arranged(bundle, listing, listing.position_near(aim.t, event))
