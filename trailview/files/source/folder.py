"""A folder on disk, of which only plain files that lie within it are ever opened."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import IO, NamedTuple

from trailview.errors import UnreadableError
from trailview.files.limits import Limits
from trailview.files.source.base import Children, Source
from trailview.files.source.members import Member, lone
from trailview.model.notices import NoticeKind


class _PlainFile(NamedTuple):
    path: str
    size: int


def _why_not_listed(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "is gone: it was deleted or moved"
    cause = f"cannot be listed ({error.strerror})"
    if isinstance(error, PermissionError):
        return f"{cause}; check its permissions"
    return cause


class Folder(Source):
    path: Path

    def __init__(self, path: Path, limits: Limits, label: str = "") -> None:
        super().__init__(label or str(path), limits)
        self.path = path

    @property
    def name(self) -> str:
        return self.path.absolute().name

    def size(self, name: str) -> int | None:
        try:
            return self._plain_file(name).size
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None
        except UnreadableError as error:
            self.notices.add(NoticeKind.DAMAGE, error.cause, file=name)
        except OSError as error:
            self.notices.add(NoticeKind.DAMAGE, str(error.strerror), file=name)
        return None

    def open(self, name: str) -> IO[bytes]:
        try:
            return open(self._plain_file(name).path, "rb")
        except OSError as error:
            raise UnreadableError(name, f"cannot be read ({error.strerror})") from None

    def _plain_file(self, name: str) -> _PlainFile:
        """Raises UnreadableError for anything but a plain file that lies within the folder."""
        path = os.path.join(self.path, name)
        status = os.lstat(path)
        may_be_linked = stat.S_ISLNK(status.st_mode) or "/" in name
        if may_be_linked:
            path = os.path.realpath(path)
            if not Path(path).is_relative_to(self.path.resolve()):
                raise UnreadableError(name, "a link that leaves the bundle, so it was not opened")
            status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError(name, "a folder or a link to one, so it was not opened")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(name, "a pipe or device, so it was not opened")
        return _PlainFile(path, status.st_size)

    def children(self) -> Children:
        children = Children(folders=[], files=[])
        try:
            with os.scandir(self.path) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        children.folders.append(entry.name)
                    else:
                        children.files.append(entry.name)
        except OSError as error:
            raise UnreadableError(self.label, _why_not_listed(error)) from None
        return children

    def names(self) -> list[str]:
        names: list[str] = []
        waiting = [""]
        while waiting:
            prefix = waiting.pop()
            try:
                folders, files = self.inside(prefix).children()
            except UnreadableError:
                if not prefix:
                    raise
                names.append(prefix.rstrip("/"))  # Listed, so that opening it reports it.
                continue
            names += [prefix + name for name in files]
            waiting += [f"{prefix}{name}/" for name in folders]
        return sorted(names)

    def inside(self, folder: str) -> Folder:
        return Folder(self.path / folder, self.limits, self._child_label(folder))

    def alone(self, name: str) -> Source:
        member = Member(self.size(name) or 0, lambda: self.open(name))
        return lone(self._child_label(name), self.limits, name, member, self.path / name)
