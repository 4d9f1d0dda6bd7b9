"""The page as the user saw it at one moment."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, NamedTuple


class Purpose(Enum):
    """What an element is to a reader, by its tag, its ARIA role or its class."""

    NONE = auto()
    HEADING = auto()
    LINK = auto()
    BUTTON = auto()  # Also a tab, a menu item and the like.
    FIELD = auto()  # One to type into.
    SELECT = auto()  # Its children are its options.
    CHECKBOX = auto()  # Also a switch.
    RADIO = auto()
    IMAGE = auto()
    DIALOG = auto()
    MESSAGE = auto()  # An alert, a toast or a validation message.


class Words(NamedTuple):
    """A visible text node, with its white space as recorded."""

    id: int
    text: str


class Entered(NamedTuple):
    """What the user last put into a field."""

    value: str  # Masked by the recorder.
    is_checked: bool | None = None


@dataclass(slots=True, eq=False)  # With `frozen` in place of `Final`, making one would take four times as long.
class Box:
    """An element that is displayed. One that has not changed is the same object from one moment to the next."""

    id: Final[int]
    tag: Final[str]
    attributes: Final[Mapping[str, str]]
    style: Final[Mapping[str, str]]  # The properties in `page.css.properties`, resolved. `display` is always there.
    purpose: Final[Purpose]
    children: Final[tuple[Box | Words, ...]]
    entered: Final[Entered | None] = None  # None where nothing was entered, or the page itself filled it in.


class Page(NamedTuple):
    """`root` is None where the page is not known. `caveat` then says why, and otherwise what may be missing."""

    t: float | None
    url: str | None = None
    root: Box | None = None
    caveat: str = ""
    clicked: int | None = None  # The id of the box that has just been clicked or typed into.
    appeared: frozenset[int] = frozenset()  # The ids of the words that have just appeared.
    settled_at: float | None = None  # Set where it is shown as it stood a moment after `t`, once it had answered.

    @property
    def shown_at(self) -> float | None:
        return self.t if self.settled_at is None else self.settled_at


class Control(NamedTuple):
    """What an action was aimed at."""

    name: str  # Its visible or accessible label. Empty if it has none.
    purpose: Purpose
    place: str  # Equal for one control, whatever part of it was hit.
    row: str = ""  # The first words of its row in a table or a list, which tell it from its like.
    is_checked: bool | None = None
    promises_effect: bool = False  # A click on it ought to change the page or send something.


class Saying(Enum):
    MESSAGE = auto()
    DIALOG = auto()  # The text is its title.
    SENTENCE = auto()  # Text that appeared alone, and that nothing marks as a message.
    BLANK = auto()


class Tone(Enum):
    PLAIN = auto()
    HINT = auto()  # About what was put into a field.
    REFUSAL = auto()  # A banner that turns the user's input down.
    ALARM = auto()  # Something did not work.
    EXCEPTION = auto()  # Words that were meant for a programmer.


class Said(NamedTuple):
    """Something that the page told its user."""

    t: float
    how: Saying
    text: str = ""
    tone: Tone = Tone.PLAIN

    @property
    def tells_of_trouble(self) -> bool:
        return self.how is Saying.BLANK or self.tone in (Tone.REFUSAL, Tone.ALARM, Tone.EXCEPTION)


class Effect(NamedTuple):
    """A change to the page that is more than a ripple or a focus ring."""

    t: float
    place: int  # The id of the node in which it happened.
    is_an_attribute: bool = False  # No node came or went, and no text changed.


class Appearance(NamedTuple):
    """A line of text, and when it came onto the screen."""

    t: float
    text: str
