"""Handing a job's many small results to the screen a few times a second."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from trailview.tui.jobs import Job

T = TypeVar("T")

_SECONDS_PER_BATCH = 0.2


class Batch(Generic[T]):
    """It belongs to the job's thread. `receive` is called on the UI thread."""

    def __init__(self, job: Job, receive: Callable[[Sequence[T]], object]) -> None:
        self._job = job
        self._receive = receive
        self._results: list[T] = []
        self._due = 0.0

    def add(self, result: T) -> None:
        self._results.append(result)

    def progress(self, share: float) -> None:
        """The work reports to this, so that no result waits for a slow one after it."""
        self._job(share)
        if time.monotonic() > self._due:
            self.send()

    def send(self) -> None:
        if self._results:
            self._job.post(self._receive, self._results)
            self._results = []
            self._due = time.monotonic() + _SECONDS_PER_BATCH
