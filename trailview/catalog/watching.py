"""Noticing the bundles that come, go, grow or are finished under a folder."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trailview.catalog.entries import Entry, entry_of
from trailview.errors import TrailviewError
from trailview.files.source import Source
from trailview.formats.walking import Found, walk
from trailview.model.progress import Progress

_Sizes = tuple[tuple[str, int | None], ...]


class Changes(NamedTuple):
    listed: list[Entry]  # New, or to be read anew.
    gone: set[str]


class Watcher:
    """A finished bundle is taken to stay as it is. One that is unfinished or damaged may still be being written."""

    def __init__(self, root: Source, known: Iterable[Entry], *, lenient: bool) -> None:
        self._root = root
        self._lenient = lenient
        self._paths: set[str] = set()
        self._unsettled: dict[str, _Sizes | None] = {}
        for entry in known:
            self._paths.add(entry.path)
            if entry.identity.is_live or entry.problem:
                self._unsettled[entry.path] = None

    def changes(self, progress: Progress) -> Changes:
        present = set()
        listed = []
        for found in walk(self._root):
            progress(0)
            path = found.source.label
            present.add(path)
            is_settled = path in self._paths and path not in self._unsettled
            if not is_settled and (entry := self._if_changed(found)):
                listed.append(entry)
        gone = self._paths - present
        self._paths = present
        self._unsettled = {path: sizes for path, sizes in self._unsettled.items() if path in present}
        return Changes(listed, gone)

    def _if_changed(self, found: Found) -> Entry | None:
        """A new one counts as unsettled until it has been seen twice alike, since it may be in the middle of a copy."""
        path = found.source.label
        sizes = _sizes_in(found.source)
        entry = entry_of(found, lenient=self._lenient)
        if sizes != self._unsettled.get(path):
            self._unsettled[path] = sizes
            return entry
        if not entry.identity.is_live and not entry.problem:
            del self._unsettled[path]
        return None


def _sizes_in(source: Source) -> _Sizes:
    try:
        return tuple((name, source.size(name)) for name in sorted(source.children().files))
    except TrailviewError:
        return ()  # It has just been moved, and its entry says so.
