"""The page as the user saw it at the cursor. While it is not shown, it asks the bundle for nothing."""

from __future__ import annotations

from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.render.lines import line
from trailview.render.styles import Style
from trailview.tui.explorer.page_sheet import Order, Sheet, draw
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import PAGE, Change, ExplorerState
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.widgets.pane import AROUND_TEXT

_PREPARE_JOB = "prepare pages"
_READING = "Reading the page"
_SECONDS_BEFORE_PREPARING = 0.1  # So that it does not compete with the drawing.
_LEAST_WIDTH = 10


class PagePane(ExplorerPane):
    pane_id = PAGE
    area = Area.CLOSE_UP
    follows = Change.PAGE | Change.PLAYING | Change.CURSOR | Change.CLOCK | Change.REVISION
    caption = "Page"
    is_text = True
    place = Place.PAGE

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(state, workplace)
        self._sheet: Sheet | None = None

    def state_changed(self, change: Change) -> None:
        if Change.PAGE in change:
            self._begin_anew()
        elif Change.PLAYING in change:
            self.redraw()
        else:
            self._keep_up()

    def on_resize(self) -> None:
        self._keep_up()

    def _begin_anew(self) -> None:
        """It has opened or closed. What it showed before may be of another moment."""
        self.workplace.jobs.cancel(self.pane_id)
        self.workplace.jobs.cancel(_PREPARE_JOB)
        self.sought = ""
        self._show_no_page(f"{_READING}…")
        if self.state.is_page_shown:
            self.expect_lines()
            self.call_after_refresh(self._keep_up)  # Only then does it have a width.

    def _show_no_page(self, why: str) -> None:
        self._sheet = None
        self.set_title(self.caption)
        self.show_instead(why)

    def _order(self) -> Order:
        state = self.state
        width = max(self.size.width - AROUND_TEXT, _LEAST_WIDTH)
        return Order(state.bundle, state.cursor, state.clock, width=width, ascii_only=self.look.ascii_only)

    def _keep_up(self) -> None:
        """A job under way is left to finish, or nothing would be drawn while a key is held."""
        jobs = self.workplace.jobs
        if not self.state.is_page_shown or self.pane_id in jobs:
            return
        order = self._order()
        if self._sheet is None or self._sheet.order != order:
            self.expect_lines()
            jobs.run(self.pane_id, partial(draw, order), self._drawn, label=_READING, failed=self._not_drawn)

    def _drawn(self, sheet: Sheet) -> None:
        if sheet.order.width == self._order().width:
            self._show_sheet(sheet)
            self._prepare_around(sheet)
        else:
            self._sheet = None
        self._keep_up()

    def _not_drawn(self, error: Exception) -> None:
        self._show_no_page(str(error))

    def _prepare_around(self, sheet: Sheet) -> None:
        jobs = self.workplace.jobs
        if sheet.t is not None and _PREPARE_JOB not in jobs:
            jobs.run(_PREPARE_JOB, partial(_prepare, sheet.order.bundle, sheet.t), lambda _none: None)

    # Scrolling

    def _show_sheet(self, sheet: Sheet) -> None:
        before = self._sheet
        self._sheet = sheet
        self.set_title_line(line(("Page ", Style.TITLE), *sheet.address.spans, right=sheet.address.right))
        self.set_empty_text("The page is blank")
        is_same_address = before is not None and before.url == sheet.url
        is_being_read = before is not None and before.order.is_like(sheet.order)
        if sheet.marked and not is_being_read:
            self._show_marked(sheet)
        elif is_same_address:
            self.show(sheet.lines, self.cursor, self.cursor_row)
        else:
            self.show(sheet.lines)

    def _show_marked(self, sheet: Sheet) -> None:
        """The first marked line comes into view, and the others with it if there is room. No more moves than must."""
        chief = sheet.marked[0]
        first = min(sheet.marked)
        last = max(sheet.marked)
        if last - first > self.screenful:
            first = chief
            last = min(last, chief + self.screenful // 2)
        top = self._top
        if first < top or last > top + self.screenful:
            spare_rows = self.screenful - (last - first)
            top = max(first - spare_rows // 2, 0)
        self.show(sheet.lines, chief, chief - top)

    @property
    def _top(self) -> int:
        return self.cursor - self.cursor_row

    def footnote(self) -> str:
        if self.state.is_playing:
            return "playing · any key stops"
        if self._sheet is not None and self._top > 0:  # Its own line has been scrolled away.
            return self._sheet.caveat
        return ""


def _prepare(bundle: Bundle, t: float, job: Job) -> None:
    job.wait(_SECONDS_BEFORE_PREPARING)
    bundle.prepare_pages(t, job)
