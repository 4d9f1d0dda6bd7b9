"""The recorder's ranked candidates."""

from __future__ import annotations

from trailview.formats.api import Format
from trailview.render.lines import Line
from trailview.render.overview import candidate_line
from trailview.render.styles import Style
from trailview.tui.explorer.panes.base import OverviewPane
from trailview.tui.explorer.panes.candidate_rows import CandidateRow, candidate_rows
from trailview.tui.explorer.state import CANDIDATES, Change, ExplorerState
from trailview.tui.host import Workplace
from trailview.tui.widgets.lines import LinesOf

_ALWAYS_IN_VIEW = 4


class CandidatesPane(OverviewPane):
    DEFAULT_CSS = "CandidatesPane { height: auto; max-height: 24vh; }"
    pane_id = CANDIDATES
    follows = Change.OVERVIEW | Change.CURSOR

    def __init__(self, state: ExplorerState, workplace: Workplace) -> None:
        super().__init__(state, workplace)
        self._rows: list[CandidateRow] = []
        self._unfolded: set[str] = set()

    @classmethod
    def suits(cls, format_: Format) -> bool:
        return format_.ranks_candidates

    def state_changed(self, change: Change) -> None:
        if Change.OVERVIEW in change:
            self._list()
        position = self._position_of_cursor()
        if self.state.has_moved or position < _ALWAYS_IN_VIEW:  # The first screen keeps the top of the list.
            self.select(position)

    def _list(self) -> None:
        candidates = self.state.overview.candidates
        self._rows = candidate_rows(candidates, self._unfolded)
        folded = len(candidates) - len(self._rows)
        self.set_title(f"Candidates {len(candidates):,}", f" · {folded:,} folded" if folded else "")
        self.set_empty_text("None")
        self.show(LinesOf(self._rows, self._line), self.cursor)

    def _line(self, row: CandidateRow) -> Line:
        first = row.positions[0]
        shown = candidate_line(first + 1, self.state.overview.candidates[first], brief=True)
        if row.is_unfolded:
            return shown._replace(spans=(("│", Style.DIM), *shown.spans))
        if len(row.positions) > 1:
            return shown._replace(right=((f"×{len(row.positions):,}", Style.ACCENT),))
        return shown

    def _position_of_cursor(self) -> int:
        """The row of the chosen candidate, else of the best ranked at the cursor's time, else where it was."""
        chosen = self.state.cursor.candidate
        t = self.state.t
        for position, candidate in enumerate(self.state.overview.candidates):
            fits = candidate == chosen if chosen else candidate.t == t
            if fits:
                return self._row_with(position)
        return self.cursor

    def _row_with(self, position: int) -> int:
        return next(number for number, row in enumerate(self._rows) if position in row.positions)

    def moved(self) -> None:
        if self._rows:
            self.state.move_to_candidate(self.state.overview.candidates[self._rows[self.cursor].positions[0]])

    # Folds

    def open_selected(self) -> bool:
        positions = self._rows[self.cursor].positions if self._rows else ()
        if len(positions) < 2:
            return super().open_selected()
        self._unfolded.add(self.state.overview.candidates[positions[0]].id)
        self._list()
        self.select(self._position_of_cursor())
        return True

    def take_back(self) -> bool:
        if not self.is_active or not self._unfolded or not self._rows:
            return False
        selected = self._rows[self.cursor].positions[0]
        self._unfolded.clear()
        self._list()
        self.select(self._row_with(selected))
        return True
