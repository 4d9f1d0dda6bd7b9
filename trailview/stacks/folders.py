"""The folders that the user named for source. No file outside them is ever opened."""

from __future__ import annotations

import os
import stat
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from functools import cached_property

from trailview.files.limits import Limits
from trailview.model.notices import NoticeKind, Notices
from trailview.stacks.paths import GENERATED_SUFFIXES, LANGUAGES, Parts, parts_of, shared_tail
from trailview.text.words import byte_size

MAP_SUFFIX = ".map"
_WANTED_SUFFIXES = (*LANGUAGES, *GENERATED_SUFFIXES, MAP_SUFFIX)
_SKIPPED_FOLDERS = frozenset({"node_modules", ".git", ".hg", ".venv", "site-packages", "__pycache__"})
# Such a file is known by its folder, so its name alone proves nothing.
_NAMED_BY_THEIR_FOLDER = frozenset({"index", "__init__", "mod", "page", "+page", "route", "layout", "views", "models"})
_MOST_COPIES = 8
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class SourceFolders:
    """They are walked once, when a file is first looked for. All paths that it gives are absolute."""

    def __init__(self, folders: Iterable[str], limits: Limits, notices: Notices) -> None:
        self._roots = sorted({os.path.realpath(folder) for folder in folders}, key=len)
        self._limits = limits
        self._notices = notices

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def has(self, path: str) -> bool:
        return path in self.named(os.path.basename(path))

    def relative(self, path: str) -> str:
        """From the outermost folder that holds it."""
        return "/".join(self._relative_parts(path)[0])

    def complain(self, path: str, text: str) -> None:
        self._notices.add(NoticeKind.LOCATION, text, file=path)

    # Matching

    def best(self, wanted: Parts, paths: Sequence[str]) -> str | None:
        """The path whose end is most like `wanted`, where a map stands for its generated file. Never a guess."""
        likeness = {path: self._likeness(wanted, path) for path in paths if self._may_be(wanted, path)}
        greatest = max(likeness.values(), default=None)
        best = [path for path in likeness if likeness[path] == greatest]
        if len(best) > 1 and not self._are_copies(best):
            self.complain("/".join(wanted), f"{len(best)} files match it equally well; give --source a narrower folder")
            return None
        return best[0] if best else None

    def _likeness(self, wanted: Parts, path: str) -> tuple[int, bool]:
        generated = path.removesuffix(MAP_SUFFIX)
        return shared_tail(wanted, parts_of(generated)), wanted in self._relative_parts(generated)

    def _may_be(self, wanted: Parts, path: str) -> bool:
        generated = path.removesuffix(MAP_SUFFIX)
        if os.path.splitext(wanted[-1])[0] not in _NAMED_BY_THEIR_FOLDER:
            return True
        has_no_folder = len(wanted) == 1 or os.path.dirname(generated) in self._roots
        return has_no_folder or shared_tail(wanted, parts_of(generated)) > 1

    def _are_copies(self, paths: Sequence[str]) -> bool:
        return len(paths) <= _MOST_COPIES and all(self.read(paths[0]) == self.read(path) for path in paths[1:])

    def _relative_parts(self, path: str) -> list[Parts]:
        """From each folder that holds it."""
        return [parts_of(path.removeprefix(root)) for root in self._roots if path.startswith(os.path.join(root, ""))]

    # Reading

    def read(self, path: str) -> bytes | None:
        """None for anything but a plain file within the folders, which is checked again since the walk may be old."""
        if not self.has(path) or os.path.realpath(path) != path:
            return None
        try:
            with open(os.open(path, _OPEN_FLAGS), "rb") as file:
                status = os.fstat(file.fileno())
                if status.st_size > self._limits.source_bytes:
                    limit = byte_size(self._limits.source_bytes)
                    self.complain(path, f"past the limit of {limit}; pass --no-limits if you trust it")
                    return None
                return file.read(status.st_size) if stat.S_ISREG(status.st_mode) else None
        except OSError as error:
            self.complain(path, f"cannot be read ({error.strerror})")
            return None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """Level by level, so that a limit leaves out the deepest. Links are not followed."""
        by_name = defaultdict(list)
        waiting = deque(self._roots)
        seen = 0
        while waiting and seen <= self._limits.source_files:
            for entry in self._entries(waiting.popleft()):
                seen += 1
                if self._is_worth_entering(entry):
                    waiting.append(entry.path)
                elif entry.name.endswith(_WANTED_SUFFIXES) and entry.is_file(follow_symlinks=False):
                    by_name[entry.name].append(entry.path)
        if waiting:
            self.complain("", f"only {seen:,} files of the source folders were looked at; name narrower ones")
        return by_name

    def _is_worth_entering(self, entry: os.DirEntry[str]) -> bool:
        is_skipped = entry.name in _SKIPPED_FOLDERS or entry.path in self._roots
        return not is_skipped and entry.is_dir(follow_symlinks=False)

    def _entries(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(folder) as entries:
                return sorted(entries, key=lambda entry: entry.name)
        except OSError as error:
            self.complain(folder, f"this source folder cannot be listed ({error.strerror})")
            return []
