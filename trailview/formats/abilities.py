"""What only some readers can do. A reader has an ability by having all of its methods."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from trailview.events.builder import EventBuilder
from trailview.events.index import EventIndex
from trailview.files.source import Folder
from trailview.model.attachments import Fields, Offer, Picture
from trailview.model.events import Period, Sought
from trailview.model.facts import Fact
from trailview.model.failures import StatedFailure
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.model.overview import Overview, SearchRow
from trailview.model.page import Control
from trailview.model.privacy import PrivacyHints
from trailview.model.progress import Progress
from trailview.model.verdicts import Opinion

if TYPE_CHECKING:
    from trailview.files.lines.picking import LinePicker
    from trailview.model.replay import Stretch, Surroundings
    from trailview.model.timing import Timing


@runtime_checkable
class StatesFailures(Protocol):
    def stated_failures(self, events: EventIndex) -> Sequence[StatedFailure]:
        """What the producer says failed, worst first, as far as no detector can see it in `events`."""


@runtime_checkable
class HasColdStream(Protocol):
    """Reading the events is a cost of its own, which `overview` and `opinion` do without."""

    def first_look(self) -> Overview:
        """As much of the overview as the smallest files give."""

    def overview_with(self, events: EventIndex, known: Overview) -> Overview:
        """`known` with whatever only the stream can add."""

    def opinion_with(self, events: EventIndex) -> Opinion:
        """The recorder's verdict where `opinion` needs the stream."""


@runtime_checkable
class Skimmable(Protocol):
    def is_stream_long(self) -> bool:
        """Whether a skim saves time. It never changes an answer."""

    def skim_events(self, period: Period, progress: Progress) -> EventIndex: ...

    def skim_for(self, sought: Sought, progress: Progress) -> EventIndex | None:
        """With every such event. None where a skim cannot tell."""

    def events_of_the_user(self, progress: Progress) -> EventIndex | None:
        """Actions, keys, pages and notes, under numbers of their own. None where the stream needs a closer look."""


@runtime_checkable
class Followable(Protocol):
    """Events are appended to a log. Without this, following reads the whole bundle anew at each change."""

    def log_name(self) -> str | None:
        """None while there is no log."""

    def read_log(self, progress: Progress) -> EventBuilder:
        """Like `read_events`, which may prefer another file."""

    def moved_to(self) -> Folder | None:
        """Where the bundle lies now that its folder is gone."""


class Plane(StrEnum):
    HOT = "hot"
    COLD = "cold"


@runtime_checkable
class HasAgentTools(Protocol):
    """The producer has tools for agents, whose answers trailview can give."""

    def manifest(self) -> dict[str, Json] | None: ...

    def evidence(self, ref: str) -> dict[str, Json] | None: ...

    def time_of(self, ref: str) -> float | None:
        """When a REF that is no candidate, request id or event number first appears."""

    def events_as_agent(self, period: Period, progress: Progress) -> EventIndex: ...

    def plane_of(self, name: str) -> Plane: ...

    def reading_advice(self) -> Sequence[str]: ...


class RecordedRows(NamedTuple):
    rows: Iterable[SearchRow]
    event_count: int | None  # How many events they were made from, if that is known.
    is_behind: bool  # Whether the stream has more by now.


@runtime_checkable
class HasSearchRows(Protocol):
    def search_rows(self, progress: Progress, picker: LinePicker | None = None) -> RecordedRows | None:
        """With None, rows are made from the events. With a picker, those whose stored lines it picks are enough."""

    def has_many_rows(self) -> bool:
        """Whether a picker saves time."""


@runtime_checkable
class StoresPlainText(Protocol):
    """With this, a search of many bundles passes over those whose bytes lack a word."""

    def files_of_words(self) -> Iterable[str]:
        """The files that hold all that was recorded in words, with no encoding but JSON's."""


@runtime_checkable
class HasPictures(Protocol):
    def pictures(self) -> Sequence[Picture]:
        """Those that events hold or name, in their order. Other picture files are found without this."""


@runtime_checkable
class RecordsScreen(Protocol):
    def video_name(self) -> str | None:
        """The file that holds the recording of the screen, if the bundle has it."""

    def media_timings(self, events: EventIndex) -> Mapping[str, Timing]:
        """When the video and the picture files were taken, by their names, as far as that is known."""


@runtime_checkable
class HasPageHistory(Protocol):
    def has_replay(self) -> bool: ...

    def replay_stretches(self) -> Sequence[Stretch]: ...

    def page_surroundings(self, events: EventIndex) -> Surroundings: ...

    def named(self, events: EventIndex, number: int, control: Control) -> Fact:
        """An action's fact, told by the name of the control that it was aimed at."""


@runtime_checkable
class HasOffers(Protocol):
    def offers(self, event: int | None) -> Sequence[Offer]: ...


@runtime_checkable
class HoldsHttp(Protocol):
    def base_url(self, events: EventIndex, request: int) -> str | None:
        """The URL to which a request's own is relative."""


@runtime_checkable
class HoldsHarEntries(Protocol):
    """With this, an export gives requests as they were recorded, rather than made anew from their facts."""

    def har_entry(self, events: EventIndex, request: int) -> dict[str, Json]: ...


@runtime_checkable
class HoldsSource(Protocol):
    def source_text(self, frame: Frame) -> str | None:
        """The file that a frame lies in, if the bundle itself has it."""


@runtime_checkable
class HoldsRpc(Protocol):
    def rpc_requests(self) -> Sequence[Json]: ...


@runtime_checkable
class KnowsPrivacy(Protocol):
    def privacy_hints(self) -> PrivacyHints: ...

    def producer_redaction(self, events: EventIndex) -> Fields:
        """What the producer says it removed and why, and what it was told to keep."""

    def event_at(self, events: EventIndex, file: str, line: int, path: str) -> int | None:
        """`path` has the keys above a value, with dots between them. It tells where one line holds many events."""


@runtime_checkable
class Repairable(Protocol):
    def repair(self, copy: Path) -> None:
        """Make a scrubbed copy true to itself, as `privacy.subject.Subject.repair` describes."""
