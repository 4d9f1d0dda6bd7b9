"""The app itself threw an error that nothing caught, or crashed."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.triage.cases import Case, Evidence


def detect(evidence: Evidence) -> Iterator[Case]:
    return evidence.cases_of(Fault.PAGE, Fault.WORKER)
