"""What looks like a failure, and is none, because of what came before or after it."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import cached_property
from http import HTTPStatus

from trailview.model.events import Fault, Role, Trait
from trailview.model.facts import PREFLIGHT, Channel
from trailview.model.failures import Noise
from trailview.model.page import Tone
from trailview.triage.answers import PATIENCE_MS
from trailview.triage.cases import Evidence
from trailview.triage.conclusions import Conclusion
from trailview.triage.echoes import echoes, is_about_the_network
from trailview.triage.parties import Party
from trailview.triage.provenance import Provenance
from trailview.triage.signing_in import SignIns

_ABOUT_THE_INPUT = re.compile(
    r"valid|required|missing|wrong|incorrect|expired|taken|exists|not.?found|mismatch|too.?(?:short|long)"
    r"|bad.?(?:user|request|cred)|credential|password|declined|insufficient|unauth",
    re.IGNORECASE,
)
_PASSING_STATUSES = (0, 408, 429, 502, 503, 504)
_CHALLENGES = (HTTPStatus.UNAUTHORIZED, HTTPStatus.PROXY_AUTHENTICATION_REQUIRED)
_MOST_ATTEMPTS = 8
_RECONNECTS_WITHIN_MS = 60_000
_STILL_RECONNECTING_MS = 5000
_STARTING_MS = 5000
_LEFT_WITHIN_MS = 1500
_CORRECTS_WITHIN_MS = 300_000
_ANSWERED_WITHIN_MS = 3000


class Sieve:
    def __init__(self, evidence: Evidence, provenance: Provenance) -> None:
        self._index = evidence.events
        self._triggers = evidence.triggers
        self._traffic = evidence.triggers.traffic
        self._witness = evidence.witness
        self._sees_the_user = evidence.sees_the_user
        self._provenance = provenance
        self._sign_ins = SignIns(self._index, self._traffic)

    def harmless(self, conclusion: Conclusion) -> Noise | None:
        """Whatever followed it. A backend logs a request that was called off too, but an exception there counts."""
        case = conclusion.case
        called_off = [other for other in conclusion.others if other.fault is Fault.INCONCLUSIVE]
        if called_off and case.fault is not Fault.EXCEPTION:
            case = called_off[0]
        if conclusion.party is Party.EXTENSION:  # As for any third party, that depends on what followed.
            return None
        return self._provenance.harmless(case)

    def reason(self, conclusion: Conclusion) -> Noise | None:
        """Ask once its consequences are known."""
        request = conclusion.occurrence.request
        if self._provenance.is_ignored(conclusion.case, request):
            return Noise.IGNORED
        if not self._sees_the_user:
            return self._reason_in_traffic_alone(conclusion)
        if self._has_reconnected(conclusion):
            return Noise.RECONNECT
        if conclusion.party is not Party.OWN and not self._has_broken_something(conclusion):
            return Noise.EXTENSION if conclusion.party is Party.EXTENSION else Noise.THIRD_PARTY
        if conclusion.case.fault is Fault.SHOWN:
            return Noise.CORRECTED if self._was_corrected_in_the_page(conclusion) else None
        if conclusion.case.fault.is_silent or _has_crashed(conclusion):
            return None
        if self._is_refused_on_starting(conclusion):
            return Noise.NOT_SIGNED_IN
        return None if request is None else self._reason_of_a_request(conclusion, request)

    def _reason_in_traffic_alone(self, conclusion: Conclusion) -> Noise | None:
        """Nothing shows what a failure did to the user, so it counts on any host, and even if it later worked."""
        request = conclusion.occurrence.request
        if conclusion.party is Party.EXTENSION:
            return Noise.EXTENSION
        if request is None or not conclusion.case.fault.is_answer:
            return None
        status = conclusion.case.problem.status
        if not status and conclusion.party is Party.TRACKER:
            return Noise.BLOCKED  # Some browsers do not say that they did.
        if status in _CHALLENGES and self._has_met_the_challenge(request):
            return Noise.RETRIED
        if status == HTTPStatus.UNAUTHORIZED and self._sign_ins.has_worked_after_signing_in(request):
            return Noise.NOT_SIGNED_IN
        return Noise.BLOCKED if not status and self._was_refused_leave(request) else None

    def _was_refused_leave(self, request: int) -> bool:
        """Then the preflight is the failure."""
        start = self._traffic.start(request)
        preflights = self._refused_preflights.get(self._traffic.sent(request).url, ())
        near = self._index.earliest(start - _LEFT_WITHIN_MS, start + _LEFT_WITHIN_MS, preflights, 2)
        return any(other != request for other in near)

    @cached_property
    def _refused_preflights(self) -> dict[str, list[int]]:
        """By their addresses."""
        refused: dict[str, list[int]] = {}
        for request in filter(self._traffic.has_failed, self._traffic.requests):
            call = self._index.fact(request).call
            if call is not None and call.operation == PREFLIGHT:
                refused.setdefault(call.url, []).append(request)
        return refused

    def _has_met_the_challenge(self, request: int) -> bool:
        """A client asks without credentials, or with old ones, and then at once with the right ones."""
        traffic = self._traffic
        until = (traffic.end(request) or 0) + _ANSWERED_WITHIN_MS
        again = [later for later in traffic.like_after(request, _MOST_ATTEMPTS) if traffic.start(later) <= until]
        return any(traffic.has_succeeded(later) and self._asks_the_same(later, request) for later in again)

    def _is_refused_on_starting(self, conclusion: Conclusion) -> bool:
        """An app finds out by a 401 that nobody is signed in, at whatever address. That request is often lost."""
        index = self._index
        if conclusion.case.problem.status != HTTPStatus.UNAUTHORIZED or conclusion.was_met or index.span is None:
            return False
        end = conclusion.occurrence.end
        is_a_client = any(index.shape(number).role is Role.RESPONSE for number in conclusion.occurrence.events)
        actions = index.earliest(index.span.start, end, index.with_role(Role.ACTION, Role.INPUT))
        return is_a_client and end - index.span.start <= _STARTING_MS and not actions

    def _reason_of_a_request(self, conclusion: Conclusion, request: int) -> Noise | None:
        answer = self._traffic.answer(request)
        if answer is None or not self._traffic.has_failed(request):
            return None
        status = self._index.shape(answer).status
        if self._sign_ins.is_refused_for_want_of_it(request, status, was_met=conclusion.was_met):
            return Noise.NOT_SIGNED_IN
        if self._turns_the_input_down(conclusion, request, status) and self._was_corrected(request):
            return Noise.CORRECTED
        if conclusion.was_met:
            return None
        if not status and self._was_cut_off_by_leaving(conclusion):
            return Noise.CANCELLED
        return Noise.RETRIED if self._has_recovered(conclusion, request, status) else None

    # Third parties

    def _has_broken_something(self, conclusion: Conclusion) -> bool:
        """The page said so, or the app's own code failed with it. A tracker's failure is often logged, and no more."""
        if conclusion.was_met or conclusion.case.fault in (Fault.DUPLICATE, Fault.LOOP):
            return True
        if conclusion.party is not Party.THIRD or conclusion.trigger is None:
            return False
        if conclusion.case.fault is Fault.SLOW:
            return True
        if conclusion.case.fault is Fault.UNENDED:
            return self._was_all_that_was_asked(conclusion)
        return conclusion.has_broken_the_apps_code

    def _was_all_that_was_asked(self, conclusion: Conclusion) -> bool:
        """By a click, after which the user waited."""
        trigger = conclusion.trigger
        if trigger is None or self._index.shape(trigger).role is not Role.ACTION:
            return False
        t = self._index.times[trigger]
        later = self._index.between(t, t + PATIENCE_MS, self._index.with_role(Role.ACTION))
        key = self._index.fact(trigger).key
        return all(self._index.fact(action).key == key or self._index.fact(action).is_echo for action in later)

    # Connections

    @cached_property
    def _openings(self) -> dict[str, list[int]]:
        """By the key of their connection."""
        openings: dict[str, list[int]] = {}
        for opening in self._index.with_role(Role.CONNECTION):
            openings.setdefault(self._index.fact(opening).key, []).append(opening)
        return openings

    def _has_reconnected(self, conclusion: Conclusion) -> bool:
        index = self._index
        event = conclusion.occurrence.faults[0]
        if conclusion.case.fault is not Fault.SERVER or not isinstance(index.fact(event).detail, Channel):
            return False
        t = index.times[event]
        key = index.fact(event).key
        openings = self._openings.get(key, ())
        if index.earliest(t, t + _RECONNECTS_WITHIN_MS, openings):
            return not _has_crashed(conclusion)
        had_opened = bool(index.latest(-math.inf, t, openings))
        is_at_the_end = index.span is not None and index.span.end - t <= _STILL_RECONNECTING_MS
        return had_opened and not conclusion.was_met and (is_at_the_end or self._was_cut_off_by_leaving(conclusion))

    def _was_cut_off_by_leaving(self, conclusion: Conclusion) -> bool:
        """A browser fails what is under way when the page is left. What the user last asked for does not count."""
        index = self._index
        end = conclusion.occurrence.end
        pages = index.between(end, end + _LEFT_WITHIN_MS, index.with_role(Role.NAVIGATION))
        loads = [page for page in pages if index.shape(page).trait is Trait.PAGE_LOAD]
        return bool(loads) and (
            conclusion.trigger is None or self._triggers.way_to_page(loads[0])[:1] != [conclusion.trigger]
        )

    # Mistakes

    def _turns_the_input_down(self, conclusion: Conclusion, request: int, status: int) -> bool:
        if status == HTTPStatus.FORBIDDEN:  # Elsewhere it is about the user's rights, which no input changes.
            return self._sign_ins.is_signing_in(request)
        if 400 <= status < 500:
            return True
        if conclusion.case.fault is not Fault.REPORTED:
            return False
        is_told_so = conclusion.said is not None and conclusion.said.tone in (Tone.HINT, Tone.REFUSAL)
        is_worded_so = _ABOUT_THE_INPUT.search(conclusion.case.problem.text) is not None
        return is_told_so or is_worded_so or self._sign_ins.is_signing_in(request)

    def _was_corrected(self, request: int) -> bool:
        """The user changed something, and the same kind of request then worked."""
        worked = filter(self._traffic.has_succeeded, self._traffic.like_after(request, _MOST_ATTEMPTS))
        later = next(worked, None)
        if later is None or self._triggers.of_request(later) in (None, self._triggers.of_request(request)):
            return False
        start = self._traffic.start(request)
        end = self._traffic.start(later)
        if self._has_changed_input(start, end):
            return True
        has_another_body = self._traffic.sent(later).body != self._traffic.sent(request).body
        return has_another_body and self._asks_the_same(later, request) and end - start <= _CORRECTS_WITHIN_MS

    def _has_changed_input(self, start: float, end: float) -> bool:
        """On the same page: elsewhere it is input for something else."""
        inputs = self._index.earliest(start, min(end, start + _CORRECTS_WITHIN_MS), self._index.with_role(Role.INPUT))
        if not inputs:
            return False
        pages = self._index.earliest(start + _LEFT_WITHIN_MS, self._index.times[inputs[0]], self._pages)
        return not pages

    @property
    def _pages(self) -> Sequence[int]:
        return self._index.with_role(Role.NAVIGATION)

    def _was_corrected_in_the_page(self, conclusion: Conclusion) -> bool:
        """The user changed something and tried again, and the page had no more to complain of."""
        said = conclusion.case.said
        if said is None or said.tone is Tone.EXCEPTION or conclusion.trigger is None:
            return False
        index = self._index
        key = index.fact(conclusion.trigger).key
        for action in index.between(said.t, said.t + _CORRECTS_WITHIN_MS, index.with_role(Role.ACTION)):
            t = index.times[action]
            if index.fact(action).key != key or not self._has_changed_input(said.t, t):
                continue
            answers = self._witness.said_between(t, t + _ANSWERED_WITHIN_MS)
            is_accepted = bool(self._witness.effects_between(t, t + _ANSWERED_WITHIN_MS)) or said.tone is Tone.REFUSAL
            if is_accepted and not any(answer.tells_of_trouble for answer in answers):
                return True
        return False

    # Retries

    def _has_recovered(self, conclusion: Conclusion, request: int, status: int) -> bool:
        """By itself, and unseen. A bug that shows only now and then is still a bug, so a 500 must have been retried."""
        is_passing = status in _PASSING_STATUSES or status == HTTPStatus.UNAUTHORIZED
        if not is_passing and (conclusion.case.fault is Fault.EXCEPTION or conclusion.failure.is_background):
            return False
        for later in self._traffic.like_after(request, _MOST_ATTEMPTS):
            if self._triggers.retried_by(later) != request or not self._asks_the_same(later, request):
                return False
            if self._traffic.has_succeeded(later):
                return True
            request = later
        return False

    def _asks_the_same(self, one: int, other: int) -> bool:
        return self._index.fact(one).subject == self._index.fact(other).subject


def _has_crashed(conclusion: Conclusion) -> bool:
    """Whether something was thrown that says more than that the request failed."""
    cases = [conclusion.case, *conclusion.others]
    answers = [case for case in cases if case.fault.is_answer]
    thrown = [case for case in cases if case.fault is Fault.PAGE and not is_about_the_network(case.problem.text)]
    return any(not any(echoes(error, answer) for answer in answers) for error in thrown)
