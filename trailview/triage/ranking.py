"""Merging the repeats of each failure, and ordering the failures by what the user met."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum, auto

from trailview.model.events import Fault
from trailview.model.failures import Chain, Failure
from trailview.model.page import Said, Saying, Tone
from trailview.model.progress import Progress, reporting
from trailview.triage.conclusions import Conclusion
from trailview.triage.parties import Party

_MANY_POLLS = 5
_OFTEN_HARMLESS = (Fault.CLIENT, Fault.LOGGED)
_REFUSALS_OF_INPUT = (400, 422)
_BLANK_PAGE = "(a blank page)"


class _Standing(IntEnum):
    MET = auto()  # The page told of it, or went blank.
    SET_OFF = auto()  # By something that the user did.
    UNEXPLAINED = auto()
    MINOR = auto()  # A 4xx or a console line that the user set off, and may never have noticed.
    BACKGROUND = auto()


def merged_and_ranked(conclusions: Iterable[Conclusion], progress: Progress) -> list[Failure]:
    """The conclusions are in time order."""
    alike: dict[Hashable, list[Conclusion]] = {}
    for conclusion in conclusions:
        alike.setdefault((conclusion.likeness, conclusion.failure.reason), []).append(conclusion)
    ranked = []
    for repeats in reporting(alike.values(), progress):
        failure = _merged(repeats)
        ranked.append(((_standing(failure, repeats), failure.fault, failure.t or 0), failure))
    return [failure for _rank, failure in sorted(ranked, key=lambda pair: pair[0])]


def _merged(repeats: Sequence[Conclusion]) -> Failure:
    failures = [conclusion.failure for conclusion in repeats]
    chains = [chain for failure in failures for chain in failure.chains]
    triggers = [failure.trigger for failure in failures if failure.trigger]
    polls = sum(failure.is_background for failure in failures)
    if len(triggers) == 1 and polls >= _MANY_POLLS:  # The click only opened the page that polls.
        triggers = []
        chains = [_without_its_trigger(chain) for chain in chains]
    return failures[0]._replace(
        trigger=triggers[0] if triggers else None,
        times=len(repeats),
        chains=tuple(chains),
        shown=_shown(repeats),
        is_background=polls > 0 and not triggers,
    )


def _without_its_trigger(chain: Chain) -> Chain:
    events = tuple(number for number in chain.events if number != chain.trigger)
    return chain._replace(events=events, trigger=None)


def _shown(repeats: Sequence[Conclusion]) -> str | None:
    """After retries, the page speaks only of the last."""
    sayings = [conclusion.said for conclusion in repeats if conclusion.said is not None]
    if not sayings:
        return None
    said = min(sayings, key=lambda said: not said.tells_of_trouble)
    return _BLANK_PAGE if said.how is Saying.BLANK else said.text


def _standing(failure: Failure, repeats: Sequence[Conclusion]) -> _Standing:
    if failure.fault is Fault.SHOWN:  # It knows least of the cause.
        return _Standing.MINOR if _is_a_refusal(repeats[0].said) else _Standing.SET_OFF
    if any(conclusion.was_met for conclusion in repeats):
        is_the_users_mistake = failure.problem.status in _REFUSALS_OF_INPUT or _is_a_refusal(repeats[0].said)
        return _Standing.MINOR if is_the_users_mistake and failure.fault is Fault.CLIENT else _Standing.MET
    if failure.is_background or repeats[0].party is Party.TRACKER:
        return _Standing.BACKGROUND
    if failure.fault in _OFTEN_HARMLESS and not repeats[0].is_a_part_of_the_page:
        return _Standing.BACKGROUND if failure.trigger is None else _Standing.MINOR
    return _Standing.UNEXPLAINED if failure.trigger is None else _Standing.SET_OFF


def _is_a_refusal(said: Said | None) -> bool:
    return said is not None and said.tone is Tone.REFUSAL
