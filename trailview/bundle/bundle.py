"""One open bundle. The commands, the explorer and the Python API all ask their questions here.

Any method that takes a `progress` may read files or wait for another thread, so the explorer calls it from a job.
"""

from __future__ import annotations

import copy
import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from trailview.bundle import references
from trailview.bundle.extras import Extras
from trailview.bundle.following import Follower
from trailview.bundle.lazy import Lazy
from trailview.bundle.notes import Marks, senders_marks
from trailview.bundle.picked_rows import search_rows
from trailview.bundle.receipt import note_receipt
from trailview.bundle.revision import FileReading, Revision
from trailview.bundle.scenes import scene_of_failure
from trailview.bundle.selection import Query, Selection, select
from trailview.events.index import EventIndex
from trailview.files.limits import NO_LIMITS, Limits
from trailview.files.source import Source
from trailview.formats.api import Format
from trailview.formats.locate import locate, only_bundle
from trailview.formats.opened import Opened
from trailview.model.config import NO_CONFIG, Config
from trailview.model.events import Period
from trailview.model.failures import Failure
from trailview.model.marks import Mark, Placed
from trailview.model.overview import PAGE_ROW, Overview, SearchRow
from trailview.model.page import Page
from trailview.model.progress import Progress, no_progress
from trailview.model.quotes import Quote, Scene
from trailview.model.story import Difference, Step
from trailview.model.verdicts import Judgement
from trailview.optional import MEDIA
from trailview.privacy.subject import Subject
from trailview.search.events import merged
from trailview.search.rows import Hit, Results
from trailview.text.times import Clock

# These are imported on use: `summary` and the first screen need none of them, and would wait for them all.
if TYPE_CHECKING:
    from trailview.media.reading import PictureReader
    from trailview.privacy.audit import Auditor
    from trailview.search.pictures import PictureSearch
    from trailview.search.terms import Terms
    from trailview.stacks.sources import Sources
    from trailview.triage.assessment import Assessment
    from trailview.triage.compare import Run
    from trailview.triage.requests.table import RequestTable


class Bundle:
    """Answers are frozen, and hold for one `revision`. Only `catch_up` moves on to the next."""

    def __init__(self, opened: Opened, config: Config = NO_CONFIG) -> None:
        self.notices = opened.source.notices
        for notice in config.notices:
            self.notices.keep(notice)
        note_receipt(opened.source)
        self.senders_marks = Marks(senders=senders_marks(opened.source))
        self._closed = threading.Event()
        self._revision = Revision(0, FileReading(opened, config, self._closed))
        self._follower = Follower()
        self._picture_reader = Lazy(_new_picture_reader, self._closed)

    @classmethod
    def open(
        cls, path: str | os.PathLike[str], *, lenient: bool = False, no_limits: bool = False, config: Config = NO_CONFIG
    ) -> Bundle:
        limits = NO_LIMITS if no_limits else Limits()
        return cls(only_bundle(locate(path, limits)).open(lenient=lenient), config)

    def close(self) -> None:
        """Stop the builds that are under way, since nobody will want them."""
        self._closed.set()

    def pinned(self) -> Bundle:
        """This bundle as it is now, whose answers stay of one revision however often this one catches up."""
        return copy.copy(self)

    @property
    def revision(self) -> int:
        return self._revision.number

    @property
    def format(self) -> Format:
        return self._revision.files.opened.format

    @property
    def source(self) -> Source:
        return self._revision.files.opened.source

    @property
    def extras(self) -> Extras:
        return Extras(self._revision)

    @property
    def privacy_subject(self) -> Subject:
        """What an audit or a scrub with the user's own rules takes."""
        return self._revision.files.opened

    # From the small files

    def first_look(self) -> Overview:
        """As much as the smallest files give. It is ready for the first screen, and later calls never wait."""
        return self._revision.files.first_look.get()

    def marks(self, own: Iterable[Mark] = ()) -> Marks:
        """The sender's, and those of the user's `own` that are for this bundle."""
        return self.senders_marks.with_own(own, self.first_look().id)

    def hot_overview(self, progress: Progress = no_progress) -> Overview:
        """As much as can be had without the stream."""
        return self._revision.files.overview.get(progress)

    # For the commands that stand for agent tools: the stream is opened only where the small files cannot answer

    def quick_overview(self, progress: Progress = no_progress) -> Overview:
        known = self.hot_overview(progress)
        if known.is_complete:
            return known
        return self.overview(progress)

    def quick_judgement(self, progress: Progress = no_progress) -> Judgement:
        """The recorder's verdict, except that a crash or a failed request which its rule overlooks is a fail."""
        return self._revision.quick_judgement.get(progress)

    def clock(self, base: Clock, progress: Progress = no_progress) -> Clock:
        """`base`, counting from this bundle's start."""
        start = self.first_look().start
        if start is None:
            start = self.quick_overview(progress).start
        return base._replace(start=start)

    # From the stream

    def events(self, progress: Progress = no_progress) -> EventIndex:
        return self._revision.events.get(progress)

    def preview(self, t: float, progress: Progress = no_progress) -> EventIndex | None:
        """The events around `t`, well before all are indexed. None where the whole index is as quick to get."""
        return self._revision.skim(Period(t, t), progress)

    def overview(self, progress: Progress = no_progress) -> Overview:
        """With all that the stream adds."""
        return self._revision.overview.get(progress)

    def assessment(self, progress: Progress = no_progress) -> Assessment:
        """trailview's own reading: the failures, their traces and the verdict."""
        return self._revision.assessment.get(progress)

    def early_assessment(self, progress: Progress = no_progress) -> Assessment:
        """What the events alone show. The replay names triggers, finds more failures, and can change their order."""
        return self._revision.early_assessment.get(progress)

    def sources(self, progress: Progress = no_progress) -> Sources:
        """What maps a frame, and gives the lines around it."""
        return self._revision.files.sources.get(progress)

    def named_events(self, progress: Progress = no_progress) -> EventIndex:
        """The events, with every action called by its control's name. The same object where there is no replay."""
        return self._revision.named_events.get(progress)

    def story(self, progress: Progress = no_progress) -> Sequence[Step]:
        return self._revision.story.get(progress)

    def requests(self, progress: Progress = no_progress) -> RequestTable:
        return self._revision.requests.get(progress)

    def select(self, query: Query, clock: Clock, progress: Progress = no_progress) -> Selection:
        """The events that a window is cut from."""
        centre = None if query.at is None else self.find(query.at, clock, progress)
        return select(self._revision, query, centre, progress)

    def find(self, ref_or_time: str, clock: Clock, progress: Progress = no_progress) -> int | None:
        """The event that a REF or a TIME means. None only where the bundle has no events."""
        return references.find(self._revision, ref_or_time, self.clock(clock, progress), progress)

    def differences_from(self, other: Bundle, progress: Progress = no_progress) -> list[Difference]:
        from trailview.triage.compare import compare

        return compare(self._as_run(progress), other._as_run(progress), progress=progress)

    def _as_run(self, progress: Progress) -> Run:
        from trailview.triage.compare import Run

        assessment = self.assessment(progress)
        return Run(
            overview=self.overview(progress),
            events=assessment.events,
            verdict=assessment.judgement.verdict,
            is_sequence=self.format.is_sequence,
        )

    # The page

    @property
    def has_replay(self) -> bool:
        return self._revision.files.has_replay

    def page_at(self, t: float, progress: Progress = no_progress) -> Page:
        return self._revision.pages.get(progress).page_at(t, progress)

    def page_of_event(self, number: int, progress: Progress = no_progress) -> Page:
        """For an error, as the page stood once it had answered."""
        events = self.events(progress)
        if events.shape(number).is_error:
            return self._revision.pages.get(progress).settled_page(events.time(number), progress)
        return self.page_at(events.time(number), progress)

    def page_at_failure(self, progress: Progress = no_progress) -> Page:
        """At the worst failure, or where a test gave up over it, or else at the end."""
        pages = self._revision.pages.get(progress)
        failures = self.assessment(progress).failures
        if failures and failures[0].step and failures[0].step.t is not None:
            return pages.settled_page(failures[0].step.t, progress)
        if failures and failures[0].t is not None:
            return pages.settled_page(failures[0].t, progress)
        return pages.last_page(self.overview(progress).end, progress)

    def page_step(self, t: float, direction: int, progress: Progress = no_progress) -> float | None:
        """The next moment after `t`, or before it, at which the user acted or the page's words changed."""
        return self._revision.pages.get(progress).step(t, direction, progress)

    def prepare_pages(self, t: float, progress: Progress = no_progress) -> None:
        """Play the stretches around `t`, so that stepping into them is quick."""
        self._revision.pages.get(progress).prepare(t, progress)

    # Search

    def prepare_search(self, progress: Progress = no_progress) -> None:
        """Index the rows while the query is still being typed."""
        self._revision.seen.get(progress)
        self._revision.rows.get(progress)

    def prepare_picture_search(self, progress: Progress = no_progress) -> PictureSearch:
        """Read every picture. If that is cancelled, the next call goes on from where it stopped."""
        texts = self._revision.files.picture_texts.get()
        if texts.search is not None:
            return texts.search
        return texts.read_for_search(self.extras.pictures(), self.source.names(), self.picture_reader(), progress)

    def search(
        self, query: str, limit: int, *, events: bool = False, pictures: bool = False, progress: Progress = no_progress
    ) -> Results:
        results = self._search_text(query, limit, progress, events=events)
        if not pictures:
            return results
        return self.prepare_picture_search(progress).added_to(results, query, limit, progress)

    def search_once(self, query: str, limit: int, progress: Progress = no_progress) -> Results:
        """Like `search`, and far sooner in a long bundle. It builds no index, so its hits lead to no events."""
        from trailview.bundle.one_search import search_once

        return search_once(self._revision, query, limit, progress)

    def _search_text(self, query: str, limit: int, progress: Progress, *, events: bool) -> Results:
        revision = self._revision
        recorded = search_rows(revision, query, limit, progress)
        seen = revision.seen.get(progress).search(query, limit, progress)
        in_rows = merged(recorded, seen, limit)
        if not events:
            return in_rows
        in_events = revision.event_search.get(progress).search(query, limit, progress)
        return merged(in_rows, in_events, limit)

    def rows_holding(self, terms: Terms, progress: Progress, *, whole_events: bool) -> Iterator[SearchRow]:
        """As typed, and without an index: for a search of many bundles."""
        from trailview.bundle.sifting import rows_holding

        return rows_holding(self._revision, terms, progress, whole_events=whole_events)

    def event_of_hit(self, hit: Hit, repeat: int = 0, progress: Progress = no_progress) -> int | None:
        """Hits stay good while the log grows, but not once `catch_up` has read the files anew: search again then."""
        return references.event_of_hit(self._revision, hit, repeat, progress)

    def moment_of_hit(self, hit: Hit, repeat: int = 0, progress: Progress = no_progress) -> float | None:
        """When a hit in the page's text appeared. None for any other hit."""
        if hit.occurrence is None:
            return None
        self._revision.rows.get(progress)  # As for `event_of_hit`.
        occurrence = hit.occurrence(repeat)
        return occurrence.t if occurrence.kind == PAGE_ROW else None

    # Pictures

    def picture_reader(self) -> PictureReader:
        """The one that all screens share, so that each distinct picture is read once."""
        return self._picture_reader.get(no_progress)

    def scene_of(self, failure: Failure, progress: Progress = no_progress) -> Scene | None:
        """The screenshot of one of the assessment's failures."""
        return scene_of_failure(failure, self.events(progress), self._revision.files.opened.reader)

    def quote(self, scene: Scene, progress: Progress = no_progress) -> Quote:
        """The telling lines of a screenshot. It takes seconds. A broken picture or a missing extra is `trouble`."""
        if ready := self.ready_quote(scene):
            return ready
        return self._revision.files.picture_texts.get().quote(scene, self.picture_reader(), progress)

    def ready_quote(self, scene: Scene) -> Quote | None:
        """None where it would take OCR."""
        if not MEDIA.is_installed:
            return Quote(trouble=f"to read its text, {MEDIA.advice}")
        texts = self._revision.files.picture_texts.peek()
        return None if texts is None else texts.ready_quote(scene)

    # Privacy

    def marks_for_a_copy(self, own: Iterable[Mark]) -> list[Placed]:
        """By the numbers that the files give, which are not those of a followed log that was rotated."""
        marks = self.marks(own)
        return marks.on(self.privacy_subject.read_events(), self.notices) if marks.total else []

    def auditor(self, progress: Progress = no_progress) -> Auditor:
        """An auditor that has read the bundle under the built-in rules, ready to mask text."""
        return self._revision.auditor.get(progress)

    # Following

    def catch_up(self, progress: Progress = no_progress) -> bool:
        """Take in what was written since the last call. Returns whether there is a new revision.

        Events may have other numbers in it: `references.find_again` translates. Raises TrailviewError for a
        bundle that cannot be followed.
        """
        with self._follower.lock:
            before = self._revision
            self._revision = self._follower.next_revision(before, progress)
            return self._revision is not before


def _new_picture_reader(_progress: Progress) -> PictureReader:
    from trailview.media.reading import PictureReader

    return PictureReader()
