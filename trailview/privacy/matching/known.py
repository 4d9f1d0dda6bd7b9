"""Finding values that are already known to be sensitive: in any letter case, and cut short."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import re2
from rapidfuzz.distance import Postfix, Prefix

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.checks import looks_random
from trailview.privacy.detectors.name_lists import name_lists
from trailview.privacy.detectors.people import NAME
from trailview.privacy.detectors.streets import PLACE
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.hits import Hit, Rank
from trailview.privacy.matching.names import accent_forms, name_spellings
from trailview.privacy.matching.spellings import Spelling, branches
from trailview.privacy.placeholders import ANY_PLACEHOLDER
from trailview.privacy.shadow import compiled, shadow

NAMED_BY_USER = Kind("named value", "VALUE")

_HEAD = 6  # Values are looked up by so many characters, which is also the least that a cut-off one must keep.
_SHORTEST_TOKEN = 20
_TELLING = 12  # So many characters of a token are that token, with or without a mark of the cut.
_CUT_MARKS = ("…", "...")
_LONG_ENOUGH_TO_BE_CUT = 80
_SHORTEST_AT_A_CUT = 8
_INSIDE_WORDS_FROM = 16
_INSIDE_WORDS_FROM_IF_NAMED = 4
_INSIDE_WORDS_FROM_IF_A_NAMED_WORD = 8
_GREETING = re.compile(r"\b(?:hi|hello|hey|dear|thanks|thank you|welcome(?: back)?|mrs?|ms|dr)[,.]? $", re.IGNORECASE)
_CAPITALISED_WORD = re.compile(r"\b([A-Z][^\W\d_]+) $")
_LONGEST_GREETING = 16
_TIME_ZONE = re.compile(
    r"\b(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:/[A-Z][\w-]+)+"
)
_TIME_ZONE_WITHIN = 40
_PLACEHOLDER_WITHIN = 40
_END_OF_SPACED_ALPHABETS = "\u0530"

_DISTINCTIVE_NUMBER = 7
_DISTINCTIVE_WORD = 12
_DISTINCTIVE_ASCII = 6
_DISTINCTIVE_OTHER = 3


class KnownValue(NamedTuple):
    value: str
    kind: Kind
    confidence: Confidence

    @property
    def is_distinctive(self) -> bool:
        """Whether the same text elsewhere is surely the same thing. A password `admin` or a PIN is not."""
        return len(self.value) >= (self.kind.distinctive_from or _distinctive_length(self.value))

    @property
    def is_token(self) -> bool:
        return self.kind.can_be_token and len(self.value) >= _SHORTEST_TOKEN and looks_random(self.value[-_TELLING:])

    def goes_unmarked(self, length: int) -> bool:
        """Whether so many of its first characters are this value, even where nothing shows that it was cut."""
        is_the_id_before_its_secret = self.value[length:].startswith("_secret")
        return length > _TELLING and self.is_token and not is_the_id_before_its_secret

    def spellings(self) -> list[str]:
        if self.kind == NAME:
            return name_spellings(self.value)
        if self.kind == NAMED_BY_USER and not self.value.isascii():
            return accent_forms(self.value)
        if self.kind.other_spellings and (others := self.kind.other_spellings(self.value)):
            return [self.value, *others]
        if self.is_token:
            return [self.value, self.value[-_TELLING:]]  # Cut short from the front.
        return [self.value]


class KnownValues:
    def __init__(self, values: Iterable[KnownValue]) -> None:
        self.values = list(dict.fromkeys(values))
        self.saw_named_word_inside_another = False
        self._ranked = _longest_first(self.values)
        spellings = [Spelling(rank, text, known.goes_unmarked) for rank, (text, known) in enumerate(self._ranked)]
        self._by_head = branches(spellings, _HEAD)
        self._head_lengths = sorted({len(head) for head in self._by_head}, reverse=True)
        heads = sorted({re2.escape(shadow(head)) for head in self._by_head})
        self._any_head = compiled(b"|".join(heads)) if heads else None

    def may_be_in(self, text: str) -> bool:
        return self._any_head is not None and self._any_head.search(shadow(_folded(text))) is not None

    def find(self, text: str) -> Iterator[Hit]:
        if self._any_head is None:
            return
        folded = _folded(text)
        shadowed = shadow(folded)
        position = 0
        while head := self._any_head.search(shadowed, position):
            hit = self._hit_at(text, folded, head.start())
            if hit is None:
                position = head.start() + 1
                continue
            position = hit.end
            if not _is_inside_a_placeholder(text, hit) and not _names_a_time_zone(text, hit):
                yield hit

    def _hit_at(self, text: str, folded: str, start: int) -> Hit | None:
        for length in self._head_lengths:
            branch = self._by_head.get(folded[start : start + length])
            if branch is None:
                continue
            for spelling in branch.candidates(folded, start, lambda end: not _splits_a_word(text, start, end)):
                wanted, known = self._ranked[spelling.rank]
                if hit := _match(wanted, known, text, folded, start):
                    return hit
                if known.kind == NAMED_BY_USER and folded.startswith(wanted, start):
                    self.saw_named_word_inside_another |= wanted.isalpha()
        return None


def renames_a_field(hit: Hit, *, is_the_formats: bool) -> bool:
    """Whether a hit in a key is only a word that some found or listed value happens to share."""
    is_a_word = hit.value.replace("_", "").isalpha() and len(hit.value) < _INSIDE_WORDS_FROM
    is_meant = hit.kind == NAMED_BY_USER and not is_the_formats and not is_ordinary(hit.value)
    return hit.rank is Rank.KNOWN and is_a_word and not is_meant


def _distinctive_length(value: str) -> int:
    if value.isdigit():
        return _DISTINCTIVE_NUMBER
    if not value.isascii():
        return _DISTINCTIVE_OTHER
    if value.isalpha() and (value.islower() or value.istitle()):
        return _DISTINCTIVE_WORD
    return _DISTINCTIVE_ASCII


def _longest_first(values: list[KnownValue]) -> list[tuple[str, KnownValue]]:
    spellings = [(_folded(text), known) for known in values for text in known.spellings()]
    return sorted(spellings, key=lambda spelling: -len(spelling[0]))


def _folded(text: str) -> str:
    """Lower case, character for character, and with a form's `+` as the space that it stands for."""
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(character.lower()[0] for character in text)
    return lower.replace("+", " ").replace("\n", " ")


def _match(wanted: str, known: KnownValue, text: str, folded: str, start: int) -> Hit | None:
    end = start + Prefix.similarity(wanted, folded[start : start + len(wanted)])
    if end - start < len(wanted):
        if not _is_cut_short(text, start, end, known):
            return None
    elif len(wanted) == _TELLING and known.is_token:
        start = _start_of_tail(known, folded, end)
    elif not _stands_alone(text, start, end, known) or _is_only_a_word(text, start, end, known):
        return None
    value = text[start:end]
    return Hit(start, end, known.kind, confidence=known.confidence, value=value, rank=Rank.KNOWN, whole=known.value)


def _start_of_tail(token: KnownValue, folded: str, end: int) -> int:
    """Where the part of a token begins that is left before `end`."""
    leading_up = folded[max(end - len(token.value), 0) : end]
    return end - Postfix.similarity(_folded(token.value), leading_up)


def _stands_alone(text: str, start: int, end: int, known: KnownValue) -> bool:
    """Names and short values count as whole words only, unless the user asked for them."""
    inside_words_from = _INSIDE_WORDS_FROM
    if known.kind == NAMED_BY_USER:
        inside_words_from = _INSIDE_WORDS_FROM_IF_A_NAMED_WORD if known.value.isalpha() else _INSIDE_WORDS_FROM_IF_NAMED
    if end - start >= inside_words_from:
        return True
    has_decimals = text[end - 1].isdigit() and re.match(r"\.\d", text[end : end + 2])
    return not has_decimals and not _splits_a_word(text, start, end)


def _is_only_a_word(text: str, start: int, end: int, known: KnownValue) -> bool:
    """Whether an ordinary word stands here in its ordinary sense, rather than as the value."""
    word = text[start:end]
    if known.kind == NAMED_BY_USER or not all(map(is_ordinary, word.split())):
        return False
    if " " in word:
        return word.islower() and word != known.value
    if word == text:
        return word not in known.value.split()
    return not (word.istitle() and _follows_a_greeting_or_a_name(text, start))


def _follows_a_greeting_or_a_name(text: str, start: int) -> bool:
    earliest = max(start - _LONGEST_GREETING, 0)
    word_before = _CAPITALISED_WORD.search(text, earliest, start)
    is_a_given_name = word_before is not None and word_before[1].lower() in name_lists().given
    return is_a_given_name or _GREETING.search(text, earliest, start) is not None


def _is_cut_short(text: str, start: int, end: int, known: KnownValue) -> bool:
    if _splits_a_word(text, start, end):
        return False
    if _has_cut_mark(text, end) or _is_address_cut_in_its_domain(text[start:end]):
        return True
    ends_a_long_text = end == len(text) and len(text) >= _LONG_ENOUGH_TO_BE_CUT
    if ends_a_long_text and end - start >= _SHORTEST_AT_A_CUT:
        return True
    return known.goes_unmarked(end - start)


def _has_cut_mark(text: str, end: int) -> bool:
    """The first of three dots may have been taken for one of the value's own."""
    return text.startswith(_CUT_MARKS, end) or text.startswith("...", end - 1)


def _is_address_cut_in_its_domain(piece: str) -> bool:
    return "@" in piece[:-1] and not piece.endswith(".")


def _splits_a_word(text: str, start: int, end: int) -> bool:
    return _is_inside_a_word(text, start) or _is_inside_a_word(text, end)


def _is_inside_a_word(text: str, position: int) -> bool:
    """Whether a word of an alphabet with spaces runs on across this position."""
    if not 0 < position < len(text):
        return False
    either_side = text[position - 1 : position + 1]
    return either_side.isalnum() and max(either_side) < _END_OF_SPACED_ALPHABETS


def _names_a_time_zone(text: str, hit: Hit) -> bool:
    if hit.kind != PLACE:
        return False
    nearby = _TIME_ZONE.finditer(text, max(hit.start - _TIME_ZONE_WITHIN, 0), hit.end + _TIME_ZONE_WITHIN)
    return any(zone.start() <= hit.start and hit.end <= zone.end() for zone in nearby)


def _is_inside_a_placeholder(text: str, hit: Hit) -> bool:
    nearby = ANY_PLACEHOLDER.finditer(text, max(hit.start - _PLACEHOLDER_WITHIN, 0), hit.end + _PLACEHOLDER_WITHIN)
    return any(placeholder.start() <= hit.start and hit.end <= placeholder.end() for placeholder in nearby)
