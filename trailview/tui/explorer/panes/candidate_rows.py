"""The rows of the candidates pane, where those that say the same are folded into the best ranked of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from trailview.model.overview import Candidate
from trailview.text.matching import template

_QUOTED_SUBJECT = re.compile(r'^"[^"]*"|^`[^`]*`')
_FAILING_STATUS = re.compile(r"\b[45]\d\d\b(?! ?ms)")


class CandidateRow(NamedTuple):
    positions: tuple[int, ...]  # In the recorder's order. More than one where they are folded.
    is_unfolded: bool = False  # It stands below the first of its like, rather than at its own rank.


def candidate_rows(candidates: Sequence[Candidate], unfolded: Collection[str]) -> list[CandidateRow]:
    """`unfolded` has the id of each open fold's first candidate."""
    rows = []
    for first, *others in _alike(candidates):
        if candidates[first].id in unfolded:
            rows.append(CandidateRow((first,)))
            rows += [CandidateRow((other,), is_unfolded=True) for other in others]
        else:
            rows.append(CandidateRow((first, *others)))
    return rows


def _alike(candidates: Sequence[Candidate]) -> list[list[int]]:
    """The top candidate stands alone, so that Enter on the first screen opens its detail."""
    groups: dict[Hashable, list[int]] = {}
    for position, candidate in enumerate(candidates):
        likeness = _likeness(candidate) if position > 0 else None
        groups.setdefault(likeness, []).append(position)
    return list(groups.values())


def _likeness(candidate: Candidate) -> Hashable:
    """Equal where only counts, ids or the quoted subject of the title differ. A status is no mere number."""
    wording = template(_QUOTED_SUBJECT.sub("#", candidate.title))
    return candidate.severity, candidate.frame, wording, tuple(_FAILING_STATUS.findall(candidate.title))
