"""A bundle's files together with the reader that understands them."""

from __future__ import annotations

from pathlib import Path

from trailview.events.index import EventIndex
from trailview.files.source import Source
from trailview.formats.abilities import HasColdStream, KnowsPrivacy, Repairable
from trailview.formats.api import Format
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import no_progress


class Opened:
    """It is also the `Subject` that the audit and the scrub take."""

    def __init__(self, format_: Format, source: Source, *, lenient: bool) -> None:
        self.format = format_
        self.source = source
        self.reader = format_.open(source, lenient=lenient)
        self._lenient = lenient

    def reopened(self, source: Source) -> Opened:
        return Opened(self.format, source, lenient=self._lenient)

    def own_id(self) -> str | None:
        if isinstance(self.reader, HasColdStream):
            return self.reader.first_look().id
        return self.reader.overview().id

    def read_events(self) -> EventIndex:
        return self.reader.read_events(no_progress).snapshot()

    def privacy_hints(self) -> PrivacyHints:
        if isinstance(self.reader, KnowsPrivacy):
            return self.reader.privacy_hints()
        return PrivacyHints()

    def repair(self, copy: Path) -> None:
        if isinstance(self.reader, Repairable):
            self.reader.repair(copy)
