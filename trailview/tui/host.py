"""What screens and widgets may ask of the app, which imports them and so cannot be imported by them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from textual.dom import DOMNode
from textual.screen import Screen

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.text.times import Clock
from trailview.tui.jobs import Job, Jobs
from trailview.tui.look import Look
from trailview.tui.settings import Arrival, Settings
from trailview.tui.turns import Turns

T = TypeVar("T")


@dataclass(frozen=True)
class Question(Generic[T]):
    """A line to ask for. `work` makes something of it in a job, and `then` gets that once the prompt has closed.

    If `work` raises TrailviewError, the prompt stays and shows why.
    """

    title: str
    work: Callable[[str, Job], T]
    then: Callable[[T], object]
    hint: str
    value: str = ""
    label: str = ""  # Stands beside the progress of `work`.
    is_path: bool = False  # Tab completes it.


def as_typed(text: str, _job: Job) -> str:
    """The work of a question to which any answer is right."""
    return text


class Unsaved(NamedTuple):
    """Work that would be lost on leaving."""

    what: str
    remedy: str  # The keys that save it.


UNSAVED_MARKS = Unsaved("the unsaved marks", "S")
UNSAVED_DECISIONS = Unsaved("the review's unsaved decisions", "S in the review")


def whether_to_discard(unsaved: Sequence[Unsaved], discard: Callable[[], object]) -> Question[bool]:
    how_to_save = "To save them: Esc, then " + " and ".join(each.remedy for each in unsaved)

    def is_a_yes(answer: str, _job: Job) -> bool:
        word = answer.strip().lower()
        if word not in ("y", "yes", "n", "no", ""):
            raise TrailviewError(f"Nothing is saved yet. {how_to_save}")
        return word.startswith("y")

    def answered(discards: bool) -> None:
        if discards:
            discard()

    what = " and ".join(each.what for each in unsaved)
    return Question(f"Discard {what}?", is_a_yes, answered, hint=f"y and Enter discards them. {how_to_save}")


class Workplace(Protocol):
    """A screen, to those who only run jobs on it and speak through its footer."""

    @property
    def jobs(self) -> Jobs: ...

    def say(self, text: str) -> None: ...

    def warn(self, text: str) -> None: ...


class Host(Protocol):
    @property
    def front(self) -> Workplace: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def look(self) -> Look: ...

    @property
    def turns(self) -> Turns: ...

    def show_screen(self, screen: Screen[None]) -> None:
        """Put a screen in front. The next key waits until it is there."""

    def ask(self, question: Question[T]) -> None: ...

    def explore(self, bundle: Bundle, arrival: Arrival | None, *, follow: bool) -> None:
        """Put an explorer in front of the picker."""

    def show_who_else(self, bundle: Bundle, fingerprint: str) -> None:
        """List the other sessions that have one of this bundle's failures."""

    def remember_clock(self, clock: Clock) -> None:
        """For the bundles that are opened later."""

    def remember_notes(self, file: Path | None) -> None:
        """Likewise."""


def host_of(node: DOMNode) -> Host:
    return cast(Host, node.app)
