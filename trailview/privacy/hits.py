"""A sensitive stretch of text, and how to put a placeholder in its place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.report import Context

NO_CONTEXT = Context()

_CONTEXT_LENGTH = 60
_PUNCTUATION = re.compile(r"[\W_]")
_SPACING = re.compile(r"[\s+]")


class Rank(IntEnum):
    """How a hit was found. Of two hits on the very same text, the lower names it."""

    FORMAT = 0
    KNOWN = 1
    SHAPE = 2
    NAME = 3
    PACKED = 4
    MODEL = 5


class Packed(NamedTuple):
    """Hits inside text that can only be rewritten as a whole, such as base64."""

    text: str
    hits: tuple[Hit, ...]
    repack: Callable[[str], str]


class Hit(NamedTuple):
    start: int
    end: int
    kind: Kind
    confidence: Confidence
    value: str
    rank: Rank
    whole: str | None = None  # The value that this is a piece or another spelling of.
    path: tuple[str, ...] = ()  # The keys above it. Apart, since a key can be an address, and is masked on its own.
    encoders: tuple[Callable[[str], str], ...] = ()  # What a replacement must go through, innermost first.
    packed: Packed | None = None
    context: Context = NO_CONTEXT

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def whole_value(self) -> str:
        return self.whole or self.value

    @property
    def identity(self) -> str:
        return identity(self.whole_value, is_number=self.kind.is_number)

    def covers(self, other: Hit) -> bool:
        return self.start <= other.start and other.end <= self.end


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def identity(value: str, *, is_number: bool) -> str:
    """Equal for every spelling of one value."""
    ignored = _PUNCTUATION if is_number else _SPACING
    return ignored.sub("", value.lower()) or value


def moved(hits: Iterable[Hit], offset: int) -> list[Hit]:
    """Hits in a part of a text that begins at `offset`, as hits in the whole."""
    return [hit._replace(start=hit.start + offset, end=hit.end + offset) for hit in hits]


def without_overlaps(hits: Iterable[Hit]) -> list[Hit]:
    """The hits in order, with those that overlap made one."""
    kept: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: (hit.start, -hit.end, hit.rank)):
        if not kept or hit.start >= kept[-1].end:
            kept.append(hit)
        elif hit.end > kept[-1].end:
            kept[-1] = _merged(kept[-1], hit)
    return kept


def _merged(first: Hit, second: Hit) -> Hit:
    """The longer names both, and covers both. Packed text cannot be stretched, so it gives way."""
    chosen = max((first, second), key=lambda hit: (hit.packed is None, hit.end - hit.start))
    if chosen.packed:
        return chosen
    return chosen._replace(start=first.start, end=second.end)


def in_context(text: str, hits: list[Hit]) -> list[Hit]:
    """Each hit with the text around it, which stops short of the next hit so that it gives none away."""
    placed = []
    for position, hit in enumerate(hits):
        if hit.context == NO_CONTEXT:
            floor = hits[position - 1].end if position > 0 else 0
            ceiling = hits[position + 1].start if position + 1 < len(hits) else len(text)
            hit = hit._replace(context=_context(text, hit, floor, ceiling))
        placed.append(hit)
    return placed


def _context(text: str, hit: Hit, floor: int, ceiling: int) -> Context:
    start = max(floor, hit.start - _CONTEXT_LENGTH)
    before = text[start : hit.start]
    if start > 0:
        before = "…" + before
    end = min(ceiling, hit.end + _CONTEXT_LENGTH)
    after = text[hit.end : end]
    if end < len(text):
        after += "…"
    return Context(before, after)


def leaves(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Every hit, with those inside packed text placed where that text is."""
    for hit in hits:
        if hit.packed is None:
            yield hit
        else:
            for inner in leaves(hit.packed.hits):
                yield inner._replace(start=hit.start, end=hit.end, path=hit.path + inner.path)


def replaced(text: str, hits: Iterable[Hit], placeholder: Callable[[Hit], str | None]) -> str:
    """`text` with each hit's placeholder in its place, and all else as it was. None leaves a hit alone."""
    return edited(text, replacements_for(hits, placeholder))


def edited(text: str, replacements: Iterable[Replacement]) -> str:
    pieces = []
    position = 0
    for replacement in replacements:
        pieces.append(text[position : replacement.start])
        pieces.append(replacement.text)
        position = replacement.end
    pieces.append(text[position:])
    return "".join(pieces)


def replacements_for(hits: Iterable[Hit], placeholder: Callable[[Hit], str | None]) -> Iterator[Replacement]:
    for hit in hits:
        text = _replacement(hit, placeholder)
        if text is None:
            continue
        for encode in hit.encoders:
            text = encode(text)
        yield Replacement(hit.start, hit.end, text)


def _replacement(hit: Hit, placeholder: Callable[[Hit], str | None]) -> str | None:
    if hit.packed is None:
        return placeholder(hit)
    inner = replaced(hit.packed.text, hit.packed.hits, placeholder)
    if inner == hit.packed.text:
        return None
    return hit.packed.repack(inner)
