"""A bundle's marks: the sender's, which came with it, and the user's own."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from trailview.errors import PlacedError
from trailview.events.index import EventIndex
from trailview.events.marks import placed
from trailview.files.notes import LARGEST, NOTES, notes_beside, parse_notes, read_notes
from trailview.files.source import Source
from trailview.model.marks import Mark, Placed
from trailview.model.notices import NoticeKind, Notices
from trailview.text.words import counted

_LOST = "lost marks"
_MOST_OF_A_SENDER = 1000  # More than a person makes, and few enough to place anew on each view.


class Marks(NamedTuple):
    senders: tuple[Mark, ...] = ()
    own: tuple[Mark, ...] = ()

    def on(self, events: EventIndex, notices: Notices) -> list[Placed]:
        """Those that do not find their event are counted in a notice."""
        found = placed(events, senders=self.senders, own=self.own)
        if lost := self.total - len(found):
            notices.add(NoticeKind.ADVICE, f"no event of this bundle fits {counted(lost, 'mark')}", topic=_LOST)
        else:
            notices.withdraw(lambda notice: notice.topic == _LOST)
        return found

    def by_event(self, events: EventIndex, notices: Notices) -> dict[int, list[Placed]]:
        grouped: dict[int, list[Placed]] = {}
        for marked in self.on(events, notices):
            grouped.setdefault(marked.event, []).append(marked)
        return grouped

    @property
    def total(self) -> int:
        return len(self.senders) + len(self.own)

    def with_own(self, marks: Iterable[Mark], session: str | None) -> Marks:
        """One file can hold the marks of many sessions."""
        return self._replace(own=tuple(mark for mark in marks if mark.is_for(session)))


def senders_marks(source: Source) -> tuple[Mark, ...]:
    """A notice tells of them, or of why they cannot be read."""
    try:
        marks = _read_senders(source)
    except PlacedError as error:
        source.notices.add(NoticeKind.DAMAGE, error.cause, file=Path(error.where).name)
        return ()
    if marks:
        source.notices.add(NoticeKind.CONDITION, f"comes with {counted(len(marks), 'mark')} by its sender")
    if len(marks) > _MOST_OF_A_SENDER:
        source.notices.add(NoticeKind.LIMIT, f"only the first {_MOST_OF_A_SENDER:,} of the sender's marks are read")
    return marks[:_MOST_OF_A_SENDER]


def _read_senders(source: Source) -> tuple[Mark, ...]:
    if source.lone_file is None:
        if not source.has(NOTES):
            return ()
        with source.open(NOTES) as file:
            return parse_notes(file.read(LARGEST + 1), NOTES)
    if source.path is None:
        return ()
    beside = notes_beside(source.path)
    if os.path.islink(beside):
        raise PlacedError(str(beside), "a link, so it was not opened")
    return read_notes(beside, may_be_missing=True)
