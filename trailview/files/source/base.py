"""What every source of files offers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import IO, NamedTuple

from trailview.files.limits import Limits
from trailview.model.notices import Notice, Notices


class Children(NamedTuple):
    folders: list[str]
    files: list[str]


def is_litter(name: str) -> bool:
    """Whether macOS, not the producer, wrote this file."""
    return any(part in ("__MACOSX", ".DS_Store") or part.startswith("._") for part in name.split("/"))


class Source(ABC):
    """Files by their names relative to the bundle, with `/` between folders."""

    path: Path | None = None  # Where it lies on disk: the folder, the archive or the file.
    lone_file: str | None = None  # Set where the source is one file rather than a folder.
    container: Source | None = None  # The archive or folder that the user named, if the bundle lies deeper.
    damage: tuple[Notice, ...] = ()  # What is wrong with the archive around the files.

    def __init__(self, label: str, limits: Limits) -> None:
        self.label = label
        self.limits = limits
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
    def children(self) -> Children:
        """The names at the top."""

    @abstractmethod
    def names(self) -> list[str]:
        """Every file at any depth, also those that `open` refuses."""

    @abstractmethod
    def inside(self, folder: str) -> Source:
        """One folder as a source of its own."""

    @abstractmethod
    def alone(self, name: str) -> Source:
        """One file as a source of its own."""

    def has(self, name: str) -> bool:
        return self.size(name) is not None

    def _child_label(self, name: str) -> str:
        return f"{self.label.rstrip('/')}/{name}"
