"""Shortening a story: repeats become one line with a count, and long pauses get a line of their own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from trailview.model.events import Level
from trailview.model.story import Step
from trailview.text.times import duration

_LONG_PAUSE_MS = 30_000
_LONGEST_ROUTINE = 4


class _Routine(NamedTuple):
    length: int  # In steps.
    times: int


def folded(steps: Sequence[Step], busy_until: Mapping[int, float], *, tells_pauses: bool) -> Iterator[Step]:
    """`busy_until` gives, by a step's event, when it ended: typing can take a while."""
    position = 0
    while position < len(steps):
        if tells_pauses and position > 0:
            yield from _pause(steps[position - 1], steps[position], busy_until)
        routine = _routine_at(steps, position)
        yield from _told_once(steps, position, routine)
        position += routine.length * routine.times


def _pause(before: Step, step: Step, busy_until: Mapping[int, float]) -> Iterator[Step]:
    if before.t is None or step.t is None:
        return
    idle_since = busy_until.get(before.event, before.t) if before.event else before.t
    if step.t - idle_since >= _LONG_PAUSE_MS:
        yield step._replace(
            text=f"… after a pause of {duration(step.t - idle_since)}", level=Level.DEBUG, answered_at=None
        )


def _routine_at(steps: Sequence[Step], start: int) -> _Routine:
    """One step counts as a routine if it is done twice in a row, and a longer run if three times."""
    for length in range(1, _LONGEST_ROUTINE + 1):
        end = start + length
        while end < len(steps) and _is_repeat(steps[end], steps[end - length], length):
            end += 1
        times = (end - start) // length
        least = 2 if length == 1 else 3
        if times >= least:
            return _Routine(length, times)
    return _Routine(1, 1)


def _is_repeat(step: Step, earlier: Step, length: int) -> bool:
    """A longer routine goes through pages, which build their controls anew each time."""
    return step.text == earlier.text and (length > 1 or step.place == earlier.place)


def _told_once(steps: Sequence[Step], start: int, routine: _Routine) -> list[Step]:
    step = steps[start]
    if routine.times == 1:
        return [step]
    if routine.length == 1:
        return [step._replace(text=f"{step.text} ({routine.times} times)")]
    again = steps[start + routine.length]
    text = f"… and these {routine.length} steps again ({routine.times} times in all)"
    return [*steps[start : start + routine.length], Step(again.t, again.event, text)]
