"""Working through many bundles on all cores. One that cannot be read, or ends its process, stops none of the others."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from trailview.catalog.addresses import Address, address_of
from trailview.cores import Worker, can_fork, core_count
from trailview.errors import CancelledError, TrailviewError, cause_of, crash_line
from trailview.formats.walking import Found
from trailview.model.progress import Progress, no_progress

T = TypeVar("T")

_TASKS_AHEAD = 3  # For each process, so that none waits for the next.
_SECONDS_BETWEEN_REPORTS = 0.1
_WORTH_NEW_INTERPRETERS = 24  # Small bundles. Fewer are read in the time that one takes to start.


class Task(NamedTuple, Generic[T]):
    found: Found
    work: Callable[[Found, Progress], T]  # It is pickled, and so is its answer.


class Trouble(NamedTuple):
    """Why there is no answer."""

    cause: str


class Done(NamedTuple, Generic[T]):
    number: int  # Of its task, from 0.
    answer: T | Trouble


def processes_for(bundle_count: int) -> int:
    """For quick work on each. 0 where it is better done in this process."""
    fewest = 2 if can_fork() else _WORTH_NEW_INTERPRETERS
    return core_count() if bundle_count >= fewest else 0


def run_tasks(tasks: Iterable[Task[T]], processes: int, progress: Progress) -> Iterator[Done[T]]:
    """As they end. A task is taken only just before it begins. `progress` is called to let it cancel, and told 0."""
    pool = _Pool(processes)
    try:
        for number, task in enumerate(tasks):
            progress(0)
            address = address_of(task.found) if processes else None
            if address is None:
                yield Done(number, attempt(task.work, task.found, lambda _share: progress(0)))
                continue
            pool.give(_Given(number, task.work, address))
            while pool.is_full:
                yield from pool.collect(progress)
        while pool.is_busy:
            yield from pool.collect(progress)
    finally:
        pool.stop()


def in_order(tasks: Iterable[Task[T]], count: int, processes: int, progress: Progress) -> Iterator[Done[T]]:
    """Like `run_tasks`, in their order, and with the share of `count` that is done."""
    awaited = 0
    early: dict[int, Done[T]] = {}

    def report(_zero: float) -> None:
        progress((awaited + len(early)) / count)

    for done in run_tasks(tasks, processes, report):
        early[done.number] = done
        while awaited in early:
            yield early.pop(awaited)
            awaited += 1


def attempt(work: Callable[[Found, Progress], T], place: Found | Address, progress: Progress) -> T | Trouble:
    try:
        return work(place.found() if isinstance(place, Address) else place, progress)
    except CancelledError:
        raise
    except TrailviewError as error:
        return Trouble(cause_of(error))
    except OSError as error:
        return Trouble(f"cannot be read ({error.strerror})")
    except MemoryError:
        return Trouble("out of memory")
    except Exception as bug:
        return Trouble(crash_line(bug))


class _Given(NamedTuple):
    number: int
    work: Callable[[Found, Progress], Any]
    address: Address


class _Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[_Worker] = []

    @property
    def is_busy(self) -> bool:
        return any(worker.given for worker in self._workers)

    @property
    def is_full(self) -> bool:
        return sum(len(worker.given) for worker in self._workers) >= self._size * _TASKS_AHEAD

    def give(self, given: _Given) -> None:
        if len(self._workers) < self._size and all(worker.given for worker in self._workers):
            self._workers.append(_Worker())
        min(self._workers, key=lambda worker: len(worker.given)).take_on(given)

    def collect(self, progress: Progress) -> Iterator[Done[Any]]:
        from multiprocessing.connection import wait  # Deferred: most commands start no process.

        busy = [worker for worker in self._workers if worker.given]
        ready = wait([worker.connection for worker in busy], _SECONDS_BETWEEN_REPORTS)
        progress(0)
        for worker in busy:
            if worker.connection in ready:
                yield self._answer_of(worker)

    def _answer_of(self, worker: _Worker) -> Done[Any]:
        number = worker.given.popleft().number
        try:
            return Done(number, worker.answer())
        except (EOFError, OSError):
            worker.stop()
            self._workers.remove(worker)
            for given in worker.given:
                self.give(given)
            return Done(number, Trouble("the process that read it was ended, perhaps for lack of memory"))

    def stop(self) -> None:
        for worker in self._workers:
            worker.stop()


class _Worker(Worker):
    def __init__(self) -> None:
        super().__init__(_carry_out)
        self.given: deque[_Given] = deque()

    def take_on(self, given: _Given) -> None:
        self.given.append(given)
        self.give(given)


def _carry_out(given: _Given) -> object:
    return attempt(given.work, given.address, no_progress)
