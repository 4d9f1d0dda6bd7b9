"""A Crumbtrail session: finalized, still being captured, or only a stream."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import read_stream
from trailview.events.skimming import Skim
from trailview.files.lines import TextFile
from trailview.files.source import Folder, Source
from trailview.formats.abilities import Plane, RecordedRows
from trailview.formats.crumbtrail import agent_tools, names, opinion, overview, privacy, skims, stream
from trailview.formats.crumbtrail.files import SessionFiles
from trailview.formats.crumbtrail.kinds import actions
from trailview.formats.crumbtrail.kinds.entry import Entry
from trailview.formats.crumbtrail.kinds.session import SessionKinds
from trailview.formats.crumbtrail.kinds.table import OF_THE_USER
from trailview.formats.crumbtrail.repair import repair
from trailview.formats.crumbtrail.wording import Payload, words
from trailview.model.attachments import Fields
from trailview.model.events import Period, Role, Sought
from trailview.model.facts import Fact
from trailview.model.failures import StatedFailure
from trailview.model.overview import Identity, Overview
from trailview.model.page import Control
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.model.verdicts import Opinion
from trailview.text.jsonio import as_dict, as_list, as_number, as_text

if TYPE_CHECKING:
    from trailview.files.lines.picking import LinePicker
    from trailview.model.replay import Stretch, Surroundings
    from trailview.model.timing import Timing

_WEB_ADDRESS = re.compile("https?://[^/]")


class CrumbtrailReader:
    """The work is done in the modules beside this one. The comments name the abilities that the methods make up."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._files = SessionFiles(source)

    @cached_property
    def _kinds(self) -> SessionKinds:
        """Made with the events, so that describing one, which the UI thread does, reads no file."""
        return SessionKinds(self._files.signatures)

    # Reader

    def identity(self) -> Identity:
        return overview.identity(self._files)

    def opinion(self) -> Opinion:
        return opinion.from_hot_files(self._files)

    def overview(self) -> Overview:
        known = overview.with_index(self._files, self.first_look())
        stream.note_gaps_in_index(self._files)
        return known

    def read_events(self, progress: Progress) -> EventBuilder:
        stream.note_condition(self._files)
        return stream.read_best(self._files, self._kinds, progress)

    # StatesFailures

    def stated_failures(self, events: EventIndex) -> list[StatedFailure]:
        return opinion.lost_failures(self._files, events)

    # HasColdStream

    def first_look(self) -> Overview:
        return self._first_look

    @cached_property
    def _first_look(self) -> Overview:
        stream.note_condition(self._files)
        return overview.from_manifest(self._files)

    def overview_with(self, events: EventIndex, known: Overview) -> Overview:
        stream.note_gaps_in_stream(self._files, events)
        return overview.with_stream(self._files, known, events)

    def opinion_with(self, events: EventIndex) -> Opinion:
        return opinion.with_stream(self._files, events)

    # Skimmable

    def is_stream_long(self) -> bool:
        return stream.is_long(self._files)

    def skim_events(self, period: Period, progress: Progress) -> EventIndex:
        return self._skimmed(skims.of_period(period), progress)

    def skim_for(self, sought: Sought, progress: Progress) -> EventIndex | None:
        skim = skims.for_a_filter(sought)
        return None if skim is None else self._skimmed(skim, progress)

    def _skimmed(self, skim: Skim, progress: Progress) -> EventIndex:
        stream.note_condition(self._files)
        return stream.read_best(self._files, self._kinds, progress, skim).snapshot()

    def events_of_the_user(self, progress: Progress) -> EventIndex | None:
        stream.note_condition(self._files)
        return stream.read_kinds(self._files, self._kinds, progress, OF_THE_USER)

    # Followable

    def log_name(self) -> str | None:
        if self._source.lone_file:
            return self._source.lone_file
        return names.LOG if self._source.has(names.LOG) else None

    def read_log(self, progress: Progress) -> EventBuilder:
        log = TextFile(self._source, self._source.lone_file or names.LOG, progress)
        return read_stream(log, self._kinds)

    def moved_to(self) -> Folder | None:
        return self._files.moved_to()

    # HasAgentTools, HasSearchRows and StoresPlainText

    def manifest(self) -> Payload | None:
        stream.note_condition(self._files)
        return self._files.manifest

    def evidence(self, ref: str) -> Payload | None:
        return agent_tools.evidence(self._files, ref)

    def time_of(self, ref: str) -> float | None:
        return as_number(as_dict(self._files.signature(ref)).get("firstSeen"))

    def events_as_agent(self, period: Period, progress: Progress) -> EventIndex:
        self.first_look()  # Its notices come first, since the agent's view rewords one of them.
        return stream.read_as_agent(self._files, self._kinds, progress, skims.of_period(period)).snapshot()

    def plane_of(self, name: str) -> Plane:
        is_hot = name in names.HOT or name.startswith(names.HOT_FOLDER)
        return Plane.HOT if is_hot else Plane.COLD

    def reading_advice(self) -> list[str]:
        return [as_text(step) for step in as_list(self._files.manifest_part().get("accessPattern"))]

    def search_rows(self, progress: Progress, picker: LinePicker | None = None) -> RecordedRows | None:
        return agent_tools.search_rows(self._files, progress, picker)

    def has_many_rows(self) -> bool:
        return agent_tools.has_many_rows(self._files)

    def files_of_words(self) -> list[str]:
        return self._files.files_of_words()

    # HasPageHistory. The replay's modules are imported on use, since the first screen needs none of them.

    def has_replay(self) -> bool:
        return self._source.has(names.REPLAY) or any(map(self._source.has, names.FIRST_CHUNKS))

    def replay_stretches(self) -> list[Stretch]:
        from trailview.formats.crumbtrail.replay.stretches import stretches_of

        return stretches_of(self._source)

    def page_surroundings(self, events: EventIndex) -> Surroundings:
        from trailview.formats.crumbtrail.replay.surroundings import surroundings_in

        return surroundings_in(events)._replace(first_url=words(self._files.meta, "url") or None)

    def named(self, events: EventIndex, number: int, control: Control) -> Fact:
        entry = Entry(as_dict(events.expanded(number).get("d")), events.shape(number), {})
        return actions.named(entry, control)

    # RecordsScreen

    def video_name(self) -> str | None:
        return names.VIDEO if self._source.has(names.VIDEO) else None

    def media_timings(self, events: EventIndex) -> dict[str, Timing]:
        from trailview.formats.crumbtrail.media import timings  # Deferred: the first screen shows no picture.

        return timings(self._files, events)

    # HoldsHttp

    def base_url(self, events: EventIndex, request: int) -> str | None:
        """The page that was open when the request left."""
        pages = events.with_role(Role.NAVIGATION)
        urls = [words(self._files.meta, "url")]
        if pages:
            page = events.previous_of(pages, request) or pages[0]
            urls.insert(0, words(events.event(page).payload, "to"))
        return next(filter(_WEB_ADDRESS.match, urls), None)

    # KnowsPrivacy and Repairable

    def privacy_hints(self) -> PrivacyHints:
        if self._files.log_has_more:
            stream.note_stale(self._files, "both were read")
        return privacy.hints(self._source, self._files.stream_names(), self._kinds.expand)

    def producer_redaction(self, events: EventIndex) -> Fields:
        return privacy.redaction_tally(events)

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        if file in self._files.stream_names():
            return events.at_line_of_file(line)
        return None

    def repair(self, copy: Path) -> None:
        repair(self._source, copy)
