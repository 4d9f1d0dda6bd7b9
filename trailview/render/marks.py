"""Lines for marks: beside an event, above its detail, and in a story."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.model.marks import Note, Placed
from trailview.model.story import Step
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.text.times import Clock
from trailview.text.words import clip, one_line

SIGN = "◆"
_LONGEST_REMARK = 4000
_STORY_INDENT = len("09:35:01 ◆ ")


def _words(remark: str, *, is_senders: bool) -> str:
    if remark := clip(remark, _LONGEST_REMARK):
        return f"Sender: {remark}" if is_senders else f"You: {remark}"
    return "Marked by the sender" if is_senders else "Marked"


def _words_of(marked: Placed) -> str:
    return _words(marked.mark.remark, is_senders=marked.is_senders)


def with_marks(row: Line, marks: Sequence[Placed]) -> Line:
    """An event's row. The detail has what does not fit."""
    if not marks:
        return row
    words = "".join(f" {SIGN} {one_line(_words_of(marked))}" for marked in marks)
    return row._replace(right=(*row.right, (words, Style.MARK)))


def mark_lines(marks: Sequence[Placed]) -> list[Line]:
    return [line((f"{SIGN} {_words_of(marked)}", Style.MARK), hang=2) for marked in marks]


def woven(steps: Sequence[Step], notes: Sequence[Note]) -> list[Step | Note]:
    """A note follows the step of its event, and then need not say what that is. Any other stands at its time."""
    position_of = {step.event: position for position, step in enumerate(steps)}
    after: dict[int, list[Note]] = {}
    for note in notes:
        if note.event in position_of:
            after.setdefault(position_of[note.event], []).append(note._replace(what=""))
    for note in notes:
        if note.event not in position_of:
            after.setdefault(_last_before(note, steps), []).append(note)
    told: list[Step | Note] = [*after.get(-1, ())]
    for position, step in enumerate(steps):
        told += [step, *after.get(position, ())]
    return told


def _last_before(note: Note, steps: Sequence[Step]) -> int:
    for position in reversed(range(len(steps))):
        step = steps[position]
        if step.t is not None and (step.t, step.event or 0) <= (note.t, note.event):
            return position
    return -1


def note_line(note: Note, clock: Clock) -> Line:
    time = clock.time(note.t, millis=False)
    return line(
        (time if note.what else " " * len(time), Style.DIM),
        (f" {SIGN} {_words(note.remark, is_senders=note.is_senders)}", Style.MARK),
        (f" · @{note.event} {note.what}".rstrip(), Style.DIM),
        hang=_STORY_INDENT,
        target=note.event,
    )
