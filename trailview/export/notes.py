"""Marks as a story or a report tells them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from trailview.bundle.bundle import Bundle
from trailview.events.index import EventIndex
from trailview.export.replies import JsonObject
from trailview.model.events import Role
from trailview.model.marks import Mark, Note
from trailview.model.progress import Progress


def notes_of(bundle: Bundle, own: Iterable[Mark], progress: Progress, *, reveal: bool) -> list[Note]:
    """The sender's and the user's `own`, in time order."""
    marks = bundle.marks(own)
    if not marks.total:
        return []
    events = bundle.named_events(progress)
    told = {step.event: step.text for step in bundle.story(progress)}
    notes = []
    for number, mark, is_senders in marks.on(events, bundle.notices):
        what = told.get(number) or _in_a_line(events, number)
        notes.append(Note(events.time(number), number, what, mark.remark, is_senders=is_senders))
    if reveal:
        return notes
    mask = bundle.auditor(progress).mask
    return [note._replace(what=mask(note.what), remark=mask(note.remark)) for note in notes]


def _in_a_line(events: EventIndex, number: int) -> str:
    """One keystroke may show what the recorder masked at the next, so only the story tells what was typed."""
    if events.shape(number).role is Role.INPUT:
        return "Typing"
    return events.fact(number).sentence


def senders_notes_json(notes: Sequence[Note]) -> JsonObject:
    return {"senderMarks": [{"t": note.t, "event": note.event, "remark": note.remark} for note in notes]}
