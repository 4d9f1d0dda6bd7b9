"""The top of the explorer: what the bundle is, trailview's verdict, the worst failure, and the first notice."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.model.notices import Notice, NoticeKind
from trailview.model.verdicts import Verdict
from trailview.render.failures import headline
from trailview.render.lines import BLANK, Line, line
from trailview.render.overview import heading
from trailview.render.styles import Style
from trailview.tui.explorer.state import Change, ExplorerState
from trailview.tui.look import Ground
from trailview.tui.widgets.bar import MARGINS, Bar, BarRow

LOW_BELOW = 18  # Rows. On a lower screen, the headline and the timeline give up theirs.


class Header(Bar):
    def __init__(self, state: ExplorerState) -> None:
        super().__init__("header", self._rows)
        self._state = state
        shown = Change.OVERVIEW | Change.ASSESSMENT | Change.NOTICES | Change.TROUBLE | Change.CLOCK
        state.subscribe(lambda _change: self.fit(), to=shown)

    def fit(self) -> None:
        self.set_height(len(self._rows(self.app.size.width - MARGINS)))

    def _rows(self, width: int) -> list[BarRow]:
        state = self._state
        below = list(self._headline()[: self._headline_height()])
        warnings = [notice for notice in state.notices if notice.kind is not NoticeKind.SETTINGS]
        if warnings:
            below.append(_notice_line(warnings, width))
        top = heading(state.overview, state.judgement, state.clock, width)
        return [BarRow(top), *(BarRow(row, Ground.PLAIN) for row in below)]

    def _headline(self) -> tuple[Line, Line]:
        state = self._state
        if state.trouble:
            return line((f"✖ {state.trouble}", Style.ALARM)), BLANK
        if state.assessment is None:
            return BLANK, BLANK
        return headline(state.assessment)

    def _headline_height(self) -> int:
        if self.app.size.height < LOW_BELOW or self._looks_passed():
            return 1
        return 2

    def _looks_passed(self) -> bool:
        """Before the verdict, a guess that only keeps the panes from shifting when it comes."""
        state = self._state
        if state.assessment is not None:
            return state.assessment.judgement.verdict is Verdict.PASS
        return not state.overview.candidates and not any(marker.is_bad for marker in state.overview.markers)


def _notice_line(notices: Sequence[Notice], width: int) -> Line:
    first = f"! {notices[0]}"
    if len(notices) > 1:
        return line((first, Style.WARN), right=[(f"i: {len(notices)} notices", Style.DIM)])
    if len(first) > width:
        return line((first, Style.WARN), right=[("i: more", Style.DIM)])
    return line((first, Style.WARN))
