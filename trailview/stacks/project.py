"""The app's source files and maps, as far as the source folders hold them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from trailview.files.limits import Limits
from trailview.model.frames import Excerpt, Frame, Site
from trailview.model.notices import Notices
from trailview.stacks import paths
from trailview.stacks.excerpts import excerpt_of, lines_in
from trailview.stacks.folders import SourceFolders
from trailview.stacks.functions import function_around
from trailview.stacks.map_finding import FoundMap, MapFinder
from trailview.stacks.mappings import MapError
from trailview.stacks.parsing import own_frame
from trailview.stacks.source_maps import Original

_LONGEST_PATH = 300
_LONGEST_MINIFIED_NAME = 3
_TEXTS_KEPT = 16
_BUNDLERS_OWN = r"\(webpack\)|webpack/|\[turbopack\]|\0|vite/|__prelude__|<[\w:.-]+>"


class _Mapped(NamedTuple):
    original: Original
    map_path: str


class Project:
    """For one thread at a time."""

    def __init__(self, folders: Iterable[str], limits: Limits, notices: Notices) -> None:
        self._folders = SourceFolders(folders, limits, notices)
        self._maps = MapFinder(self._folders, limits)
        self._mapped: dict[Frame, _Mapped] = {}
        self._lines_of = lru_cache(_TEXTS_KEPT)(lines_in)
        self._lines_in = lru_cache(_TEXTS_KEPT)(self._read_lines)

    # Mapping

    def site(self, frame: Frame) -> Site | None:
        """None where no map fits the frame."""
        if not frame.line or not frame.column:
            return None
        found = self._maps.map_for(frame)
        if found is None:
            return None
        # Hermes gives an offset into its bytecode, which counts from zero.
        column = frame.column if found.map.is_of_bytecode else frame.column - 1
        try:
            original = found.map.original(frame.line - 1, column)
        except MapError as error:
            self._folders.complain(found.path, f"not used, since {error}")
            return None
        if original is not None:
            return self._mapped_site(frame, original, found)
        return Site(frame, is_own=True, is_glue=True) if found.map.reaches(frame.line - 1) else None

    def _mapped_site(self, frame: Frame, original: Original, found: FoundMap) -> Site:
        mapped = self._mapped[frame] = _Mapped(original, found.path)
        file = paths.tidied(original.source)[-_LONGEST_PATH:]
        place = Frame(file, original.line + 1, original.column + 1)
        if original.is_ignored or re.match(_BUNDLERS_OWN, file) or own_frame([place]) is None:
            return Site(place, is_own=False, minified=frame)
        if paths.is_absolute(file) and (path := self._file_of(mapped)):
            place = place._replace(file=self._folders.relative(path))
        function = self._function_at(mapped) or _kept_name(frame, original, found)
        return Site(place._replace(function=function), is_own=True, minified=frame)

    def _function_at(self, mapped: _Mapped) -> str:
        original = mapped.original
        lines = self._lines_in(self._file_of(mapped)) if original.text is None else self._lines_of(original.text)
        return function_around(lines, original.line, original.column) if original.line < len(lines) else ""

    # Lines

    def excerpt(self, site: Site) -> Excerpt | None:
        frame = site.frame
        if site.minified in self._mapped:
            return self._mapped_excerpt(frame, self._mapped[site.minified])
        path = None if frame.is_minified else self._file_of_frame(frame)
        if path is None:
            return None
        return excerpt_of(self._lines_in(path), frame, name=self._folders.relative(path), path=path)

    def _mapped_excerpt(self, frame: Frame, mapped: _Mapped) -> Excerpt | None:
        """The file on disk, unless it is missing or its line is no longer the one that ran."""
        path = self._file_of(mapped)
        on_disk = self._lines_in(path)
        if mapped.original.text is None:
            return excerpt_of(on_disk, frame, name=frame.file, path=path or "")
        as_built = self._lines_of(mapped.original.text)
        if path is None:
            return excerpt_of(as_built, frame, name=frame.file, note="from the source map")
        at_the_line = slice(mapped.original.line, mapped.original.line + 1)
        if on_disk[at_the_line] == as_built[at_the_line]:
            return excerpt_of(on_disk, frame, name=frame.file, path=path)
        return excerpt_of(
            as_built, frame, name=frame.file, path=path, note="as it was built; the file has changed since"
        )

    def _file_of(self, mapped: _Mapped) -> str | None:
        source = mapped.original.source
        beside_the_map = os.path.normpath(os.path.join(os.path.dirname(mapped.map_path), source))
        if self._folders.has(beside_the_map):
            return beside_the_map
        wanted = paths.parts_of(paths.tidied(source))
        return self._folders.best(wanted, self._folders.named(wanted[-1])) if wanted else None

    def _file_of_frame(self, frame: Frame) -> str | None:
        wanted = paths.parts_of_frame(frame)
        if not wanted:
            return None
        namesakes = self._folders.named(wanted[-1])
        if package := paths.jvm_package(frame):
            namesakes = [path for path in namesakes if _declares(self._lines_in(path), package)]
        elif paths.is_dart_package(frame):
            namesakes = [path for path in namesakes if paths.shared_tail(wanted, paths.parts_of(path)) == len(wanted)]
        return self._folders.best(wanted, namesakes)

    def _read_lines(self, path: str | None) -> Sequence[str]:
        data = self._folders.read(path) if path and paths.language_of(path) else None
        return () if data is None else lines_in(data.decode("utf-8", "replace"))


def _declares(lines: Sequence[str], package: str) -> bool:
    return any(line.replace(";", " ").split()[:2] == ["package", package] for line in lines)


def _kept_name(frame: Frame, original: Original, found: FoundMap) -> str:
    """The runtime's name for the function, if the minifier has left that alone."""
    name = frame.function.rpartition(".")[2]
    if len(name) <= _LONGEST_MINIFIED_NAME or not name.isidentifier() or name == "anonymous":
        return ""
    if original.text is None:
        return name if name in found.map.names else ""
    return name if re.search(rf"\b{name}\b", original.text) else ""
