"""The recorder's ranked candidates."""

from __future__ import annotations

from trailview.render.overview import candidate_line
from trailview.tui.explorer.panes.base import Area, ExplorerPane
from trailview.tui.explorer.state import CANDIDATES, Change
from trailview.tui.widgets.lines import LinesOf

_ALWAYS_IN_VIEW = 4


class CandidatesPane(ExplorerPane):
    DEFAULT_CSS = "CandidatesPane { height: 8; }"
    pane_id = CANDIDATES
    area = Area.OVERVIEW
    follows = Change.OVERVIEW | Change.CURSOR

    def state_changed(self, change: Change) -> None:
        if Change.OVERVIEW in change:
            self._list()
        position = self._position_of_cursor()
        if self.state.has_moved or position < _ALWAYS_IN_VIEW:  # The first screen keeps the top of the list.
            self.select(position)

    def _list(self) -> None:
        candidates = self.state.overview.candidates
        self.set_title(f"Candidates {len(candidates):,}")
        self.set_empty_text("None")
        lines = LinesOf(range(len(candidates)), lambda at: candidate_line(at + 1, candidates[at], brief=True))
        self.show(lines, self.cursor)

    def _position_of_cursor(self) -> int:
        """The chosen candidate, else one at the cursor's time, else where it was."""
        chosen = self.state.cursor.candidate
        t = self.state.t
        for position, candidate in enumerate(self.state.overview.candidates):
            fits = candidate == chosen if chosen else candidate.t == t
            if fits:
                return position
        return self.cursor

    def moved(self) -> None:
        if candidates := self.state.overview.candidates:
            self.state.move_to_candidate(candidates[self.cursor])
