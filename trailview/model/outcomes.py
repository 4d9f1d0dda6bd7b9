"""How something ended, and what went wrong with it."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Ending(Enum):
    """The values are the words for an outcome that has none of its own."""

    SUCCEEDED = "ok"
    FAILED = "failed"
    CANCELLED = "cancelled"
    UNANSWERED = "no answer"
    OPAQUE = "opaque"  # It was answered, but the page may not read how.
    BLOCKED = "blocked"  # By the browser itself.
    UNRECORDED = "end not recorded"


class Outcome(NamedTuple):
    """Two are equal where two things ended alike."""

    ending: Ending
    status: int = 0  # Of HTTP.
    word: str = ""  # The producer's own, such as "timeout".

    @classmethod
    def of_status(cls, status: int) -> Outcome:
        if not status:
            return cls(Ending.UNANSWERED)
        return cls(Ending.FAILED if status >= 400 else Ending.SUCCEEDED, status)

    @property
    def succeeded(self) -> bool:
        return self.ending is Ending.SUCCEEDED

    def __str__(self) -> str:
        return self.word or str(self.status or self.ending.value)


class Problem(NamedTuple):
    """What went wrong. The status or category stands apart from the text, so that nobody need cut it off again."""

    text: str
    status: int = 0
    category: str = ""
    context: str = ""  # What stands around the error's own words: a logger's remark, a service, a job.

    @property
    def names_its_outcome(self) -> bool:
        return bool(self.status or self.category)

    def __str__(self) -> str:
        text = ": ".join(filter(None, (self.context, self.text)))
        if self.status:
            return f"{self.status} {text}".strip()
        if self.category:
            return f"{self.category}: {text}"
        return text
