"""What only some formats have, with a fair answer for those that lack it. All of it may read files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from trailview.bundle.revision import Revision
from trailview.events.index import EventIndex
from trailview.files.pictures import is_video, picture_file, picture_files
from trailview.formats import abilities
from trailview.model.attachments import Fields, Offer, Picture
from trailview.model.json import Json
from trailview.model.progress import Progress, no_progress

if TYPE_CHECKING:
    from trailview.model.timing import Timing


class FileEntry(NamedTuple):
    name: str
    size: int | None  # None for a file that must not be opened.
    plane: abilities.Plane | None  # None where the format has no such thing.


class Extras:
    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._source = revision.files.opened.source
        self._reader = revision.files.opened.reader

    # Files and pictures

    def files(self) -> list[FileEntry]:
        return [FileEntry(name, self._source.size(name), self._plane_of(name)) for name in self._source.names()]

    def _plane_of(self, name: str) -> abilities.Plane | None:
        if isinstance(self._reader, abilities.HasAgentTools):
            return self._reader.plane_of(name)
        return None

    def pictures(self) -> list[Picture]:
        """Those that events hold or name, in their order, and then the other files."""
        taken = self._reader.pictures() if isinstance(self._reader, abilities.HasPictures) else []
        by_name = {picture.name: picture for picture in taken}
        for picture in picture_files(self._source):
            by_name.setdefault(picture.name, picture)  # A list of files knows neither the time nor the event.
        return list(by_name.values())

    def videos(self) -> list[Picture]:
        """The recording of the screen. Where the format does not say which file that is, all that may be one."""
        if isinstance(self._reader, abilities.RecordsScreen):
            name = self._reader.video_name()
            return [picture_file(self._source, name)] if name else []
        return [picture_file(self._source, name) for name in self._source.names() if is_video(name)]

    def media_timings(self, events: EventIndex) -> Mapping[str, Timing]:
        """When pictures and videos were taken, by their names."""
        if isinstance(self._reader, abilities.RecordsScreen):
            return self._reader.media_timings(events)
        return {}

    def offers(self, event: int | None) -> Sequence[Offer]:
        """Commands and files that go with an event, or with the bundle as a whole."""
        if isinstance(self._reader, abilities.HasOffers):
            return self._reader.offers(event)
        return ()

    # The producer's agent tools

    def manifest(self) -> dict[str, Json] | None:
        if isinstance(self._reader, abilities.HasAgentTools):
            return self._reader.manifest()
        return None

    def reading_advice(self) -> Sequence[str]:
        if isinstance(self._reader, abilities.HasAgentTools):
            return self._reader.reading_advice()
        return ()

    def evidence(self, ref: str) -> dict[str, Json] | None:
        """What the producer's own tool answers. None where it finds nothing, or there is no such tool."""
        if isinstance(self._reader, abilities.HasAgentTools):
            return self._reader.evidence(ref)
        return None

    # Requests

    @property
    def holds_http(self) -> bool:
        return isinstance(self._reader, abilities.HoldsHttp | abilities.HoldsHarEntries)

    def base_url(self, events: EventIndex, request: int) -> str:
        """The URL to which an HTTP request's own is relative."""
        known = self._reader.base_url(events, request) if isinstance(self._reader, abilities.HoldsHttp) else None
        return known or "http://unknown.invalid/"

    def har_entry(self, events: EventIndex, request: int) -> dict[str, Json] | None:
        """None where the format has its requests in another form."""
        if isinstance(self._reader, abilities.HoldsHarEntries):
            return self._reader.har_entry(events, request)
        return None

    def rpc_requests(self) -> Sequence[Json] | None:
        """None where the format holds no JSON-RPC."""
        if isinstance(self._reader, abilities.HoldsRpc):
            return self._reader.rpc_requests()
        return None

    # The review

    def producer_redaction(self, progress: Progress = no_progress) -> Fields:
        """What the producer says it removed and why, and what it was told to keep."""
        if isinstance(self._reader, abilities.KnowsPrivacy):
            return self._reader.producer_redaction(self._revision.events.get(progress))
        return ()

    def event_at(self, file: str, line: int, path: str = "", progress: Progress = no_progress) -> int | None:
        """The event that stands at a line of a file, and under these keys."""
        if isinstance(self._reader, abilities.KnowsPrivacy):
            return self._reader.event_at(self._revision.events.get(progress), file, line, path)
        return None
