"""The values that change by themselves within a run, as a poll's do. They say nothing of how two runs differ."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice, pairwise

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.triage.triggers import USER_ROLES, Triggers
from trailview.triage.values.changes import Change, Field, changes
from trailview.triage.values.samples import Origin, Sample, Source

_MOST_PAIRS_READ = 200  # Of one thing's samples. What drifts at all has shown it by then.
_ASKING = (Role.REQUEST, Role.EXCHANGE)
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Drift:
    def __init__(self, index: EventIndex, samples: Sequence[Sample]) -> None:
        self._index = index
        self._triggers = Triggers(index)
        self._has_user = bool(index.with_role(Role.ACTION))
        self.is_prompted = cache(self._is_prompted)
        self._samples = samples
        self._drifting: dict[Source, set[Field]] = {}
        self._coming_and_going: dict[Source, set[Field]] = {}
        self._drifting_numbers: set[float] = set()
        self.repeating: set[Source] = set()  # Those that came again with nothing to set them off.
        self.following: dict[int, Sample] = {}  # By a sample's event, the next look at the same thing.
        for series in _series_in(samples):
            self._read(series)

    def explains(self, source: Source, change: Change) -> bool:
        field = change.field
        drifting = self._drifting.get(source, ())
        if any(field[:length] in drifting for length in range(len(field) + 1)):
            return True
        if change.lacks_a_side and field in self._coming_and_going.get(source, ()):
            return True
        return source.origin is Origin.PAGE and not self._drifting_numbers.isdisjoint(_figures(change))

    def _read(self, series: Sequence[Sample]) -> None:
        self.following.update((earlier.event, later) for earlier, later in pairwise(series))
        for earlier, later in self._repeats_in(series):
            self.repeating.add(later.source)
            for change in changes(earlier.value, later.value, is_cut=earlier.is_cut or later.is_cut):
                self._note(later.source, change)

    def _repeats_in(self, series: Sequence[Sample]) -> list[tuple[Sample, Sample]]:
        """A write may be why a poll's answer changed, so the stretches without one are the measure, if any."""
        repeats = list(islice((pair for pair in pairwise(series) if self._came_by_itself(*pair)), _MOST_PAIRS_READ))
        undisturbed = [pair for pair in repeats if not self._has_between(self._writes, *pair)]
        if self._has_user and not undisturbed:
            return repeats
        return undisturbed

    def _note(self, source: Source, change: Change) -> None:
        """A job's result is null until it is done, and is then well worth comparing."""
        fields = self._coming_and_going if change.lacks_a_side else self._drifting
        fields.setdefault(source, set()).add(change.field)
        if source.origin is Origin.ANSWER and not change.lacks_a_side:
            self._drifting_numbers.update(_figures(change))

    def _came_by_itself(self, earlier: Sample, later: Sample) -> bool:
        if later.source.origin is not Origin.PAGE:
            return not self.is_prompted(later.event)
        index = self._index
        actions = index.between(index.times[earlier.event], index.times[later.event], index.with_role(*USER_ROLES))
        return not actions and not self._has_between(self._prompted_answers, earlier, later)

    def _has_between(self, times: Sequence[float], earlier: Sample, later: Sample) -> bool:
        start = self._index.times[self._request_of(earlier.event) or earlier.event]
        return bisect_right(times, start) < bisect_right(times, self._index.times[later.event])

    @cached_property
    def _prompted_answers(self) -> list[float]:
        answers = [sample.event for sample in self._samples if sample.source.origin is Origin.ANSWER]
        return [self._index.times[answer] for answer in answers if self.is_prompted(answer)]

    @cached_property
    def _writes(self) -> list[float]:
        """Their times. Where a user is recorded, only theirs: a beacon changes nothing."""
        index = self._index
        writes = []
        for number in index.with_role(Role.RESPONSE, Role.EXCHANGE, Role.SERVER):
            fact = index.fact(number)
            is_a_write = fact.call is not None and fact.call.is_write and fact.outcome is not None
            if is_a_write and (not self._has_user or self.is_prompted(number)):
                writes.append(index.times[number])
        return writes

    def _is_prompted(self, number: int) -> bool:
        request = self._request_of(number)
        return request is not None and self._triggers.of_request(request) is not None

    def _request_of(self, number: int) -> int | None:
        index = self._index
        for other in (index.partner(number) or number, *index.linked_near(number)):
            if index.shape(other).role in _ASKING:
                return other
        return None


def _series_in(samples: Sequence[Sample]) -> list[list[Sample]]:
    series: dict[tuple[Source, str], list[Sample]] = {}
    for sample in samples:
        series.setdefault((sample.source, sample.identity), []).append(sample)
    return list(series.values())


def _figures(change: Change) -> Iterator[float]:
    """The two sides as numbers, however a page writes them. A list stands for its length."""
    for side in (change.a, change.b):
        if isinstance(side, list):
            yield len(side)
        elif isinstance(side, int | float) and not isinstance(side, bool):
            yield side
        elif isinstance(side, str) and (digits := _FIGURE.search(side.replace(",", ""))):
            yield float(digits[0])
