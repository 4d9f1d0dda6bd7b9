"""Which response answers which request, and which step a call was made in. MCEC records neither outright."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from trailview.formats.mcec.names import Kind
from trailview.formats.mcec.records import Record
from trailview.text.jsonio import as_text


def pair_calls(lines: Sequence[Record]) -> None:
    """By id where the request has one, otherwise by position."""
    by_id: dict[str, Record] = {}
    latest: Record | None = None
    for record in lines:
        record.link = f"call-{record.number}"
        if record.kind is Kind.REQUEST:
            latest = record
            if record.payload.get("id") is not None:
                by_id[as_text(record.payload["id"])] = record
        elif request := _request_of(record, latest, by_id):
            request.partner = record
            record.partner = request
            record.link = request.link


def _request_of(response: Record, latest: Record | None, by_id: dict[str, Record]) -> Record | None:
    id_ = response.payload.get("id")
    by_position = None
    if latest and latest.partner is None and (id_ is None or latest.payload.get("id") is None):
        by_position = latest
    if by_position and by_position.is_bare:
        return by_position
    return by_id.pop(as_text(id_), None) or by_position


class _Stretch(NamedTuple):
    """The time that one step took."""

    start: float
    end: float
    step: Record


def link_steps(steps: Sequence[Record], requests: Sequence[Record], failing_step: Record | None) -> None:
    """Give each step, and the calls made during it, one link. The failing step, then the shortest, gets a call."""
    stretches = _stretches(steps)
    stretches.sort(key=lambda stretch: (stretch.step is not failing_step, stretch.end - stretch.start))
    unclaimed = sorted(requests, key=_time_of)
    for stretch in stretches:
        during = slice(
            bisect_left(unclaimed, stretch.start, key=_time_of), bisect_right(unclaimed, stretch.end, key=_time_of)
        )
        for request in unclaimed[during]:
            request.link = stretch.step.link
            if request.partner:
                request.partner.link = stretch.step.link
        del unclaimed[during]


def _time_of(record: Record) -> float:
    return record.t


def _stretches(steps: Sequence[Record]) -> list[_Stretch]:
    """An entry's time is the end of its work, which began at its opening entry, or else at the entry before."""
    stretches = []
    openings: dict[str, Record] = {}
    previous_t = -math.inf
    for step in steps:
        step.link = f"step-{step.number}"
        if step.is_opening:
            openings[step.word("name")] = step
        elif opening := openings.pop(step.word("name"), None):
            step.link = opening.link
            stretches.append(_Stretch(opening.t, step.t, step))
        else:
            stretches.append(_Stretch(previous_t, step.t, step))
        previous_t = step.t
    # A step that was opened and never closed lasted until the runner gave up.
    return stretches + [_Stretch(step.t, math.inf, step) for step in openings.values()]
