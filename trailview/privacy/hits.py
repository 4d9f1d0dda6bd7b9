"""A sensitive stretch of text, and how to put a placeholder in its place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from trailview.model.privacy import Confidence

IMAGE, BINARY = "embedded image", "encoded binary data"
PATH_JOINT = "\x1f"  # Not a dot, since a key can be an address, and each key is masked on its own.
_NUMBERS = ("card", "phone", "iban", "national id")

PLACEHOLDER = re.compile(
    r"(?i:\[(?:redacted|filtered|masked|hidden|removed|scrubbed|dropped|summarized|bin|array|object|circular|unserializable)\b[^\]]{0,60}\]"
    r"|\[redacted_key\]|<<substitute:[^>]{0,80}>>|<(?:redacted|hidden|masked|removed)[^>]{0,30}>)|\[[A-Z][A-Z-]*-\d+\]"
)


class Rank(IntEnum):
    """Which of two hits on the very same text names it."""

    FORMAT = 0
    KNOWN = 1
    SHAPE = 2
    NAME = 3
    PACKED = 4


class Packed(NamedTuple):
    """Hits inside text that can only be rewritten as a whole, such as base64."""

    text: str
    hits: tuple[Hit, ...]
    repack: Callable[[str], str]


class Hit(NamedTuple):
    start: int
    end: int
    kind: str
    confidence: Confidence
    value: str
    rank: Rank = Rank.SHAPE
    whole: str = ""  # The value that this is a piece or another spelling of.
    path: str = ""
    encoders: tuple[Callable[[str], str], ...] = ()  # What a replacement must go through, innermost first.
    packed: Packed | None = None
    context: tuple[str, str] = ("", "")

    @property
    def identity(self) -> str:
        return identity(self.whole or self.value, self.kind)

    @property
    def is_opaque(self) -> bool:
        return self.kind in (IMAGE, BINARY)

    def moved(self, offset: int) -> Hit:
        return self._replace(start=self.start + offset, end=self.end + offset)


def identity(value: str, kind: str = "") -> str:
    """Equal for every spelling of one value."""
    return re.sub(r"[\W_]" if kind in _NUMBERS else r"[\s+]", "", value.lower()) or value


def without_overlaps(hits: Iterable[Hit]) -> list[Hit]:
    """The longer of two overlapping hits names both, and covers both."""
    kept: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: (hit.start, -hit.end, hit.rank)):
        if not kept or hit.start >= kept[-1].end:
            kept.append(hit)
        elif hit.end > kept[-1].end:
            first = kept[-1]
            longer = max((first, hit), key=lambda one: (one.packed is None, one.end - one.start))
            kept[-1] = longer if longer.packed else longer._replace(start=first.start, end=hit.end)
    return kept


def leaves(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Every hit, with those inside packed text placed where that text is."""
    for hit in hits:
        if hit.packed is None:
            yield hit
        else:
            for inner in leaves(hit.packed.hits):
                yield inner._replace(start=hit.start, end=hit.end, path=joined_path(hit.path, inner.path))


def joined_path(outer: str, inner: str) -> str:
    return outer + PATH_JOINT + inner if outer and inner else outer or inner


def replaced(text: str, hits: Iterable[Hit], placeholder: Callable[[Hit], str | None]) -> str:
    """`text` with each hit's placeholder in its place, and all else as it was. None leaves a hit alone."""
    pieces, position = [], 0
    for hit in hits:
        if hit.packed is None:
            new = placeholder(hit)
        else:
            inner = replaced(hit.packed.text, hit.packed.hits, placeholder)
            new = None if inner == hit.packed.text else hit.packed.repack(inner)
        if new is not None:
            for encode in hit.encoders:
                new = encode(new)
            pieces += [text[position : hit.start], new]
            position = hit.end
    return "".join(pieces) + text[position:]
