"""Text that a recorder kept while it was being typed, and masked only later."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

_MOST_DELETED_AT_ONCE = 2


class Keystroke(NamedTuple):
    id: int
    field: str
    value: str  # All that the field held afterwards.
    masked: bool


def masked_later(strokes: Iterable[Keystroke]) -> dict[int, str]:
    """The ids of the clear values that belong to a masked one, each with the longest clear value of its run."""
    leaks: dict[int, str] = {}
    for run in _runs(strokes):
        clear = [stroke for stroke in run if not stroke.masked]
        if 0 < len(clear) < len(run):
            longest = max((stroke.value for stroke in clear), key=len)
            for stroke in clear:
                leaks[stroke.id] = longest
    return leaks


def _runs(strokes: Iterable[Keystroke]) -> Iterator[list[Keystroke]]:
    """A run of edits ends when the field is emptied or its value is replaced by an unrelated one."""
    open_runs: dict[str, list[Keystroke]] = {}
    for stroke in strokes:
        run = open_runs.get(stroke.field)
        if run and not _continues(run, stroke):
            yield open_runs.pop(stroke.field)
        if stroke.value:
            open_runs.setdefault(stroke.field, []).append(stroke)
    yield from open_runs.values()


def _continues(run: list[Keystroke], stroke: Keystroke) -> bool:
    if not stroke.value:
        return False
    if stroke.masked:
        return True
    if run[-1].masked:
        return _uncovers(run, stroke.value)
    return _is_an_edit(run[-1].value, stroke.value)


def _uncovers(run: list[Keystroke], value: str) -> bool:
    """Deleting backwards uncovers the first letters again."""
    deleted = len(run[-1].value) - len(value)
    if 0 <= deleted <= _MOST_DELETED_AT_ONCE:
        return True
    return len(value) > 1 and _last_clear_value(run).startswith(value)


def _last_clear_value(run: list[Keystroke]) -> str:
    for stroke in reversed(run):
        if not stroke.masked:
            return stroke.value
    return ""


def _is_an_edit(before: str, after: str) -> bool:
    if after[0] == before[0]:
        return True
    is_one_key_apart = abs(len(after) - len(before)) == 1
    return is_one_key_apart and len(after) > 1
