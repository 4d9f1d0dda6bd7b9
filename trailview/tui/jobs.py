"""Work off the UI thread. A new job cancels the running one of the same name.

These are daemon threads, not Textual's workers, which the process would wait for on quitting.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from trailview.errors import CancelledError, TrailviewError

T = TypeVar("T")
_PATIENCE, _REPORT_EVERY = 0.3, 0.2


class Job:
    """The handle that a piece of work gets. Calling it reports progress, and raises once it is cancelled."""

    def __init__(self, jobs: Jobs, label: str) -> None:
        self._jobs, self.label = jobs, label
        self.share: float | None = None
        self.cancelled = threading.Event()
        self._next_report = time.monotonic() + _PATIENCE

    def __call__(self, share: float) -> None:
        if self.cancelled.is_set():
            raise CancelledError
        if self.label and time.monotonic() > self._next_report:
            self.share, self._next_report = share, time.monotonic() + _REPORT_EVERY
            self.post(self._jobs.changed)

    def post(self, receive: Callable[..., object], *results: object) -> None:
        """Hand results to the UI thread, unless the job is cancelled before they get there."""
        self._jobs.to_ui(lambda: None if self.cancelled.is_set() else receive(*results))

    def wait(self, seconds: float) -> None:
        if self.cancelled.wait(seconds):
            raise CancelledError


class Jobs:
    def __init__(
        self,
        to_ui: Callable[[Callable[[], object]], object],
        changed: Callable[[], object],
        failed: Callable[[str], object],
    ) -> None:
        self.to_ui, self.changed, self._failed = to_ui, changed, failed
        self._running: dict[str, Job] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._running

    @property
    def names(self) -> set[str]:
        return set(self._running)

    @property
    def status(self) -> str:
        return next((f"{job.label} {job.share:.0%}" for job in self._running.values() if job.share is not None), "")

    def run(self, name: str, work: Callable[[Job], T], done: Callable[[T], object] | None = None, label: str = "",
            failed: Callable[[str], object] | None = None, *, daemon: bool = True) -> None:  # fmt: skip
        self.cancel(name)
        job = self._running[name] = Job(self, label)

        def finish(then: Callable[[], object]) -> object:
            del self._running[name]
            if job.share is not None:
                self.changed()
            return then()

        def in_thread() -> None:
            try:
                result = work(job)
            except CancelledError:
                return
            except (TrailviewError, OSError) as error:
                job.post(finish, partial(failed or self._failed, str(error)))
            except Exception as bug:
                job.post(finish, partial(_raise, bug))  # On the UI thread it ends the app in good order.
            else:
                job.post(finish, partial(done, result) if done else lambda: None)

        threading.Thread(target=in_thread, name=name, daemon=daemon).start()

    def cancel(self, name: str) -> bool:
        job = self._running.pop(name, None)
        if job is not None:
            job.cancelled.set()
            if job.share is not None:
                self.changed()
        return job is not None

    def cancel_all(self) -> None:
        while self._running:
            self._running.popitem()[1].cancelled.set()


def _raise(error: Exception) -> None:
    raise error
