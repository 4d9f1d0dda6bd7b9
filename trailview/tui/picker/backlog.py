"""Which bundle to look at next. The UI thread adds to it and says what is on screen, and a job takes from it."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trailview.catalog.entries import Entry


class Chore(NamedTuple):
    entry: Entry
    reads: bool  # Otherwise only its hot files are asked.


class Backlog:
    """The rows on screen come first. Then all get the recorder's verdict, which is quick, and then trailview's."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._to_examine: OrderedDict[str, Entry] = OrderedDict()
        self._to_read: OrderedDict[str, Entry] = OrderedDict()
        self._on_screen: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self._to_read)

    def add(self, listed: Iterable[Entry]) -> None:
        with self._lock:
            for entry in listed:
                self._to_read[entry.path] = entry
                if entry.judgement is None and not entry.identity.is_live:
                    self._to_examine[entry.path] = entry

    def prefer(self, paths: Sequence[str]) -> None:
        self._on_screen = paths

    def take(self) -> Chore | None:
        with self._lock:
            for path in self._on_screen:
                if path in self._to_examine:
                    return Chore(self._to_examine.pop(path), reads=False)
            for path in self._on_screen:
                if path in self._to_read:
                    return Chore(self._to_read.pop(path), reads=True)
            if self._to_examine:
                return Chore(self._to_examine.popitem(last=False)[1], reads=False)
            if self._to_read:
                return Chore(self._to_read.popitem(last=False)[1], reads=True)
            return None
