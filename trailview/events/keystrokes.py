"""Text that a recorder kept while it was being typed, and masked only later."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Keystroke(NamedTuple):
    id: int
    field: str
    value: str
    masked: bool


def masked_later(strokes: Iterable[Keystroke]) -> dict[int, str]:
    """The clear values that belong to a masked one, each with the longest clear value of its run.

    A run of edits ends when the field is emptied or its value is replaced by an unrelated one.
    """
    leaks: dict[int, str] = {}
    runs: dict[str, list[Keystroke]] = {}

    def end_run(field: str) -> None:
        run = runs.pop(field, [])
        clear = [stroke for stroke in run if not stroke.masked]
        if 0 < len(clear) < len(run):
            longest = max((stroke.value for stroke in clear), key=len)
            leaks.update((stroke.id, longest) for stroke in clear)

    for stroke in strokes:
        run = runs.get(stroke.field)
        if not stroke.value or (run and not _continues(run, stroke)):
            end_run(stroke.field)
        if stroke.value:
            runs.setdefault(stroke.field, []).append(stroke)
    for field in list(runs):
        end_run(field)
    return leaks


def _continues(run: list[Keystroke], stroke: Keystroke) -> bool:
    last = run[-1]
    if stroke.masked:
        return True
    if last.masked:  # Deleting backwards uncovers the first letters again.
        first_letters = next((earlier.value for earlier in reversed(run) if not earlier.masked), "")
        return 0 <= len(last.value) - len(stroke.value) <= 2 or (
            len(stroke.value) > 1 and first_letters.startswith(stroke.value)
        )
    return stroke.value[0] == last.value[0] or abs(len(stroke.value) - len(last.value)) == 1 < len(stroke.value)
