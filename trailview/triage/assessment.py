"""All that trailview concludes from one state of a stream, as one frozen value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.failures import Failure
from trailview.model.overview import Candidate
from trailview.model.page import Said
from trailview.model.verdicts import Judgement, Opinion
from trailview.triage.cases import Evidence
from trailview.triage.failures import find_failures
from trailview.triage.live_text import without_live_text
from trailview.triage.parties import Parties
from trailview.triage.suspicions import suspicions_among
from trailview.triage.trace import Tracer
from trailview.triage.verdict import judge


class Assessment(NamedTuple):
    """The event numbers in it are those of `events`."""

    events: EventIndex
    failures: tuple[Failure, ...]  # Worst first.
    judgement: Judgement
    tracer: Tracer
    parties: Parties
    noise: tuple[Failure, ...]  # Each has its `reason`.
    suspicions: tuple[Candidate, ...]
    said: Sequence[Said] = ()  # What the page told its user.
    is_provisional: bool = False  # There is a page replay, which has not been asked yet.

    def failure_around(self, event: int | None) -> Failure | None:
        """The failure that an event belongs to, or else the worst."""
        cause = None if event is None else self.tracer.cause_of(event)
        failure = None if cause is None else self.tracer.caused_by(cause)
        if failure is not None and failure.reason is None:
            return failure
        return self.failures[0] if self.failures else None


def assess(evidence: Evidence, recorder: Opinion, candidates: Sequence[Candidate], ignore: Sequence[str]) -> Assessment:
    events = evidence.events
    evidence = without_live_text(evidence)
    failures, noise = find_failures(evidence, ignore)
    return Assessment(
        events=events,
        failures=tuple(failures),
        judgement=judge(failures, events, recorder),
        tracer=Tracer(events, evidence.triggers, [*failures, *noise]),
        parties=evidence.triggers.parties,
        noise=tuple(noise),
        said=evidence.witness.said,
        suspicions=tuple(suspicions_among(candidates, failures, events)),
    )
