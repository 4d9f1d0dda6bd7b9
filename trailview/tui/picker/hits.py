"""The sessions that hold some words, as they are found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from trailview.catalog.entries import Entry
from trailview.catalog.readings import Opener
from trailview.catalog.searching import Query, Searched, search_each
from trailview.render.lines import Line, Span, line, row_width
from trailview.render.search import hit_line, hit_spans
from trailview.render.searched import more_hits
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.host import Question
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.picker.base import RootScreen, tabs_of
from trailview.tui.picker.batching import Batch
from trailview.tui.picker.loader import Loader
from trailview.tui.settings import Arrival
from trailview.tui.turns import NotReadyError
from trailview.tui.widgets.footer import Hint
from trailview.tui.widgets.lines import LinesOf
from trailview.tui.widgets.pane import AROUND_TEXT

_HINT = 'Typed text, page text, errors, URLs. Words match as typed; "a phrase"'
_JOB = "search"
_SEARCHED_IN_FULL = 100
_HITS_SHOWN = 5


def what_to_search_for(session_count: int, then: Callable[[str], object], last: str = "") -> Question[str]:
    def checked(text: str, _job: Job) -> str:
        Query(text).check()
        return text

    return Question(f"Search inside {counted(session_count, 'session')}", checked, then, hint=_HINT, value=last)


class HitsScreen(RootScreen):
    place = Place.HITS

    def __init__(self, loader: Loader, listed: Sequence[Entry], text: str) -> None:
        super().__init__(loader, "Hits")
        self._listed = listed
        self._query = Query(text)
        self._found: list[Searched] = []
        self._damaged: list[Entry] = []
        self._searched = 0

    def tabs(self) -> Sequence[Span]:
        return tabs_of(["Search"], "Search")

    def column_titles(self) -> Line:
        return self.columns.heading("hit")

    def list_footnote(self) -> str:
        scope = " · whole events" if self._query.in_whole_events else ""
        return f"{self._query.text}{scope}"

    @property
    def _selected(self) -> Searched | None:
        return self._found[self.list.cursor] if self.list.cursor < len(self._found) else None

    @property
    def selected_entry(self) -> Entry | None:
        target = self.list.target
        return target if isinstance(target, Entry) else None

    # Searching

    def on_mount(self) -> None:
        self._search(self._query)

    def _search(self, query: Query) -> None:
        self._query = query
        self._found = []
        self._damaged = []
        self._searched = 0
        work = partial(self._look_inside, self.loader.opener, self._listed, query)
        self.jobs.run(_JOB, work, lambda _none: self._show(), label="Searching")
        self._show(cursor=0)

    def _look_inside(self, opener: Opener, listed: Sequence[Entry], query: Query, job: Job) -> None:
        batch: Batch[Searched] = Batch(job, self._take)
        for searched in search_each(listed, query, opener, batch.progress, in_full=_SEARCHED_IN_FULL):
            batch.add(searched)
        batch.send()

    def _take(self, searched: Sequence[Searched]) -> None:
        self._searched += len(searched)
        self._found += [each for each in searched if each.finds.hits]
        self._damaged += [each.entry for each in searched if each.entry.problem and not each.finds.hits]
        self._show()

    def _show(self, cursor: int | None = None) -> None:
        """The damaged sessions come last, since any of them might have been a hit."""
        self.list.set_title(f"In {len(self._found):,} of {counted(self._searched, 'session')}", self._notes())
        self.list.set_empty_text("Searching…" if _JOB in self.jobs else self._advice())
        rows = [*self._found, *(self._damaged if self._found and _JOB not in self.jobs else ())]
        self.list.show(LinesOf(rows, self._line), self.list.cursor if cursor is None else cursor)
        self.moved()
        self.footer.redraw()
        self.host.turns.try_again()

    def _notes(self) -> str:
        notes = ""
        if users := {each.entry.identity.user for each in self._found} - {""}:
            notes += f" · {counted(len(users), 'user')}"
        if self._damaged:
            notes += f" · {len(self._damaged):,} damaged"
        if left := len(self._listed) - self._searched:
            notes += f" · {left:,} to go" if _JOB in self.jobs else f" · stopped, with {left:,} not searched"
        return notes

    def _advice(self) -> str:
        advice = "Nothing found. Typos are not forgiven here, and all the words must be in one event or line."
        if self._query.in_whole_events:
            return advice
        return f"{advice} Tab searches whole events too: stacks, bodies and row values."

    def _line(self, row: Searched | Entry) -> Line:
        if isinstance(row, Entry):
            return self.columns.line(row, (f"! {row.told_problem}", Style.WARN))
        room = self.app.size.width - AROUND_TEXT - row_width(self.columns.line(row.entry).spans)
        return self.columns.line(row.entry, *hit_spans(row.finds.hits[0], self._query.terms.texts, room))

    def moved(self) -> None:
        selected = self._selected
        if selected is None:
            self.about.show(())
            return
        shown = selected.finds.hits[:_HITS_SHOWN]
        lines = [hit_line(hit, self._query.terms.texts, self.clock, self.app.size.width) for hit in shown]
        self.about.show([*lines, line((more_hits(selected.finds, len(shown)), Style.DIM))])

    # Keys

    def hints(self) -> list[Hint]:
        renamed = {
            "Tab": "rows only" if self._query.in_whole_events else "whole events",
            "Esc": "stop" if _JOB in self.jobs else "back",
        }
        return [Hint(hint.key, renamed.get(hint.key, hint.name)) for hint in super().hints()]

    def action_enter(self) -> None:
        if not self._found and _JOB in self.jobs:
            raise NotReadyError
        if selected := self._selected:
            hit = selected.finds.hits[0]
            at = "" if hit.t is None else str(hit.t)
            self.open(selected.entry, Arrival(at, self._query.text, self._query.in_whole_events, hit=hit.text))
        elif entry := self.selected_entry:
            self.open(entry)

    def action_search(self) -> None:
        self.host.ask(what_to_search_for(len(self._listed), self._search_for, self._query.text))

    def _search_for(self, text: str) -> None:
        self._search(self._query._replace(text=text))

    def action_switch(self) -> None:
        self._search(self._query._replace(in_whole_events=not self._query.in_whole_events))

    @property
    def can_give_up(self) -> bool:
        return super().can_give_up or _JOB in self.jobs.slow

    def give_up(self) -> None:
        super().give_up()
        self._stop()

    def action_back(self) -> None:
        if _JOB in self.jobs:
            self._stop()
        else:
            self.close()

    def _stop(self) -> None:
        self.jobs.cancel(_JOB)
        self._show()
