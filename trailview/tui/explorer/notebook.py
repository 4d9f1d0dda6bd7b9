"""The user's marks while a bundle is open, and which of them the notes file has."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from trailview.model.marks import Mark


class Notebook(NamedTuple):
    """It has the marks of all the file's sessions."""

    marks: tuple[Mark, ...] = ()
    saved: tuple[Mark, ...] = ()
    file: Path | None = None

    @classmethod
    def of(cls, file: Path, marks: tuple[Mark, ...]) -> Notebook:
        return cls(marks, marks, file)

    @property
    def added(self) -> list[Mark]:
        saved = set(self.saved)
        return [mark for mark in self.marks if mark not in saved]

    @property
    def removed(self) -> list[Mark]:
        current = set(self.marks)
        return [mark for mark in self.saved if mark not in current]

    @property
    def is_unsaved(self) -> bool:
        return bool(self.added or self.removed)

    def changed(self, old: list[Mark], new: list[Mark]) -> Notebook:
        return self._replace(marks=(*(mark for mark in self.marks if mark not in old), *new))
