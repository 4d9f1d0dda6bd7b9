"""What is known of a bundle in one state of its files. Each answer is worked out once, and kept in memory only."""

from __future__ import annotations

import threading
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from trailview.bundle.lazy import Lazy
from trailview.bundle.rows import SearchRows
from trailview.bundle.scenes import scene_of_failure
from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.formats.abilities import HasColdStream, HasPageHistory, HoldsSource, Skimmable, StatesFailures
from trailview.formats.opened import Opened
from trailview.model.config import Config
from trailview.model.events import Period, Role, Sought
from trailview.model.failures import Failure
from trailview.model.overview import Overview
from trailview.model.progress import Progress, reporting, stages
from trailview.model.story import Step
from trailview.model.verdicts import Judgement, Opinion, Verdict
from trailview.search.events import EventSearch
from trailview.search.rows import RowIndex, RowSnapshot
from trailview.triage import verdict

# These are imported on use: `summary` and the first screen need none of them, and would wait for them all.
if TYPE_CHECKING:
    from trailview.bundle.picture_texts import PictureTexts
    from trailview.page.history import PageHistory
    from trailview.page.playing import Chronicle
    from trailview.page.replay import Replay
    from trailview.privacy.audit import Auditor
    from trailview.stacks.sources import Sources
    from trailview.triage.assessment import Assessment
    from trailview.triage.requests.table import RequestTable
    from trailview.triage.witness import Witness


class _Seen(NamedTuple):
    rows: RowIndex
    action_count: int


class FileReading:
    """The answers that an append to the log leaves true, which revisions share until another file changes."""

    def __init__(
        self, opened: Opened, config: Config, closed: threading.Event, followed: EventBuilder | None = None
    ) -> None:
        self.opened = opened
        self.config = config
        self.closed = closed
        self._followed = followed
        self.first_look = Lazy(self._read_first_look, closed)
        self.overview = Lazy(self._read_overview, closed)
        self.opinion = Lazy(self._read_opinion, closed)
        self.builder = Lazy(self._read_events, closed)
        self.replay = Lazy(self._read_replay, closed)
        self.sources = Lazy(self._open_sources, closed)
        self.picture_texts = Lazy(self._keep_picture_texts, closed)
        self.rows = SearchRows(opened.reader)
        self.last_seen: _Seen | None = None  # It holds for as long as no action is appended.

    @cached_property
    def has_replay(self) -> bool:
        return isinstance(self.opened.reader, HasPageHistory) and self.opened.reader.has_replay()

    def _read_replay(self, _progress: Progress) -> Replay:
        from trailview.bundle.pages import read_replay

        return read_replay(self.opened)

    def _open_sources(self, progress: Progress) -> Sources:
        from trailview.stacks.sources import Sources

        source = self.opened.source
        reader = self.opened.reader
        candidates = self.first_look.get(progress).candidates
        bundled = reader.source_text if isinstance(reader, HoldsSource) else None
        return Sources(self.config.sources, candidates, source.limits, source.notices, bundled)

    def _keep_picture_texts(self, _progress: Progress) -> PictureTexts:
        from trailview.bundle.picture_texts import PictureTexts

        return PictureTexts()

    def with_names(self, events: EventIndex, progress: Progress) -> EventIndex:
        """Asking it for an action's fact may play a part of the replay, so it is not for the UI thread."""
        if not self.has_replay:
            return events
        from trailview.bundle.pages import with_names

        return with_names(self.opened, self.replay.get(progress), events)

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
        self.has_grown = followed is not None
        self.right_of_way = threading.Lock()  # Indexing rows pauses while it is held, or it would hog the interpreter.
        self.events = Lazy(self._snapshot, files.closed)
        self.overview = Lazy(self._complete_overview, files.closed)
        self.events_to_name = Lazy(self._prepare_names, files.closed)
        self.named_events = Lazy(self._name_actions, files.closed)
        self.pages = Lazy(self._join_pages, files.closed)
        self.unmapped_assessment = Lazy(self._assess_unmapped, files.closed)
        self.early_assessment = Lazy(self._assess_early, files.closed)
        self.assessment = Lazy(self._assess_with_names, files.closed)
        self.quick_judgement = Lazy(self._judge_quickly, files.closed)
        self.story = Lazy(self._tell_story, files.closed)
        self.requests = Lazy(self._list_requests, files.closed)
        self.rows = Lazy(self._index_rows, files.closed)
        self.seen = Lazy(self._index_what_was_seen, files.closed)
        self.event_search = Lazy(self._prepare_event_search, files.closed)
        self.auditor = Lazy(self._audit, files.closed)

    def skim(self, period: Period, progress: Progress) -> EventIndex | None:
        """An index that covers `period`. None where the whole index is as quick to get."""
        reader = self._worth_skimming()
        return None if reader is None else reader.skim_events(period, progress)

    def skim_for(self, sought: Sought, progress: Progress) -> EventIndex | None:
        """An index with every event that a filter can match, or None."""
        reader = self._worth_skimming()
        return None if reader is None else reader.skim_for(sought, progress)

    def events_of_the_user(self, progress: Progress) -> EventIndex | None:
        """Enough to tell what was done, under numbers of its own, or None."""
        reader = self._worth_skimming()
        return None if reader is None else reader.events_of_the_user(progress)

    def _worth_skimming(self) -> Skimmable | None:
        is_unread = not self.has_grown and self.events.peek() is None
        if is_unread and isinstance(self._reader, Skimmable) and self._reader.is_stream_long():
            return self._reader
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

    def _prepare_names(self, progress: Progress) -> EventIndex:
        return self.files.with_names(self.events.get(progress), progress)

    def _name_actions(self, progress: Progress) -> EventIndex:
        events = self.events_to_name.get(progress)
        if self.files.has_replay:
            for number in reporting(events.with_role(Role.ACTION, Role.INPUT), progress, every=1):
                events.fact(number)
        return events

    def _join_pages(self, progress: Progress) -> PageHistory:
        from trailview.bundle.pages import history_of

        return history_of(self.files.opened, self.files.replay.get(progress), self.events.get(progress))

    def _assess_unmapped(self, progress: Progress) -> Assessment:
        return self._assess(self.events.get(progress), progress)

    def _assess_early(self, progress: Progress) -> Assessment:
        assessment = self._with_sources(self.unmapped_assessment.get(progress), progress)
        return assessment._replace(is_provisional=self.files.has_replay)

    def _assess_with_names(self, progress: Progress) -> Assessment:
        if not self.files.has_replay:
            return self.early_assessment.get(progress)
        from trailview.bundle.pages import witness_of

        witness = witness_of(self.files.replay.get(progress), self.pages.get(progress), progress)
        return self._with_sources(self._assess(self.events_to_name.get(progress), progress, witness), progress)

    def _with_sources(self, assessment: Assessment, progress: Progress) -> Assessment:
        """After triage, so that what it finds is the same with source maps and without."""
        placed = self.files.sources.get(progress).placed
        failures = tuple(map(placed, reporting(assessment.failures, lambda _share: progress(1))))
        return assessment._replace(failures=failures, noise=tuple(map(placed, assessment.noise)))

    def _assess(self, events: EventIndex, progress: Progress, witness: Witness | None = None) -> Assessment:
        from trailview.triage.assessment import assess
        from trailview.triage.cases import Evidence
        from trailview.triage.triggers import Triggers
        from trailview.triage.witness import Witness

        opinion = self.files.opinion.get(progress)
        describing, finding = stages(progress, 1, 3)
        for number in reporting(events.where(lambda shape: shape.fault), describing):
            events.fact(number)  # It is kept, so that what follows is quick between its reports.
        if opinion.needs_stream and isinstance(self._reader, HasColdStream):
            opinion = self._reader.opinion_with(events)
        stated = self._reader.stated_failures(events) if isinstance(self._reader, StatesFailures) else ()
        known = self.files.first_look.get(progress)
        sees_the_user = self.files.opened.format.records_the_user
        evidence = Evidence(
            events,
            Triggers(events, known.url, sees_the_user=sees_the_user),
            witness or Witness(),
            stated=stated,
            progress=finding,
            sees_the_user=sees_the_user,
            has_passed=opinion.is_declared and opinion.verdict is Verdict.PASS,
        )
        assessment = assess(evidence, opinion, known.candidates, self.files.config.ignore)
        failures = tuple(self._with_screenshot(failure, assessment.events) for failure in assessment.failures)
        return assessment._replace(failures=failures)

    def _with_screenshot(self, failure: Failure, events: EventIndex) -> Failure:
        scene = scene_of_failure(failure, events, self._reader)
        return failure if scene is None else failure._replace(screenshot=scene.picture.name)

    def _judge_quickly(self, progress: Progress) -> Judgement:
        opinion = self.files.opinion.get(progress)
        if not opinion.needs_stream:
            return verdict.defer_to(opinion)
        assessment = self.unmapped_assessment.get(progress)
        return verdict.defer_after_reading(assessment.failures, assessment.events, assessment.judgement.recorder)

    def _tell_story(self, progress: Progress) -> tuple[Step, ...]:
        from trailview.triage.story import tell

        assessment = self.assessment.get(progress)
        cut_short = self.files.first_look.get(progress).cut_short
        return tuple(tell(assessment, cut_short, progress))

    def _list_requests(self, progress: Progress) -> RequestTable:
        from trailview.triage.requests.table import RequestTable

        return RequestTable(self.events.get(progress), progress)

    def chronicles(self, progress: Progress) -> list[Chronicle]:
        if not self.files.has_replay:
            return []
        return list(self.files.replay.get(progress).chronicles(progress))

    def _index_what_was_seen(self, progress: Progress) -> RowIndex:
        from trailview.bundle.seen import seen_rows

        events = self.events_to_name.get(progress)
        action_count = len(events.with_role(Role.ACTION, Role.INPUT))
        seen = self.files.last_seen
        if seen is None or seen.action_count != action_count:
            rows = seen_rows(events, self.chronicles(progress), progress)
            seen = _Seen(RowIndex(rows, progress), action_count)
            self.files.last_seen = seen
        return seen.rows

    def _index_rows(self, progress: Progress) -> RowSnapshot:
        candidates = self.files.first_look.get(progress).candidates

        def giving_way(share: float) -> None:
            with self.right_of_way:
                progress(share)

        return self.files.rows.brought_up_to(self.events, candidates, giving_way, has_grown=self.has_grown)

    def _prepare_event_search(self, progress: Progress) -> EventSearch:
        return EventSearch(self.events.get(progress))

    def _audit(self, progress: Progress) -> Auditor:
        from trailview.privacy.audit import Auditor
        from trailview.privacy.rules import Rules

        auditor = Auditor(self.files.opened, Rules().under(self.files.config.privacy))
        auditor.prepare_to_mask(progress)
        return auditor
