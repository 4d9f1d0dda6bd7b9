"""What an audit found."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from trailview.privacy.hits import IMAGE, Confidence, Hit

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


class Finding(NamedTuple):
    """One occurrence. `file` and `path` are masked; `value` is not. A finding in a file's name has no line."""

    file: str
    line: int | None
    path: str
    kind: str
    confidence: str
    group: str
    value: str
    stored_file: str = ""
    stored_path: str = ""
    context: tuple[str, str] = ("", "")

    def preview(self, reveal: bool = False) -> str:
        """The value, or only its length and, if it is long, its first letters."""
        if reveal:
            return self.value
        shown = 0 if len(self.value) < 16 or self.kind == "password" else 2 if len(self.value) < 32 else 4
        return f"{self.value[:shown]}*** ({len(self.value):,} characters)"


class Unchecked(NamedTuple):
    """Something that the audit could not clear. `whole` says that this goes for the whole file."""

    file: str
    reason: str
    stored_file: str = ""
    whole: bool = True


class Group(NamedTuple):
    """Every occurrence of one value."""

    name: str
    kind: str
    confidence: Confidence
    value: str
    findings: list[Finding]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(finding.file for finding in self.findings))

    def preview(self, reveal: bool = False) -> str:
        return self.findings[0]._replace(value=self.value).preview(reveal)


class Audit(NamedTuple):
    """`verdict` is leaks, unchecked or none-found. None of them means safe."""

    findings: tuple[Finding, ...]
    unchecked: tuple[Unchecked, ...]
    groups: tuple[Group, ...]
    files: int

    @property
    def verdict(self) -> str:
        return "leaks" if self.findings else "unchecked" if self.unchecked else "none-found"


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
