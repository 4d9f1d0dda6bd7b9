"""What a reviewer has settled. It outlives the review's screen, so that a look at an event loses nothing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from trailview.privacy.report import Audit, Group, Unchecked

Item = Group | Unchecked


class Audited(NamedTuple):
    """An audit holds for one revision, and for the texts that had been added by then."""

    revision: int
    added: tuple[str, ...]
    audit: Audit
    mask: Callable[[str], str]


class Decisions:
    """They go by values and file names, since another audit may number its placeholders differently."""

    def __init__(self) -> None:
        self.added: tuple[str, ...] = ()
        self.kept_values: frozenset[str] = frozenset()
        self.kept_files: frozenset[str] = frozenset()
        self.audited: Audited | None = None
        self._position = 0
        self._selected: Item | None = None

    def add(self, text: str) -> None:
        self.added += (text,)

    def toggle_keeping(self, item: Item) -> None:
        if isinstance(item, Group):
            self.kept_values ^= {item.value}
        elif item.is_whole_file and item.stored_file:
            self.kept_files ^= {item.stored_file}

    def keeps(self, item: Item) -> bool:
        if isinstance(item, Group):
            return item.value in self.kept_values
        return item.stored_file in self.kept_files

    def take_audit(self, audited: Audited | None) -> None:
        self.audited = audited

    def is_audited_for(self, revision: int) -> bool:
        audited = self.audited
        return audited is not None and audited.revision == revision and audited.added == self.added

    def remember_place(self, position: int, selected: Item | None) -> None:
        self._position = position
        self._selected = selected

    def place_among(self, rows: Sequence[object]) -> int:
        for position, row in enumerate(rows):
            if is_same_item(row, self._selected):
                return position
        return self._position


def is_same_item(one: object, other: object) -> bool:
    """Also across audits."""
    if isinstance(one, Group) and isinstance(other, Group):
        return one.value == other.value
    return isinstance(one, Unchecked) and one == other
