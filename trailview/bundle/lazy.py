"""A value that is worked out once, when first needed, however many threads want it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from trailview.errors import CancelledError
from trailview.model.progress import Progress, no_progress
from trailview.model.waiting import holding

T = TypeVar("T")


class Lazy(Generic[T]):
    """The first caller builds the value, and later ones wait for it.

    A caller who cancels gives up only its wait: others may want the same value, so the build goes on, and stops
    only once `abandoned` is set. A build that raises keeps nothing, and the next caller tries again.
    """

    def __init__(self, build: Callable[[Progress], T], abandoned: threading.Event) -> None:
        self._build = build
        self._abandoned = abandoned
        self._building = threading.Lock()
        self._share = 0.0
        self._built: list[T] = []  # Empty, or the one value.

    def peek(self) -> T | None:
        """The value if it is ready. Never waits."""
        return self._built[0] if self._built else None

    def get(self, progress: Progress = no_progress) -> T:
        if self._built:
            return self._built[0]
        with holding(self._building, while_waiting=lambda: progress(self._share)):
            if not self._built:
                self._build_for(progress)
        return self._built[0]

    def _build_for(self, progress: Progress) -> None:
        is_wanted = True

        def report(share: float) -> None:
            nonlocal is_wanted
            if self._abandoned.is_set():
                raise CancelledError
            self._share = share
            try:
                progress(share)
            except CancelledError:
                is_wanted = False

        self._built.append(self._build(report))
        if not is_wanted:
            raise CancelledError
