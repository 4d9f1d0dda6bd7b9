"""trailview's own failures, in the place of the candidates where a producer ranks none."""

from __future__ import annotations

from trailview.formats.api import Format
from trailview.model.failures import Failure
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.tui.explorer.panes.base import OverviewPane
from trailview.tui.explorer.state import CANDIDATES, Change


class FailuresPane(OverviewPane):
    DEFAULT_CSS = "FailuresPane { height: auto; max-height: 24vh; }"
    pane_id = CANDIDATES
    follows = Change.ASSESSMENT | Change.NAMES | Change.CURSOR

    @classmethod
    def suits(cls, format_: Format) -> bool:
        return not format_.ranks_candidates

    @property
    def _failures(self) -> tuple[Failure, ...]:
        return () if self.state.assessment is None else self.state.assessment.failures

    @property
    def is_loading(self) -> bool:
        return self.state.is_reading

    def state_changed(self, change: Change) -> None:
        if change & (Change.ASSESSMENT | Change.NAMES):
            self._list()
        events = [failure.event for failure in self._failures]
        if self.state.cursor.event in events:
            self.select(events.index(self.state.cursor.event))

    def _list(self) -> None:
        is_known = self.state.assessment is not None
        self.set_title(f"Failures {len(self._failures):,}" if is_known else "Failures…")
        self.set_empty_text("None found" if is_known else "")
        self.show([_line(rank, failure) for rank, failure in enumerate(self._failures, 1)], self.cursor)

    def moved(self) -> None:
        if self._failures:
            self.state.move_to(self._failures[self.cursor].event)


def _line(rank: int, failure: Failure) -> Line:
    repeats = f"×{failure.times:,}" if failure.times > 1 else ""
    return line((f"{rank} ", Style.DIM), (failure.message, Style.ERROR), right=[(repeats, Style.ACCENT)])
