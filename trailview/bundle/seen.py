"""Search rows for what the user saw and did: the page's text, and the one-line forms of actions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.overview import PAGE_ROW, SearchRow
from trailview.model.progress import Progress
from trailview.triage.actions import actions_in

if TYPE_CHECKING:
    from trailview.page.playing import Chronicle


def seen_rows(events: EventIndex, chronicles: Sequence[Chronicle], progress: Progress) -> Iterator[SearchRow]:
    """A field has one row, for its last value, as it has in the story. Only the user's own events count."""
    for action in actions_in(events, progress, follows_answers=False):
        if action.role in (Role.ACTION, Role.INPUT):
            number = action.events[-1] if action.role is Role.INPUT else action.event
            text = action.phrase if action.is_hidden else events.fact(number).sentence
            yield SearchRow(events.times[number], events.shape(number).kind, text, ref=f"@{number}")
    for chronicle in chronicles:
        for t, text in chronicle.appearances:
            yield SearchRow(t, PAGE_ROW, text)
