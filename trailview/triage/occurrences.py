"""One occurrence of a failure while it is being put together from cases."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from trailview.events.index import EventIndex
from trailview.model.events import Fault, Role
from trailview.triage.cases import Case

REQUEST_ROLES = (Role.REQUEST, Role.EXCHANGE)

Cases = Mapping[int, Case]
"""By the number of the event in which each showed."""


@dataclass
class Occurrence:
    faults: list[int]  # The events that have a case.
    events: list[int]
    end: float  # When the app learnt of it.
    request: int | None = None
    inferred: set[int] = field(default_factory=set)  # Those of `events` that only time joins to it.
    aftermath: list[int] = field(default_factory=list)  # What came right after it, and has no id.

    @classmethod
    def of(cls, index: EventIndex, faults: Sequence[int], others: Iterable[int] = ()) -> Occurrence:
        """With the other halves of its requests and responses."""
        known = [*others, *faults]
        partners = [partner for partner in map(index.partner, known) if partner is not None]
        events = list(dict.fromkeys(known + partners))
        requests = [number for number in events if index.shape(number).role in REQUEST_ROLES]
        request = requests[0] if requests else None
        answer = index.partner(request) if request else None
        end = index.times[answer] if answer else max(index.times[number] for number in faults)
        return cls(list(faults), events, end, request)

    def worst_fault(self, cases: Cases) -> Fault:
        return min(cases[number].fault for number in self.faults)
