"""What a scanner asks about the people and places in a text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from trailview.privacy.detectors.api import Meaning
from trailview.privacy.hits import Hit


class NameSource(Protocol):
    def hits_in(self, text: str, meaning: Meaning) -> Iterable[Hit]:
        """`text` is plain, with every encoding peeled off. `meaning` is that of the name above it."""
