"""Fuzzy search as you type, and stepping through its hits afterwards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from trailview.bundle.bundle import Bundle
from trailview.render.lines import line
from trailview.render.search import hit_line
from trailview.search.rows import Hit, Results
from trailview.text.words import counted
from trailview.tui.jobs import Job
from trailview.tui.screens.dialogs import Dialog
from trailview.tui.widgets.pane import LinesOf, Pane

if TYPE_CHECKING:
    from trailview.tui.explorer.screen import ExplorerScreen

_MOST_HITS = 200
_TYPING_PAUSE = 0.015  # Seconds to wait for the next key of a burst.


class HitList:
    """Where `n` and `N` stand: at one repeat of one hit."""

    def __init__(self, core: Bundle, query: str, events: bool, hits: Sequence[Hit], position: int) -> None:
        self._core, self._hits, self._position, self._repeat = core, hits, position, 0
        self.query, self.events = query, events

    def step(self, step: int) -> int | None:
        self._repeat += step
        if not 0 <= self._repeat < self._hits[self._position].repeats:
            self._position = (self._position + step) % len(self._hits)
            self._repeat = 0 if step > 0 else self._hits[self._position].repeats - 1
        return self._core.event_of_hit(self._hits[self._position], self._repeat)

    @property
    def description(self) -> str:
        repeats = self._hits[self._position].repeats
        return (
            f"Hit {self._position + 1} of {len(self._hits)}"
            + f", repeat {self._repeat + 1:,} of {repeats:,}" * (repeats > 1)
            + f" for: {self.query}. n next, N previous."
        )


class SearchScreen(Dialog):
    def __init__(self, explorer: ExplorerScreen) -> None:
        super().__init__(Pane("hits", "Search"), "60%", explorer.hits.query if explorer.hits else "")
        self._explorer, self._core = explorer, explorer.core
        self._events = bool(explorer.hits and explorer.hits.events)
        self._hits: Sequence[Hit] = ()
        self._answered: tuple[str, bool] | None = None
        self._enter_pending = False
        self.pane.footnote = explorer.clock.label

    def hints(self) -> list[tuple[str, str]]:
        return [
            ("Enter", "go"),
            ("Tab", "search rows only" if self._events else "whole events too"),
            ("↑↓", "choose"),
            ("Esc", "back"),
        ]

    def on_mount(self) -> None:
        self.jobs.run("rows", self._core.prepare_search, lambda _rows: self._search(), "Indexing")

    def on_input_changed(self) -> None:
        self._search()

    def action_switch(self) -> None:
        self._events = not self._events
        self.footer.redraw()
        self._search()

    def _search(self) -> None:
        asked = query, events = self.field.value.strip(), self._events

        def work(job: Job) -> Results:
            job.wait(_TYPING_PAUSE)
            return self._core.search(query, _MOST_HITS, events=events, progress=job)

        if not query:
            self.jobs.cancel("search")
            self._found(asked, Results((), 0))
        elif "rows" not in self.jobs:
            self.jobs.run("search", work, lambda results: self._found(asked, results), "Searching")

    def _found(self, asked: tuple[str, bool], results: Results) -> None:
        self._answered, self._hits = asked, results.hits
        shown = f"best {len(results.hits)} of " * (results.total > len(results.hits))
        self.pane.title = line(
            ("Search whole events" if self._events else "Search", "title"),
            (f" · {shown}{counted(results.total, 'hit')}" * bool(asked[0]), "dim"),
        )
        self.pane.empty = "Nothing found." if asked[0] else "Words in any order; typos are forgiven."
        self.pane.empty += " Tab searches whole events too: stacks, bodies and row values." * (not self._events)
        self.pane.show(
            LinesOf(results.hits, lambda hit: hit_line(hit, results.terms, self._explorer.clock, self.pane.size.width))
        )
        if self._enter_pending:
            self.action_enter()

    def action_enter(self) -> None:
        self._enter_pending = self._answered != (self.field.value.strip(), self._events)
        if self._hits and not self._enter_pending:
            self._explorer.hits = HitList(
                self._core, self.field.value.strip(), self._events, self._hits, self.pane.cursor
            )
            self.close()
            self._explorer.action_hit(0)
