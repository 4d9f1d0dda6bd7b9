"""A test's failed step is usually a symptom. Here it is joined to what broke before it, by time alone."""

from __future__ import annotations

import math
from collections.abc import Sequence

from trailview.model.events import Fault, Role
from trailview.model.failures import Chain, FailedStep, Failure, Noise
from trailview.stacks.parsing import own_frame
from trailview.triage.cases import Evidence
from trailview.triage.fingerprints import fingerprint, gist, lasting_place

# Tests provoke these on purpose, or pass them by. Such a one is a cause only right before the step.
_SLIGHT_FAULTS = (Fault.CLIENT, Fault.LOGGED, Fault.SLOW, Fault.DUPLICATE, Fault.SHOWN)
_ACTIONS_THAT_A_CAUSE_OUTLASTS = 3
_MOST_STEPS_EXPLAINED = 30  # Each is compared with every other failure.
_SNAPSHOT_LAG_MS = 500


def under_the_runners_verdict(evidence: Evidence, found: Sequence[Failure]) -> list[Failure]:
    """`found` is ranked. The failed steps come first, and what a test lived with is set aside."""
    if evidence.has_passed:
        return [_tolerated(failure) for failure in found]
    others = [failure for failure in found if failure.step is None]
    joined: list[Failure] = []
    for failure in found:
        if failure.step is not None:
            possible_causes = others if len(joined) < _MOST_STEPS_EXPLAINED else []
            joined.append(_with_its_cause(evidence, failure, failure.step, possible_causes))
    if not joined:
        return others
    return joined + [_tolerated(other) if other.fault in _SLIGHT_FAULTS else other for other in others]


def _tolerated(failure: Failure) -> Failure:
    return failure._replace(reason=failure.reason or Noise.TOLERATED)


def _with_its_cause(evidence: Evidence, stated: Failure, step: FailedStep, others: list[Failure]) -> Failure:
    """What it takes in is removed from `others`."""
    alone = _alone(evidence, stated, step)
    suspects = [] if stated.reason else _suspects(evidence, step, others)
    if not suspects:
        return alone
    cause, chain = suspects[0]
    others.remove(cause)
    if cause.fault is Fault.SHOWN:  # It says no more of the cause than the step does.
        return alone._replace(shown=cause.shown)
    chains = [_ending_in(step, chain), *(other for other in cause.chains if other is not chain)]
    return cause._replace(
        t=evidence.events.time(chain.cause),
        event=chain.cause,
        chains=tuple(chains),
        step=step,
        shown=cause.shown or alone.shown,
        reason=None,
    )


def _alone(evidence: Evidence, stated: Failure, step: FailedStep) -> Failure:
    frame = own_frame(step.stack)
    actions = _actions_before(evidence, step)
    chains = stated.chains
    if chains and actions:
        chains = (Chain(chains[0].cause, (actions[-1], *chains[0].events), inferred=frozenset(actions[-1:])),)
    return stated._replace(
        frame=frame,
        stacks=(step.stack,),
        chains=chains,
        shown=_trouble_on_the_page(evidence, step),
        fingerprint=fingerprint(gist(step.message), lasting_place(frame)),
    )


def _trouble_on_the_page(evidence: Evidence, step: FailedStep) -> str | None:
    if step.t is None:
        return None
    said = evidence.witness.said_between(_since_the_last_action(evidence, step), step.t + _SNAPSHOT_LAG_MS)
    return next((each.text for each in said if each.tells_of_trouble and each.text), None)


def _suspects(evidence: Evidence, step: FailedStep, others: Sequence[Failure]) -> list[tuple[Failure, Chain]]:
    """The likeliest first: grave before slight, and of equals, those that followed the last action."""
    if step.t is None:
        return []
    times = evidence.events.times
    lately = _since_the_last_action(evidence, step)
    earliest = _since_this_page(evidence, step)
    ranked = []
    for rank, failure in enumerate(others):
        is_slight = failure.fault in _SLIGHT_FAULTS
        since = lately if is_slight else earliest
        near = [
            chain for chain in failure.chains if since <= _last_report(evidence, chain) and times[chain.cause] <= step.t
        ]
        if near and _may_be_a_cause(evidence, failure):
            is_earlier = _last_report(evidence, near[-1]) < lately
            ranked.append(((is_earlier, failure.reason is not None, is_slight, rank), failure, near[-1]))
    return [(failure, chain) for _likelihood, failure, chain in sorted(ranked, key=lambda each: each[0])]


def _may_be_a_cause(evidence: Evidence, failure: Failure) -> bool:
    """A poll fails near any step. A refusal that seemed only to ask for a sign-in was more, if the test then failed."""
    requests = [evidence.triggers.traffic.request_of(chain.cause) for chain in failure.chains]
    if failure.shown is None and any(map(evidence.triggers.is_polling, filter(None, requests))):
        return False
    return failure.reason in (None, Noise.NOT_SIGNED_IN)


def _last_report(evidence: Evidence, chain: Chain) -> float:
    return evidence.events.times[chain.events[-1]] if chain.events else evidence.events.times[chain.cause]


def _actions_before(evidence: Evidence, step: FailedStep, *roles: Role) -> Sequence[int]:
    began = step.t if step.began is None else step.began
    if began is None:
        return ()
    return evidence.events.between(-math.inf, began, evidence.events.with_role(*(roles or (Role.ACTION, Role.INPUT))))


def _since_the_last_action(evidence: Evidence, step: FailedStep) -> float:
    actions = _actions_before(evidence, step)
    return evidence.events.times[actions[-1]] if actions else -math.inf


def _since_this_page(evidence: Evidence, step: FailedStep) -> float:
    """Since the action that opened the step's page, but no further back than a few clicks."""
    events = evidence.events
    clicks = _actions_before(evidence, step, Role.ACTION)
    if not clicks:
        return -math.inf
    earliest = events.times[clicks[-_ACTIONS_THAT_A_CAUSE_OUTLASTS:][0]]
    pages = _actions_before(evidence, step, Role.NAVIGATION)
    opening = events.between(earliest, events.times[pages[-1]], clicks) if pages else ()
    return events.times[opening[-1]] if opening else earliest


def _ending_in(step: FailedStep, chain: Chain) -> Chain:
    if step.event is None:
        return chain
    return chain._replace(events=(*chain.events, step.event), inferred=chain.inferred | {step.event})
