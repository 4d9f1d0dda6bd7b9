"""Which action set a request or an error off. Actions carry no id, so every answer here is inferred."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.triage.scripted import ScriptedClicks

REACTION_MS = 100  # A click precedes its request by about 2 ms; half a second would catch polling.
USER_ROLES = (Role.ACTION, Role.INPUT, Role.NAVIGATION)
_RELAY_MS = 30  # A request made on the answer to another.
_MOST_RELAYS = 5
_REQUESTS_LOOKED_BACK = 60
_QUICKEST_POLL_MS = 50
_POLL_JITTER = 0.25
_ANSWERS_KEPT = 1 << 16
_WORD = re.compile(rb"[a-z]+")


class Triggers:
    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self._scripted = ScriptedClicks(index)
        self.is_polling = lru_cache(_ANSWERS_KEPT)(self._is_polling)

    def action_before(self, t: float) -> int | None:
        """The action just before `t`. A click outranks the submit or the page change that it caused."""
        index = self._index
        recent = self._just_before(t, USER_ROLES)
        if not recent:
            return None
        last = recent[-1]
        if index.shape(last).role is not Role.NAVIGATION and not index.fact(last).is_echo:
            return last
        earlier = self._just_before(index.times[last], (Role.ACTION,))
        for action in reversed(earlier):
            if not index.fact(action).is_echo:
                return action
        return earlier[-1] if earlier else last

    def of_request(self, request: int, relays: int = _MOST_RELAYS) -> int | None:
        action = self.action_before(self._start(request))
        if action is None and self._index.shape(request).role is Role.EXCHANGE:
            action = self.action_before(self._index.times[request])  # Recorders differ on which end they stamp.
        if action is None and relays > 0 and (earlier := self._relayed_from(request)):
            action = self.of_request(earlier, relays - 1)
        if action is None or self.is_polling(request):
            return None
        return action

    def _relayed_from(self, request: int) -> int | None:
        """The request on whose answer this one was made."""
        start = self._start(request)
        answers = self._index.between(start - _RELAY_MS, start, self._index.with_role(Role.RESPONSE))
        for answer in reversed(answers):
            earlier = self._index.partner(answer)
            if earlier is not None and earlier != request:
                return earlier
        return None

    def _just_before(self, t: float, roles: tuple[Role, ...]) -> Sequence[int]:
        recent = self._index.between(t - REACTION_MS, t, self._index.with_role(*roles))
        return [number for number in recent if number not in self._scripted]

    def _start(self, request: int) -> float:
        """A request and its answer in one event are stamped at the end."""
        t = self._index.times[request]
        if self._index.shape(request).role is Role.EXCHANGE:
            return t - (self._index.fact(request).duration or 0)
        return t

    def _is_polling(self, request: int) -> bool:
        """Whether it keeps the beat of the two like requests before it, the later of which no action preceded."""
        alike = self._like_requests_before(request)
        previous = next(alike, None)
        if previous is None or self._just_before(self._start(previous), USER_ROLES):
            return False
        before_that = next(alike, None)
        if before_that is None:
            return False
        times = self._index.times
        gap = times[request] - times[previous]
        beat = times[previous] - times[before_that]
        return beat >= _QUICKEST_POLL_MS and abs(gap - beat) <= beat * _POLL_JITTER

    def _like_requests_before(self, request: int) -> Iterator[int]:
        """The latest first."""
        index = self._index
        requests = index.with_role(Role.REQUEST, Role.EXCHANGE)
        position = bisect_left(requests, index.sort_key(request), key=index.sort_key)
        key = index.fact(request).key
        words = _WORD.findall(key.replace(":id", "").encode("utf-8", "replace"))
        telling_word = max(words, key=len, default=b"")
        for other in reversed(requests[max(position - _REQUESTS_LOOKED_BACK, 0) : position]):
            raw = index.raw(other)
            # Looking at the bytes is far cheaper than a fact, and only an escape could hide the word in them.
            may_be_alike = telling_word in raw or b"\\u00" in raw
            if may_be_alike and index.fact(other).key == key:
                yield other
