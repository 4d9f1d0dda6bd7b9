"""What looks like a failure, and is none."""

from __future__ import annotations

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.outcomes import Ending
from trailview.triage.occurrences import Cases, Occurrence


def was_cancelled(index: EventIndex, cases: Cases, occurrence: Occurrence) -> bool:
    """A backend logs a request that its client called off as a 499, or the like. An exception still counts."""
    answer = index.partner(occurrence.request) if occurrence.request else None
    outcome = index.fact(answer).outcome if answer else None
    if outcome is None or outcome.ending is not Ending.CANCELLED:
        return False
    return occurrence.worst_fault(cases) is not Fault.EXCEPTION
