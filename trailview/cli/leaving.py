"""Ending the process while a job is still at work."""

from __future__ import annotations

import atexit
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def leaving_jobs_behind() -> Iterator[None]:
    """Around code that ends in `sys.exit`.

    Python's shutdown kills a daemon thread as it returns from native code, and in OCR's that aborts the process.
    Waiting for it would take seconds. So where one is left, the shutdown is cut short. That is after the other threads
    have ended, and after the exit handlers that were registered inside, such as those of temporary files.
    """
    code: int | None = None

    def leave() -> None:
        if code is None or threading.active_count() == 1:
            return
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):  # The terminal may be gone.
                stream.flush()
        os._exit(code)

    atexit.register(leave)
    try:
        yield
    except SystemExit as ending:
        if isinstance(ending.code, int):
            code = ending.code
        raise
