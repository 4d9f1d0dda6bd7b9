"""Whether a refusal only says that nobody has signed in yet."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from http import HTTPStatus

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.triage.traffic import Traffic

_SIGNING_IN = re.compile(
    r"(?<![a-z])log[-_]?[io]n(?!dex)|sign[-_]?(?:in|on)|authenticate|/sso\b|/oauth2?/(?:token|callback|authorize)"
    r"|^POST \S*/(?:sessions?|auth|token|tokens)/?$|^POST \S*/auth/(?!refresh|log[-_]?out|sign[-_]?out)",
    re.IGNORECASE,
)
_SIGNING_OUT = re.compile(r"log[-_]?(?:out|off)|sign[-_]?out|^DELETE \S*/sessions?\b", re.IGNORECASE)
_ASKING_WHO = re.compile(
    r"[/ ](?:me|self|who-?am-?i|session|user|current[-_]?user|current|userinfo|viewer|profile|account|identity"
    r"|refresh(?:[-_]?token)?|auth(?:/[\w-]+)?)/?$",
    re.IGNORECASE,
)
_MOST_EARLIER_CONSIDERED = 20


class SignIns:
    def __init__(self, index: EventIndex, traffic: Traffic) -> None:
        self._index = index
        self._traffic = traffic

    def is_signing_in(self, request: int) -> bool:
        fact = self._index.fact(request)
        return fact.call is not None and fact.call.is_write and _SIGNING_IN.search(fact.key) is not None

    def is_refused_for_want_of_it(self, request: int, status: int, *, was_met: bool) -> bool:
        t = self._index.times[request]
        if self.is_signing_in(request) or self._is_signed_in(t):
            return False
        is_a_quiet_403 = status == HTTPStatus.FORBIDDEN and not was_met and not self._loses_work(request)
        if (status == HTTPStatus.UNAUTHORIZED or is_a_quiet_403) and self._only_asks_who(request):
            return True
        return status == HTTPStatus.UNAUTHORIZED and self._goes_on_to_sign_in(t) and not self._loses_work(request)

    def has_worked_after_signing_in(self, request: int) -> bool:
        t = self._index.times[request]
        if self.is_signing_in(request) or self._is_signed_in(t) or self._loses_work(request):
            return False
        later = self._traffic.like_after(request, _MOST_EARLIER_CONSIDERED)
        return self._goes_on_to_sign_in(t) and any(map(self._traffic.has_succeeded, later))

    @cached_property
    def _changes(self) -> list[tuple[float, bool]]:
        """When the user signed in (true) or out, in time order."""
        changes = []
        for key, series in self._traffic.series.items():
            is_out = _SIGNING_OUT.search(key) is not None
            if is_out or self.is_signing_in(series[0]):
                worked = filter(self._traffic.has_succeeded, series)
                changes += [(self._traffic.end(request) or 0, not is_out) for request in worked]
        return sorted(changes)

    def _last_change_by(self, t: float) -> bool | None:
        position = bisect_right(self._changes, (t, True))
        return self._changes[position - 1][1] if position else None

    def _is_signed_in(self, t: float) -> bool:
        return self._last_change_by(t) is True

    def _only_asks_who(self, request: int) -> bool:
        if not _ASKING_WHO.search(self._index.fact(request).key):
            return False
        has_signed_out = self._last_change_by(self._index.times[request]) is False
        earlier = self._traffic.like_before(request, _MOST_EARLIER_CONSIDERED)
        return has_signed_out or not any(map(self._traffic.has_succeeded, earlier))

    def _goes_on_to_sign_in(self, t: float) -> bool:
        return t <= self._last_try

    @cached_property
    def _last_try(self) -> float:
        """When the user last signed in, or was on the page for it."""
        index = self._index
        visits = [page for page in index.with_role(Role.NAVIGATION) if _SIGNING_IN.search(index.fact(page).key)]
        sign_ins = [when for when, is_in in self._changes if is_in]
        return max([*sign_ins, *(index.times[page] for page in visits)], default=float("-inf"))

    def _loses_work(self, request: int) -> bool:
        """A session that runs out under a save is a failure, even if the user then signs in."""
        call = self._index.fact(request).call
        return call is not None and call.is_write
