"""Values that the rules miss because OCR got a character wrong: a check digit fails, or a prefix is spoilt."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.cards import CARD
from trailview.privacy.detectors.checks import looks_random
from trailview.privacy.hits import Hit, Rank

POSSIBLE_TOKEN = Kind("possible token", "TOKEN")

# OCR puts these after a dot or around a sign, where an address or a token has none.
STRAY_SPACES = re.compile(r" (?=@\w|_|\.\w)|(?<=\w@) |(?<=_) |(?<=\w[.+-]) (?=[\w.+-]+ ?@)")

_DIGIT = "[0-9OoIlSB]"
_FIRST_GROUP = rf"(?:[3-6]{_DIGIT}|2[2-7]){_DIGIT}{{2}}"
_OTHER_GROUPS = rf"(?:[ -]{_DIGIT}{{4}}){{3}}|[ -]{_DIGIT}{{6}}[ -]{_DIGIT}{{5}}"
_CARD = re.compile(rf"(?<!\d)(?<!\d[ -]){_FIRST_GROUP}(?:{_OTHER_GROUPS})(?![ -]?\d)")
_FEWEST_TRUE_DIGITS = 13
_LONG_WORD = re.compile(r"[\w-]{20,}", re.ASCII)
_HASH_OR_ID = re.compile(r"(?:[A-Za-z]+[_-])*[0-9a-fA-FOolI_-]+")  # Hexadecimal, as OCR may read it.
_FEWEST_DIGITS_IN_A_TOKEN = 2


def misread_hits(text: str) -> Iterator[Hit]:
    for match in _CARD.finditer(text):
        if sum(map(str.isdigit, match[0])) >= _FEWEST_TRUE_DIGITS:
            yield _guess(match, CARD)
    for match in _LONG_WORD.finditer(text):
        if _could_be_a_token(match[0]):
            yield _guess(match, POSSIBLE_TOKEN)


def _could_be_a_token(word: str) -> bool:
    """A long name in camel case also has many turns, but few digits."""
    has_digits = sum(map(str.isdigit, word)) >= _FEWEST_DIGITS_IN_A_TOKEN
    longest_part = max(re.split("[_-]", word), key=len)
    return has_digits and looks_random(longest_part) and not _HASH_OR_ID.fullmatch(word)


def _guess(match: re.Match[str], kind: Kind) -> Hit:
    return Hit(match.start(), match.end(), kind, confidence=Confidence.LOW, value=match[0], rank=Rank.SHAPE)
