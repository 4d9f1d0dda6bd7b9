"""All that is known of the candidate and the event under the cursor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from trailview.bundle.bundle import Bundle
from trailview.model.failures import Failure
from trailview.model.overview import Candidate
from trailview.render.events import detail_lines
from trailview.render.failures import finding_lines
from trailview.render.lines import BLANK, Line
from trailview.render.overview import candidate_lines
from trailview.render.source import stack_lines
from trailview.text.times import Clock
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import DETAIL, Change, ExplorerState
from trailview.tui.host import Workplace
from trailview.tui.jobs import Job

_CALLS_FOR_NEW_LINES = Change.CURSOR | Change.CLOCK | Change.NAMES


class DetailPane(ExplorerPane):
    DEFAULT_CSS = "DetailPane { height: 3fr; }"
    pane_id = DETAIL
    area = Area.CLOSE_UP
    follows = _CALLS_FOR_NEW_LINES | Change.ASSESSMENT
    caption = "Detail"
    is_text = True

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(state, workplace)
        self._is_of_a_failure = False

    def state_changed(self, change: Change) -> None:
        caused = self.state.caused_failure
        was_of_a_failure = self._is_of_a_failure
        self._is_of_a_failure = caused is not None
        if not change & _CALLS_FOR_NEW_LINES and was_of_a_failure == self._is_of_a_failure:
            return
        candidate = self.state.cursor.candidate
        event = self.state.selected
        if event is None:  # At once, so that it is part of the first screen.
            self.show_now(candidate_lines(candidate, self.state.clock) if candidate else [])
            return
        show = self._show_in_place if self._is_being_read(change) else self.show
        make = partial(_lines, self.state.bundle, candidate, event, caused, self.state.clock)
        self.fill(make, show)  # One event can be megabytes.

    def _is_being_read(self, change: Change) -> bool:
        """Neither names nor a run that is read anew as it grows may throw the reader back to the top."""
        if Change.NAMES in change or not change & _CALLS_FOR_NEW_LINES:
            return not self.is_loading
        return Change.NUMBERING in change and self.is_active

    def _show_in_place(self, lines: Sequence[Line]) -> None:
        self.show(lines, self.cursor)

    def footnote(self) -> str:
        selected = self.selected
        return selected.path if self.is_active and selected else ""


def _lines(
    bundle: Bundle, candidate: Candidate | None, event: EventRef, caused: Failure | None, clock: Clock, job: Job
) -> list[Line]:
    sources = bundle.sources(job)
    fact = event.events.fact(event.number)
    stack = stack_lines(fact, caused, sources)
    of_event = partial(detail_lines, event.events, event.number, clock, with_fields=candidate is None)
    if candidate is None:
        finding = finding_lines(caused, fact) if caused else []
        return [*finding, *of_event(stack=stack)]
    own = sources.site_at(fact.stacks, caused)
    if own is not None and sources.excerpt(own):  # Below the candidate's fields, its marked line would be out of sight.
        return [*candidate_lines(candidate, clock, stack=stack), BLANK, *of_event()]
    return [*candidate_lines(candidate, clock), BLANK, *of_event(stack=stack)]
