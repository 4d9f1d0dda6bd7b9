"""From events to failures: detect cases, join them, see what followed, set the noise aside, merge and rank."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trailview.model.events import Fault
from trailview.model.failures import Chain, Failure, Noise
from trailview.model.progress import Progress, reporting, stages
from trailview.triage.aftermath import AftermathJoiner
from trailview.triage.cases import Case, Evidence
from trailview.triage.conclusions import Concluder, Conclusion
from trailview.triage.consequences import with_consequences
from trailview.triage.detectors import DETECTORS
from trailview.triage.fingerprints import fingerprint, gist
from trailview.triage.joining import join_by_ids
from trailview.triage.noise import Sieve
from trailview.triage.occurrences import Cases
from trailview.triage.provenance import Provenance
from trailview.triage.ranking import merged_and_ranked
from trailview.triage.symptoms import under_the_runners_verdict

_PATTERNS = (Fault.PAGE_LOOP, Fault.LOOP, Fault.DUPLICATE)  # Each is made of several requests.


class Findings(NamedTuple):
    """Each list has the worst first, with the repeats of one failure merged."""

    failures: list[Failure]
    noise: list[Failure]


def find_failures(evidence: Evidence, ignore: Sequence[str] = ()) -> Findings:
    if not evidence.events.is_whole:
        raise ValueError("failures can only be found in a whole index")
    detecting, joining, concluding, sifting, ranking = stages(evidence.progress, 5, 2, 7, 3, 1)
    cases = _detected(evidence, detecting)
    provenance = Provenance(evidence, ignore)
    conclusions = _concluded(evidence, cases, provenance, joining, concluding)
    conclusions = _sifted(evidence, conclusions, Sieve(evidence, provenance), sifting)
    found = merged_and_ranked(sorted(conclusions, key=lambda conclusion: conclusion.occurrence.end), ranking)
    found += [_as_stated(case, provenance) for case in cases if case.fault is Fault.STATED]
    found = under_the_runners_verdict(evidence, found)
    return Findings(
        failures=[failure for failure in found if failure.reason is None],
        noise=[failure for failure in found if failure.reason is not None],
    )


def _detected(evidence: Evidence, progress: Progress) -> list[Case]:
    cases: list[Case] = []
    for detect, stage in zip(DETECTORS, stages(progress, *[1] * len(DETECTORS)), strict=True):
        stage(0)
        cases += detect(evidence._replace(progress=stage))
    return cases


def _concluded(
    evidence: Evidence, cases: Sequence[Case], provenance: Provenance, joining: Progress, concluding: Progress
) -> list[Conclusion]:
    """One for each occurrence."""
    errors = _worst_by_event(case for case in cases if not case.fault.is_silent and case.fault is not Fault.STATED)
    by_ids, by_time = stages(joining, 1, 2)
    joined = join_by_ids(evidence.events, errors, by_ids)
    occurrences = AftermathJoiner(evidence, errors, provenance).join(joined.occurrences, joined.strays, by_time)
    concluder = Concluder(evidence, errors, provenance)
    conclusions = [concluder.conclude(occurrence) for occurrence in reporting(occurrences, concluding)]
    for case in cases:
        if case.fault.is_silent and case.event is not None:
            conclusions.append(concluder.conclude_alone(case, case.event))
    return _without_parts_of_patterns(conclusions)


def _worst_by_event(cases: Iterable[Case]) -> Cases:
    """Where two detectors see one event, the case that is closer to a cause stands for both."""
    by_event: dict[int, Case] = {}
    for case in sorted(cases, key=lambda case: case.fault):
        if case.event is not None:
            by_event.setdefault(case.event, case)
    return by_event


def _without_parts_of_patterns(conclusions: list[Conclusion]) -> list[Conclusion]:
    """A loop of refusals is one failure. What was thrown in it is another, since it has a line of source."""
    widest: dict[int | None, Fault] = {}  # By event, the pattern that it is a part of.
    for conclusion in sorted(conclusions, key=lambda conclusion: -conclusion.case.fault):
        if conclusion.case.fault in _PATTERNS:
            widest.update(dict.fromkeys(conclusion.case.evidence, conclusion.case.fault))
    return [each for each in conclusions if not _is_a_part(each.case.fault, widest.get(each.occurrence.request))]


def _is_a_part(fault: Fault, pattern: Fault | None) -> bool:
    if pattern is None:
        return False
    if fault.is_answer:
        return pattern is not Fault.DUPLICATE or fault is Fault.CLIENT
    return fault.is_silent and fault > pattern


def _sifted(
    evidence: Evidence, conclusions: Sequence[Conclusion], sieve: Sieve, progress: Progress
) -> list[Conclusion]:
    """With a reason on each that is noise. What is harmless by nature is held responsible for nothing."""
    harmless = []
    suspect = []
    by_nature, by_what_followed = stages(progress, 1, 2)
    for conclusion in reporting(conclusions, by_nature):
        if reason := sieve.harmless(conclusion):
            harmless.append(_set_aside(conclusion, reason))
        else:
            suspect.append(conclusion)
    suspect = with_consequences(evidence, suspect)
    return harmless + [_set_aside(each, sieve.reason(each)) for each in reporting(suspect, by_what_followed)]


def _set_aside(conclusion: Conclusion, reason: Noise | None) -> Conclusion:
    if reason is not None:
        conclusion.failure = conclusion.failure._replace(reason=reason)
    return conclusion


def _as_stated(case: Case, provenance: Provenance) -> Failure:
    return Failure(
        t=case.t,
        event=case.event,
        message=case.message,
        problem=case.problem,
        request=case.request,
        times=case.times,
        provider=case.provider,
        step=case.step,
        chains=(Chain(case.event, case.evidence),) if case.event else (),
        fingerprint=fingerprint(gist(case.message), gist(case.request or "")),
        reason=Noise.IGNORED if provenance.is_ignored(case) else None,
    )
