"""Finding values that are already known to be sensitive: in any letter case, and cut short."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2
from rapidfuzz.distance import Prefix

from trailview.privacy.hits import PLACEHOLDER, Confidence, Hit, Rank
from trailview.privacy.shadow import compiled, shadow

NAMED_BY_USER = "named value"
_HEAD = 6  # Also the least that a cut-off value must keep to be recognised.
_CUT_MARKS = ("…", "...")
_LONG_ENOUGH_TO_BE_CUT = 80


class KnownValue(NamedTuple):
    value: str
    kind: str
    confidence: Confidence


def is_distinctive(value: str, kind: str) -> bool:
    """Whether the same text elsewhere is surely the same thing. A password `admin` or a PIN is not."""
    if kind in ("name", "user name"):
        return len(value) >= (5 if kind == "user name" else 4)
    is_one_word = value.isalpha() and value.isascii() and (value.islower() or value.istitle())
    return len(value) >= (7 if value.isdigit() else 12 if is_one_word else 6 if value.isascii() else 3)


def _folded(text: str) -> str:
    """Lower case, character for character, and with a form's `+` as the space that it stands for."""
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(character.lower()[0] for character in text)
    return lower.replace("+", " ").replace("\n", " ")


class KnownValues:
    def __init__(self, values: Iterable[KnownValue]) -> None:
        self.values = list(dict.fromkeys(values))
        self._by_head: dict[str, list[tuple[str, KnownValue]]] = {}
        for known in sorted(self.values, key=lambda known: -len(known.value)):
            folded = _folded(known.value)
            self._by_head.setdefault(folded[:_HEAD], []).append((folded, known))
        self._head_lengths = sorted({len(head) for head in self._by_head}, reverse=True)
        heads = sorted({re2.escape(shadow(head)) for head in self._by_head})
        self._heads = compiled(b"|".join(heads)) if heads else None

    def find(self, text: str) -> Iterator[Hit]:
        if self._heads is None:
            return
        folded = _folded(text)
        haystack, position = shadow(folded), 0
        while (match := self._heads.search(haystack, position)) is not None:
            hit = self._at(text, folded, match.start())
            position = hit.end if hit else match.start() + 1
            if hit and not _inside_a_placeholder(text, hit):
                yield hit

    def _at(self, text: str, folded: str, start: int) -> Hit | None:
        for length in self._head_lengths:
            for wanted, known in self._by_head.get(folded[start : start + length], ()):
                end = start + Prefix.similarity(wanted, folded[start : start + len(wanted)])
                # Names and short values count as whole words only, unless the user asked for them.
                anywhere = (known.kind == NAMED_BY_USER and len(wanted) >= 4) or len(wanted) >= 16
                if not anywhere and _joined(text, start):
                    continue
                if end - start == len(wanted):
                    found = anywhere or not (
                        _joined(text, end) or (wanted[-1].isdigit() and re.match(r"\.\d", text[end : end + 2]))
                    )
                else:
                    at_the_end = end == len(text) >= _LONG_ENOUGH_TO_BE_CUT and end - start >= 8
                    found = (
                        at_the_end
                        or text.startswith(_CUT_MARKS, end)
                        or (text[end - 1] == "." and text.startswith("..", end))
                    )
                if found:
                    return Hit(start, end, known.kind, known.confidence, text[start:end], Rank.KNOWN, known.value)
        return None


def _joined(text: str, at: int) -> bool:
    """Whether a word of an alphabet with spaces runs on across this position."""
    return (
        at > 0
        and at < len(text)
        and all(character.isalnum() and character < "\u0530" for character in text[at - 1 : at + 1])
    )


def _inside_a_placeholder(text: str, hit: Hit) -> bool:
    marks = PLACEHOLDER.finditer(text, max(hit.start - 40, 0), hit.end + 40)
    return any(mark.start() <= hit.start and hit.end <= mark.end() for mark in marks)
