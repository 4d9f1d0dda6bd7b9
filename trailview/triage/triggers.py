"""Which action set a request or an error off. Actions carry no id, so every answer here is inferred."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache

from trailview.events.index import EventIndex
from trailview.model.events import Role

# A click precedes its request by about 2 ms; half a second would catch polling.
REACTION_MS = 100
_RELAY_MS = 30  # A request made on the answer to another.
_MOST_RELAYS = 5
_LOOK_BACK = 60  # Requests.
_CAUSES = (Role.ACTION, Role.INPUT, Role.NAVIGATION)


class Triggers:
    def __init__(self, index: EventIndex) -> None:
        self._index = index
        self.is_polling = lru_cache(1 << 16)(self._is_polling)

    def action_before(self, t: float) -> int | None:
        """The action just before `t`. A click outranks the submit or the page change that it caused."""
        index = self._index
        recent = index.between(t - REACTION_MS, t, index.with_role(*_CAUSES))
        if not recent:
            return None
        last = recent[-1]
        if index.shape(last).role == Role.NAVIGATION or index.fact(last).echo:
            earlier = index.between(index.times[last] - REACTION_MS, index.times[last], index.with_role(Role.ACTION))
            return next(
                (number for number in reversed(earlier) if not index.fact(number).echo),
                earlier[-1] if earlier else last,
            )
        return last

    def of_request(self, request: int, relays: int = _MOST_RELAYS) -> int | None:
        index, t = self._index, self._start(request)
        action = self.action_before(t)
        if action is None and index.shape(request).role == Role.EXCHANGE:
            action = self.action_before(index.times[request])  # Recorders differ on which end they stamp.
        if action is None and relays:
            answers = index.between(t - _RELAY_MS, t, index.with_role(Role.RESPONSE))
            earlier = next(
                (other for answer in reversed(answers) if (other := index.partner(answer)) not in (None, request)), None
            )
            action = self.of_request(earlier, relays - 1) if earlier else None
        return None if action is None or self.is_polling(request) else action

    def _start(self, request: int) -> float:
        is_whole = self._index.shape(request).role == Role.EXCHANGE
        return self._index.times[request] - ((self._index.fact(request).duration or 0) if is_whole else 0)

    def _is_polling(self, request: int) -> bool:
        """Whether it keeps the beat of the like requests before it, which no action preceded."""
        index = self._index
        requests, key = index.with_role(Role.REQUEST, Role.EXCHANGE), index.fact(request).key
        position = bisect_left(requests, index.sort_key(request), key=index.sort_key)
        alike: list[int] = []
        word = max(re.findall(rb"[a-z]+", key.replace(":id", "").encode("utf-8", "replace")), key=len, default=b"")
        for other in reversed(requests[max(position - _LOOK_BACK, 0) : position]):
            if word in index.raw(other) and index.fact(other).key == key:  # The first test is far cheaper.
                alike.append(other)
                if len(alike) == 1 and self._has_own_action(other):
                    return False
                if len(alike) == 2:
                    gap, beat = (
                        index.times[request] - index.times[alike[0]],
                        index.times[alike[0]] - index.times[alike[1]],
                    )
                    return beat >= 50 and abs(gap - beat) <= beat / 4
        return False

    def _has_own_action(self, request: int) -> bool:
        t = self._start(request)
        return bool(self._index.between(t - REACTION_MS, t, self._index.with_role(*_CAUSES)))
