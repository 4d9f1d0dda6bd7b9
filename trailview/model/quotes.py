"""The screenshot that goes with an event, and the few lines of it that are worth quoting."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from trailview.model.attachments import Picture


class Scene(NamedTuple):
    picture: Picture
    earlier: Picture | None = None  # To tell what is new.
    delay: float | None = None  # Milliseconds from a failure to its picture. Negative where the picture came first.


class Ground(Enum):
    """Why lines were chosen."""

    NEW = auto()
    ALARMING = auto()
    FIRST = auto()


class QuotedLine(NamedTuple):
    text: str
    row: int  # Among the quote's `rows`. The text may be only a part of it.


class Passage(NamedTuple):
    ground: Ground
    lines: tuple[QuotedLine, ...]


class Quote(NamedTuple):
    passages: tuple[Passage, ...] = ()
    rows: tuple[str, ...] = ()  # All of the picture's text. A mask needs it, since a label may show what a value is.
    left_out: int = 0  # Rows that are not quoted in full.
    frames: int = 1  # Of several, the last is quoted.
    trouble: str = ""  # Why the picture was not read.
