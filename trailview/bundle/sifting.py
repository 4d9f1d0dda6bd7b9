"""The rows of a bundle that hold some terms. Nothing is indexed, since each of many bundles is asked only once."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.bundle.revision import Revision
from trailview.bundle.rows import candidate_row, event_rows
from trailview.bundle.seen import seen_rows
from trailview.events.fulltext import events_holding, unescaped
from trailview.events.index import EventIndex
from trailview.files.lines import TextFile
from trailview.formats.abilities import HasSearchRows, StoresPlainText
from trailview.model.events import Role
from trailview.model.overview import SearchRow
from trailview.model.progress import Progress, reporting
from trailview.search.events import text_with_values
from trailview.search.scanning import may_hold
from trailview.search.terms import Terms


def rows_holding(revision: Revision, terms: Terms, progress: Progress, *, whole_events: bool) -> Iterator[SearchRow]:
    """The cheapest come first, so that whoever needs only one does not wait for the replay."""
    if not _may_hold(revision, terms, progress):
        return
    yield from (row for row in _rows(revision, terms, progress) if terms.are_in(row.text))
    if whole_events:
        yield from _whole_events(revision, terms, progress)


def _may_hold(revision: Revision, terms: Terms, progress: Progress) -> bool:
    opened = revision.files.opened
    if not isinstance(opened.reader, StoresPlainText):
        return True
    return may_hold((TextFile(opened.source, name, progress) for name in opened.reader.files_of_words()), terms)


def _rows(revision: Revision, terms: Terms, progress: Progress) -> Iterator[SearchRow]:
    reader = revision.files.opened.reader
    events = revision.events.get(progress)
    yield from _typed(events, terms, progress)
    recorded = reader.search_rows(progress) if isinstance(reader, HasSearchRows) else None
    if recorded is None:
        yield from map(candidate_row, revision.files.first_look.get(progress).candidates)
    else:
        yield from recorded.rows
    if recorded is None or recorded.is_behind:
        covered = 0 if recorded is None else recorded.event_count or 0
        yield from event_rows(events, [number for number in events.order if number > covered], progress)
    yield from seen_rows(events, (), progress)
    if revision.files.has_replay:
        chronicles = list(revision.files.replay.get(progress).chronicles(progress))
        yield from seen_rows(revision.events_to_name.get(progress), chronicles, progress)


def _typed(events: EventIndex, terms: Terms, progress: Progress) -> Iterator[SearchRow]:
    """Only the events that hold the terms are described. A value that was only on the way to another is left out."""
    inputs = events.with_role(Role.INPUT)
    for number in reporting(inputs, progress):
        if not terms.are_in(unescaped(events.raw(number).decode("utf-8", "replace"))):
            continue
        fact = events.fact(number)
        following = events.next_of(inputs, number)
        if following is None or events.fact(following).key != fact.key:
            yield SearchRow(events.time(number), events.shape(number).kind, fact.sentence, ref=f"@{number}")


def _whole_events(revision: Revision, terms: Terms, progress: Progress) -> Iterator[SearchRow]:
    events = revision.events.get(progress)
    spellings = [[text] for text in terms.texts]
    for number in sorted(events_holding(events, terms.are_in, progress), key=events.sort_key):
        text = text_with_values(events, number, spellings)
        yield SearchRow(events.time(number), events.shape(number).kind, text, ref=f"@{number}")
