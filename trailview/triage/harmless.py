"""What is noise by its nature, whatever came before or after it."""

from __future__ import annotations

import re
from functools import lru_cache

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.facts import Fact, Resource
from trailview.model.failures import Noise
from trailview.model.outcomes import Ending
from trailview.triage.cases import Case

_CLIENT_CLOSED_REQUEST = 499
_BY_ENDING = {Ending.OPAQUE: Noise.OPAQUE, Ending.BLOCKED: Noise.BLOCKED, Ending.UNRECORDED: Noise.UNRECORDED}
_BY_WORDS = (
    (Noise.SCRIPT_ERROR, re.compile(r"^(?:Error: )?Script error\.?$")),
    (Noise.RESIZE_OBSERVER, re.compile(r"ResizeObserver loop")),
    (
        Noise.EXTENSION,
        re.compile(
            r"[a-z]+-extension://|Extension context invalidated|Receiving end does not exist|runtime\.lastError"
        ),
    ),
)
_A_WARNING = re.compile(
    r"^(?:Warning: (?!Maximum update)|\[Vue warn\]|Each child in a list|\(node:\d+\) (?:\[\w+\] )?\w*Warning)"
    r"|^(?!.*(?:fail|removed)).*\bis deprecated\b|DeprecationWarning"
)
_AN_ICON = re.compile(r"/(?:favicon[\w-]*\.\w+|apple-touch-icon[\w-]*\.png)\b")


def harmless_by_nature(index: EventIndex, case: Case) -> Noise | None:
    if case.event is None:
        return None
    if case.fault.is_silent:
        return _by_what_was_asked(index.fact(case.event))
    if case.fault is Fault.INCONCLUSIVE:
        outcome = index.fact(case.event).outcome
        return Noise.CANCELLED if outcome is None else _BY_ENDING.get(outcome.ending, Noise.CANCELLED)
    if case.fault.is_answer and case.problem.status == _CLIENT_CLOSED_REQUEST:
        return Noise.CANCELLED
    if case.fault.is_answer:
        return _by_what_was_asked(index.fact(case.event))
    if case.fault.may_be_aftermath:
        return _by_its_words(str(case.problem), was_only_logged=case.fault is Fault.LOGGED)
    return None


def _by_what_was_asked(fact: Fact) -> Noise | None:
    if _AN_ICON.search(fact.subject):
        return Noise.FAVICON
    return Noise.EXTRA if fact.call is not None and fact.call.resource is Resource.EXTRA else None


@lru_cache(1024)
def _by_its_words(text: str, *, was_only_logged: bool) -> Noise | None:
    for noise, words in _BY_WORDS:
        if words.search(text):
            return noise
    if was_only_logged and _AN_ICON.search(text):
        return Noise.FAVICON
    return Noise.WARNING if was_only_logged and _A_WARNING.search(text) else None
