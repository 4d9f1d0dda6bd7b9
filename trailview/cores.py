"""Processes that work on the machine's other cores.

The standard pools cannot say which task killed a process, nor stop one that is under way.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from typing import TYPE_CHECKING, Any

from trailview import runtime

# multiprocessing is imported on use: most commands start no process, and would wait for it.
if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Finished work is cheapest to free while the CPU has it cached.
_MOST_HELPERS = 4  # More would wait for the process that hands out the work.
_NICENESS = 5  # Keys and the screen come first.


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def can_fork() -> bool:
    """A fork has all the imports done, but is safe only while no other thread can hold a lock."""
    return sys.platform == "linux" and threading.active_count() == 1


def helper_count() -> int:
    """How many processes may help with one bundle. None in a worker, nor in a program that only imports trailview."""
    if not runtime.is_the_program() or core_count() == 1:
        return 0
    return min(core_count(), _MOST_HELPERS)


class Worker:
    """A process that gives `work(task)` for each task, in turn. All three are pickled."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        import multiprocessing

        os.environ["PYTHONSAFEPATH"] = "1"  # A new interpreter would import from the current folder, or bundle.
        context = multiprocessing.get_context("fork") if can_fork() else multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, work), daemon=True)
        with redirect_stderr(sys.__stderr__):  # It is handed down, and Textual's stand-in for it is no file.
            self._process.start()
        theirs.close()

    def give(self, task: Any) -> None:
        with suppress(OSError):  # Then it has ended, which reading its answer will show.
            self.connection.send(task)

    def answer(self) -> Any:
        """Raises EOFError or OSError if it has ended."""
        return self.connection.recv()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


def _serve(connection: Connection, work: Callable[[Any], Any]) -> None:
    """A worker's whole life. It ends with its parent, however that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    runtime.become_a_worker()
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError, MemoryError):  # Its parent sees that it has ended, and says or mends that.
        while True:
            connection.send(work(connection.recv()))


def _end_with_the_parent() -> None:
    """The pipe cannot tell of that, since a fork holds both of its ends."""
    import multiprocessing

    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
