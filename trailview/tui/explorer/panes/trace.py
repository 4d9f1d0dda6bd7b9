"""The events that belong with the one under the cursor, from the action to the response."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from trailview.bundle.bundle import Bundle
from trailview.render.lines import Line
from trailview.render.triage import trace_lines
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import TRACE, Change
from trailview.tui.jobs import Job
from trailview.tui.widgets.lines import position_of
from trailview.tui.widgets.viewport import Scroll

if TYPE_CHECKING:  # The first screen does not wait for triage to be imported.
    from trailview.triage.assessment import Assessment


class TracePane(ExplorerPane):
    DEFAULT_CSS = "TracePane { height: 2fr; max-height: 18; }"
    pane_id = TRACE
    area = Area.CLOSE_UP
    follows = Change.CURSOR | Change.ASSESSMENT
    caption = "Trace"

    def state_changed(self, change: Change) -> None:
        assessment = self.state.assessment
        event = self.state.cursor.event
        if assessment is None or event is None or event not in assessment.events:
            self.show_now([])
            return
        is_being_read = Change.CURSOR not in change and self.is_active and not self.is_loading
        selected = self.target if is_being_read else None
        show = partial(self._show_at, selected or event, self._placement_after(change))
        self.fill(partial(_lines, self.state.bundle, assessment, event), show)

    def _placement_after(self, change: Change) -> Scroll:
        """Names change the words of the lines in view, and scroll nothing."""
        return Scroll.LEAST if Change.NAMES in change and not self.is_loading else Scroll.CENTRE

    def _show_at(self, event: object, placement: Scroll, lines: Sequence[Line]) -> None:
        self.show(lines, position_of(event, lines) or 0, placement)

    @property
    def is_loading(self) -> bool:
        return self.state.is_reading or super().is_loading

    def open_selected(self) -> bool:
        if isinstance(event := self.target, int):
            self.state.jump(event, pane=TRACE)
        return True


def _lines(bundle: Bundle, assessment: Assessment, event: int, job: Job) -> list[Line]:
    return trace_lines(assessment.events, assessment.tracer.trace(event), bundle.sources(job))
