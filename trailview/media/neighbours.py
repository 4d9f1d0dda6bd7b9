"""Which runs of a picture's text go on from one another, as the lines of a wrapped message do."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable

from trailview.media.rows import are_level
from trailview.model.pictures import Box, TextRun


def runs_below(runs: Iterable[TextRun], *, widest_gap: float) -> dict[TextRun, TextRun]:
    """For each run, the nearest one straight below it, if that is within `widest_gap` times its height."""
    ordered = sorted(runs, key=lambda run: run.box.top)
    tops = [run.box.top for run in ordered]
    below = {}
    for position, run in enumerate(ordered):
        end = bisect_right(tops, run.box.bottom + widest_gap * run.box.height)
        for other in ordered[position + 1 : end]:
            if _is_under(other.box, run.box):
                below[run] = other
                break
    return below


def _is_under(lower: Box, upper: Box) -> bool:
    shares_columns = lower.left < upper.right and upper.left < lower.right
    return shares_columns and not are_level(lower, upper)


def downwards(first: TextRun, below: dict[TextRun, TextRun], most: int) -> list[TextRun]:
    """`first` and the runs under it, `most` in all."""
    chain = [first]
    while len(chain) < most and chain[-1] in below:
        chain.append(below[chain[-1]])
    return chain


def joined(runs: Iterable[TextRun]) -> str:
    return " ".join(run.text for run in runs)
