"""Files that are known in advance: an archive's entries, or a single file."""

from __future__ import annotations

import io
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

from trailview.errors import UnreadableError
from trailview.files.limits import Limits
from trailview.files.source.base import Children, Source
from trailview.model.notices import Notice, NoticeKind


class Member(NamedTuple):
    size: int
    open: Callable[[], IO[bytes]] | None  # None for a folder, and for what is refused.
    refusal: str = ""

    @classmethod
    def holding(cls, data: bytes) -> Member:
        return cls(len(data), lambda: io.BytesIO(data))

    @classmethod
    def refused(cls, reason: str) -> Member:
        return cls(0, None, reason)


class Members(Source):
    """A folder's own entry, where it has one, is a member whose name ends in `/`."""

    def __init__(
        self,
        label: str,
        limits: Limits,
        members: Mapping[str, Member],
        path: Path | None,
        damage: tuple[Notice, ...] = (),
    ) -> None:
        super().__init__(label, limits)
        self._members = members
        self.path = path
        self.damage = damage
        for notice in damage:
            self.notices.keep(notice)

    def size(self, name: str) -> int | None:
        member = self._members.get(name)
        if member is None:
            return None
        if member.refusal:
            self.notices.add(NoticeKind.DAMAGE, member.refusal, file=name)
        return member.size if member.open else None

    def open(self, name: str) -> IO[bytes]:
        member = self._members.get(name)
        if member is None:
            raise UnreadableError(name, "no such file")
        if member.open is None:
            raise UnreadableError(name, member.refusal)
        return member.open()

    @cached_property
    def _by_folder(self) -> dict[str, dict[str, Member]]:
        folders: dict[str, dict[str, Member]] = {}
        for name, member in self._members.items():
            folder, slash, rest = name.partition("/")
            if slash:
                folders.setdefault(folder, {})[rest] = member
        return folders

    def children(self) -> Children:
        files = [name for name in self._members if name and "/" not in name]
        return Children(list(self._by_folder), files)

    def names(self) -> list[str]:
        return sorted(name for name in self._members if name and not name.endswith("/"))

    def inside(self, folder: str) -> Members:
        members = self._by_folder.get(folder, {})
        return Members(self._child_label(folder), self.limits, members, self.path, self.damage)

    def alone(self, name: str) -> Source:
        return lone(self._child_label(name), self.limits, name, self._members[name], self.path, self.damage)


def lone(
    label: str, limits: Limits, name: str, member: Member, path: Path | None, damage: tuple[Notice, ...] = ()
) -> Source:
    """A source that is one file."""
    source = Members(label, limits, {name: member}, path, damage)
    source.lone_file = name
    return source
