"""Joining the facts of a stream into failures: what broke, where, and what set it off."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Role
from trailview.model.facts import Fact
from trailview.model.failures import Chain, Failure, StatedFailure
from trailview.model.progress import Progress, no_progress
from trailview.stacks.parsing import own_frame
from trailview.text.matching import template
from trailview.triage.spans import SpanTree
from trailview.triage.triggers import Triggers

_FOLLOW_MS = 150  # A page error follows its failed response by 10 to 60 ms.
_LONGEST_AFTERMATH_MS = 500
_POLLS = 5  # This many repeats that no action preceded are polling, not retries.
_CLIENT_ROLES = (Role.REQUEST, Role.EXCHANGE)


@dataclass
class _Case:
    """One occurrence of a failure, while it is being put together."""

    faults: list[int]
    events: list[int]
    end: float
    request: int | None = None
    inferred: set[int] = field(default_factory=set)
    aftermath: list[int] = field(default_factory=list)


def find_failures(
    index: EventIndex, stated: Sequence[StatedFailure], progress: Progress = no_progress
) -> list[Failure]:
    """Worst first, with the repeats of one failure merged."""
    return _Finder(index, progress).failures() + [
        Failure(
            one.t,
            one.event,
            one.message,
            None,
            one.request,
            times=one.times,
            chains=(Chain(one.event, one.events),) if one.event else (),
        )
        for one in stated
    ]


class _Finder:
    def __init__(self, index: EventIndex, progress: Progress) -> None:
        self._index, self._progress = index, progress
        self._triggers = Triggers(index)
        self._depths: dict[int, Fault] = {}

    def failures(self) -> list[Failure]:
        cases, stray = self._anchored_cases()
        cases = self._without_echoes([case for case in cases if not self._was_cancelled(case)])
        cases += self._cases_of_their_own(self._attach(cases, stray))
        merged: dict[tuple[object, ...], list[tuple[Failure, Chain]]] = {}
        for position, case in enumerate(sorted(cases, key=lambda case: case.end)):
            if position % 200 == 0:
                self._progress(position / len(cases))
            key, failure, chain = self._conclude(case)
            merged.setdefault(key, []).append((failure, chain))
        failures = [_merged(occurrences) for occurrences in merged.values()]
        return sorted(
            failures,
            key=lambda failure: (self._depths[failure.chains[0].cause], failure.trigger is None, failure.t or 0),
        )

    def _anchored_cases(self) -> tuple[list[_Case], list[int]]:
        """The cases that a request or a backend fact anchors, and the page errors that have no id."""
        index = self._index
        by_link: dict[str, list[int]] = {}
        cases, stray = [], []
        for position, number in enumerate(index.where(lambda shape: shape.is_error)):
            if position % 500 == 0:
                self._progress(0)
            if (depth := index.fact(number).fault) is None:
                continue
            self._depths[number] = depth
            partner = index.partner(number)
            if link := index.link(number) or (partner and index.link(partner)):
                by_link.setdefault(link, []).append(number)
            elif depth in (Fault.PAGE, Fault.LOGGED):
                stray.append(number)
            else:
                cases.append(self._case([number], [number]))
        for link, faults in by_link.items():
            cases += self._linked_cases(list(index.linked(link)), faults)
        return cases, stray

    def _linked_cases(self, linked: list[int], faults: list[int]) -> Iterator[_Case]:
        index = self._index
        requests = [number for number in linked if index.shape(number).role in _CLIENT_ROLES]
        tree = SpanTree(index, linked)
        failing = [number for number in faults if number in tree.periods]
        explained = {ancestor for span in failing for ancestor in tree.ancestors(span)}
        cases = []
        for span in [span for span in failing if span not in explained] or failing[:1]:
            joined, by_time = tree.branch(span)
            case = self._case([span], joined + by_time)
            case.inferred.update(by_time)
            case.end = max(tree.periods.get(number, (0, 0))[1] for number in joined)
            cases.append(case)
        if not cases and len(requests) > 1:  # Requests that share a trace fail each on their own.
            cases = [
                self._case([number], [number])
                for number in faults
                if index.shape(number).role in (Role.RESPONSE, Role.EXCHANGE)
            ]
        if not cases:
            yield self._case(faults, list(linked) if not tree else [*faults, *tree.loose])
            return
        placed = {number for case in cases for number in case.events}
        for number in (number for number in faults if number not in placed):
            nearest = min(cases, key=lambda case: abs(index.times[case.faults[0]] - index.times[number]))
            nearest.events.append(number)
        for case in cases:
            others = [
                number
                for number in case.events
                if number in self._depths and number not in tree.periods and number not in case.faults
            ]
            whole = self._case(case.faults + others, case.events + (requests if len(requests) == 1 else []))
            whole.inferred, whole.end = case.inferred - set(requests), max(case.end, whole.end)
            yield whole

    def _case(self, faults: list[int], events: list[int]) -> _Case:
        index = self._index
        events = list(dict.fromkeys([*events, *faults, *filter(None, map(index.partner, [*events, *faults]))]))
        request = next((number for number in events if index.shape(number).role in _CLIENT_ROLES), None)
        answer = request and index.partner(request)
        end = index.times[answer] if answer else max(index.times[number] for number in faults)
        return _Case(faults, events, end, request)

    def _was_cancelled(self, case: _Case) -> bool:
        """A backend logs a request that its client called off as a 499, or the like."""
        answer = case.request and self._index.partner(case.request)
        is_cancelled = bool(answer) and self._index.fact(answer or 0).outcome == "cancelled"
        return is_cancelled and self._depth(case) != Fault.EXCEPTION

    def _depth(self, case: _Case) -> Fault:
        return min(self._depths[number] for number in case.faults)

    def _without_echoes(self, cases: list[_Case]) -> list[_Case]:
        """A socket that fails reports an error and then an unclean close."""
        index, kept = self._index, list[_Case]()
        for case in sorted(cases, key=lambda case: case.end):
            first = kept[-1] if kept and case.request is None and case.end - kept[-1].end <= _FOLLOW_MS else None
            one, other = (index.fact(each.faults[0]) for each in (case, first or case))
            if first and one.subject and one.key == other.key and one.message != other.message and not one.span:
                first.aftermath += case.events
            else:
                kept.append(case)
        return kept

    def _attach(self, cases: list[_Case], stray: list[int]) -> list[int]:
        """Give each page or console error to the failure just before it. Returns those that have none."""
        index, left = self._index, list[int]()
        cases.sort(key=lambda case: case.end)
        ends = [case.end for case in cases]
        for number in stray:
            t = index.times[number]
            position = bisect_right(ends, t)
            recent = [case for case in cases[max(position - 8, 0) : position] if self._follows(case, number)]
            # What the user was waiting for is likelier to throw than a poll that failed in the same moment.
            case = max(
                recent,
                key=lambda case: (
                    not (case.request and self._triggers.is_polling(case.request)),
                    -self._depth(case),
                    case.end,
                ),
                default=None,
            )
            (case.aftermath if case else left).append(number)
        return sorted(left + self._coincidences(cases), key=index.sort_key)

    def _follows(self, case: _Case, error: int) -> bool:
        index, t = self._index, self._index.times[error]
        last = index.times[case.aftermath[-1]] if case.aftermath else case.end
        if t - last > _FOLLOW_MS or t - case.end > _LONGEST_AFTERMATH_MS:
            return False
        actions = index.between(case.end, t, index.with_role(Role.ACTION))
        is_interrupted = any(index.times[action] > case.end for action in actions)
        return not is_interrupted or index.fact(case.faults[0]).message in index.fact(error).message

    def _coincidences(self, cases: list[_Case]) -> list[int]:
        """Take back an error that follows a failing poll only once: with enough polls, one is always near."""
        index, taken_back = self._index, []
        polls = [
            (case, index.fact(case.request).key)
            for case in cases
            if case.aftermath and case.request and self._triggers.is_polling(case.request)
        ]
        seen = Counter((key, index.fact(number).key) for case, key in polls for number in case.aftermath)
        failing = Counter(index.fact(case.request).key for case in cases if case.request) if polls else Counter()
        for case, key in polls:
            once = [number for number in case.aftermath if seen[key, index.fact(number).key] == 1 and failing[key] > 3]
            case.aftermath = [number for number in case.aftermath if number not in once]
            taken_back += once
        return taken_back

    def _cases_of_their_own(self, stray: list[int]) -> list[_Case]:
        """Each page error is a failure. A console error right beside one is part of it."""
        index = self._index
        cases = [
            _Case([number], [number], index.times[number]) for number in stray if self._depths[number] == Fault.PAGE
        ]
        ends, logged = [case.end for case in cases], []
        for number in (number for number in stray if self._depths[number] != Fault.PAGE):
            position = bisect_right(ends, index.times[number] + _FOLLOW_MS) - 1
            if position >= 0 and ends[position] >= index.times[number] - _FOLLOW_MS:
                cases[position].aftermath.append(number)
            else:
                logged.append(_Case([number], [number], index.times[number]))
        return cases + logged

    def _conclude(self, case: _Case) -> tuple[tuple[object, ...], Failure, Chain]:
        index = self._index
        # Among equals, the client's view of an answer and a fact with a stack say most.
        cause = min(
            case.faults + [number for number in case.aftermath if number in self._depths],
            key=lambda number: (
                self._depths[number],
                index.shape(number).role == Role.SERVER,
                not index.fact(number).frames,
                index.sort_key(number),
            ),
        )
        fact = index.fact(cause)
        asked = index.fact(case.request) if case.request else self._served(case, cause)
        frames = fact.frames
        if not frames and fact.fault in (Fault.SERVER, Fault.CLIENT) and asked:
            frames = asked.frames
        frame = own_frame(frames)
        message = fact.message
        if fact.fault in (Fault.SERVER, Fault.CLIENT) and fact.subject:
            message = f"{message} from {fact.subject}" if index.shape(cause).status else f"{message} ({fact.subject})"
        if case.request:
            trigger = self._triggers.of_request(case.request)
        else:
            in_the_page = fact.fault in (Fault.PAGE, Fault.LOGGED) and asked is None
            trigger = self._triggers.action_before(index.times[cause]) if in_the_page else None
        events = sorted({*case.events, *case.aftermath, *([trigger] if trigger else [])}, key=index.sort_key)
        chain = Chain(
            cause,
            tuple(events),
            trigger,
            frozenset({*case.inferred, *case.aftermath, *([trigger] if trigger else [])} - {cause}),
        )
        failure = Failure(index.time(cause), cause, message, frame and str(frame), asked.subject if asked else None,
                          index.fact(trigger).sentence if trigger else None, trigger is not None)  # fmt: skip
        if trigger and index.fact(trigger).typed is not None:  # A keystroke's value may be the start of a masked one.
            failure = failure._replace(trigger=f"typing in {index.fact(trigger).subject}")
        is_http = fact.fault in (Fault.SERVER, Fault.CLIENT)
        key = (
            fact.fault,
            index.shape(cause).status,
            template(fact.message),
            None if is_http else frame,
            asked and (asked.key or template(asked.subject)),
        )
        return key, failure, chain

    def _served(self, case: _Case, cause: int) -> Fact | None:
        """What the backend was doing, where no browser request is known."""
        index = self._index
        spans = [number for number in case.events if index.shape(number).role == Role.SPAN]
        serving = [number for number in case.events if index.shape(number).role == Role.SERVER]
        outermost = max(spans, key=lambda number: index.fact(number).duration or 0, default=cause)
        return next((fact for number in (*serving, outermost) if (fact := index.fact(number)).subject), None)


def _merged(occurrences: list[tuple[Failure, Chain]]) -> Failure:
    first, chains = occurrences[0][0], tuple(chain for _, chain in occurrences)
    triggered = [failure for failure, _ in occurrences if failure.trigger]
    if len(triggered) == 1 and len(occurrences) > _POLLS:
        triggered = []  # The click only opened the page that polls.
        chains = tuple(
            chain._replace(trigger=None, events=tuple(n for n in chain.events if n != chain.trigger))
            for chain in chains
        )
    trigger = triggered[0].trigger if triggered else None
    return first._replace(trigger=trigger, trigger_inferred=trigger is not None, times=len(occurrences), chains=chains)
