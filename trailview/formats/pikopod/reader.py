"""A pikopod incident bundle, or an array of them."""

from __future__ import annotations

import re
from pathlib import Path

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.events.reading import read_records
from trailview.files.source import Source
from trailview.formats.pikopod import privacy
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.kinds import IncidentKinds, records_of
from trailview.formats.pikopod.loading import load
from trailview.formats.pikopod.names import NAME
from trailview.formats.pikopod.offers import offers_for
from trailview.formats.pikopod.overview import failures_of, opinion_of, overview_of
from trailview.model.attachments import Fields, Offer
from trailview.model.failures import StatedFailure
from trailview.model.overview import Identity, Overview
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.model.verdicts import Opinion
from trailview.text.jsonio import as_text

_LONGEST_HOST_LABEL = 60


class PikopodReader:
    """The comments name the abilities that the methods make up."""

    def __init__(self, source: Source, *, lenient: bool) -> None:
        self._source = source
        self._export = load(source, lenient=lenient)
        self._incidents = self._export.incidents

    # Reader

    def identity(self) -> Identity:
        whole = self.overview()
        return Identity(NAME, whole.id, app=whole.app, start=whole.start, end=whole.end)

    def opinion(self) -> Opinion:
        return opinion_of(self._export)

    def overview(self) -> Overview:
        return overview_of(self._export)

    def read_events(self, progress: Progress) -> EventBuilder:
        records = (record for incident in self._incidents for record in records_of(incident))
        return read_records(records, IncidentKinds(self._incidents), self._source, self._source.name)

    # StatesFailures, HoldsHttp and HasOffers

    def stated_failures(self, events: EventIndex) -> list[StatedFailure]:
        return failures_of(self._export)

    def base_url(self, events: EventIndex, request: int) -> str:
        """pikopod stores no host, so the upstream's name stands in, under a domain that never resolves."""
        upstream = as_text(events.event(request).payload.get("upstream")).lower()
        label = re.sub("[^a-z0-9]+", "-", upstream).strip("-")[:_LONGEST_HOST_LABEL]
        return f"https://{label or 'upstream'}.invalid/"

    def offers(self, event: int | None) -> list[Offer]:
        if not self._incidents:
            return []
        position = 0 if event is None else Incident.position_of(event)
        return offers_for(self._incidents[position], self._loadable_path())

    def _loadable_path(self) -> Path | None:
        path = self._source.path
        if path is None or path.name != self._source.lone_file or not str(path).isprintable():
            return None
        return path if self._export.loads_in_pikopod else None

    # KnowsPrivacy

    def privacy_hints(self) -> PrivacyHints:
        return privacy.hints(self._incidents)

    def producer_redaction(self, events: EventIndex) -> Fields:
        return privacy.redaction_tally(self._incidents)

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        return 1 if len(self._incidents) == 1 else None
