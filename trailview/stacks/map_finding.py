"""Which source map in the folders belongs to a frame."""

from __future__ import annotations

import os
from typing import NamedTuple
from urllib.parse import unquote

from trailview.files.limits import Limits
from trailview.model.frames import Frame
from trailview.stacks.folders import MAP_SUFFIX, SourceFolders
from trailview.stacks.mappings import MapError
from trailview.stacks.paths import GENERATED_SUFFIXES, Parts, parts_of, parts_of_frame, shared_tail, tidied
from trailview.stacks.source_maps import SourceMap, data_of, map_url_in


class FoundMap(NamedTuple):
    map: SourceMap
    path: str  # Of the file that holds it.


class MapFinder:
    """The file's whole name must match, so the map of a build with another hash is never taken."""

    def __init__(self, folders: SourceFolders, limits: Limits) -> None:
        self._folders = folders
        self._limits = limits
        self._for_frames: dict[tuple[Parts, bool], FoundMap | None] = {}
        self._for_files: dict[str, FoundMap | None] = {}

    def map_for(self, frame: Frame) -> FoundMap | None:
        if not frame.file.endswith(GENERATED_SUFFIXES):
            return None
        key = (parts_of_frame(frame), frame.is_minified)
        if key not in self._for_frames:
            self._for_frames[key] = self._find(parts_of_frame(frame), is_minified=frame.is_minified)
        return self._for_frames[key]

    def _find(self, wanted: Parts, *, is_minified: bool) -> FoundMap | None:
        best = self._folders.best(wanted, self._namesakes(wanted[-1], is_minified=is_minified))
        if best is None:
            return None
        found = self._of_file(best)
        if found and not is_minified and _is_among_the_sources(wanted, best, found.map):
            return None
        return found

    def _namesakes(self, name: str, *, is_minified: bool) -> list[str]:
        """The maps for a file of this name, and the files of this name that have none beside them."""
        maps = self._folders.named(name + MAP_SUFFIX)
        unpaired = [path for path in self._folders.named(name) if path + MAP_SUFFIX not in maps]
        if is_minified:  # Its map may be kept apart from it, and the source that it was made from may share its name.
            unpaired = [path for path in unpaired if self._of_file(path)]
        return maps + unpaired

    def _of_file(self, path: str) -> FoundMap | None:
        """`path` is a map, or a generated file whose last comment may hold or name one."""
        if path not in self._for_files:
            try:
                self._for_files[path] = self._read(path)
            except MapError as error:
                self._folders.complain(path, f"not used, since {error}")
                self._for_files[path] = None
        return self._for_files[path]

    def _read(self, path: str) -> FoundMap | None:
        data = self._folders.read(path)
        if data is None:
            return None
        if path.endswith(MAP_SUFFIX):
            return FoundMap(SourceMap(data, self._limits), path)
        url = map_url_in(data)
        if url.startswith("data:"):
            return FoundMap(SourceMap(data_of(url), self._limits), path)
        named = self._named_by(unquote(url.partition("?")[0]), beside=path)
        return self._of_file(named) if named else None

    def _named_by(self, url: str, *, beside: str) -> str | None:
        if not url.endswith(MAP_SUFFIX):
            return None
        path = os.path.normpath(os.path.join(os.path.dirname(beside), url))
        if self._folders.has(path):
            return path
        wanted = parts_of(url.removesuffix(MAP_SUFFIX))
        return self._folders.best(wanted, self._folders.named(os.path.basename(path))) if wanted else None


def _is_among_the_sources(wanted: Parts, path: str, source_map: SourceMap) -> bool:
    """`src/a.js` ran as it was written, whatever `dist/a.js.map` may say."""
    as_generated = shared_tail(wanted, parts_of(path.removesuffix(MAP_SUFFIX)))
    namesakes = [source for source in source_map.sources if source.endswith(wanted[-1])]
    return any(shared_tail(wanted, parts_of(tidied(source))) > as_generated for source in namesakes)
