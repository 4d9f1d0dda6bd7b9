"""What followed for the user from each failure: what the page then said, or clicks that came to nothing.

Nothing but time ties these together. So the app's own failures choose first, and a poll or a third party is held
responsible only for what is left.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from trailview.model.events import Fault, Role
from trailview.model.page import Said, Saying
from trailview.triage.cases import Evidence
from trailview.triage.conclusions import Conclusion
from trailview.triage.parties import Party

_REPLAY_LEAD_MS = 250  # The page can answer before the recorder has stamped the failure.
_PROMPTLY_MS = 2000
_AT_ONCE_MS = 300
_PATIENCE_MS = 10_000
_STAMPED_LATE_MS = 20
_SYMPTOMS = (Fault.DEAD, Fault.COVERED, Fault.SHOWN)


def with_consequences(evidence: Evidence, conclusions: Sequence[Conclusion]) -> list[Conclusion]:
    """Fills them in, and leaves out the failures that turn out to be only another one's consequence."""
    causes = [each for each in conclusions if each.case.fault not in _SYMPTOMS]
    explained = _explain_sayings(evidence, causes)
    kept = list(causes)
    by_trigger: dict[int | None, list[Conclusion]] = {}
    for cause in causes:
        by_trigger.setdefault(cause.trigger, []).append(cause)
    for symptom in conclusions:
        if symptom.case.fault is Fault.SHOWN and symptom.case.said not in explained:
            symptom.said = symptom.case.said
            kept.append(symptom)
        elif symptom.case.fault in (Fault.DEAD, Fault.COVERED) and not _explain_clicks(symptom, by_trigger):
            kept.append(symptom)
    return kept


def _explain_sayings(evidence: Evidence, causes: Sequence[Conclusion]) -> set[Said]:
    explained: set[Said] = set()
    if not evidence.witness.said:
        return explained
    bystanders = []
    for cause in causes:
        if cause.party is Party.OWN and not cause.failure.is_background:
            following = _said_after(evidence, cause)
            explained.update(said for said in following if said.tells_of_trouble)
            cause.said = _most_telling(following, cause)
        else:
            bystanders.append(cause)
    for is_awaited in (True, False):
        claiming = [each for each in bystanders if _is_awaited(each) == is_awaited]
        explained |= _let_bystanders_claim(evidence, claiming, explained)
    return explained


def _said_after(evidence: Evidence, cause: Conclusion) -> Sequence[Said]:
    """Until the user's next action."""
    events = evidence.events
    end = cause.occurrence.end
    start = cause.case.t if cause.case.fault.is_silent and cause.case.t is not None else end - _REPLAY_LEAD_MS
    if cause.trigger is not None:
        start = max(start, events.times[cause.trigger])
    until = end + (_PROMPTLY_MS if cause.trigger is None else _PATIENCE_MS)
    if cause.case.fault is Fault.UNENDED and events.span is not None:
        until = events.span.end
    if actions := events.earliest(end + 1, until, events.with_role(Role.ACTION, Role.INPUT)):
        until = events.times[actions[0]] - _STAMPED_LATE_MS
    return evidence.witness.said_between(start, until)


def _most_telling(following: Sequence[Said], cause: Conclusion) -> Said | None:
    troubles = [said for said in following if said.tells_of_trouble]
    if troubles:
        return min(troubles, key=lambda said: said.how is Saying.BLANK)
    prompt = [said for said in following if abs(said.t - cause.occurrence.end) <= _PROMPTLY_MS]
    outright = [said for said in prompt if said.how is not Saying.SENTENCE]
    if outright:
        return outright[0]
    return prompt[0] if prompt and cause.trigger is not None and not cause.case.fault.is_silent else None


def _is_awaited(cause: Conclusion) -> bool:
    return cause.party is Party.THIRD and cause.trigger is not None


def _let_bystanders_claim(evidence: Evidence, bystanders: Sequence[Conclusion], taken: set[Said]) -> set[Said]:
    """What fails all the time is bound to be near any trouble, and must be near it mostly."""
    found = [(cause, _trouble_after(evidence, cause, taken)) for cause in bystanders]
    occurrences = Counter(cause.likeness for cause in bystanders)
    with_trouble = Counter(cause.likeness for cause, troubles in found if troubles)
    claimed: set[Said] = set()
    for cause, troubles in found:
        is_chance = cause.party is not Party.OWN and with_trouble[cause.likeness] * 2 < occurrences[cause.likeness]
        if troubles and (_is_awaited(cause) or not is_chance):
            cause.said = troubles[0]
            claimed.update(troubles)
    return claimed


def _trouble_after(evidence: Evidence, cause: Conclusion, taken: set[Said]) -> list[Said]:
    end = cause.occurrence.end
    if cause.party is Party.TRACKER and not cause.has_broken_the_apps_code:
        return []
    if _is_awaited(cause):
        following = [said for said in _said_after(evidence, cause) if said.t <= end + _PROMPTLY_MS]
    else:
        first_report = min(
            evidence.events.times[number] for number in (*cause.occurrence.faults, *cause.occurrence.aftermath)
        )
        following = list(evidence.witness.said_between(min(first_report, end) - _STAMPED_LATE_MS, end + _AT_ONCE_MS))
    return [said for said in following if said.tells_of_trouble and said not in taken]


def _explain_clicks(clicks: Conclusion, by_trigger: Mapping[int | None, Sequence[Conclusion]]) -> bool:
    """An error that each click sets off is why nothing happened."""
    set_off = [cause for click in clicks.case.evidence for cause in by_trigger.get(click, ())]
    reasons = [cause for cause in set_off if cause.party in (Party.OWN, Party.THIRD)]
    for reason in reasons:
        reason.was_tried_in_vain = True
    return bool(reasons)
