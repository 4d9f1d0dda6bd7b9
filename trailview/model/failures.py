"""What went wrong."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from trailview.model.events import Fault
from trailview.model.frames import Excerpt, Frame, Stack
from trailview.model.outcomes import Problem

_KINDS = {
    Fault.EXCEPTION: "backend_exception",
    Fault.SERVER: "failed_request",
    Fault.REPORTED: "failure_in_answer",
    Fault.WORKER: "worker_error",
    Fault.PAGE: "app_error",
    Fault.UNENDED: "never_ended",
    Fault.PAGE_LOOP: "page_loop",
    Fault.LOOP: "request_loop",
    Fault.DUPLICATE: "duplicate_write",
    Fault.CLIENT: "refused_request",
    Fault.LOGGED: "logged_error",
    Fault.COVERED: "covered_control",
    Fault.DEAD: "dead_control",
    Fault.SLOW: "slow_request",
    Fault.SHOWN: "shown_error",
    Fault.INCONCLUSIVE: "inconclusive_request",
    Fault.STATED: "stated",
}


class Chain(NamedTuple):
    """The events of one occurrence of a failure."""

    cause: int
    events: tuple[int, ...]
    trigger: int | None = None
    inferred: frozenset[int] = frozenset()  # Joined by time alone.


class Noise(StrEnum):
    """Why something that looks like a failure is set aside. The values are shown."""

    IGNORED = "ignored by trailview.toml"
    THIRD_PARTY = "a third party's, and nothing followed for the user"
    EXTENSION = "a browser extension's"
    SCRIPT_ERROR = "from another site's script, of which the browser tells nothing"
    RESIZE_OBSERVER = "a harmless warning of the browser's"
    WARNING = "only a warning to developers"
    FAVICON = "only the tab's icon"
    OPAQUE = "an answer that the page may not read"
    CANCELLED = "called off"
    RECONNECT = "a connection that reconnects"
    NOT_SIGNED_IN = "refused before signing in"
    CORRECTED = "a mistake that the user then corrected"
    RETRIED = "the app tried again, and it worked"
    BLOCKED = "blocked by the browser itself"
    UNRECORDED = "the recording does not say how it ended"
    EXTRA = "only a picture, a font, a beacon or the like"
    TOLERATED = "the test went on in spite of it"


class FailedStep(NamedTuple):
    """The step at which a test failed. It is usually the symptom of something that broke before it."""

    message: str
    t: float | None  # When it gave up.
    event: int | None
    began: float | None = None
    stack: Stack = ()
    log: tuple[str, ...] = ()  # What the runner tried meanwhile.
    frame: Frame | None = None
    excerpt: Excerpt | None = None


class Failure(NamedTuple):
    """One thing that went wrong, with its repeats merged. `event` is the N of `@N`."""

    t: float | None
    event: int | None
    message: str  # The headline.
    problem: Problem  # The same without its request, for a story.
    frame: Frame | None = None
    request: str | None = None
    trigger: str | None = None
    times: int = 1
    chains: tuple[Chain, ...] = ()
    stacks: tuple[Stack, ...] = ()  # As recorded. `frame` is from the first that has a frame of the app's own.
    minified_frame: Frame | None = None  # Set where `frame` came through a source map.
    excerpt: Excerpt | None = None
    fault: Fault = Fault.STATED
    fingerprint: str = ""  # Equal for one bug in any session.
    shown: str | None = None  # What the page said.
    is_background: bool = False  # It is known to be a poll's, which is more than that its trigger is unknown.
    reason: Noise | None = None  # Set where it is noise.
    screenshot: str | None = None  # The name of the picture that goes with it.
    provider: str = ""  # The outside service that failed, where the producer names one.
    step: FailedStep | None = None  # The step of a test that it is, or that it made fail.

    @property
    def symptom(self) -> FailedStep | None:
        """The failed step, where the failure is something else that lies behind it."""
        return None if self.fault is Fault.STATED else self.step

    @property
    def kind(self) -> str:
        return _KINDS[self.fault]

    @property
    def trigger_inferred(self) -> bool:
        """No producer records what set something off, so a trigger is always inferred."""
        return self.trigger is not None


class StatedFailure(NamedTuple):
    """A failure in its producer's words."""

    message: str
    t: float | None
    event: int | None = None  # The one that states it, if the stream has one.
    request: str | None = None
    events: tuple[int, ...] = ()  # All that belong to it.
    times: int = 1
    provider: str = ""
    step: FailedStep | None = None  # Set where triage is to look for a cause behind it.
