"""Reading only that part of a long stream which one question needs."""

from __future__ import annotations

from collections.abc import Callable, Set
from itertools import groupby
from typing import NamedTuple

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.files.lines import TextFile
from trailview.model.events import Period, Role
from trailview.model.facts import Kinds


class Skim(NamedTuple):
    """Asks for the events of one period, of some kinds, and for those that mention a word."""

    period: Period
    needs_kind: Callable[[str], bool]  # Whether a kind is read wherever it stands.
    paired_kinds: Set[str]  # Those of requests and responses.
    mentions_a_word: Callable[[bytes], bool] | None = None  # Given one line or many.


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
    run_count = sum(is_whole for is_whole, _chunks in groupby(were_read_whole))
    if not halves or (run_count <= 1 and all(_is_surely_paired(events, half) for half in halves)):
        return builder

    def needs_kind(kind: str) -> bool:
        return kind in skim.paired_kinds or skim.needs_kind(kind)

    builder, _ = _one_pass(file.anew(), kinds, skim._replace(needs_kind=needs_kind))
    return builder


def _one_pass(file: TextFile, kinds: Kinds, skim: Skim) -> tuple[EventBuilder, list[bool]]:
    """With whether each chunk was read whole."""
    builder = EventBuilder(kinds, file.name, file.source.notices, file.source.limits, skim.period)
    were_read_whole = []
    for chunk in file.record_chunks():
        if skim.mentions_a_word is not None and skim.mentions_a_word(chunk.data):
            builder.add(chunk)
            were_read_whole.append(True)
        else:
            were_read_whole.append(builder.skim(chunk, skim.needs_kind))
    return builder, were_read_whole


def _halves_asked_for(events: EventIndex, skim: Skim) -> list[int]:
    halves = events.with_role(Role.REQUEST, Role.RESPONSE)
    asked_for = list(events.between(*skim.period, halves))
    if skim.mentions_a_word is not None:
        asked_for += [half for half in halves if skim.mentions_a_word(events.raw(half))]
    return asked_for


def _is_surely_paired(events: EventIndex, half: int) -> bool:
    """A response that is stored before its request would have gone to any earlier one that was still waiting."""
    partner = events.partner(half)
    return partner is not None and events.shape(min(half, partner)).role is Role.REQUEST
