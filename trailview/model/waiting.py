"""Waiting for another thread in a way that can be given up."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_REPORTS = 0.05


@contextmanager
def holding(lock: threading.Lock, *, while_waiting: Callable[[], None]) -> Iterator[None]:
    """Like `with lock`, but `while_waiting` is called now and then, and gives up the wait by raising."""
    while not lock.acquire(timeout=_SECONDS_BETWEEN_REPORTS):
        while_waiting()
    try:
        yield
    finally:
        lock.release()
