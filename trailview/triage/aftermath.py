"""Joining by time: page and console errors carry no id, so they go to the failure that they came right after."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Role
from trailview.triage.occurrences import Cases, Occurrence
from trailview.triage.triggers import Triggers

_FOLLOWS_WITHIN_MS = 150  # A page error follows its failed response by 10 to 60 ms.
_LONGEST_AFTERMATH_MS = 500
_MOST_CONSIDERED = 8  # Of the occurrences that ended last.
_MANY_FAILED_POLLS = 3


class AftermathJoiner:
    def __init__(self, index: EventIndex, cases: Cases, triggers: Triggers) -> None:
        self._index = index
        self._cases = cases
        self._triggers = triggers

    def join(self, occurrences: list[Occurrence], strays: list[int]) -> list[Occurrence]:
        """`occurrences` with their aftermath, and new ones for the strays that follow none of them."""
        occurrences = self._without_second_reports(occurrences)
        unplaced = self._place(occurrences, strays) + self._take_back_coincidences(occurrences)
        return occurrences + self._on_their_own(sorted(unplaced, key=self._index.sort_key))

    def _without_second_reports(self, occurrences: list[Occurrence]) -> list[Occurrence]:
        kept: list[Occurrence] = []
        for occurrence in sorted(occurrences, key=lambda occurrence: occurrence.end):
            if kept and self._is_second_report(kept[-1], occurrence):
                kept[-1].aftermath += occurrence.events
            else:
                kept.append(occurrence)
        return kept

    def _is_second_report(self, first: Occurrence, second: Occurrence) -> bool:
        """A socket that fails reports an error, and then an unclean close."""
        if second.request is not None or second.end - first.end > _FOLLOWS_WITHIN_MS:
            return False
        earlier = self._index.fact(first.faults[0])
        later = self._index.fact(second.faults[0])
        is_about_the_same = bool(later.subject) and later.key == earlier.key
        return is_about_the_same and later.problem != earlier.problem and not later.span.id

    def _place(self, occurrences: list[Occurrence], strays: list[int]) -> list[int]:
        """Give each stray to a failure just before it. Returns those that have none."""
        ends = [occurrence.end for occurrence in occurrences]
        unplaced = []
        for stray in strays:
            position = bisect_right(ends, self._index.times[stray])
            recent = occurrences[max(position - _MOST_CONSIDERED, 0) : position]
            followed = [occurrence for occurrence in recent if self._follows(occurrence, stray)]
            if followed:
                max(followed, key=self._likelihood).aftermath.append(stray)
            else:
                unplaced.append(stray)
        return unplaced

    def _follows(self, occurrence: Occurrence, stray: int) -> bool:
        index = self._index
        t = index.times[stray]
        last = index.times[occurrence.aftermath[-1]] if occurrence.aftermath else occurrence.end
        if t - last > _FOLLOWS_WITHIN_MS or t - occurrence.end > _LONGEST_AFTERMATH_MS:
            return False
        actions = index.between(occurrence.end, t, index.with_role(Role.ACTION))
        if all(index.times[action] == occurrence.end for action in actions):
            return True
        # The user did something in between, so only the wording can still tie the two together.
        return str(self._cases[occurrence.faults[0]].problem) in str(self._cases[stray].problem)

    def _likelihood(self, occurrence: Occurrence) -> tuple[bool, int, float]:
        """What the user was waiting for is likelier to throw than a poll that failed in the same moment."""
        return not self._is_poll(occurrence), -occurrence.worst_fault(self._cases), occurrence.end

    def _is_poll(self, occurrence: Occurrence) -> bool:
        return occurrence.request is not None and self._triggers.is_polling(occurrence.request)

    def _take_back_coincidences(self, occurrences: list[Occurrence]) -> list[int]:
        """An error that follows a failing poll only once is no aftermath: with enough polls, one is always near."""
        polls = [occurrence for occurrence in occurrences if occurrence.aftermath and self._is_poll(occurrence)]
        if not polls:
            return []
        failed = Counter(self._key(occurrence.request) for occurrence in occurrences)
        together = Counter((self._key(poll.request), self._key(number)) for poll in polls for number in poll.aftermath)
        taken_back = []
        for poll in polls:
            if failed[self._key(poll.request)] > _MANY_FAILED_POLLS:
                taken_back += self._take_back_from(poll, together)
        return taken_back

    def _take_back_from(self, poll: Occurrence, together: Counter[tuple[str | None, str | None]]) -> list[int]:
        key = self._key(poll.request)
        once = [number for number in poll.aftermath if together[key, self._key(number)] == 1]
        poll.aftermath = [number for number in poll.aftermath if number not in once]
        return [number for number in once if number in self._cases]

    def _key(self, number: int | None) -> str | None:
        return None if number is None else self._index.fact(number).key

    def _on_their_own(self, strays: list[int]) -> list[Occurrence]:
        """Each page error is a failure. A console error right beside one is part of it."""
        thrown = [self._alone(number) for number in strays if self._cases[number].fault is Fault.PAGE]
        ends = [occurrence.end for occurrence in thrown]
        logged = []
        for number in strays:
            if self._cases[number].fault is Fault.PAGE:
                continue
            t = self._index.times[number]
            position = bisect_right(ends, t + _FOLLOWS_WITHIN_MS) - 1
            if position >= 0 and ends[position] >= t - _FOLLOWS_WITHIN_MS:
                thrown[position].aftermath.append(number)
            else:
                logged.append(self._alone(number))
        return thrown + logged

    def _alone(self, number: int) -> Occurrence:
        return Occurrence.of(self._index, [number])
