"""What a format has to provide. A new format subclasses `Reader` and joins the list in `detect`."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from trailview.events.index import EventIndex
from trailview.files.lines import Chunk, TextFile
from trailview.files.source import Source
from trailview.model.attachments import Dated, Fields, Offer, Picture
from trailview.model.events import Columns, Event
from trailview.model.facts import Fact
from trailview.model.failures import Failure
from trailview.model.json import Json
from trailview.model.overview import Candidate, Glance, SearchRow, Summary
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio

Period = tuple[float, float]


class Reader(ABC):
    """One bundle in one format, told in the neutral terms of `trailview.model`."""

    name: ClassVar[str]
    usual_roots: ClassVar[tuple[str, ...]] = ()  # Where the producer writes, from a project or the home folder.
    stream_is_cold: ClassVar[bool] = False  # True where reading the events is a cost of its own.
    holds_http: ClassVar[bool] = True
    in_sequence: ClassVar[bool] = True  # False where the order of events is no part of the story.

    def __init__(self, source: Source, lenient: bool = False) -> None:
        self.source, self.lenient = source, lenient
        self.notices = source.notices

    @classmethod
    def claims_folder(cls, folder: Source, files: Sequence[str], *, surely: bool = False) -> bool:
        """Whether a folder with these files is a bundle. `surely` asks for more than one stray file."""
        return False

    @classmethod
    @abstractmethod
    def claims_file(cls, name: str, head: bytes) -> bool:
        """Whether a file that begins like this can be read on its own."""

    @classmethod
    @abstractmethod
    def demo(cls, passing: bool = False) -> dict[str, bytes]:
        """The files of an invented sample."""

    # The first screen

    @abstractmethod
    def first_look(self) -> Summary:
        """The summary as far as the smallest files give it."""

    def summary(self) -> Summary:
        """The summary as far as it can be had without the stream."""
        return self.first_look()

    def summary_with(self, index: EventIndex, known: Summary) -> Summary:
        """`known` with whatever only the stream can add."""
        return known

    def glance(self) -> Glance:
        summary = self.first_look()
        return Glance(
            self.name,
            summary.id,
            summary.app,
            summary.release,
            summary.start,
            summary.end,
            summary.verdict == "unfinished",
        )

    def first_failure(self) -> tuple[str | None, float | None]:
        """What failed first, or None if the verdict is not `fail`; and when the bundle ends."""
        summary = self.first_look()
        title = summary.candidates[0].title if summary.candidates else "failed"
        return (title if summary.verdict == "fail" else None), summary.end

    def manifest(self) -> dict[str, Json] | None:
        """The producer's own manifest, where it writes one."""
        return None

    def search_rows(self, progress: Progress) -> Iterator[SearchRow] | None:
        """The producer's search rows. With None, they are made from the events."""
        return None

    def evidence(self, ref: str) -> dict[str, Json] | None:
        for candidate in self.first_look().candidates:
            if candidate.id == ref:
                return {"kind": "candidate", "candidate": candidate_json(candidate)}
        return None

    def time_of(self, ref: str) -> float | None:
        """When a REF that is no candidate, request id or event number first appears."""
        return None

    # Events

    @abstractmethod
    def index(self, progress: Progress, near: Period | None = None, *, as_agent: bool = False) -> EventIndex:
        """Read the stream. With `near`, events outside that period may be left out."""

    @abstractmethod
    def classify(self, kind: str, payload: Json, number: int) -> Columns: ...

    @abstractmethod
    def describe(self, event: Event, partner: Event | None) -> Fact: ...

    def expand(self, event: Event) -> dict[str, Json]:
        return event.stored

    def index_for_triage(self, progress: Progress) -> EventIndex:
        """An index that may lack background events and plain log lines, which play no part in a failure."""
        return self.index(progress)

    def stated_failures(self) -> list[Failure] | None:
        """The failures, where the producer says what they are. With None, they are worked out."""
        return None

    def cut_short(self) -> str | None:
        """A story's last line, if the recording ends before the run did."""
        return None

    def stream_is_long(self) -> bool:
        return False

    def growing_log(self) -> str | None:
        """The file to which events are appended as they are. Without one, following reads everything anew."""
        return None

    def index_of_log(self) -> EventIndex:
        """The index of the growing log, where `index` prefers another file."""
        return self.index(no_progress)

    def moved_to(self) -> Source | None:
        """Where the bundle lies now that its folder is gone."""
        return None

    # Other things to look at

    def pictures(self) -> list[Picture]:
        return [self.picture_file(name) for name in self.source.names() if is_picture(name)]

    def picture_file(self, name: str) -> Picture:
        return Picture(name, TextFile(self.source, name).read_stored)

    def offers(self, event: int | None) -> list[Offer]:
        return []

    def plane_of(self, name: str) -> str:
        return ""

    def reading_advice(self) -> list[str]:
        return []

    def origin_of(self, index: EventIndex, request: int) -> str:
        """The URL to which an HTTP request's own is relative."""
        return "http://unknown.invalid/"

    def rpc_requests(self) -> list[Json] | None:
        return None

    # Privacy

    def own_id(self) -> str | None:
        return self.first_look().id

    def count_events(self) -> int:
        return len(self.index(no_progress))

    def reopened(self, source: Source) -> Reader:
        return type(self)(source, self.lenient)

    def privacy_hints(self) -> PrivacyHints:
        return PrivacyHints()

    def producer_redaction(self, index: EventIndex) -> Fields:
        """What the producer says it removed and why, and what it was told to keep."""
        return ()

    def event_at(self, index: EventIndex, file: str, line: int) -> int | None:
        return None

    def repair(self, copy: Path, changed: Mapping[str, str]) -> None:
        """Make a scrubbed copy true to itself. `changed` maps old names to new ones, or to "" if left out."""
        return

    def index_of(self, events: Iterable[tuple[float | None, str, Json]], name: str) -> EventIndex:
        """The index of a format whose records are not stored as events."""
        index = EventIndex(self, name, self.notices, self.source.limits.json_depth + 2)
        lines: list[str] = []
        size = 0
        for t, kind, payload in events:
            lines.append(jsonio.dumps({"t": t, "k": kind, "d": payload}) + "\n")
            if (size := size + len(lines[-1])) > 256 * 1024:
                index.add(Chunk(index.line_count + 1, len(lines), "".join(lines).encode()))
                lines, size = [], 0
        if lines:
            index.add(Chunk(index.line_count + 1, len(lines), "".join(lines).encode()))
        index.settle()
        return index


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".gif")) and not re.search(r"(^|/)\._", name)


def candidate_json(candidate: Candidate) -> dict[str, Json]:
    window = candidate.window and {"start": candidate.window[0], "end": candidate.window[1]}
    return {name: getattr(candidate, name) for name in ("id", "title", "severity", "t", "message", "frame")} | {
        "window": window
    }


def fields_of(*pairs: tuple[str, Json]) -> Fields:
    """The pairs that have a value, as text."""
    return tuple(
        (name, text) for name, value in pairs if (text := value if isinstance(value, Dated) else jsonio.as_text(value))
    )
