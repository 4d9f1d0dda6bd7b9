"""Knowing the shapes of most events in a long stream from a glimpse of each, without parsing their payloads."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from trailview.events.store import NO_SHAPE
from trailview.files.lines import Chunk
from trailview.model.events import Shape
from trailview.model.facts import HasPlainEvents
from trailview.text.time_units import FIRST_MICROSECOND, LAST_SECOND

if TYPE_CHECKING:
    from trailview.events.outline import Glimpse

_CHUNKS_BEFORE_THE_FIRST_TRY = 4  # A short stream is read before msgspec has loaded.
_CHUNKS_BETWEEN_TRIES = 16
_MOST_UNKNOWN = 0.6  # With a larger share of events to parse all the same, glimpses cost more than they save.
_MOST_REMEMBERED = 10_000


class Glimpsed(NamedTuple):
    """By the rows of a chunk."""

    glimpses: list[Glimpse]
    times: list[float]
    shape_ids: list[int]  # NO_SHAPE in the `unknown` rows.
    unknown: list[int]


class PlainEvents:
    def __init__(self, kinds: HasPlainEvents, depth: int) -> None:
        self._fields = kinds.telling_fields
        self._is_plain = cache(kinds.is_plain)
        self._depth = depth
        self._shape_ids: dict[tuple[str, Hashable], int] = {}
        self._chunks_to_pass = _CHUNKS_BEFORE_THE_FIRST_TRY

    def glimpsed(self, chunk: Chunk) -> Glimpsed | None:
        """None where each line needs a look of its own, or that is likely to be as quick."""
        if self._chunks_to_pass:
            self._chunks_to_pass -= 1
            return None
        from trailview.events.outline import glimpses_of  # Deferred: msgspec would delay the first screen.

        glimpses = glimpses_of(chunk, self._depth, self._fields) or []
        times: list[float] = [glimpse.t for glimpse in glimpses]
        if not times or min(times) < LAST_SECOND or max(times) >= FIRST_MICROSECOND:
            self._chunks_to_pass = _CHUNKS_BETWEEN_TRIES
            return None
        known_shape_id = self._shape_ids.get
        shape_ids = [known_shape_id((glimpse.k, glimpse.d), NO_SHAPE) for glimpse in glimpses]
        unknown = [row for row, shape_id in enumerate(shape_ids) if shape_id == NO_SHAPE]
        if self._shape_ids and len(unknown) > _MOST_UNKNOWN * len(times):
            self._chunks_to_pass = _CHUNKS_BETWEEN_TRIES
        return Glimpsed(glimpses, times, shape_ids, unknown)

    def learn(self, glimpse: Glimpse, shape: Shape, shape_id: int) -> None:
        """From an event that was parsed, and has no link."""
        if self._is_plain(shape) and len(self._shape_ids) < _MOST_REMEMBERED:
            self._shape_ids[glimpse.k, glimpse.d] = shape_id
