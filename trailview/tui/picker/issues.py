"""The picker's other tab: each failure once, with who is hit. It fills as the sessions are read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from trailview.catalog.filters import ListFilter, Row
from trailview.catalog.issues import Issue, Tally, tally_of
from trailview.render.issues import issue_fields, issue_line, issues_heading, tally_note
from trailview.render.lines import Line, Span, line
from trailview.render.overview import field_lines
from trailview.render.styles import Style
from trailview.text.words import counted
from trailview.tui.jobs import Job
from trailview.tui.keys import Place
from trailview.tui.picker.base import RootScreen, tabs_of
from trailview.tui.picker.loader import Loader
from trailview.tui.widgets.lines import LinesOf

_JOB = "tally"
_SECONDS_BETWEEN_TALLIES = 0.3


class IssuesScreen(RootScreen):
    place = Place.ISSUES
    DEFAULT_CSS = "IssuesScreen.-issues > #about { height: 17; max-height: 55%; }"

    def __init__(
        self,
        loader: Loader,
        tabs: Sequence[str],
        list_filter: ListFilter,
        filter_text: str,
        show_sessions: Callable[[str], object],
    ) -> None:
        """`show_sessions` is given an issue's fingerprint."""
        super().__init__(loader, "Who is hit")
        self.add_class("-issues")
        self._tabs = tabs
        self._filter = list_filter
        self._filter_text = filter_text
        self._show_sessions = show_sessions
        self._tally = tally_of(())
        self._is_behind = False

    def tabs(self) -> Sequence[Span]:
        return tabs_of(self._tabs, self._tabs[-1])

    def column_titles(self) -> Line:
        return issues_heading()

    def list_footnote(self) -> str:
        return f"filter: {self._filter_text}" if self._filter_text else ""

    @property
    def _selected(self) -> Issue | None:
        return self._tally.issues[self.list.cursor] if self._tally.issues else None

    # Counting

    def on_mount(self) -> None:
        self.listing.subscribe(self._listing_changed)
        self.list.expect_lines()
        self._count(pause=0)

    def on_unmount(self) -> None:
        self.listing.unsubscribe(self._listing_changed)

    def _listing_changed(self) -> None:
        self._is_behind = True
        if _JOB not in self.jobs:
            self._count(pause=_SECONDS_BETWEEN_TALLIES)

    def _count(self, *, pause: float) -> None:
        self._is_behind = False
        rows = self._filter.narrowed(self.listing.rows(), self.listing.vocabulary).rows
        self.jobs.run(_JOB, partial(_tally, rows, pause), partial(self._counted, self.listing.status))

    def _counted(self, status: str, tally: Tally) -> None:
        position = self._place_kept_in(tally)
        self._tally = tally
        self.list.set_title(counted(len(tally.issues), "issue"), tally_note(tally) + status)
        self.list.set_empty_text("No failure found" if self.listing.is_complete else "None so far")
        self.list.show(LinesOf(tally.issues, issue_line), position)
        self.moved()
        if self._is_behind:
            self._count(pause=_SECONDS_BETWEEN_TALLIES)

    def _place_kept_in(self, tally: Tally) -> int:
        selected = self._selected
        if selected is None or self.list.cursor == 0:
            return 0
        fingerprints = [issue.fingerprint for issue in tally.issues]
        return fingerprints.index(selected.fingerprint) if selected.fingerprint in fingerprints else 0

    def moved(self) -> None:
        self.about.show(self._details())

    def _details(self) -> list[Line]:
        issue = self._selected
        if issue is None:
            return []
        return [line((issue.message, Style.ALARM)), *field_lines(issue_fields(issue, self.clock))]

    # Keys

    def action_enter(self) -> None:
        self.list.require_lines()
        if issue := self._selected:
            self._show_sessions(issue.fingerprint)

    def action_other_tab(self) -> None:
        self.close()

    def action_copy(self) -> None:
        self.list.require_lines()
        if details := self._details():
            self.copy("".join(f"{row.text}\n" for row in details), "these lines, not masked")

    def action_follow(self) -> None:
        self.loader.toggle_following()


def _tally(rows: Sequence[Row], pause: float, job: Job) -> Tally:
    job.wait(pause)
    return tally_of([row.entry for row in rows if row.entry.is_read])
