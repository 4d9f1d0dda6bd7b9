"""Which elements are bound to get one style: the rows of a table, or a page's parts when it is opened again."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from trailview.page.dom import Element

ANY_ELEMENT = "*"
_MOST_BYTES = 8_000_000
_BYTES_OF_A_LIKENESS = 1000
_BYTES_OF_A_FEATURE = 40

Pairs = tuple[tuple[str, str], ...]


def features_of(element: Element) -> list[str]:
    """`#id`, `.class`, `[attribute`, the tag, and what any element is."""
    features = [ANY_ELEMENT, element.tag]
    features += [f".{name}" for name in element.classes]
    features += [f"[{name}" for name in element.attributes]
    if "id" in element.attributes:
        features.append(f"#{element.attributes['id']}")
    return features


class KnownStyle(NamedTuple):
    style: Mapping[str, str]
    steps: int  # Those that matching took. They count again, so that a limit is met at the same place.


class Likeness:
    """Stands for the elements that have the same tag and attributes, and whose ancestors have too.

    That is all that a selector reads, unless it is volatile.
    """

    def __init__(self, own_features: list[str], features_above: frozenset[str]) -> None:
        self.own_features = own_features
        self.features_above = features_above
        self.below: dict[tuple[str, Pairs], Likeness] = {}  # By tag and attributes.
        self.styles: dict[Pairs, KnownStyle] = {}  # By the parent's style.

    @cached_property
    def features(self) -> frozenset[str]:
        return self.features_above.union(self.own_features)


class Likenesses:
    """A tree of those that were met, which is begun anew when it grows large. Any thread may use it."""

    def __init__(self) -> None:
        self._begin_anew()

    def _begin_anew(self) -> None:
        self.top = Likeness([ANY_ELEMENT], frozenset())  # Above the document.
        self._bytes = 0

    def of(self, element: Element, above: Likeness) -> Likeness:
        key = (element.tag, tuple(element.attributes.items()))
        likeness = above.below.get(key)
        if likeness is None:
            likeness = Likeness(features_of(element), above.features)
            above.below[key] = likeness
            self._count(element, likeness)
        return likeness

    def _count(self, element: Element, likeness: Likeness) -> None:
        features = len(likeness.own_features) + len(likeness.features_above)
        characters = sum(map(len, element.attributes.values()))
        self._bytes += _BYTES_OF_A_LIKENESS + _BYTES_OF_A_FEATURE * features + characters
        if self._bytes > _MOST_BYTES:
            self._begin_anew()
