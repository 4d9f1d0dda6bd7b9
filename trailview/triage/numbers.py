"""How the numbers that a page shows have changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.facts import Numbers

_FEWEST_FOR_A_BEAT = 3
_JITTER = 0.35


class Move(NamedTuple):
    t: float
    old: str
    new: str


def moves_by_label(index: EventIndex) -> dict[str, list[Move]]:
    """Another page's numbers are other numbers, not changed ones."""
    moves: dict[str, list[Move]] = {}
    last_shown: dict[str, Numbers] = {}
    page = ""
    for number in index.with_role(Role.NUMBERS, Role.NAVIGATION):
        fact = index.fact(number)
        if isinstance(fact.detail, Numbers):
            before = last_shown.get(fact.detail.region, fact.detail)
            last_shown[fact.detail.region] = fact.detail
            for label, move in _changed(index.times[number], before, fact.detail):
                moves.setdefault(label, []).append(move)
        elif index.shape(number).role is Role.NAVIGATION and fact.subject != page:
            page = fact.subject
            last_shown.clear()
    return moves


def _changed(t: float, before: Numbers, after: Numbers) -> Iterator[tuple[str, Move]]:
    """Only where a label names one number, before and after: in a list, a row may have made way for another."""
    labels_before = Counter(item.label for item in before.items)
    labels_after = Counter(item.label for item in after.items)
    shown_before = dict(before.items)
    for label, shown in after.items:
        is_a_word = any(map(str.isalpha, label))  # The recorder also takes a neighbouring minus sign for a label.
        if is_a_word and labels_before[label] == labels_after[label] == 1 and shown_before[label] != shown:
            yield label, Move(t, shown_before[label], shown)


def keep_a_beat(moves: Sequence[Move]) -> bool:
    """Whether most of them are about equally far apart."""
    if len(moves) < _FEWEST_FOR_A_BEAT:
        return False
    gaps = [later.t - earlier.t for earlier, later in pairwise(moves)]
    beat = median(gaps)
    on_the_beat = [gap for gap in gaps if abs(gap - beat) <= beat * _JITTER]
    return len(on_the_beat) > len(gaps) / 2
