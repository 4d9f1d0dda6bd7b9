"""A Playwright trace, of the test runner or of a script."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import read_records
from trailview.files.pictures import picture_file
from trailview.files.source import Source
from trailview.formats.exchanges.kinds import entry_of, in_time_order
from trailview.formats.exchanges.markers import with_the_stream
from trailview.formats.playwright import call_facts, overview, pictures, privacy, sources
from trailview.formats.playwright.calls import Call, calls_of
from trailview.formats.playwright.failing import opinion_of
from trailview.formats.playwright.kinds import TraceKinds
from trailview.formats.playwright.names import Kind
from trailview.formats.playwright.page.snapshots import Snapshots
from trailview.formats.playwright.page.stretches import stretches_of
from trailview.formats.playwright.passwords import typed_passwords
from trailview.formats.playwright.places import time_at
from trailview.formats.playwright.records import Recording
from trailview.formats.playwright.repair import repair
from trailview.formats.playwright.trace import Trace
from trailview.model.attachments import Fields, Picture
from trailview.model.events import Role
from trailview.model.facts import Fact
from trailview.model.failures import FailedStep, StatedFailure
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.model.overview import Identity, Overview
from trailview.model.page import Control
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress, progress_within
from trailview.model.replay import Stretch, Surroundings
from trailview.model.timing import Timing
from trailview.model.verdicts import Opinion

_LEADING = (Kind.CONTEXT, Kind.HOOK, Kind.STEP, Kind.ACTION, Kind.INPUT, Kind.PAGE)
_READING = 0.6  # Its share of the progress. The rest is indexing.


class PlaywrightReader:
    """The comments name the abilities that the methods make up."""

    def __init__(self, source: Source) -> None:
        self._trace = Trace(source)

    @cached_property
    def _calls(self) -> list[Call]:
        return calls_of(self._trace)

    @cached_property
    def _snapshots(self) -> Snapshots:
        return Snapshots(self._trace)

    @cached_property
    def _passwords(self) -> set[str]:
        return typed_passwords(self._trace, self._calls)

    # Reader

    def identity(self) -> Identity:
        return overview.identity_of(self._trace)

    def opinion(self) -> Opinion:
        return opinion_of(self._trace)

    def overview(self) -> Overview:
        return overview.first_look_at(self._trace)

    def read_events(self, progress: Progress) -> EventBuilder:
        trace = self._trace
        trace.read(progress_within(progress, 0, _READING))
        recording = Recording(trace, self._calls, self._snapshots, self._passwords)
        records = in_time_order(recording.records(), _LEADING, progress_within(progress, _READING, 1 - _READING))
        return read_records(records, TraceKinds(overview.home_of(trace)), trace.source, trace.source.name)

    # HasColdStream

    def first_look(self) -> Overview:
        return self.overview()

    def overview_with(self, events: EventIndex, known: Overview) -> Overview:
        return with_the_stream(known, events)

    def opinion_with(self, events: EventIndex) -> Opinion:
        return self.opinion()

    # StatesFailures, HoldsSource and HoldsHarEntries

    def stated_failures(self, events: EventIndex) -> list[StatedFailure]:
        return [_stated(events, number) for number in events.where(lambda shape: shape.kind == Kind.FAILURE)]

    def source_text(self, frame: Frame) -> str | None:
        return sources.source_text(self._trace, frame)

    def har_entry(self, events: EventIndex, request: int) -> dict[str, Json]:
        return entry_of(events, request)

    # HasPageHistory

    def has_replay(self) -> bool:
        """By the headers alone, since the first screen asks."""
        return any(context.header.get("browserName") for context in self._trace.libraries)

    def replay_stretches(self) -> Sequence[Stretch]:
        return stretches_of(self._trace, self._snapshots, self._calls)

    def page_surroundings(self, events: EventIndex) -> Surroundings:
        actions = [events.time(number) for number in events.with_role(Role.ACTION, Role.INPUT)]
        return Surroundings(actions=actions)

    def named(self, events: EventIndex, number: int, control: Control) -> Fact:
        tell = call_facts.input_ if events.shape(number).role is Role.INPUT else call_facts.action
        name = f'"{control.name}"' if control.name else ""
        if name and control.row:
            name += f' in the row "{control.row}"'
        return tell(events.event(number).payload, name)

    # HasPictures and RecordsScreen

    @cached_property
    def _timings(self) -> dict[str, Timing]:
        return pictures.timings_of(self._trace)

    def pictures(self) -> list[Picture]:
        source = self._trace.source
        return [picture_file(source, name)._replace(t=timing.start) for name, timing in self._timings.items()]

    def video_name(self) -> str | None:
        return None

    def media_timings(self, events: EventIndex) -> Mapping[str, Timing]:
        return self._timings

    # KnowsPrivacy and Repairable

    def privacy_hints(self) -> PrivacyHints:
        return self._hints

    @cached_property
    def _hints(self) -> PrivacyHints:
        return privacy.hints(self._trace, self._passwords)

    def producer_redaction(self, events: EventIndex) -> Fields:
        return ()

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        t = time_at(self._trace, self._calls, file, line)
        return None if t is None else events.nearest(t)

    def repair(self, copy: Path) -> None:
        if not self._trace.source.lone_file:
            repair(self._trace, copy)


def _stated(events: EventIndex, number: int) -> StatedFailure:
    fact = events.fact(number)
    t = events.time(number)
    log = call_facts.log_of(events.event(number).payload)
    message = str(fact.problem)
    step = FailedStep(message, t, number, began=t - (fact.duration or 0), stack=fact.frames, log=log)
    return StatedFailure(message, t, event=number, events=(number,), step=step)
