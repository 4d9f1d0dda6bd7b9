"""Fuzzy search as you type."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.optional import MEDIA
from trailview.render.lines import Line
from trailview.render.search import hit_line
from trailview.search.rows import Hit, Results
from trailview.text.words import counted
from trailview.tui.explorer.hits import HitCursor, Query, Search, search
from trailview.tui.explorer.state import Change, ExplorerState
from trailview.tui.jobs import Job
from trailview.tui.screens.dialog import Dialog
from trailview.tui.turns import NotReadyError
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane

_INDEX_JOB = "index"
_SEARCH_JOB = "search"
_LISTING_JOB = "list pictures"
_OCR_JOB = "read pictures"
_READING_PICTURES = "Reading the text in pictures. Shift+Tab stops that."
_TYPING_PAUSE = 0.015  # Seconds to wait for the next key of a burst.
_NO_RESULTS = Results((), 0)


class SearchScreen(Dialog):
    def __init__(
        self, state: ExplorerState, query: Query, chosen: Callable[[HitCursor], object], first: Hit | None = None
    ) -> None:
        """The cursor begins on `first`, if that is found again."""
        super().__init__(Pane("hits", "Search", footnote=self._footnote), height="60%", value=query.text)
        self._state = state
        self._chosen = chosen
        self._first = first
        self._in_whole_events = query.in_whole_events
        self._in_pictures = query.in_pictures
        self._has_pictures = False
        self._shown = Search(state.bundle, query, _NO_RESULTS)

    def hints(self) -> list[Hint]:
        switch = "search rows only" if self._in_whole_events else "whole events too"
        hints = [Hint("Enter", "go"), Hint("Tab", switch)]
        if self._has_pictures:
            hints.append(Hint("Shift+Tab", "no pictures" if self._in_pictures else "pictures too"))
        if _OCR_JOB in self.jobs:  # Its progress needs the room.
            return [*hints[2:], Hint("Esc", "back")]
        return [*hints, Hint("↑↓", "choose"), Hint("Esc", "back")]

    def _footnote(self) -> str:
        return " · ".join([self._state.clock.label(), *map(str, self._shown.results.notices)])

    @property
    def _query(self) -> Query:
        return Query(self.field.text, in_whole_events=self._in_whole_events, in_pictures=self._in_pictures)

    def on_mount(self) -> None:
        self._state.subscribe(self._bundle_grew, to=Change.REVISION)
        prepare = self._state.bundle.prepare_search
        self.jobs.run(_INDEX_JOB, prepare, lambda _none: self._keep_up(), label="Indexing", failed=self._failed)
        self.jobs.run(_LISTING_JOB, partial(_has_pictures, self._state.bundle), self._listed_pictures)
        if self._in_pictures:
            self._read_pictures()
        self.edited()

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._bundle_grew)

    def action_switch(self) -> None:
        self._in_whole_events = not self._in_whole_events
        self.footer.redraw()
        self.edited()

    def action_switch_pictures(self) -> None:
        if _LISTING_JOB in self.jobs:
            raise NotReadyError
        if not self._has_pictures:
            self.say("This bundle has no pictures.")
            return
        MEDIA.require("Searching pictures")
        self._in_pictures = not self._in_pictures
        if self._in_pictures:
            self._read_pictures()
        else:
            self.jobs.cancel(_OCR_JOB)
        self.footer.redraw()
        self.edited()

    def _listed_pictures(self, has_pictures: bool) -> None:
        self._has_pictures = has_pictures
        self.footer.redraw()
        if has_pictures:
            self.edited()  # The advice names the key now.
        else:
            self._keep_up()

    def _read_pictures(self) -> None:
        """In a job of its own, which typing does not begin anew."""
        self.jobs.cancel(_SEARCH_JOB)
        read = self._state.bundle.prepare_picture_search
        self.jobs.run(_OCR_JOB, read, self._pictures_read, label="Reading pictures", failed=self._pictures_unread)

    def _pictures_read(self, _search: object) -> None:
        self.footer.redraw()
        self.edited()

    def _pictures_unread(self, error: Exception) -> None:
        self._in_pictures = False
        self.edited()
        self.warn(str(error))

    def edited(self) -> None:
        query = self._query
        if _OCR_JOB in self.jobs:
            self.pane.set_title(_title(query))
            self.pane.show_instead(_READING_PICTURES)
            self.pane.expect_lines()
            return
        if not query.text:
            self.jobs.cancel(_SEARCH_JOB)
            self._found(Search(self._state.bundle, query, _NO_RESULTS))
            return
        self.pane.expect_lines()
        self._search(query, label="Searching")

    def _bundle_grew(self, _change: Change) -> None:
        self._keep_up()

    def _keep_up(self) -> None:
        is_behind = self._shown.bundle is not self._state.bundle
        if is_behind and self.field.text and not self.jobs.names:
            self._search(self._query)

    def _search(self, query: Query, label: str = "") -> None:
        work = partial(_search_after_a_pause, self._state.bundle, query)
        self.jobs.run(_SEARCH_JOB, work, self._found, label=label, failed=self._failed)

    def _found(self, found: Search) -> None:
        cursor = self._place_kept_in(found)
        self._shown = found
        self._first = None
        self.pane.set_title(_title(found.query), _count_note(found))
        self.pane.set_empty_text(_advice(found.query, has_pictures=self._has_pictures))
        self.pane.show(LinesOf(found.results.hits, self._line), cursor)
        self._keep_up()

    def _place_kept_in(self, found: Search) -> int:
        hits = self._shown.results.hits
        selected = hits[self.pane.cursor] if hits else self._first
        if found.query != self._shown.query or selected is None:
            return 0
        return found.position_of(selected) or 0

    def _failed(self, error: Exception) -> None:
        self._shown = self._shown._replace(results=_NO_RESULTS)
        self.pane.show_instead(str(error))

    def _line(self, hit: Hit) -> Line:
        return hit_line(hit, self._shown.results.terms, self._state.clock, self.pane.size.width)

    def action_enter(self) -> None:
        self.pane.require_lines()
        if self._shown.results.hits:
            hits = HitCursor(self._shown, self.pane.cursor)
            self.close()
            self.host.turns.add_first(partial(self._chosen, hits))


def _search_after_a_pause(bundle: Bundle, query: Query, job: Job) -> Search:
    job.wait(_TYPING_PAUSE)
    return search(bundle, query, job)


def _has_pictures(bundle: Bundle, _job: Job) -> bool:
    return bool(bundle.extras.pictures())


def _title(query: Query) -> str:
    if query.in_whole_events:
        return "Search whole events and pictures" if query.in_pictures else "Search whole events"
    return "Search with pictures" if query.in_pictures else "Search"


def _count_note(found: Search) -> str:
    if not found.query.text:
        return ""
    total = counted(found.results.total, "hit")
    if found.results.total > len(found.results.hits):
        return f" · best {len(found.results.hits)} of {total}"
    return f" · {total}"


def _advice(query: Query, *, has_pictures: bool) -> str:
    advice = "Nothing found." if query.text else "Words in any order; typos are forgiven."
    if not query.in_whole_events:
        advice += " Tab searches whole events too: stacks, bodies and row values."
    if has_pictures and not query.in_pictures:
        advice += " Shift+Tab searches the text in pictures too."
    return advice
