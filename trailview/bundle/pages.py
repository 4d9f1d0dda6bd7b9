"""One revision's page replay, joined with its events. Only a bundle that is asked about its pages imports this."""

from __future__ import annotations

from trailview.bundle.naming import Namer
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasPageHistory
from trailview.formats.opened import Opened
from trailview.model.facts import Covered
from trailview.model.progress import Progress
from trailview.model.replay import Surroundings
from trailview.page.finding import label_of
from trailview.page.history import PageHistory
from trailview.page.replay import Replay
from trailview.triage.witness import Witness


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


def witness_of(replay: Replay, history: PageHistory, progress: Progress) -> Witness:
    """It plays the whole replay."""
    chronicles = list(replay.chronicles(progress))

    def name_of(t: float, covered: Covered) -> str:
        root = history.page_at(t, progress).root
        return "" if root is None else label_of(root, covered)

    return Witness(
        said=sorted((said for chronicle in chronicles for said in chronicle.said), key=lambda said: said.t),
        effects=sorted(effect for chronicle in chronicles for effect in chronicle.effects),
        first_paints=history.first_paints,
        name_of=name_of,
    )
