"""An MCEC evidence bundle: finished or killed, from PowerShell 7 or 5.1."""

from __future__ import annotations

from functools import cached_property

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import EventRecord, read_records
from trailview.files.source import Source
from trailview.formats.mcec import privacy, rpc, verdict
from trailview.formats.mcec.kinds import RunKinds
from trailview.formats.mcec.names import NAME, TRANSCRIPT
from trailview.formats.mcec.overview import identity_from, overview_of
from trailview.formats.mcec.pictures import Screenshots
from trailview.formats.mcec.run import Run
from trailview.formats.mcec.session import Session
from trailview.model.attachments import Fields, Picture
from trailview.model.failures import StatedFailure
from trailview.model.json import Json
from trailview.model.overview import Identity, Overview
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.model.verdicts import Opinion, Verdict


class McecReader:
    """The comments name the abilities that the methods make up."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._session = Session(source)

    @cached_property
    def _run(self) -> Run:
        return Run(self._session)

    @cached_property
    def _screenshots(self) -> Screenshots:
        return Screenshots(self._run)

    # Reader

    def identity(self) -> Identity:
        if identity := identity_from(self._session):
            return identity
        whole = self.overview()
        is_live = self._session.verdict is Verdict.UNFINISHED
        return Identity(
            NAME, whole.id, app=whole.app, release=whole.release, start=whole.start, end=whole.end, is_live=is_live
        )

    def opinion(self) -> Opinion:
        return verdict.opinion(self._session)

    def overview(self) -> Overview:
        return overview_of(self._run)

    def read_events(self, progress: Progress) -> EventBuilder:
        records = (EventRecord(record.t, record.kind, record.stored) for record in self._run.records)
        return read_records(records, RunKinds(self._run, self._screenshots), self._source, TRANSCRIPT)

    # StatesFailures, HasPictures and HoldsRpc

    def stated_failures(self, events: EventIndex) -> list[StatedFailure]:
        return verdict.failures(self._run)

    def pictures(self) -> list[Picture]:
        return list(self._screenshots.taken)

    def rpc_requests(self) -> list[Json]:
        return rpc.requests_of(self._run)

    # KnowsPrivacy

    def privacy_hints(self) -> PrivacyHints:
        return privacy.hints(self._run, self._run.transcript_name)

    def producer_redaction(self, events: EventIndex) -> Fields:
        swapped = sum(block.count(rpc.REDACTED_BASE64.encode()) for _first_line, block in events.blocks())
        return (
            ("replaced: base64 values", str(swapped)),
            ("never masked", "typed text, clipboard text, tokens, images inside answers"),
        )

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        if file != self._run.transcript_name:
            return None
        return {record.line: record.number for record in self._run.lines}.get(line)
