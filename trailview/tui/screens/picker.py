"""Choosing one bundle among thousands. Rows appear while the rest are still being found."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.catalog.entries import Entry
from trailview.files.source import Source
from trailview.render.lines import line
from trailview.render.listing import Columns
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.text.words import counted
from trailview.tui.keys import Place
from trailview.tui.look import Ground
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.picker_jobs import find_bundles, matching, open_bundle, preview_lines, refreshed
from trailview.tui.widgets.bar import Bar, BarRow
from trailview.tui.widgets.field import Field
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import AROUND_TEXT, Pane

_FIND_JOB = "find"
_MATCH_JOB = "match"
_PREVIEW_JOB = "preview"
_OPEN_JOB = "open"
_AROUND_THE_PATH = 8  # Columns of the preview's frame.


class PickerScreen(BaseScreen):
    place = Place.PICKER
    DEFAULT_CSS = """
    PickerScreen > #header { height: 2; }
    PickerScreen > #preview { height: 8; max-height: 35%; }
    PickerScreen > Input { display: none; }
    """

    def __init__(self, root: Source) -> None:
        super().__init__()
        self._root = root
        self._entries: Sequence[Entry] = ()
        self._shown: Sequence[Entry] = ()
        self._previewed: Entry | None = None
        self._is_failing_only = False
        self._is_typing = False
        self._header = Bar("header", self._heading)
        self._list = Pane("bundles", empty="Looking…", moved=self._show_preview)
        self._preview = Pane("preview", "Preview", has_cursor=False, footnote=self._previewed_path)
        self._field = Field("", self._narrow_anew)
        self.add_panes(self._list)

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._list
        yield self._preview
        yield self._field
        yield self.footer

    @property
    def _lenient(self) -> bool:
        return self.host.settings.lenient

    @property
    def _clock(self) -> Clock:
        start = self._entries[0].identity.start if self._entries else None
        return self.host.settings.clock._replace(relative=False, start=start)

    @property
    def _columns(self) -> Columns:
        return Columns(self._clock, self.app.size.width)

    @property
    def _selected(self) -> Entry | None:
        return self._shown[self._list.cursor] if self._shown else None

    def _heading(self, _width: int) -> list[BarRow]:
        damage = [(f"  ! {notice.text}", Style.WARN) for notice in self._root.damage]
        title = line((self._root.label, Style.TITLE), *damage)
        return [BarRow(title), BarRow(line(" ", *self._columns.heading().spans), Ground.PLAIN)]

    # The list

    def on_mount(self) -> None:
        self._list.expect_lines()
        work = partial(find_bundles, self._root, self._listed, settings=self.host.settings)
        self.jobs.run(_FIND_JOB, work, lambda _none: self._narrow(), failed=self._not_found)

    def _not_found(self, error: Exception) -> None:
        self._narrow()
        self.warn(str(error))

    def on_screen_resume(self) -> None:
        """A bundle that was being written may have been finished while it was open."""
        entry = self._selected
        if entry is not None and entry.identity.is_live:
            work = partial(refreshed, entry, settings=self.host.settings)
            self.jobs.run("refresh", work, partial(self._refreshed, entry))

    def _refreshed(self, old: Entry, fresh: Entry) -> None:
        self._listed([fresh if entry is old else entry for entry in self._entries])

    def _listed(self, listed: Sequence[Entry]) -> None:
        self._entries = listed
        self._header.redraw()
        self._narrow()

    def _narrow_anew(self) -> None:
        """The user wants other rows, so the cursor goes to the first of them."""
        self._list.expect_lines()
        self._narrow()

    def _narrow(self) -> None:
        listed = self._entries
        if self._is_failing_only:
            listed = [entry for entry in listed if entry.failure is not None]
        if self._field.text:
            self.jobs.run(_MATCH_JOB, partial(matching, listed, self._field.text, self._clock), self._show)
        else:
            self.jobs.cancel(_MATCH_JOB)
            self._show(listed)

    def _show(self, shown: Sequence[Entry]) -> None:
        position = self._place_kept_in(shown)
        screen_row = self._list.cursor_row if position else 0
        self._shown = shown
        self._list.set_title(self._count(), self._notes())
        self._list.set_empty_text("None matches")
        self._list.show(LinesOf(shown, lambda entry: self._columns.line(entry)), position, screen_row)
        self._show_preview()

    def _place_kept_in(self, shown: Sequence[Entry]) -> int:
        """A cursor at the top stays there while newer bundles are found. Elsewhere it stays with its bundle."""
        selected = self._selected
        if selected is None or self._list.cursor == 0 or self._list.is_loading:
            return 0
        paths = [entry.path for entry in shown]
        return paths.index(selected.path) if selected.path in paths else 0

    def _count(self) -> str:
        total = counted(len(self._entries), "bundle")
        return total if len(self._shown) == len(self._entries) else f"{len(self._shown):,} of {total}"

    def _notes(self) -> str:
        notes = ""
        if self._is_failing_only:
            notes += " · failing only"
        if _FIND_JOB in self.jobs:
            notes += " · still reading"
        return notes

    # The preview

    def _show_preview(self) -> None:
        entry = self._selected
        if entry is self._previewed:
            return
        self._previewed = entry
        if entry is None:
            self.jobs.cancel(_PREVIEW_JOB)
            self._preview.show(())
            return
        work = partial(preview_lines, entry, self._clock, self.app.size.width - AROUND_TEXT, lenient=self._lenient)
        self.jobs.run(_PREVIEW_JOB, work, self._preview.show, failed=self._not_previewed)

    def _not_previewed(self, error: Exception) -> None:
        self._preview.show([line((str(error), Style.WARN))])

    def _previewed_path(self) -> str:
        """Its end, where it is too long."""
        if self._previewed is None:
            return ""
        path = self._previewed.path.removeprefix(self._root.label).lstrip("/")
        room = self.app.size.width - _AROUND_THE_PATH
        return path[-room:]

    # Keys

    def hints(self) -> list[Hint]:
        return [Hint("/", "filter") if hint.key == "/" else hint for hint in super().hints()]

    def unhinted_actions(self) -> set[str]:
        return set() if self._field.display else {"back"}

    @property
    def is_typing(self) -> bool:
        return self._is_typing

    def take_key(self, event: events.Key) -> None:
        if self._is_typing and (event.is_printable or self.key_for(event) is None):
            self.footer.clear_message()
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
        self.footer.show_message("Type to filter. Enter keeps the filter, Esc drops it.", Style.PLAIN)

    def _stop_typing(self) -> None:
        self._is_typing = False
        self._field.end()

    def action_back(self) -> None:
        self._stop_typing()
        self._field.display = False
        self.footer.redraw()
        if self._field.value:
            self._field.clear()
            self._narrow_anew()

    def give_up(self) -> None:
        self.jobs.cancel(_OPEN_JOB)
        self.action_back()

    def action_failing(self) -> None:
        self._is_failing_only = not self._is_failing_only
        self._narrow_anew()

    def action_enter(self) -> None:
        if self._is_typing:
            self._stop_typing()
            return
        self._list.require_lines()
        if entry := self._selected:
            work = partial(open_bundle, entry, settings=self.host.settings)
            self.jobs.run(_OPEN_JOB, work, self._opened, holds_keys=True)

    def _opened(self, bundle: Bundle) -> None:
        from trailview.tui.explorer.screen import ExplorerScreen  # Deferred: the list comes first.

        self.host.show_screen(ExplorerScreen(bundle, self.host.settings))
