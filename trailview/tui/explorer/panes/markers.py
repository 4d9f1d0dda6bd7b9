"""The moments worth a look, in time order."""

from __future__ import annotations

from bisect import bisect_right

from trailview.bundle.references import event_for
from trailview.model.overview import Marker
from trailview.render.lines import Line
from trailview.render.overview import marker_line
from trailview.tui.explorer.panes.base import OverviewPane
from trailview.tui.explorer.state import Change, PaneId
from trailview.tui.widgets.lines import LinesOf

_SHOWS_MILLISECONDS_ABOVE = 50  # Columns.


class MarkersPane(OverviewPane):
    DEFAULT_CSS = "MarkersPane { height: auto; max-height: 18vh; }"
    pane_id = PaneId("markers")
    follows = Change.OVERVIEW | Change.CURSOR | Change.CLOCK

    def state_changed(self, change: Change) -> None:
        if Change.OVERVIEW in change:
            self._list()
        self.select(self._position_of_cursor())

    def _list(self) -> None:
        overview = self.state.overview
        more_to_come = "" if overview.is_complete else "…"
        self.set_title(f"Markers {len(overview.markers):,}{more_to_come}")
        self.set_empty_text("None")
        self.show(LinesOf(overview.markers, self._line), self.cursor)

    def _line(self, marker: Marker) -> Line:
        return marker_line(marker, self.state.clock, millis=self.size.width > _SHOWS_MILLISECONDS_ABOVE)

    def _position_of_cursor(self) -> int:
        """The last marker up to the cursor's time. Among several of that time, the chosen one stays."""
        markers = self.state.overview.markers
        t = self.state.t
        if t is None or not markers or markers[self.cursor].t == t:
            return self.cursor
        return bisect_right(markers, t, key=lambda marker: marker.t) - 1

    @property
    def is_loading(self) -> bool:
        """The stream may add markers, and it takes the stream to go to one."""
        state = self.state
        return state.is_reading and (state.whole_events is None or not state.overview.is_complete)

    def moved(self) -> None:
        markers = self.state.overview.markers
        events = self.state.whole_events
        if markers and events is not None:
            self.state.move_to(event_for(events, markers[self.cursor]))
