"""The explorer's panes, in the order in which Tab visits them and each area stacks them."""

from __future__ import annotations

from trailview.tui.explorer.panes import candidates, detail, events, failures, markers, page, trace
from trailview.tui.explorer.panes.base import ExplorerPane

PANES: tuple[type[ExplorerPane], ...] = (
    candidates.CandidatesPane,
    failures.FailuresPane,
    markers.MarkersPane,
    events.EventsPane,
    page.PagePane,
    detail.DetailPane,
    trace.TracePane,
)
