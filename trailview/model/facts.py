"""What one event means."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from trailview.model.attachments import Fields, Part
from trailview.model.events import Columns, Event, Fault
from trailview.model.frames import Frame
from trailview.model.json import EMPTY, Json, JsonPath


class Fact(NamedTuple):
    """What one event means. `label` and `text` together are its one-line form."""

    label: str
    text: str
    subject: str = ""  # What it is about: an element, "POST /api/checkout", a step.
    outcome: str = ""  # How that ended, in words that are equal when the endings are.
    message: str = ""
    phrase: str = ""  # How a story tells it.
    key: str = ""  # Equal for like things, within a run and across runs.
    marker: str = ""  # The kind of marker it makes, if any.
    fault: Fault | None = None
    frames: tuple[Frame, ...] = ()
    duration: float | None = None
    span: str = ""
    parent: str = ""
    typed: str | None = None
    masked: bool = False
    echo: bool = False  # It may only continue the action before it, as a submit or a new page continues a click.
    settings: Mapping[str, Json] = EMPTY
    fields: Fields = ()
    parts: tuple[Part, ...] = ()
    marks: Mapping[JsonPath, str] = EMPTY

    @property
    def sentence(self) -> str:
        return f"{self.label} {self.text}".strip()


class Kinds(Protocol):
    """What the index asks of a format about single events."""

    def classify(self, kind: str, payload: Json, number: int) -> Columns:
        """The cheap columns. Runs for every event, so it must be quick and never raise.

        Once a kind has been called background, it is not asked about again.
        """

    def describe(self, event: Event, request: Event | None) -> Fact:
        """The fact. `request` is given for a response."""

    def expand(self, event: Event) -> dict[str, Json]:
        """The stored object with its references to other files resolved."""
