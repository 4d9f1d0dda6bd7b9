"""Finding the event that something else refers to: a REF, a time, a candidate, a marker or a search hit."""

from __future__ import annotations

import re
from typing import NamedTuple

from trailview.bundle.revision import Revision
from trailview.errors import TrailviewError
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasAgentTools
from trailview.model.events import Level, Role
from trailview.model.overview import PAGE_ROW, Candidate, Marker, MarkerKind
from trailview.model.progress import Progress
from trailview.search.rows import Hit
from trailview.text.times import Clock

_EVENT_NUMBER = re.compile("@([0-9]{1,12})")
_TELLING_LENGTH = 40  # Producers cut messages short, so only their starts are compared.
_MARKED_ROLES = {
    MarkerKind.ERROR: (Role.ERROR,),
    MarkerKind.REQUEST: (Role.RESPONSE, Role.EXCHANGE),
    MarkerKind.CONSOLE: (Role.LOG,),
    MarkerKind.NAVIGATION: (Role.NAVIGATION,),
}


def find(revision: Revision, ref_or_time: str, clock: Clock, progress: Progress) -> int | None:
    events = revision.events.get(progress)
    text = ref_or_time.strip()
    if numbered := _EVENT_NUMBER.fullmatch(text):
        return _numbered(events, int(numbered[1]))
    if (t := clock.parse(text)) is not None:
        return events.nearest(t)
    if candidate := _candidate_named(revision, text):
        return event_for(events, candidate)
    if linked := events.linked(text):
        return min(linked, key=events.sort_key)
    reader = revision.files.opened.reader
    if isinstance(reader, HasAgentTools) and (t := reader.time_of(text)) is not None:
        actions = events.between(t, t, events.with_role(Role.ACTION, Role.INPUT))
        return actions[0] if actions else events.nearest(t)
    raise TrailviewError(
        f"{text}: no candidate, signature, request or time in {revision.files.opened.source.label}; "
        "give one like cand_0001, @12, 06:13:52 or +15s"
    )


def _numbered(events: EventIndex, number: int) -> int:
    if number not in events:
        raise TrailviewError(f"@{number}: no such event; this bundle has {len(events):,}, counted from @1")
    return number


def _candidate_named(revision: Revision, ref: str | None) -> Candidate | None:
    for candidate in revision.files.first_look.get().candidates:
        if candidate.id == ref:
            return candidate
    return None


def event_of_hit(revision: Revision, hit: Hit, repeat: int, progress: Progress) -> int | None:
    if hit.picture is not None:
        return hit.picture.event
    if hit.occurrence is None:
        return hit.events[repeat]
    events = revision.events.get(progress)
    revision.rows.get(progress)  # A hit from before the index asks it, and could not be cancelled while it waits.
    occurrence = hit.occurrence(repeat)
    if numbered := _EVENT_NUMBER.fullmatch(occurrence.ref or ""):
        return _numbered(events, int(numbered[1]))
    if candidate := _candidate_named(revision, occurrence.ref):
        return event_for(events, candidate)
    if occurrence.t is None:
        return events.first
    if occurrence.kind == PAGE_ROW:
        return events.last_by(occurrence.t)
    alike = events.of_kind(occurrence.t, occurrence.kind)
    if not alike:
        return events.nearest(occurrence.t)
    return alike[min(occurrence.nth, len(alike) - 1)]


def find_again(number: int, before: EventIndex, after: EventIndex) -> int | None:
    """The number in `after` of an event of `before`, or else of the event nearest to it.

    Appending keeps the numbers. Reading the files anew may not: a finished MCEC run puts its steps first.
    """
    if after.continues(before):
        return number
    t = before.times[number]
    kind = before.shape(number).kind
    stored = before.raw(number)
    twins_before = [other for other in before.of_kind(t, kind) if before.raw(other) == stored]
    alike = after.of_kind(t, kind)
    twins = [other for other in alike if after.raw(other) == stored]
    if twins:
        return twins[min(twins_before.index(number), len(twins) - 1)]
    if alike:  # The same event in another spelling, as in a session's compressed stream and its plain log.
        return alike[min(before.of_kind(t, kind).index(number), len(alike) - 1)]
    return after.nearest(t)


def event_for(events: EventIndex, moment: Candidate | Marker) -> int | None:
    """The event that a candidate or a marker is about, or else the one nearest to its time."""
    anchor = anchor_of(events, moment)
    if anchor is not None:
        return anchor
    if moment.t is None:
        return events.first
    return events.nearest(moment.t)


def anchor_of(events: EventIndex, moment: Candidate | Marker) -> int | None:
    """The event that a candidate or a marker is about, among those that share its millisecond."""
    if moment.event is not None:
        return moment.event if moment.event in events else None
    if moment.t is None:
        return None
    # Of two that fit equally well, `max` keeps the first.
    crowd = events.between(moment.t, moment.t)
    if isinstance(moment, Marker):
        return max(crowd, key=lambda number: _marker_fit(events, number, moment), default=None)
    return max(crowd, key=lambda number: _candidate_fit(events, number, moment), default=None)


class _MarkerFit(NamedTuple):
    has_its_kind: bool
    is_quoted: bool
    has_its_subject: bool


def _marker_fit(events: EventIndex, number: int, marker: Marker) -> _MarkerFit:
    shape = events.shape(number)
    fact = events.fact(number)
    quotation = str(fact.problem or fact.subject)[:_TELLING_LENGTH]
    return _MarkerFit(
        has_its_kind=shape.role in _MARKED_ROLES.get(marker.kind, ()),
        is_quoted=quotation in marker.text,
        has_its_subject=fact.subject in marker.text,
    )


class _CandidateFit(NamedTuple):
    is_linked: bool
    holds_its_message: bool
    is_quoted: bool
    level: Level
    is_foreground: bool


def _candidate_fit(events: EventIndex, number: int, candidate: Candidate) -> _CandidateFit:
    shape = events.shape(number)
    fact = events.fact(number)
    message = candidate.message or ""
    return _CandidateFit(
        is_linked=candidate.link is not None and events.link(number) == candidate.link,
        holds_its_message=bool(message) and message[:_TELLING_LENGTH] in fact.sentence,
        is_quoted=fact.problem is not None and str(fact.problem)[:_TELLING_LENGTH] in f"{candidate.title} {message}",
        level=shape.level,
        is_foreground=shape.role is not Role.BACKGROUND,
    )
