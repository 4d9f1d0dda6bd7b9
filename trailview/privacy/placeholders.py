"""The names that stand for values."""

from __future__ import annotations

import re
from collections import Counter

from trailview.privacy.hits import IMAGE, Hit

_LABELS = {
    "IP address": "IP",
    "user name": "USER",
    "national id": "ID",
    "street address": "ADDRESS",
    "typed text": "TYPED",
    "key presses": "KEYS",
    "clipboard text": "CLIPBOARD",
    "named value": "VALUE",
    "authorization": "TOKEN",
    IMAGE: "IMAGE",
    "screenshot": "IMAGE",
    "encoded binary data": "BINARY",
    "signed URL": "SIGNATURE",
    "birth date": "BIRTH-DATE",
}


class Placeholders:
    """One name for each value, numbered in the order found, so that it says nothing of the value."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._used: Counter[str] = Counter()

    def reserve(self, data: bytes) -> None:
        """Keep clear of the numbers that an earlier scrub left in `data`."""
        for label, number in re.findall(rb"\[([A-Z][A-Z-]{1,20})-(\d{1,9})\]", data):
            self._used[label.decode()] = max(self._used[label.decode()], int(number))

    def name(self, hit: Hit) -> str:
        if (identity := hit.identity) not in self._names:
            label = _LABELS.get(hit.kind) or hit.kind.rpartition(" ")[2].upper()
            self._used[label] += 1
            self._names[identity] = f"{label}-{self._used[label]}"
        return self._names[identity]

    def __call__(self, hit: Hit) -> str:
        return f"[{self.name(hit)}]"
