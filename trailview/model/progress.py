"""How slow work reports its progress, and is stopped."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise `CancelledError`."""

_ITEMS_BETWEEN_REPORTS = 500


def no_progress(_share: float) -> None:
    """The progress callback of callers who do not care."""


def progress_within(progress: Progress, start: float, share: float) -> Progress:
    """The progress of one stage, which begins at `start` and takes `share` of the whole."""
    return lambda done: progress(start + share * done)


def stages(progress: Progress, *weights: float) -> list[Progress]:
    """The progress of each of several stages, which take time in proportion to their weights."""
    total = sum(weights)
    starts = accumulate(weights, initial=0)
    return [
        progress_within(progress, start / total, weight / total) for start, weight in zip(starts, weights, strict=False)
    ]


def reporting(items: Collection[T], progress: Progress, *, every: int = _ITEMS_BETWEEN_REPORTS) -> Iterator[T]:
    """`items`, with the progress reported now and then."""
    for position, item in enumerate(items):
        if position % every == 0:
            progress(position / len(items))
        yield item
