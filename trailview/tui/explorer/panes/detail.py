"""All that is known of the candidate and the event under the cursor."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from trailview.model.overview import Candidate
from trailview.render.events import detail_lines
from trailview.render.lines import BLANK, Line
from trailview.render.overview import candidate_lines
from trailview.text.times import Clock
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.places import EventRef
from trailview.tui.explorer.state import DETAIL, Change
from trailview.tui.jobs import Job


class DetailPane(ExplorerPane):
    DEFAULT_CSS = "DetailPane { height: 3fr; }"
    pane_id = DETAIL
    area = Area.CLOSE_UP
    follows = Change.CURSOR | Change.CLOCK | Change.NAMES
    caption = "Detail"
    is_text = True

    def state_changed(self, change: Change) -> None:
        candidate = self.state.cursor.candidate
        event = self.state.selected
        if event is None:  # At once, so that it is part of the first screen.
            self.show_now(candidate_lines(candidate, self.state.clock) if candidate else [])
            return
        show = self._show_in_place if self._is_being_read(change) else self.show
        self.fill(partial(_lines, candidate, event, self.state.clock), show)  # One event can be megabytes.

    def _is_being_read(self, change: Change) -> bool:
        """Neither names nor a run that is read anew as it grows may throw the reader back to the top."""
        if Change.NAMES in change:
            return not self.is_loading
        return Change.NUMBERING in change and self.is_active

    def _show_in_place(self, lines: Sequence[Line]) -> None:
        self.show(lines, self.cursor)

    def footnote(self) -> str:
        selected = self.selected
        return selected.path if self.is_active and selected else ""


def _lines(candidate: Candidate | None, event: EventRef, clock: Clock, _job: Job) -> list[Line]:
    of_event = detail_lines(event.events, event.number, clock, with_fields=candidate is None)
    if candidate is None:
        return of_event
    return [*candidate_lines(candidate, clock), BLANK, *of_event]
