"""Joining cases by their ids: those of one request, or of one branch of a span tree, are one occurrence."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.progress import Progress, reporting, stages
from trailview.triage.occurrences import REQUEST_ROLES, Cases, Occurrence
from trailview.triage.spans import SpanTree

_ANSWER_ROLES = (Role.RESPONSE, Role.EXCHANGE)


class Joined(NamedTuple):
    occurrences: list[Occurrence]
    strays: list[int]  # Page and console errors without an id, which only time can place.


def join_by_ids(index: EventIndex, cases: Cases, progress: Progress) -> Joined:
    joined = Joined([], [])
    by_link: dict[str, list[int]] = {}
    sorting, joining = stages(progress, 1, 1)
    for number in reporting(sorted(cases, key=index.sort_key), sorting):
        if link := index.link_of_exchange(number):
            by_link.setdefault(link, []).append(number)
        elif cases[number].fault.may_be_aftermath:
            joined.strays.append(number)
        else:
            joined.occurrences.append(Occurrence.of(index, [number]))
    for link, faults in reporting(by_link.items(), joining):
        joined.occurrences.extend(_under_one_id(index, index.linked(link), faults))
    return joined


def _under_one_id(index: EventIndex, linked: Sequence[int], faults: list[int]) -> list[Occurrence]:
    """Usually an id is one request. Under OpenTelemetry it is a whole trace, in which several things can fail."""
    requests = [number for number in linked if index.shape(number).role in REQUEST_ROLES]
    tree = SpanTree(index, linked)
    parts = _failing_branches(index, tree, faults) or _failed_answers(index, requests, faults)
    if not parts:
        others = linked if tree.is_empty else [*faults, *tree.loose]
        return [Occurrence.of(index, faults, others)]
    _place_the_rest(index, parts, faults)
    all_faults = set(faults)
    all_requests = set(requests)
    return [_completed(index, part, tree, all_faults, all_requests) for part in parts]


def _failed_answers(index: EventIndex, requests: list[int], faults: list[int]) -> list[Occurrence]:
    """One for each, where several requests share the id."""
    if len(requests) <= 1:
        return []
    return [Occurrence.of(index, [number]) for number in faults if index.shape(number).role in _ANSWER_ROLES]


def _failing_branches(index: EventIndex, tree: SpanTree, faults: list[int]) -> list[Occurrence]:
    """One for each failed span that no failed span below it explains."""
    failed = [number for number in faults if tree.is_span(number)]
    explained = tree.above_any(failed)
    # Where parents form a circle, every span is explained by another.
    deepest = [span for span in failed if span not in explained] or failed[:1]
    occurrences = []
    for span in deepest:
        branch = tree.branch(span)
        occurrence = Occurrence.of(index, [span], branch.by_id + branch.by_time)
        occurrence.inferred.update(branch.by_time)
        occurrence.end = max(tree.periods[number].end for number in branch.by_id if tree.is_span(number))
        occurrences.append(occurrence)
    return occurrences


def _place_the_rest(index: EventIndex, parts: list[Occurrence], faults: list[int]) -> None:
    """A fault that no part holds goes to the one nearest in time."""
    placed = {number for part in parts for number in part.events}
    first_at: dict[float, Occurrence] = {}
    for part in parts:
        first_at.setdefault(index.times[part.faults[0]], part)
    times = sorted(first_at)
    for number in faults:
        if number not in placed:
            first_at[_nearest(times, index.times[number])].events.append(number)


def _nearest(times: list[float], t: float) -> float:
    """Of two that are as near, the earlier."""
    position = bisect_left(times, t)
    return min(times[max(position - 1, 0) : position + 1], key=lambda other: abs(other - t))


def _completed(index: EventIndex, part: Occurrence, tree: SpanTree, faults: set[int], requests: set[int]) -> Occurrence:
    """With the other faults among its events, and with the trace's request if it has only one."""
    more_faults = [
        number for number in part.events if number in faults and not tree.is_span(number) and number not in part.faults
    ]
    only_request = list(requests) if len(requests) == 1 else []
    whole = Occurrence.of(index, part.faults + more_faults, part.events + only_request)
    whole.inferred = part.inferred - requests
    whole.end = max(part.end, whole.end)
    return whole
