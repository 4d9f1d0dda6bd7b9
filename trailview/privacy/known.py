"""Finding values that are already known to be sensitive: in any letter case, and cut short."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2
from rapidfuzz.distance import Postfix, Prefix

from trailview.model.privacy import Confidence
from trailview.privacy.checks import looks_random
from trailview.privacy.hits import PLACEHOLDER, Hit, Rank
from trailview.privacy.shadow import compiled, shadow

NAMED_BY_USER = "named value"
_HEAD = 6  # Also the least that a cut-off value must keep to be recognised.
_TELLING = 12  # So many characters of a token are that token, with or without a mark of the cut.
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


def _spellings(known: KnownValue) -> Iterator[str]:
    yield known.value
    digits = re.sub("[^0-9]", "", known.value)
    if known.kind in ("phone", "card") and len(digits) >= 10:
        yield digits
        if known.kind == "phone" and known.value.startswith("+"):  # Without the country, as dialled at home.
            yield from (
                trunk + digits[length:] for length in (1, 2, 3) for trunk in ("", "0") if len(digits) - length >= 9
            )
    elif _is_token(known):
        yield known.value[-_TELLING:]  # Cut short from the front.


def _is_token(known: KnownValue) -> bool:
    return len(known.value) >= 20 and known.kind != "email" and looks_random(known.value[-_TELLING:])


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
        spellings = [(_folded(spelling), known) for known in self.values for spelling in _spellings(known)]
        for folded, known in sorted(spellings, key=lambda pair: -len(pair[0])):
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
                if end - start < len(wanted):
                    if _is_cut_short(text, start, end, known):
                        return _hit(text, start, end, known)
                elif _is_token(known) and len(wanted) == _TELLING:
                    kept = Postfix.similarity(_folded(known.value), folded[max(end - len(known.value), 0) : end])
                    return _hit(text, end - kept, end, known)
                elif _stands_alone(text, start, end, known):
                    return _hit(text, start, end, known)
        return None


def _hit(text: str, start: int, end: int, known: KnownValue) -> Hit:
    return Hit(start, end, known.kind, known.confidence, text[start:end], Rank.KNOWN, known.value)


def _stands_alone(text: str, start: int, end: int, known: KnownValue) -> bool:
    """Names and short values count as whole words only, unless the user asked for them."""
    if end - start >= (4 if known.kind == NAMED_BY_USER else 16):
        return True
    has_decimals = text[end - 1].isdigit() and re.match(r"\.\d", text[end : end + 2])
    return not (_joined(text, start) or _joined(text, end) or has_decimals)


def _is_cut_short(text: str, start: int, end: int, known: KnownValue) -> bool:
    if _joined(text, start) or _joined(text, end):
        return False
    if text.startswith(_CUT_MARKS, end) or (text[end - 1] == "." and text.startswith("..", end)):
        return True
    at_the_end = end == len(text) >= _LONG_ENOUGH_TO_BE_CUT and end - start >= 8
    past_the_name = "@" in text[start : end - 1] and not text.startswith(".", end - 1)
    return at_the_end or past_the_name or (_is_token(known) and end - start > _TELLING)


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
