"""What one event means. Triage decides on the meaning alone, so the wording can change freely."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, Protocol, runtime_checkable

from trailview.model.attachments import Attachments, Picture
from trailview.model.events import Columns, Event, Shape
from trailview.model.frames import Frame, Stack
from trailview.model.json import Json
from trailview.model.outcomes import Outcome, Problem

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")  # As HTTP calls those that change nothing.
PREFLIGHT = "(CORS preflight)"  # The operation of the request by which a browser asks leave for another.


class Wording(NamedTuple):
    label: str  # A word or a sign for the column before the text.
    text: str
    phrase: str = ""  # How a story tells it. Without one, a story leaves it out.


class Echo(NamedTuple):
    """It may only continue the action before it, as a submit or a new page continues a click."""


class Typing(NamedTuple):
    value: str  # All that the field holds after it.
    is_masked: bool


class FieldChange(NamedTuple):
    """The page, and not the user, changed what a field holds."""

    typing_key: str  # The `key` that typing into this field has.
    value: str
    is_masked: bool


class SpanPlace(NamedTuple):
    """Where it stands in a span tree. A log line has only a parent."""

    id: str = ""
    parent: str = ""
    call: Call | None = None  # Where the span stands for an HTTP request.


class Settings(NamedTuple):
    values: Mapping[str, Json]


class Number(NamedTuple):
    label: str
    shown: str


class Numbers(NamedTuple):
    """The figures that one region of a page shows."""

    region: str
    items: tuple[Number, ...]


class EarlierRun(NamedTuple):
    """It happened before this recording began, so nothing in the recording set it off."""

    t: float | None = None


class JobStep(NamedTuple):
    """A background job's start or its end. The two have the same name and id."""

    name: str
    id: str  # Empty where none was recorded.
    has_ended: bool


class Vantage(StrEnum):
    """Who recorded a request."""

    CLIENT = "client"
    SERVER = "server"  # The backend that took it.
    OUTGOING = "outgoing"  # A backend that made it.


class Channel(NamedTuple):
    """A socket or an event source."""

    url: str


class Resource(StrEnum):
    """What a browser fetched something for."""

    API = "API call"  # Also whatever is not known to be anything else.
    DOCUMENT = "document"
    SCRIPT = "script"
    STYLE = "style sheet"
    EXTRA = "extra"  # A picture, a font, a beacon: a page works without it.


class Call(NamedTuple):
    """What a request or its answer is, beyond its HTTP."""

    method: str
    url: str
    operation: str = ""  # Of GraphQL, its name.
    is_write: bool = False
    vantage: Vantage = Vantage.CLIENT
    resource: Resource = Resource.API


Detail = Echo | Typing | FieldChange | SpanPlace | Settings | Numbers | EarlierRun | JobStep | Call | Channel


class Covered(NamedTuple):
    """A control that lay beneath the element which got a click."""

    name: str  # As far as the event has it.
    key: str  # Equal for it in any run.
    by: str  # What lay over it.
    id: str = ""
    text: str = ""  # Which may be masked.
    position: int | None = None  # Among its siblings with the same tag, from 1.


class Aim(NamedTuple):
    """What a click or a keystroke was aimed at."""

    tag: str  # Of the element that was hit, in lower case. Empty where it is not known.
    place: str  # Equal for one control, and different for two, within a run.
    takes_input: bool = False  # Then a click on it only leads up to the typing or the choice.
    text: str = ""  # The element's text as the event has it, which may be masked.
    lacks_pointer: bool = False  # A click that a key or a script made.
    covers: Covered | None = None
    promises_effect: bool = False  # Known only from a page replay.
    is_secret: bool = False  # A field for a password or a one-time code.


class Fact(NamedTuple):
    wording: Wording
    subject: str = ""  # What it is about: an element, "POST /api/checkout", a step.
    key: str = ""  # Equal for like things, within a run and across runs.
    outcome: Outcome | None = None
    problem: Problem | None = None  # Always there where the event's shape has a fault.
    duration: float | None = None  # Of an action, how long it went on after its time.
    frames: tuple[Frame, ...] = ()
    detail: Detail | None = None
    attachments: Attachments = Attachments()
    aim: Aim | None = None
    origin: str = ""  # Of a page, the scheme and host that served it.
    other_stacks: tuple[Stack, ...] = ()  # To try in turn where `frames` has none of the app's own.
    returned: Json = None  # What a read or a call gave, for comparing runs, where no `Http` part holds it.
    redirect: str = ""  # Of an answer, the absolute address to which it sends the client on.

    @property
    def sentence(self) -> str:
        """Its one-line form."""
        return f"{self.wording.label} {self.wording.text}".strip()

    @property
    def stacks(self) -> tuple[Stack, ...]:
        return tuple(filter(None, (self.frames, *self.other_stacks)))

    @property
    def is_echo(self) -> bool:
        return isinstance(self.detail, Echo)

    @property
    def typing(self) -> Typing | None:
        return self.detail if isinstance(self.detail, Typing) else None

    @property
    def call(self) -> Call | None:
        return self.detail if isinstance(self.detail, Call) else self.span.call

    @property
    def span(self) -> SpanPlace:
        return self.detail if isinstance(self.detail, SpanPlace) else SpanPlace()

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in self.attachments.parts if isinstance(part, Picture)]


@runtime_checkable
class HasPlainEvents(Protocol):
    """With this, kinds let a long stream be indexed without most of its payloads being parsed."""

    telling_fields: tuple[str, ...]

    def is_plain(self, shape: Shape) -> bool:
        """Whether an event of this shape shares its columns with all of its kind that have its `telling_fields`."""


class Kinds(Protocol):
    """What the index asks of a format about single events."""

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        """The cheap columns. Runs for every event, so it must be quick and never raise.

        Once a kind has been called background, it is not asked about again.
        """

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        """Runs only for events that something looks at, on any thread. `request` is given for a response."""

    def expand(self, event: Event) -> dict[str, Json]:
        """The stored object with its references to other files resolved."""
