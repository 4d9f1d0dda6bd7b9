"""Which of many spellings could stand at a place in a text, also where thousands of them begin alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

_FEW = 8  # So many are quicker to try than to tell apart.


class Spelling(NamedTuple):
    rank: int  # Of those that fit, the lowest counts.
    folded: str
    goes_unmarked: Callable[[int], bool]  # Whether so many of its characters are the value, without a mark of the cut.


class Branch:
    """The spellings that have their first `depth` characters in common, in the order of their ranks."""

    def __init__(self, spellings: list[Spelling], depth: int) -> None:
        self._spellings = spellings
        self._depth = depth

    def candidates(self, folded: str, start: int, may_end_at: Callable[[int], bool]) -> list[Spelling]:
        """By rank. Of those that part from the text at one place, only the best of each sort is among them."""
        if len(self._spellings) <= _FEW:
            return self._spellings
        found: list[Spelling] = []
        branch: Branch | None = self
        while branch is not None and len(branch._spellings) > _FEW:
            end = start + branch._depth
            following = folded[end : end + 1]
            found += branch._ending_here
            if may_end_at(end):
                for character, other in branch._onward.items():
                    if character != following:
                        found += other._best_when_cut_before
            branch = branch._onward.get(following)
        if branch is not None:
            found += branch._spellings
        return sorted(found, key=lambda spelling: spelling.rank)

    @cached_property
    def _ending_here(self) -> list[Spelling]:
        return [spelling for spelling in self._spellings if len(spelling.folded) == self._depth]

    @cached_property
    def _onward(self) -> dict[str, Branch]:
        longer = [spelling for spelling in self._spellings if len(spelling.folded) > self._depth]
        return {beginning[-1]: branch for beginning, branch in branches(longer, self._depth + 1).items()}

    @cached_property
    def _best_when_cut_before(self) -> list[Spelling]:
        unmarked = [spelling for spelling in self._spellings if spelling.goes_unmarked(self._depth - 1)]
        return [self._spellings[0], *unmarked[:1]]


def branches(spellings: Iterable[Spelling], depth: int) -> dict[str, Branch]:
    """By their first `depth` characters."""
    grouped: dict[str, list[Spelling]] = {}
    for spelling in spellings:
        grouped.setdefault(spelling.folded[:depth], []).append(spelling)
    return {beginning: Branch(group, len(beginning)) for beginning, group in grouped.items()}
