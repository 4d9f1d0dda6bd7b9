"""A read-only view of a bundle's files, wherever they lie."""

from __future__ import annotations

import io
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, NamedTuple

from trailview.errors import UnreadableError
from trailview.files.limits import Limits
from trailview.model.notices import Notice, NoticeKind, Notices


def is_litter(name: str) -> bool:
    """Whether macOS, not the producer, wrote this file."""
    return any(part in ("__MACOSX", ".DS_Store") or part.startswith("._") for part in name.split("/"))


class Source(ABC):
    """Files by their names relative to the bundle, with `/` between folders."""

    path: Path | None = None  # Where it lies on disk: the folder, the archive or the file.
    lone_file: str | None = None  # Set where the source is one file rather than a folder.
    container: Source | None = None  # The archive or folder that the user named, if the bundle lies deeper.
    damage: tuple[Notice, ...] = ()

    def __init__(self, label: str, limits: Limits) -> None:
        self.label, self.limits = label, limits
        self.notices = Notices()

    @property
    def name(self) -> str:
        return self.label.replace("\\", "/").rstrip("/").rpartition("/")[2]

    @abstractmethod
    def size(self, name: str) -> int | None:
        """None if there is no such file, or it is one that must not be opened."""

    @abstractmethod
    def open(self, name: str) -> IO[bytes]:
        """Raises UnreadableError."""

    @abstractmethod
    def children(self) -> tuple[list[str], list[str]]:
        """The names of the folders and of the files at the top."""

    @abstractmethod
    def names(self) -> list[str]:
        """Every file at any depth, also those that `open` refuses."""

    @abstractmethod
    def inside(self, folder: str) -> Source: ...

    def has(self, name: str) -> bool:
        return self.size(name) is not None

    def _child_label(self, name: str) -> str:
        return f"{self.label.rstrip('/')}/{name}"

    def alone(self, name: str) -> Source:
        """One file as a source of its own."""
        member = Member(self.size(name) or 0, lambda: self.open(name))
        return lone(self._child_label(name), self.limits, name, member, self.path and self.path / name)


class Folder(Source):
    path: Path

    def __init__(self, path: Path, limits: Limits, label: str = "") -> None:
        super().__init__(label or str(path), limits)
        self.path = path

    @property
    def name(self) -> str:
        return self.path.absolute().name

    def _checked(self, name: str) -> tuple[str, int]:
        """The file's path and size, if it is a plain file that lies within the folder."""
        path = os.path.join(self.path, name)
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode) or "/" in name:
            path = os.path.realpath(path)
            if not Path(path).is_relative_to(self.path.resolve()):
                raise UnreadableError(name, "a link that leaves the bundle, so it was not opened")
            status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            raise UnreadableError(name, "a folder or a link to one, so it was not opened")
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(name, "a pipe or device, so it was not opened")
        return path, status.st_size

    def size(self, name: str) -> int | None:
        try:
            return self._checked(name)[1]
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return None
        except UnreadableError as error:
            self.notices.add(NoticeKind.DAMAGE, error.cause, file=name)
        except OSError as error:
            self.notices.add(NoticeKind.DAMAGE, str(error.strerror), file=name)
        return None

    def open(self, name: str) -> IO[bytes]:
        try:
            return open(self._checked(name)[0], "rb")
        except OSError as error:
            raise UnreadableError(name, f"cannot be read ({error.strerror})") from None

    def children(self) -> tuple[list[str], list[str]]:
        folders: list[str] = []
        files: list[str] = []
        try:
            with os.scandir(self.path) as entries:
                for entry in entries:
                    (folders if entry.is_dir(follow_symlinks=False) else files).append(entry.name)
        except OSError as error:
            raise UnreadableError(self.label, f"cannot be listed ({error.strerror}); check its permissions") from None
        return folders, files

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


class Member(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]] | None
    refusal: str = ""

    @classmethod
    def holding(cls, data: bytes) -> Member:
        return cls(len(data), lambda: io.BytesIO(data))


class Members(Source):
    """Files known in advance: an archive's entries, or a single file."""

    def __init__(
        self,
        label: str,
        limits: Limits,
        members: Mapping[str, Member],
        path: Path | None,
        damage: tuple[Notice, ...] = (),
    ) -> None:
        super().__init__(label, limits)
        self._members, self.path, self.damage = members, path, damage
        self._folders: dict[str, dict[str, Member]] | None = None
        for notice in damage:
            self.notices.keep(notice)

    def size(self, name: str) -> int | None:
        member = self._members.get(name)
        if member and member.refusal:
            self.notices.add(NoticeKind.DAMAGE, member.refusal, file=name)
        return member.size if member and member.open else None

    def open(self, name: str) -> IO[bytes]:
        member = self._members.get(name, Member(0, None, "no such file"))
        if member.open is None:
            raise UnreadableError(name, member.refusal)
        return member.open()

    def _by_folder(self) -> dict[str, dict[str, Member]]:
        if self._folders is None:
            folders: dict[str, dict[str, Member]] = {}
            for name, member in self._members.items():
                folder, slash, rest = name.partition("/")
                if slash:
                    folders.setdefault(folder, {})[rest] = member
            self._folders = folders
        return self._folders

    def children(self) -> tuple[list[str], list[str]]:
        return list(self._by_folder()), [name for name in self._members if name and "/" not in name]

    def names(self) -> list[str]:
        return sorted(name for name in self._members if name and not name.endswith("/"))

    def inside(self, folder: str) -> Members:
        return Members(
            self._child_label(folder), self.limits, self._by_folder().get(folder, {}), self.path, self.damage
        )

    def alone(self, name: str) -> Source:
        return lone(self._child_label(name), self.limits, name, self._members[name], self.path, self.damage)


def lone(
    label: str, limits: Limits, name: str, member: Member, path: Path | None, damage: tuple[Notice, ...] = ()
) -> Source:
    source = Members(label, limits, {name: member}, path, damage)
    source.lone_file = name
    return source
