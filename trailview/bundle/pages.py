"""One revision's page replay, joined with its events. Only a bundle that is asked about its pages imports this."""

from __future__ import annotations

from trailview.bundle.naming import Namer
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasPageHistory
from trailview.formats.opened import Opened
from trailview.model.replay import Surroundings
from trailview.page.history import PageHistory
from trailview.page.replay import Replay


def read_replay(opened: Opened) -> Replay:
    reader = opened.reader
    stretches = reader.replay_stretches() if isinstance(reader, HasPageHistory) and reader.has_replay() else None
    return Replay(stretches, opened.source.limits, opened.source.notices)


def history_of(opened: Opened, replay: Replay, events: EventIndex) -> PageHistory:
    reader = opened.reader
    surroundings = reader.page_surroundings(events) if isinstance(reader, HasPageHistory) else Surroundings()
    return PageHistory(replay, surroundings, opened.source.limits)


def with_names(opened: Opened, replay: Replay, events: EventIndex) -> EventIndex:
    if not isinstance(opened.reader, HasPageHistory):
        return events
    return events.retold(Namer(events, replay, opened.reader).fact)
