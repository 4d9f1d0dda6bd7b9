"""An error was only logged. Where no worse failure explains it, it is the lowest-ranked one."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.events import Fault
from trailview.triage.cases import Case, Evidence


def detect(evidence: Evidence) -> Iterator[Case]:
    return evidence.cases_of(Fault.LOGGED)
