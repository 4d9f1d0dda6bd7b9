"""What is known of a bundle in one state of its files. Each answer is worked out once, and kept in memory only."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from trailview.bundle.lazy import Lazy
from trailview.bundle.rows import SearchRows
from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasColdStream, StatesFailures
from trailview.formats.opened import Opened
from trailview.model.events import Period
from trailview.model.overview import Overview
from trailview.model.progress import Progress
from trailview.model.story import Step
from trailview.model.verdicts import Judgement, Opinion
from trailview.search.events import EventSearch
from trailview.search.rows import RowSnapshot
from trailview.triage import verdict

# These are imported on use: `summary` and the first screen need none of them, and would wait for them all.
if TYPE_CHECKING:
    from trailview.privacy.audit import Auditor
    from trailview.triage.assessment import Assessment


class FileReading:
    """The answers that an append to the log leaves true, which revisions share until another file changes."""

    def __init__(self, opened: Opened, closed: threading.Event, followed: EventBuilder | None = None) -> None:
        self.opened = opened
        self.closed = closed
        self._followed = followed
        self.first_look = Lazy(self._read_first_look, closed)
        self.overview = Lazy(self._read_overview, closed)
        self.opinion = Lazy(self._read_opinion, closed)
        self.builder = Lazy(self._read_events, closed)
        self.rows = SearchRows(opened.reader)

    def _read_first_look(self, progress: Progress) -> Overview:
        if isinstance(self.opened.reader, HasColdStream):
            return self.opened.reader.first_look()
        return self.overview.get(progress)

    def _read_overview(self, _progress: Progress) -> Overview:
        return self.opened.reader.overview()

    def _read_opinion(self, _progress: Progress) -> Opinion:
        return self.opened.reader.opinion()

    def _read_events(self, progress: Progress) -> EventBuilder:
        return self._followed or self.opened.reader.read_events(progress)


class Revision:
    """`followed` is the follower's snapshot. Without one, the events are read from the files."""

    def __init__(self, number: int, files: FileReading, followed: EventIndex | None = None) -> None:
        self.number = number
        self.files = files
        self._reader = files.opened.reader
        self._followed = followed
        self.events = Lazy(self._snapshot, files.closed)
        self.overview = Lazy(self._complete_overview, files.closed)
        self.assessment = Lazy(self._assess, files.closed)
        self.quick_judgement = Lazy(self._judge_quickly, files.closed)
        self.story = Lazy(self._tell_story, files.closed)
        self.rows = Lazy(self._index_rows, files.closed)
        self.event_search = Lazy(self._prepare_event_search, files.closed)
        self.auditor = Lazy(self._audit, files.closed)

    def skim(self, period: Period, progress: Progress) -> EventIndex | None:
        """An index that covers `period`. None where the whole index is as quick to get."""
        is_unread = self.events.peek() is None
        if is_unread and isinstance(self._reader, HasColdStream) and self._reader.is_stream_long():
            return self._reader.skim_events(period, progress)
        return None

    def _snapshot(self, progress: Progress) -> EventIndex:
        if self._followed is not None:
            return self._followed
        return self.files.builder.get(progress).snapshot()

    def _complete_overview(self, progress: Progress) -> Overview:
        known = self.files.overview.get(progress)
        if isinstance(self._reader, HasColdStream):
            return self._reader.overview_with(self.events.get(progress), known)
        return known

    def _assess(self, progress: Progress) -> Assessment:
        from trailview.triage.assessment import assess

        events = self.events.get(progress)
        opinion = self.files.opinion.get(progress)
        if opinion.needs_stream and isinstance(self._reader, HasColdStream):
            opinion = self._reader.opinion_with(events)
        stated = self._reader.stated_failures(events) if isinstance(self._reader, StatesFailures) else ()
        return assess(events, stated, opinion, progress)

    def _judge_quickly(self, progress: Progress) -> Judgement:
        opinion = self.files.opinion.get(progress)
        if not opinion.needs_stream:
            return verdict.defer_to(opinion)
        assessment = self.assessment.get(progress)
        return verdict.defer_after_reading(assessment.failures, assessment.events, assessment.judgement.recorder)

    def _tell_story(self, progress: Progress) -> tuple[Step, ...]:
        from trailview.triage.story import tell

        assessment = self.assessment.get(progress)
        cut_short = self.files.first_look.get(progress).cut_short
        return tuple(tell(assessment.events, assessment.failures, cut_short, progress))

    def _index_rows(self, progress: Progress) -> RowSnapshot:
        candidates = self.files.first_look.get(progress).candidates
        has_grown = self._followed is not None
        return self.files.rows.brought_up_to(self.events, candidates, progress, has_grown=has_grown)

    def _prepare_event_search(self, progress: Progress) -> EventSearch:
        return EventSearch(self.events.get(progress))

    def _audit(self, progress: Progress) -> Auditor:
        from trailview.privacy.audit import Auditor
        from trailview.privacy.rules import Rules

        auditor = Auditor(self.files.opened, Rules())
        auditor.run(progress, look_again=False)
        return auditor
