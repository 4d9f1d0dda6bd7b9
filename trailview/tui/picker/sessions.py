"""Choosing one bundle among thousands. Rows appear while the rest are still being found."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult

from trailview.catalog.entries import Entry
from trailview.catalog.filters import FIELDS, ListFilter, Narrowed, Row
from trailview.errors import TrailviewError
from trailview.render.lines import Line, Span, line
from trailview.render.listing import failed_with, state_so_far
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.keys import Place
from trailview.tui.picker.base import RootScreen, tabs_of
from trailview.tui.picker.listing import Order
from trailview.tui.picker.loader import Loader
from trailview.tui.picker.preview import preview_lines
from trailview.tui.settings import Arrival
from trailview.tui.turns import NotReadyError
from trailview.tui.widgets.field import Field
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import AROUND_TEXT

TABS = ("Sessions", "Issues")
_PREVIEW_JOB = "preview"
_FILTER_HINT = f"Words, or {' '.join(f'{name}:' for name in FIELDS)}  Enter keeps it, Esc drops it."


class SessionsScreen(RootScreen):
    """With a `fingerprint`, it lists only the sessions that have that failure."""

    place = Place.PICKER

    def __init__(self, loader: Loader, *, fingerprint: str = "", filter_text: str = "") -> None:
        super().__init__(loader, "Preview")
        self._fingerprint = fingerprint
        self._order = Order.NEWEST
        self._is_failing_only = False
        self._is_typing = False
        self._filter = ListFilter()
        self._shown = Narrowed(())
        self._previewed: Entry | None = None
        self._field = Field(filter_text, self._narrow_anew)

    def below(self) -> ComposeResult:
        self._field.display = bool(self._field.text)
        yield self._field

    @property
    def selected_entry(self) -> Entry | None:
        return self._shown.rows[self.list.cursor].entry if self._shown.rows else None

    def tabs(self) -> Sequence[Span]:
        return tabs_of(["Who hit this"], "Who hit this") if self._fingerprint else tabs_of(TABS, TABS[0])

    def column_titles(self) -> Line:
        return self.columns.heading("failure")

    # The list

    def on_mount(self) -> None:
        self.listing.subscribe(self._listing_changed)
        if self.loader.has_started:
            self._narrow()
        else:
            self.list.expect_lines()
            self.loader.start_on(self)

    def on_unmount(self) -> None:
        self.listing.unsubscribe(self._listing_changed)

    def on_screen_resume(self) -> None:
        if len(self.listing):
            self._narrow()

    def on_resize(self) -> None:
        self.list.redraw()

    def _listing_changed(self) -> None:
        if self.is_current:
            self.header.redraw()
            self._narrow()

    def _narrow_anew(self) -> None:
        """The user wants other rows, so the cursor goes to the first of them."""
        self._narrow(keeps_place=False)

    def _narrow(self, *, keeps_place: bool = True) -> None:
        try:
            self._filter = ListFilter.parse(self._field.text, self.clock)
            shown = self._filter.narrowed(self._candidates(), self.listing.vocabulary)
            self.list.set_empty_text(self._why_none())
        except TrailviewError as error:
            self._filter = ListFilter()
            shown = Narrowed(())
            self.list.set_empty_text(str(error))
        position = self._place_kept_in(shown.rows) if keeps_place else 0
        screen_row = self.list.cursor_row if position else 0
        self._shown = shown
        self.list.set_title(self._count(), self._notes())
        self.list.show(LinesOf(shown.rows, self._line), position, screen_row)
        self.moved()

    def _candidates(self) -> Sequence[Row]:
        rows = self.listing.rows(self._order)
        if self._fingerprint:
            return [row for row in rows if row.entry.failures and row.entry.occurrence_of(self._fingerprint)]
        if self._is_failing_only:
            return [row for row in rows if row.entry.failure is not None]
        return rows

    def _line(self, row: Row) -> Line:
        if occurrence := row.entry.occurrence_of(self._fingerprint):
            return self.columns.line(row.entry, failed_with(occurrence.message, row.entry))
        return self.columns.line(row.entry, state_so_far(row.entry))

    def _place_kept_in(self, rows: Sequence[Row]) -> int:
        """A cursor at the top stays there while newer bundles are found. Elsewhere it stays with its bundle."""
        selected = self.selected_entry
        if selected is None or self.list.cursor == 0:
            return 0
        path = selected.path
        return next((position for position, row in enumerate(rows) if row.path == path), self.list.cursor)

    def _count(self) -> str:
        total = counted(len(self.listing), "bundle")
        shown = len(self._shown.rows)
        return total if shown == len(self.listing) and not self._fingerprint else f"{shown:,} of {total}"

    def _notes(self) -> str:
        notes = ""
        is_narrowed = self._fingerprint or self._field.text
        if is_narrowed and (users := {row.entry.identity.user for row in self._shown.rows} - {""}):
            notes += f" · {counted(len(users), 'user')}"
        if self._is_failing_only:
            notes += " · failing only"
        if self._shown.guessed:
            notes += f" · taken as {', '.join(self._shown.guessed)}"
        return notes + self.listing.status

    def list_footnote(self) -> str:
        return self._order.value

    def _why_none(self) -> str:
        if self._filter.words and not self._fingerprint:
            return "No row has that. Enter looks inside the sessions."
        return "None matches" if self.listing.is_complete else "None so far"

    # The preview

    def moved(self) -> None:
        first = max(self.list.cursor - self.list.screenful, 0)
        near = self._shown.rows[first : self.list.cursor + self.list.screenful + 1]
        self.loader.prefer([row.path for row in near])
        entry = self.selected_entry
        if entry is self._previewed:
            return
        self._previewed = entry
        if entry is None:
            self.jobs.cancel(_PREVIEW_JOB)
            self.about.show(())
            return
        work = partial(preview_lines, self.loader.opener, entry, self.clock, self.app.size.width - AROUND_TEXT)
        self.jobs.run(_PREVIEW_JOB, work, self.about.show, failed=self._not_previewed)

    def _not_previewed(self, error: Exception) -> None:
        self.about.show([line((str(error), Style.WARN))])

    # The filter

    def hints(self) -> list[Hint]:
        return [Hint("/", "filter") if hint.key == "/" else hint for hint in super().hints()]

    def unhinted_actions(self) -> set[str]:
        if self._fingerprint:
            return {"other_tab", "failing"}
        return set() if self._field.display else {"back"}

    @property
    def is_typing(self) -> bool:
        return self._is_typing

    def take_key(self, event: events.Key) -> None:
        if self._is_typing and (event.is_printable or self.key_for(event) is None):
            self._field.take_key(event)
        else:
            super().take_key(event)

    def take_paste(self, text: str) -> None:
        if self._is_typing:
            self._field.take_text(text)

    def action_search(self) -> None:
        self._is_typing = True
        self._field.display = True
        self._field.begin()
        self.footer.show_message(_FILTER_HINT, Style.PLAIN)

    def _stop_typing(self) -> None:
        self._is_typing = False
        self._field.end()
        self.footer.clear_message()

    def action_back(self) -> None:
        if self._fingerprint and not self._is_typing:
            self.close()
            return
        self._stop_typing()
        self._use_filter("")

    def _use_filter(self, text: str) -> None:
        self._field.display = bool(text)
        self.footer.redraw()
        if self._field.value != text:
            self._field.value = text
            self._narrow_anew()

    # Other keys

    def action_failing(self) -> None:
        self._is_failing_only = not self._is_failing_only
        self._narrow_anew()

    def action_sort(self) -> None:
        self._order = self._order.next
        self._narrow_anew()

    def action_follow(self) -> None:
        self.loader.toggle_following()

    def action_enter(self) -> None:
        is_at_a_loss = not self._shown.rows and self._filter.words and not self._fingerprint
        if is_at_a_loss and self.listing.is_listing:
            raise NotReadyError
        if is_at_a_loss:
            self._search_for_the_filter()
        elif self._is_typing:
            self._stop_typing()
        else:
            self._open_selected()

    def _open_selected(self) -> None:
        self.list.require_lines()
        entry = self.selected_entry
        if entry is None:
            return
        occurrence = entry.occurrence_of(self._fingerprint)
        self.open(entry, Arrival(f"@{occurrence.event}") if occurrence and occurrence.event else None)

    def action_other_tab(self) -> None:
        from trailview.tui.picker.issues import IssuesScreen  # Deferred: the list comes first.

        self._stop_typing()
        if self._fingerprint:
            return
        filter_text = self._field.text

        def show_sessions(fingerprint: str) -> None:
            self.host.show_screen(SessionsScreen(self.loader, fingerprint=fingerprint, filter_text=filter_text))

        self.host.show_screen(IssuesScreen(self.loader, TABS, self._filter, filter_text, show_sessions))

    # Searching inside

    def action_search_inside(self) -> None:
        from trailview.tui.picker.hits import what_to_search_for  # Deferred likewise.

        if self.listing.is_listing:
            raise NotReadyError
        self.host.ask(what_to_search_for(len(self._shown.rows), self._search_inside))

    def _search_for_the_filter(self) -> None:
        """Its words move to the search, and its fields stay."""
        query = self._filter.words_as_typed
        self._stop_typing()
        self._use_filter(self._filter.fields_as_typed)
        self._search_inside(query)

    def _search_inside(self, query: str) -> None:
        from trailview.tui.picker.hits import HitsScreen  # Deferred likewise.

        self.host.show_screen(HitsScreen(self.loader, [row.entry for row in self._shown.rows], query))
