"""Fuzzy search as you type."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.render.lines import Line
from trailview.render.search import hit_line
from trailview.search.rows import Hit, Results
from trailview.text.words import counted
from trailview.tui.explorer.hits import HitCursor, Query, Search, search
from trailview.tui.explorer.state import Change, ExplorerState
from trailview.tui.jobs import Job
from trailview.tui.screens.dialog import Dialog
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import Pane

_INDEX_JOB = "index"
_SEARCH_JOB = "search"
_TYPING_PAUSE = 0.015  # Seconds to wait for the next key of a burst.
_NO_RESULTS = Results((), 0)


class SearchScreen(Dialog):
    def __init__(self, state: ExplorerState, query: Query, chosen: Callable[[HitCursor], object]) -> None:
        super().__init__(Pane("hits", "Search", footnote=state.clock.label), height="60%", value=query.text)
        self._state = state
        self._chosen = chosen
        self._in_whole_events = query.in_whole_events
        self._shown = Search(state.bundle, query, _NO_RESULTS)

    def hints(self) -> list[Hint]:
        switch = "search rows only" if self._in_whole_events else "whole events too"
        return [Hint("Enter", "go"), Hint("Tab", switch), Hint("↑↓", "choose"), Hint("Esc", "back")]

    def on_mount(self) -> None:
        self._state.subscribe(self._bundle_grew, to=Change.REVISION)
        prepare = self._state.bundle.prepare_search
        self.jobs.run(_INDEX_JOB, prepare, lambda _none: self.edited(), label="Indexing", failed=self._failed)
        self.edited()

    def on_unmount(self) -> None:
        self._state.unsubscribe(self._bundle_grew)

    def action_switch(self) -> None:
        self._in_whole_events = not self._in_whole_events
        self.footer.redraw()
        self.edited()

    def edited(self) -> None:
        query = Query(self.field.text, self._in_whole_events)
        if not query.text:
            self.jobs.cancel(_SEARCH_JOB)
            self._found(Search(self._state.bundle, query, _NO_RESULTS))
            return
        self.pane.expect_lines()
        if _INDEX_JOB not in self.jobs:
            self._search(query, label="Searching")

    def _bundle_grew(self, _change: Change) -> None:
        self._keep_up()

    def _keep_up(self) -> None:
        is_behind = self._shown.bundle is not self._state.bundle
        if is_behind and self.field.text and not self.jobs.names:
            self._search(Query(self.field.text, self._in_whole_events))

    def _search(self, query: Query, label: str = "") -> None:
        work = partial(_search_after_a_pause, self._state.bundle, query)
        self.jobs.run(_SEARCH_JOB, work, self._found, label=label, failed=self._failed)

    def _found(self, found: Search) -> None:
        cursor = self._place_kept_in(found)
        self._shown = found
        self.pane.set_title("Search whole events" if found.query.in_whole_events else "Search", _count_note(found))
        self.pane.set_empty_text(_advice(found.query))
        self.pane.show(LinesOf(found.results.hits, self._line), cursor)
        self._keep_up()

    def _place_kept_in(self, found: Search) -> int:
        hits = self._shown.results.hits
        if found.query != self._shown.query or not hits:
            return 0
        return found.position_of(hits[self.pane.cursor]) or 0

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


def _count_note(found: Search) -> str:
    if not found.query.text:
        return ""
    total = counted(found.results.total, "hit")
    if found.results.total > len(found.results.hits):
        return f" · best {len(found.results.hits)} of {total}"
    return f" · {total}"


def _advice(query: Query) -> str:
    advice = "Nothing found." if query.text else "Words in any order; typos are forgiven."
    if not query.in_whole_events:
        advice += " Tab searches whole events too: stacks, bodies and row values."
    return advice
