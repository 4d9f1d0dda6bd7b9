"""The account that a window gives of the events that did not fit in its token budget."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.export.replies import JsonObject
from trailview.model.events import Event

_MOST_REFS = 10


class Dropped(NamedTuple):
    """Worded, and rounded, as `getWindow` does."""

    events: Sequence[Event] = ()
    tokens: int = 0

    @property
    def refs(self) -> list[str]:
        return [f"t={event.t}" for event in self.events[:_MOST_REFS]]

    @property
    def message(self) -> str:
        count = len(self.events)
        noun = "item" if count == 1 else "items"
        refs = ", ".join(self.refs)
        if count > _MOST_REFS:
            refs += "…"
        return f"omitted {count} {noun}, ~{_rounded(self.tokens)} tokens from events; refs: {refs}"


def drop_report_json(dropped: Dropped) -> JsonObject:
    """What to add to a window's reply: nothing, where nothing was dropped."""
    if not dropped.events:
        return {}
    counts = {"droppedCount": len(dropped.events), "droppedTokenEstimate": dropped.tokens}
    planes = [{"plane": "events", **counts}]
    return {"dropReport": {**counts, "droppedRefs": dropped.refs, "planes": planes, "message": dropped.message}}


def _rounded(tokens: int) -> str:
    """Such as 950, 1.2k or 12k. A half rounds up, which Python's `round` would not always do."""
    if tokens < 1000:
        return str(tokens)
    if tokens < 10_000:
        hundreds = (tokens + 50) // 100
        return f"{hundreds / 10:g}k"
    return f"{(tokens + 500) // 1000}k"
