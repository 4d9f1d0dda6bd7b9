"""Work off the UI thread. A job is given frozen values, and hands frozen results back.

These are daemon threads, not Textual's workers, which the process would wait for on quitting.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec, Protocol, TypeVar

from trailview.errors import CancelledError, TrailviewError

T = TypeVar("T")
P = ParamSpec("P")

_SLOW_AFTER_SECONDS = 0.3
_SECONDS_BETWEEN_REPORTS = 0.2


class Owner(Protocol):
    """The screen that jobs run for. Only `call_later` is called from their threads."""

    def call_later(self, callback: Callable[[], None]) -> object: ...

    def status_changed(self) -> None: ...

    def job_ended(self) -> None:
        """Also when it was cancelled."""

    def warn(self, text: str) -> None: ...


class Job:
    """The handle that a piece of work gets. Calling it reports progress, and raises once it is cancelled."""

    def __init__(self, to_ui: Callable[[Callable[[], None]], object], progressed: Callable[[float], None]) -> None:
        self._to_ui = to_ui
        self._progressed = progressed
        self._cancelled = threading.Event()
        self._next_report = time.monotonic() + _SLOW_AFTER_SECONDS

    def __call__(self, share: float) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        now = time.monotonic()
        if now > self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self.post(self._progressed, share)

    def post(self, receive: Callable[P, object], *results: P.args, **named: P.kwargs) -> None:
        """Hand results to the UI thread, unless the job is cancelled before they get there."""

        def deliver() -> None:
            if not self._cancelled.is_set():
                receive(*results, **named)

        self._to_ui(deliver)

    def wait(self, seconds: float) -> None:
        if self._cancelled.wait(seconds):
            raise CancelledError

    def cancel(self) -> None:
        self._cancelled.set()


@dataclass
class _Running:
    """What the UI thread knows of a job."""

    job: Job
    label: str
    holds_keys: bool
    began: float = field(default_factory=time.monotonic)
    share: float | None = None

    @property
    def is_slow(self) -> bool:
        return time.monotonic() - self.began > _SLOW_AFTER_SECONDS


class Jobs:
    """The jobs of one screen, by name. A new job cancels the running one of the same name."""

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._running: dict[str, _Running] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._running

    @property
    def names(self) -> set[str]:
        return set(self._running)

    @property
    def slow(self) -> set[str]:
        return {name for name, running in self._running.items() if running.is_slow}

    @property
    def holding_keys(self) -> set[str]:
        return {name for name, running in self._running.items() if running.holds_keys}

    @property
    def status(self) -> str:
        for running in self._running.values():
            if running.share is not None:
                return f"{running.label} {running.share:.0%}"
        return ""

    def run(
        self,
        name: str,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        *,
        label: str = "",
        failed: Callable[[TrailviewError | OSError], object] | None = None,
        holds_keys: bool = False,
        is_daemon: bool = True,
    ) -> None:
        """`work` runs on a thread of its own, and then `done` or `failed` on the UI thread.

        A job with a `label` shows its progress. One that `holds_keys` is the work of a key, so later keys wait for it.
        """
        self.cancel(name)
        job = Job(self._owner.call_later, partial(self._progressed, name))
        self._running[name] = _Running(job, label, holds_keys)

        def in_thread() -> None:
            try:
                result = work(job)
            except CancelledError:
                return
            except (TrailviewError, OSError) as error:
                job.post(self._ended, name, partial(failed or self._warn, error))
            except Exception as bug:
                job.post(_raise, bug)  # On the UI thread it ends the app in good order.
            else:
                job.post(self._ended, name, partial(done, result))

        threading.Thread(target=in_thread, name=name, daemon=is_daemon).start()

    def cancel(self, name: str) -> None:
        if name in self._running:
            self._running[name].job.cancel()
            self._forget(name)

    def cancel_all(self) -> None:
        """For a screen that is closing, and so is not told."""
        for running in self._running.values():
            running.job.cancel()
        self._running.clear()

    def _progressed(self, name: str, share: float) -> None:
        running = self._running[name]
        if running.label:
            running.share = share
            self._owner.status_changed()

    def _ended(self, name: str, hand_over: Callable[[], object]) -> None:
        self._forget(name)
        hand_over()

    def _forget(self, name: str) -> None:
        running = self._running.pop(name)
        if running.share is not None:
            self._owner.status_changed()
        self._owner.job_ended()

    def _warn(self, error: Exception) -> None:
        self._owner.warn(str(error))


def _raise(error: Exception) -> None:
    raise error
