"""From events to failures: detect cases, join them into occurrences, conclude each, merge the repeats, and rank."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.failures import Chain, Failure, StatedFailure
from trailview.model.progress import Progress, no_progress, reporting
from trailview.triage.aftermath import AftermathJoiner
from trailview.triage.cases import Case, Evidence
from trailview.triage.conclusions import Concluder, Conclusion
from trailview.triage.detectors import DETECTORS
from trailview.triage.joining import join_by_ids
from trailview.triage.noise import was_cancelled
from trailview.triage.occurrences import Cases
from trailview.triage.triggers import Triggers

_MOST_RETRIES = 5  # More repeats than this that no action preceded are polling.


def find_failures(
    events: EventIndex, stated: Sequence[StatedFailure] = (), progress: Progress = no_progress
) -> list[Failure]:
    """Worst first, with the repeats of one failure merged."""
    if not events.is_whole:
        raise ValueError("failures can only be found in a whole index")
    evidence = Evidence(events, stated, progress)
    cases = [case for detect in DETECTORS for case in detect(evidence)]
    found = _worst_by_event(case for case in cases if case.fault is not Fault.STATED)
    merged = [_merged(repeats) for repeats in _repeats(events, found, progress)]
    ranked = [conclusion.failure for conclusion in sorted(merged, key=_rank)]
    return ranked + [_as_stated(case) for case in cases if case.fault is Fault.STATED]


def _worst_by_event(cases: Iterable[Case]) -> Cases:
    """Where two detectors see one event, the case that is closer to a cause stands for both."""
    by_event: dict[int, Case] = {}
    for case in sorted(cases, key=lambda case: case.fault):
        if case.event is not None:
            by_event.setdefault(case.event, case)
    return by_event


def _repeats(events: EventIndex, cases: Cases, progress: Progress) -> Iterable[list[Conclusion]]:
    """The occurrences of each failure, in time order."""
    triggers = Triggers(events)
    joined = join_by_ids(events, cases)
    occurrences = [occurrence for occurrence in joined.occurrences if not was_cancelled(events, cases, occurrence)]
    occurrences = AftermathJoiner(events, cases, triggers).join(occurrences, joined.strays)
    occurrences.sort(key=lambda occurrence: occurrence.end)

    concluder = Concluder(events, cases, triggers)
    alike: dict[Hashable, list[Conclusion]] = {}
    for occurrence in reporting(occurrences, progress):
        conclusion = concluder.conclude(occurrence)
        alike.setdefault(conclusion.likeness, []).append(conclusion)
    return alike.values()


def _merged(repeats: list[Conclusion]) -> Conclusion:
    failures = [conclusion.failure for conclusion in repeats]
    chains = [chain for failure in failures for chain in failure.chains]
    triggers = [failure.trigger for failure in failures if failure.trigger]
    if len(triggers) == 1 and len(repeats) > _MOST_RETRIES:  # The click only opened the page that polls.
        triggers = []
        chains = [_without_its_trigger(chain) for chain in chains]
    failure = failures[0]._replace(trigger=triggers[0] if triggers else None, times=len(repeats), chains=tuple(chains))
    return repeats[0]._replace(failure=failure)


def _without_its_trigger(chain: Chain) -> Chain:
    events = tuple(number for number in chain.events if number != chain.trigger)
    return chain._replace(events=events, trigger=None)


def _rank(conclusion: Conclusion) -> tuple[Fault, bool, float | None]:
    """The closest to a cause first, then what the user set off, then the earliest."""
    return conclusion.fault, conclusion.failure.trigger is None, conclusion.failure.t


def _as_stated(case: Case) -> Failure:
    return Failure(
        t=case.t,
        event=case.event,
        message=case.message,
        problem=case.problem,
        request=case.request,
        times=case.times,
        chains=(Chain(case.event, case.evidence),) if case.event else (),
    )
