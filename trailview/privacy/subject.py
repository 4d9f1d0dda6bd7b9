"""All that the audit and the scrub need to know of a bundle."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol

from trailview.events.index import EventIndex
from trailview.files.source import Source
from trailview.model.privacy import PrivacyHints


class Subject(Protocol):
    """A bundle under review. `formats.api.Opened` is one."""

    @property
    def source(self) -> Source: ...

    def own_id(self) -> str | None:
        """The bundle's id, which may look like a secret but is none."""

    def privacy_hints(self) -> PrivacyHints: ...

    def read_events(self) -> EventIndex:
        """Read from its files anew. Raises TrailviewError where they cannot be opened."""

    def repair(self, copy: Path) -> None:
        """Make what a scrubbed copy states about its own files, such as their sizes, true again."""

    def reopened(self, source: Source) -> Subject:
        """Other files, read in the same format and with the same options."""
