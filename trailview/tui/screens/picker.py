"""Choosing one bundle among thousands. Rows appear while the rest are still being found."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from functools import partial

from textual.app import ComposeResult

from trailview.bundle.bundle import Bundle
from trailview.catalog.entries import Entry, entries, newest_first
from trailview.files.source import Source
from trailview.model.events import Level
from trailview.model.overview import SearchRow
from trailview.render import overview
from trailview.render.lines import Line, line
from trailview.render.listing import Columns
from trailview.text.times import Clock
from trailview.text.words import counted
from trailview.tui.jobs import Job
from trailview.tui.screens.base import BaseScreen
from trailview.tui.screens.dialogs import Field
from trailview.tui.widgets.canvas import Bar
from trailview.tui.widgets.pane import LinesOf, Pane

_FIRST_BATCH = 40
_BATCH_SECONDS = 0.4


class PickerScreen(BaseScreen, place="picker"):
    DEFAULT_CSS = """
    #preview { height: 8; max-height: 35%; }
    PickerScreen > Input { display: none; }
    """

    def __init__(self, root: Source) -> None:
        super().__init__()
        self._root = root
        self._entries: list[Entry] = []
        self._shown: list[Entry] = []
        self._failing_only = False
        self._previewed: str | None = None
        self._field, self._header = Field(), Bar(self._header_lines, "header")
        self._list, self._preview = Pane("bundles", empty="Looking…"), Pane("preview", "Preview")
        self._preview.marks_cursor = False
        self.add_panes(self._list)
        self._list.moved = self._show_preview

    def compose(self) -> ComposeResult:
        self._header.styles.height = 2
        yield from (self._header, self._list, self._preview, self._field, self.footer)

    def hints(self) -> list[tuple[str, str]]:
        self.hidden_hints = ("back",) * (not self._field.display)
        return [(key, "filter" if name == "search" else name) for key, name in super().hints()]

    def on_mount(self) -> None:
        self.jobs.run("find", self._find, lambda _: self._narrow())

    def on_screen_resume(self) -> None:
        def replace(fresh: Entry) -> None:
            self._listed([fresh if entry is selected else entry for entry in self._entries])

        if self._shown and (selected := self._shown[self._list.cursor]).identity.is_live:
            self.jobs.run("afresh", lambda _job: selected.refreshed(lenient=self.trailview.settings.lenient), replace)

    @property
    def _columns(self) -> Columns:
        return Columns(self._list_clock(), self.app.size.width)

    def _header_lines(self, _width: int) -> list[tuple[Line, str]]:
        title = line(
            (self._root.label, "title"),
            *((f"  ! {damage.text}", "warn") for damage in self._root.damage),
        )
        return [(title, "bar"), (line(" ", *self._columns.heading().spans), "page")]

    def _list_clock(self) -> Clock:
        return self.clock._replace(relative=False, start=self._entries[0].identity.start if self._entries else None)

    def _find(self, job: Job) -> None:
        """First what sorts the rows, for all of them; then what failed, from the top down."""
        lenient = self.trailview.settings.lenient
        found: list[Entry] = []
        for batch in _batches(job, entries(self._root, lenient=lenient)):
            found = newest_first(found + batch)
            found[:_FIRST_BATCH] = [entry.examined(lenient=lenient) for entry in found[:_FIRST_BATCH]]
            job.post(self._listed, list(found))
        done = 0
        for batch in _batches(job, (entry.examined(lenient=lenient) for entry in list(found))):
            found[done : done + len(batch)] = batch
            done += len(batch)
            job.post(self._listed, list(found))

    def _listed(self, listed: list[Entry]) -> None:
        self._entries = listed
        self._header.redraw()
        self._narrow()

    def _narrow(self, *, from_the_top: bool = False) -> None:
        listed, query = (
            [entry for entry in self._entries if entry.failure is not None or not self._failing_only],
            self._field.value.strip(),
        )
        if query:
            self.jobs.run(
                "narrow", partial(_matching, listed, query, self._list_clock()), partial(self._show, from_the_top)
            )
        else:
            self.jobs.cancel("narrow")
            self._show(from_the_top, listed)

    def _show(self, from_the_top: bool, shown: list[Entry]) -> None:
        pane = self._list
        selected = self._shown[pane.cursor].path if pane.cursor and not from_the_top else None
        self._shown = shown
        total = counted(len(self._entries), "bundle")
        notes = " · failing only" * self._failing_only + " · still reading" * ("find" in self.jobs)
        pane.title = line(
            (total if len(shown) == len(self._entries) else f"{len(shown):,} of {total}", "title"), (notes, "dim")
        )
        pane.empty = "None matches"
        position = next((at for at, entry in enumerate(shown) if entry.path == selected), 0) if selected else 0
        pane.show(
            LinesOf(shown, lambda entry: self._columns.line(entry)),
            position,
            pane.cursor_row if selected else 0,
        )
        self._show_preview()

    def _show_preview(self) -> None:
        entry, clock = self._shown[self._list.cursor] if self._shown else None, self._list_clock()

        def preview(job: Job) -> list[Line]:
            job.wait(0.02)
            if entry is None:
                return []
            summary = entry.open(lenient=self.trailview.settings.lenient).first_look()
            markers = [
                overview.marker_line(marker, clock, millis=False)
                for marker in summary.markers
                if marker.level > Level.INFO
            ][:2]
            ranked = [
                overview.candidate_line(rank, candidate, brief=True)
                for rank, candidate in enumerate(summary.candidates[:5], 1)
            ]
            return [overview.heading(summary, entry.judgement, clock, self.app.size.width - 4), *markers, *ranked][:6]

        def failed(message: str) -> None:
            self._preview.show([line((message, "warn"))])

        if (path := entry.path if entry else None) != self._previewed:
            self._previewed = path
            self._preview.footnote = lambda: (
                entry.path.removeprefix(self._root.label).lstrip("/")[8 - self.app.size.width :] if entry else ""
            )
            self.jobs.run("preview", preview, self._preview.show, failed=failed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "enter" and self.focused is self._field)  # The field first takes all that was typed.

    def on_input_changed(self) -> None:
        self._narrow(from_the_top=True)

    def on_input_submitted(self) -> None:
        self.set_focus(None)
        self._field.can_focus = False

    def action_search(self) -> None:
        self._field.display = self._field.can_focus = True
        self.set_focus(self._field)
        self.say("Type to filter. Enter keeps the filter, Esc drops it.", "")

    def action_back(self) -> None:
        self.set_focus(None)
        self._field.value, self._field.display = "", False
        self.footer.redraw()

    def action_failing(self) -> None:
        self._failing_only = not self._failing_only
        self._narrow(from_the_top=True)

    def action_enter(self) -> None:
        from trailview.tui.explorer.screen import ExplorerScreen

        def opened(_job: Job) -> Bundle:
            core = Bundle(entry.refreshed(lenient=settings.lenient).found.open(lenient=settings.lenient))
            core.first_look()
            return core

        if self._shown:
            entry, settings = self._shown[self._list.cursor], self.trailview.settings
            self.jobs.run(
                "open", opened, lambda core: self.app.push_screen(ExplorerScreen(core, settings.at, settings.follow))
            )


def _batches(job: Job, stream: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch: list[Entry] = []
    due = None
    for entry in stream:
        job(0)
        batch.append(entry)
        if len(batch) >= _FIRST_BATCH if due is None else time.monotonic() > due:
            yield batch
            job.wait(0.05)  # Lets these rows be drawn.
            batch, due = [], time.monotonic() + _BATCH_SECONDS
    yield batch


def _matching(listed: list[Entry], query: str, clock: Clock, job: Job) -> list[Entry]:
    from trailview.search.rows import RowIndex

    job.wait(0.05)
    texts = (
        f"{e.identity.id} {e.identity.app} {e.identity.release} "
        f"{clock.date(e.identity.start)} {e.failure or ''} {e.problem} "
        f"{e.path}"
        for e in listed
    )
    hits = (
        RowIndex(SearchRow(position, "", text) for position, text in enumerate(texts))
        .search(query, len(listed), job)
        .hits
    )
    return [
        listed[position]
        for position in sorted(int(hit.t or 0) for hit in hits if int(hit.score + 1) >= int(hits[0].score + 1) - 2)
    ]
