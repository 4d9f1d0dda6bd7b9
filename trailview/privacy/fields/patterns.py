"""The fields that a user names: paths as filters write them, with `*` for any text."""

from __future__ import annotations

import re
from collections.abc import Iterable

from trailview.privacy.fields.leaves import Place

_POSITION = "\0"  # Marks a position in a list, which a path may name or pass over.
_ANY_POSITIONS = rf"(?:\.{_POSITION}\d+)*"


class FieldPatterns:
    """A path also covers all that lies under it."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._patterns = {path: _compiled(path) for path in paths}
        self._matched: set[str] = set()

    def cover(self, *places: Place) -> bool:
        if not self._patterns:
            return False
        spelt = [_spelt(place) for place in places]
        matching = {path for path, pattern in self._patterns.items() if any(map(pattern.match, spelt))}
        self._matched |= matching
        return bool(matching)

    def may_be_in(self, broken: str) -> bool:
        """Whether text that has stopped being JSON holds the last key of a path."""
        matching = {path for path in self._patterns if f'{_last_key(path)}"' in broken.replace("\\", "")}
        self._matched |= matching
        return bool(matching)

    def unmatched(self) -> list[str]:
        return [path for path in self._patterns if path not in self._matched]


def _last_key(path: str) -> str:
    """As much of its end as is spelt out."""
    keys = [step for step in path.strip().split(".") if not step.isdigit()]
    return "".join(keys[-1:]).rpartition("*")[2]


def _spelt(place: Place) -> str:
    return "".join(f".{_POSITION}{step}" if isinstance(step, int) else f".{step}" for step in place)


def _compiled(path: str) -> re.Pattern[str]:
    steps = [rf"{_ANY_POSITIONS}\.{_step(step)}" for step in path.strip().split(".")]
    return re.compile("".join(steps) + r"(?:\.|\Z)", re.DOTALL)


def _step(step: str) -> str:
    if step.isdigit():
        return f"{_POSITION}?{step}"
    return ".*".join(map(re.escape, re.split(r"\*+", step)))
