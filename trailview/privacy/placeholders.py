"""The names that stand for values."""

from __future__ import annotations

import re
from collections import Counter

from trailview.privacy.hits import Hit

# Ours, and those that producers and other tools leave.
ANY_PLACEHOLDER = re.compile(
    r"(?i:\[(?:redacted|filtered|masked|hidden|removed|scrubbed|dropped|summarized|bin|array|object|circular"
    r"|unserializable)\b[^\]]{0,60}\]"
    r"|\[redacted_key\]|<<substitute:[^>]{0,80}>>|<(?:redacted|hidden|masked|removed)[^>]{0,30}>)"
    r"|\[[A-Z][A-Z-]*-\d+\]"
)
_LABEL_AND_NUMBER = re.compile(rb"\[([A-Z][A-Z-]{1,20})-(\d{1,9})\]")


class Placeholders:
    """One name for each value, numbered in the order found, so that it says nothing of the value."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._issued: set[str] = set()
        self._last_numbers: Counter[str] = Counter()

    def reserve(self, data: bytes) -> None:
        """Keep clear of the numbers that an earlier scrub left in `data`."""
        for stored_label, number in _LABEL_AND_NUMBER.findall(data):
            label = stored_label.decode()
            self._last_numbers[label] = max(self._last_numbers[label], int(number))

    def name(self, hit: Hit) -> str:
        """Such as EMAIL-1."""
        identity = hit.identity
        if identity not in self._names:
            label = hit.kind.label
            self._last_numbers[label] += 1
            self._names[identity] = f"{label}-{self._last_numbers[label]}"
            self._issued.add(self._names[identity])
        return self._names[identity]

    def last_number(self, label: str) -> int:
        return self._last_numbers[label]

    def has_named(self, name: str) -> bool:
        return name in self._issued

    def text(self, hit: Hit) -> str:
        """Such as [EMAIL-1]."""
        return f"[{self.name(hit)}]"
