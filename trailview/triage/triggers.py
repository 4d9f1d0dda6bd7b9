"""Which action set a request or an error off. Actions carry no id, so every answer here is inferred.

It goes back one step at a time: from an error to the answer that was being shown, to its request, to the page that
asked for it, to the click that opened the page.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from trailview.events.index import EventIndex
from trailview.model.events import Role, Trait
from trailview.triage.parties import Parties, Party
from trailview.triage.scripted import ScriptedClicks
from trailview.triage.traffic import Traffic

REACTION_MS = 100  # A click precedes its request by about 2 ms. Up to here, only a poll's beat casts doubt on it.
USER_ROLES = (Role.ACTION, Role.INPUT, Role.NAVIGATION)
_PAGES = (Role.NAVIGATION,)
_REACH_MS = {
    Role.ACTION: 700,  # On a busy machine, or after an animation.
    Role.INPUT: 1200,  # Debounced.
    Role.NAVIGATION: 1500,  # The new page's code may have to be fetched first.
}
_REACH_OF_A_PAGE_LOAD_MS = 3000
_REACH_OF_AN_ANSWER_MS = 600
_REACH_OF_A_HANDLER_MS = 5000
_PROMPTED_BY_A_PAGE_MS = 400
_LONGEST_BACKOFF_MS = 35_000
_HEADERS_AHEAD_MS = 50  # An app has the status before the answer has ended, and can ask again at once.
_MOST_RETRIES = 6
_MOST_STEPS = 24
_MOST_CONSIDERED = 12
_QUICKEST_POLL_MS = 50
_POLL_JITTER = 0.25
_ANSWERS_KEPT = 1 << 16


def ended_at(index: EventIndex, action: int) -> float:
    """A user's click is over at once. A test runner's goes on while it waits for the page."""
    return index.times[action] + (index.fact(action).duration or 0)


class Triggers:
    def __init__(self, index: EventIndex, first_url: str = "", *, sees_the_user: bool = True) -> None:
        self._index = index
        self._sees_the_user = sees_the_user
        self._scripted = ScriptedClicks(index)
        self.traffic = Traffic(index)
        self.parties = Parties(index, self.traffic, first_url)
        self.is_polling = lru_cache(_ANSWERS_KEPT)(self._is_polling)
        self._step_back = lru_cache(_ANSWERS_KEPT)(self._cause_of)

    def action_before(self, t: float) -> int | None:
        """The action just before `t`. A click outranks the submit or the page change that it caused."""
        index = self._index
        recent = self._user_events(t - REACTION_MS, t, USER_ROLES)
        if not recent:
            return None
        last = recent[-1]
        if index.shape(last).role is not Role.NAVIGATION and not index.fact(last).is_echo:
            return last
        earlier = self._user_events(index.times[last] - REACTION_MS, index.times[last], (Role.ACTION,))
        for action in reversed(earlier):
            if not index.fact(action).is_echo:
                return action
        return earlier[-1] if earlier else last

    def of_request(self, request: int) -> int | None:
        way = self.way_to_request(request)
        return way[0] if way else None

    def way_to_request(self, request: int) -> list[int]:
        """Its trigger, and then the pages and requests that led from there to it. Empty where none is known."""
        return self._way_through(self._step_back(request))

    def way_to_page(self, page: int) -> list[int]:
        """It ends with the page itself, which is its own trigger where nothing led to it."""
        return self._way_through(page)

    def way_to(self, t: float) -> list[int]:
        """The same for what happened in the page at `t`."""
        return self._way_through(self._latest_stimulus(t))

    def last_click_before(self, t: float) -> int | None:
        """For an error that is known to come from a click's handler, however late."""
        clicks = self._user_events(t - _REACH_OF_A_HANDLER_MS, t, (Role.ACTION,))
        return self.action_before(self._index.times[clicks[-1]]) if clicks else None

    def is_background(self, request: int) -> bool:
        """Whether it is known to be the app's own doing: a poll, or a retry of one."""
        for _ in range(_MOST_RETRIES):
            retried = self.retried_by(request)
            if retried is None:
                break
            request = retried
        return self.is_polling(request) and self._first_of_a_watch(request) is None

    def _way_through(self, step: int | None) -> list[int]:
        way: list[int] = []
        while step is not None and step not in way and len(way) < _MOST_STEPS:
            way.append(step)
            step = self._step_back(step)
        has_ended_at_the_user = step is None and bool(way) and self._index.shape(way[-1]).role in USER_ROLES
        return way[::-1] if has_ended_at_the_user else []

    # One step back

    def _cause_of(self, number: int) -> int | None:
        role = self._index.shape(number).role
        if role is Role.NAVIGATION:
            return self._cause_of_page(number)
        return None if role in USER_ROLES else self._cause_of_request(number)

    def _cause_of_page(self, page: int) -> int | None:
        if not self._sees_the_user:  # Any page may have been opened by a click.
            return None
        t = self._index.times[page]
        reach = (
            _REACH_OF_A_PAGE_LOAD_MS if self._index.shape(page).trait is Trait.PAGE_LOAD else _REACH_MS[Role.NAVIGATION]
        )
        if clicks := self._user_events(t - reach, t, (Role.ACTION,)):
            return self.action_before(self._index.times[clicks[-1]])
        return self._latest_stimulus(t, other_than=page)

    def _cause_of_request(self, request: int) -> int | None:
        if retried := self.retried_by(request):
            return retried
        if self.is_polling(request):
            return self._first_of_a_watch(request)
        stimulus = self._latest_stimulus(self.traffic.start(request), other_than=request)
        if stimulus is None and self._index.shape(request).role is Role.EXCHANGE:
            return self.action_before(self._index.times[request])  # Recorders differ on which end they stamp.
        return stimulus

    def _latest_stimulus(self, t: float, other_than: int | None = None) -> int | None:
        """An action, a page, or a request whose answer has just come."""
        action = self.action_before(t)
        if action is not None and action != other_than:
            return action
        by_the_user = self._user_stimulus(t, other_than)
        answered = self._just_answered(t, other_than)
        if answered is None or by_the_user is None:
            return answered or by_the_user
        was_asked_since = self.traffic.start(answered) >= self._index.times[by_the_user]
        return answered if was_asked_since else by_the_user

    def _user_stimulus(self, t: float, other_than: int | None) -> int | None:
        index = self._index
        for number in reversed(self._user_events(t - _REACH_OF_A_PAGE_LOAD_MS, t, USER_ROLES)):
            shape = index.shape(number)
            reach = _REACH_OF_A_PAGE_LOAD_MS if shape.trait is Trait.PAGE_LOAD else _REACH_MS[shape.role]
            is_later = other_than is not None and index.sort_key(number) >= index.sort_key(other_than)
            if is_later or t - ended_at(index, number) > reach:
                continue
            return number if shape.role is Role.NAVIGATION else self.action_before(index.times[number])
        return None

    def _just_answered(self, t: float, other_than: int | None) -> int | None:
        answers = self._index.with_role(Role.RESPONSE, Role.EXCHANGE)
        recent = self._index.latest(t - _REACH_OF_AN_ANSWER_MS, t, answers, _MOST_CONSIDERED)
        for answer in reversed(recent):
            request = self.traffic.request_of(answer)
            if request is None or request == other_than or self.is_background(request):
                continue
            if self.parties.of_request(request) is not Party.TRACKER:
                return request
        return None

    def _user_events(self, start: float, end: float, roles: tuple[Role, ...]) -> Sequence[int]:
        recent = self._index.latest(start, end, self._index.with_role(*roles), _MOST_CONSIDERED)
        return [number for number in recent if number not in self._scripted]

    # Retries and polls

    def retried_by(self, request: int) -> int | None:
        """The failed request that this one repeats by itself. One that fails on and on is a poll instead."""
        traffic = self.traffic
        earlier = traffic.like_before(request, _MOST_RETRIES + 1)
        if not earlier or not traffic.has_failed(earlier[0]):
            return None
        start = traffic.start(request)
        failed_at = traffic.end(earlier[0]) or start
        head_start = min(_HEADERS_AHEAD_MS, (failed_at - traffic.start(earlier[0])) / 2)
        if not -head_start <= start - failed_at <= _LONGEST_BACKOFF_MS or self._did_the_user_ask(
            start, since=failed_at
        ):
            return None
        later = traffic.like_after(request, _MOST_RETRIES)
        attempts = 1 + self._failures_in_a_row(earlier) + self._failures_in_a_row([request, *later])
        is_endless = attempts > _MOST_RETRIES + 1 and self._keeps_a_beat(request)
        return None if is_endless else earlier[0]

    def _first_of_a_watch(self, request: int) -> int | None:
        """Polls that stop at this answer, while the recording goes on, were waiting for it since the first one."""
        index = self._index
        series = self.traffic.series_of(request)
        if len(series) < 2 or request != series[-1] or index.span is None:
            return None
        beat = self.traffic.start(request) - self.traffic.start(series[-2])
        has_stopped = index.times[request] + 2 * beat < index.span.end
        was_answered_in_full = 0 < index.shape(self.traffic.answer(request) or request).status < 400
        return series[0] if has_stopped and was_answered_in_full else None

    def _did_the_user_ask(self, start: float, *, since: float) -> bool:
        stimulus = self._user_stimulus(start, None)
        return stimulus is not None and self._index.times[stimulus] >= since

    def _failures_in_a_row(self, requests: Sequence[int]) -> int:
        for count, request in enumerate(requests):
            if not self.traffic.has_failed(request):
                return count
        return len(requests)

    def _is_polling(self, request: int) -> bool:
        if self._keeps_a_beat(request):
            return True
        # Too few for a beat. But what came by itself once is not put down to an action that is merely near.
        previous = self.traffic.like_before(request, 1)
        if not previous or self._is_prompt(request) or not self.traffic.has_succeeded(previous[0]):
            return False
        since = self.traffic.start(previous[0])
        has_moved_on = self._user_events(since, self.traffic.start(request), _PAGES)
        return not has_moved_on and self._user_stimulus(since, None) is None and not self._follows_an_answer(since)

    def _follows_an_answer(self, t: float) -> bool:
        return bool(self._index.latest(t - REACTION_MS, t, self._index.with_role(Role.RESPONSE)))

    def _keeps_a_beat(self, request: int) -> bool:
        """Whether it is one of three evenly spaced like requests, of which the user asked for no later one."""
        before = self.traffic.like_before(request, 2)
        after = self.traffic.like_after(request, 1)
        if len(before) == 2 and not self._is_prompted(before[0]) and self._are_even(before[1], before[0], request):
            return True
        if not before or not after or self._is_prompted(after[0]):
            return False
        return self._are_even(before[0], request, after[0])

    def _are_even(self, first: int, second: int, third: int) -> bool:
        start = self.traffic.start
        beat = start(second) - start(first)
        gap = start(third) - start(second)
        return beat >= _QUICKEST_POLL_MS and abs(gap - beat) <= beat * _POLL_JITTER

    def _is_prompt(self, request: int) -> bool:
        return self.action_before(self.traffic.start(request)) is not None

    def _is_prompted(self, request: int) -> bool:
        """Right after an action, or after a new page: a user's pace can be even too."""
        start = self.traffic.start(request)
        return self._is_prompt(request) or bool(self._user_events(start - _PROMPTED_BY_A_PAGE_MS, start, _PAGES))
