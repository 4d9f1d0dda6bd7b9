"""Reading only that part of a long stream which one question needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Set
from itertools import groupby
from typing import NamedTuple

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.files.lines import Chunk, TextFile
from trailview.model.events import NO_TIME, Period, Role
from trailview.model.facts import Kinds
from trailview.model.notices import Notices


class Skim(NamedTuple):
    """Asks for the events of one period, and for those whose stored text passes a test."""

    period: Period
    is_needed: Callable[[str], bool]  # Whether a kind is read wherever it stands.
    paired_kinds: Set[str]  # Those of requests and responses.
    is_wanted: Callable[[bytes], bool] | None = None  # Given one line or many.


def skim_stream(file: TextFile, kinds: Kinds, skim: Skim) -> EventBuilder:
    """Reading every request costs as much as all the rest, so that is done only where the question needs it.

    A response takes the latest request that fits. A pair that lies within one unbroken run of lines is therefore the
    same whatever came before.
    """
    builder, were_read_whole = _one_pass(file, kinds, skim)
    if all(were_read_whole):
        return builder
    events = builder.snapshot()
    halves = _halves_asked_for(events, skim)
    runs = [is_whole for is_whole, _chunks in groupby(were_read_whole) if is_whole]
    if not halves or (len(runs) <= 1 and all(map(events.partner, halves))):
        return builder
    builder, _ = _one_pass(
        file.anew(), kinds, skim._replace(is_needed=lambda kind: kind in skim.paired_kinds or skim.is_needed(kind))
    )
    return builder


def _one_pass(file: TextFile, kinds: Kinds, skim: Skim) -> tuple[EventBuilder, list[bool]]:
    """With whether each chunk was read whole."""
    builder = EventBuilder(kinds, file.name, file.source.notices, file.source.limits, skim.period)
    were_read_whole = []
    for chunk in file.record_chunks():
        if skim.is_wanted is not None and skim.is_wanted(chunk.data):
            builder.add(chunk)
            were_read_whole.append(True)
        else:
            were_read_whole.append(builder.skim(chunk, skim.is_needed))
    return builder, were_read_whole


def _halves_asked_for(events: EventIndex, skim: Skim) -> list[int]:
    halves = events.with_role(Role.REQUEST, Role.RESPONSE)
    asked_for = list(events.between(*skim.period, halves))
    if skim.is_wanted is not None:
        asked_for += [half for half in halves if skim.is_wanted(events.raw(half))]
    return asked_for


def events_of_kinds(file: TextFile, kinds: Kinds, wanted: Set[str]) -> EventIndex | None:
    """With numbers of their own, and perhaps a few of other kinds. None if anything about them is amiss."""
    from trailview.files.lines.picking import LinePicker  # Deferred: re2 would delay the first screen.

    names = "|".join(map(re.escape, sorted(wanted)))
    picker = LinePicker(rf'"k"[ \t]*:[ \t]*"(?:(?:{names})"|[^"\n]*\\)')
    flaws = Notices()
    builder = EventBuilder(kinds, file.name, flaws, file.source.limits, NO_TIME)
    for chunk in file.record_chunks():
        if lines := [line for _row, line in picker.lines_in(chunk.data)]:
            builder.add(Chunk(builder.line_count + 1, len(lines), b"\n".join(lines) + b"\n"))
    events = builder.snapshot()
    if file.damage or not file.lines or list(flaws):
        return None
    return events
