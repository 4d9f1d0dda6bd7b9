"""What a user should know about how a bundle was read."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple


class NoticeKind(Enum):
    DAMAGE = auto()  # Something is there, but cannot be read as it should.
    MISSING = auto()  # Something is not there.
    LIMIT = auto()  # Something was left out at a size limit, the producer's or trailview's.
    CONDITION = auto()  # The state that the recording is in: live, stale, rotated.
    LOCATION = auto()  # About the files and folders of this machine, which are nothing for a ticket.
    SETTINGS = auto()  # Which settings file is in use. It is no warning, and nothing for a ticket either.
    ADVICE = auto()  # About one answer, rather than about the bundle.

    @property
    def is_local(self) -> bool:
        return self in (NoticeKind.LOCATION, NoticeKind.SETTINGS)


class Notice(NamedTuple):
    kind: NoticeKind
    text: str
    file: str = ""  # The file that it is about, if it is about one.
    topic: str = ""  # Set where a later notice on the same file and topic replaces this one.

    def __str__(self) -> str:
        if self.file:
            return f"{self.file}: {self.text}"
        return self.text


class Notices:
    """A bundle's notices, each kept once and in order. Any thread may add to them and read them."""

    def __init__(self) -> None:
        self._notices: dict[tuple[str, str], Notice] = {}
        self._lock = threading.Lock()

    def add(self, kind: NoticeKind, text: str, *, file: str = "", topic: str = "") -> None:
        self.keep(Notice(kind, text, file, topic))

    def keep(self, notice: Notice) -> None:
        with self._lock:
            self._notices[notice.file, notice.topic or notice.text] = notice

    def withdraw(self, is_outdated: Callable[[Notice], bool]) -> None:
        with self._lock:
            self._notices = {key: notice for key, notice in self._notices.items() if not is_outdated(notice)}

    @contextmanager
    def withdrawing(self, is_outdated: Callable[[Notice], bool]) -> Iterator[None]:
        """Withdraw them now, and put them back if the work that outdates them does not succeed."""
        outdated = list(filter(is_outdated, self))
        self.withdraw(lambda notice: notice in outdated)
        try:
            yield
        except BaseException:
            for notice in outdated:
                self.keep(notice)
            raise

    def __iter__(self) -> Iterator[Notice]:
        with self._lock:
            return iter(list(self._notices.values()))
