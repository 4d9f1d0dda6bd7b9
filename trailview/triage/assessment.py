"""All that trailview concludes from one state of a stream, as one frozen value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.failures import Failure, StatedFailure
from trailview.model.progress import Progress
from trailview.model.verdicts import Judgement, Opinion
from trailview.triage.failures import find_failures
from trailview.triage.trace import Tracer
from trailview.triage.verdict import judge


class Assessment(NamedTuple):
    """The event numbers in `failures` and in `tracer` are those of `events`."""

    events: EventIndex
    failures: tuple[Failure, ...]  # Worst first.
    judgement: Judgement
    tracer: Tracer


def assess(events: EventIndex, stated: Sequence[StatedFailure], recorder: Opinion, progress: Progress) -> Assessment:
    failures = tuple(find_failures(events, stated, progress))
    return Assessment(events, failures, judge(failures, events, recorder), Tracer(events, failures))
