"""The answers to "did it fail?": the recorder's, and trailview's own."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    PASS = "pass"  # No failure was found, which is not to say that it worked.
    FAIL = "fail"
    UNFINISHED = "unfinished"
    UNKNOWN = "unknown"  # Nothing could be read.


class Opinion(NamedTuple):
    """The recorder's verdict, by the recorder's own rule."""

    verdict: Verdict
    reason: str = ""  # What failed first, in the recorder's words.
    ended: float | None = None
    is_declared: bool = False  # The producer states its verdict outright, so it holds even without events.
    overlooked: str = ""  # A failure that the small files show, but that the recorder's rule does not count.
    needs_stream: bool = False  # The small files cannot settle it.

    @property
    def is_absent(self) -> bool:
        """Whether this is `NO_OPINION`, which even the stream does not change."""
        return self.verdict is Verdict.UNKNOWN and self.needs_stream


NO_OPINION = Opinion(Verdict.UNKNOWN, needs_stream=True)  # Of a producer that gives no verdict.


class Judgement(NamedTuple):
    """A verdict to show, with the recorder's beside it. Only `triage.verdict` makes one."""

    verdict: Verdict
    reason: str  # What failed, where the verdict is a fail.
    recorder: Opinion

    @property
    def differs_from_recorder(self) -> bool:
        return not self.recorder.is_absent and self.verdict is not self.recorder.verdict
