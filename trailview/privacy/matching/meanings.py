"""Telling names: what a key or label says about the value under it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import re2

from trailview.privacy.detectors.api import Detector, Meaning, NameDetector, Reach, Role
from trailview.privacy.detectors.checks import is_real
from trailview.privacy.detectors.cookies import COOKIE_JAR, ONE_COOKIE
from trailview.privacy.detectors.people import PERSONAL_NAME, POSSIBLE_NAME, WORDS_FOR_PEOPLE
from trailview.privacy.hits import Hit, Rank
from trailview.privacy.matching import records

# Names that a detector would claim by their last word: a page token is no secret, an IP address no street.
_BEFORE_THE_DETECTORS: dict[Meaning, str] = {
    Role.ID: (
        r"(?:page|next|continuation|cursor|sync|cancel|cancellation|design|idempotency|cache|public|publishable"
        r"|primary|foreign|sort|partition|row|routing|dedupe?|i18n|translation|object|site) (?:token|key)"
        r"|(?:storage|query) key"  # `localStorage.token` and `query.token` are tokens.
    ),
    Role.IP_ADDRESS: r"ip|ip addr(?:ess)?|remote addr(?:ess)?|forwarded for",
}
_AFTER_THE_DETECTORS: dict[Meaning, str] = {
    Role.PERSON: rf"(?:{WORDS_FOR_PEOPLE}|user|client|profile)s?",
    Role.VERSION: r"version|ver|release|build|user agent|ua|firmware|sdk|dotnet",
    Role.ID: (
        r"id|ids|uuid|guid|hash|sha|digest|checksum|etag|commit|trace ?parent|timestamp|sku"
        r"|(?:order|invoice|tracking|serial) (?:number|no)"
    ),
}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_IDLE_LAST_WORDS = re.compile(
    r"(?: (?:\d+|value|val|str|string|raw|plain|plaintext|b|base|hex|header|confirm|confirmation|again|old|new|prod"
    r"|dev))+$"
)
_LONGEST_NAME = 80
_REMEMBERED_NAMES = 8192

_COOKIE_ATTRIBUTES = ("name", "domain", "path", "expires", "sameSite")
_PARTS_OF_A_NAME = ("first", "last", "given", "family")
_VERSIONS_OF_A_VALUE = ("old", "new", "from", "to", "before", "after", "current", "number")


class Vocabulary:
    """The names that mean something to these detectors."""

    def __init__(self, detectors: tuple[Detector, ...]) -> None:
        claimed = [(detector, detector.names) for detector in detectors if isinstance(detector, NameDetector)]
        endings = [*_BEFORE_THE_DETECTORS.items(), *claimed, *_AFTER_THE_DETECTORS.items()]
        self._patterns = [(meaning, re.compile(rf"(|.* )(?:{ending})")) for meaning, ending in endings]
        self._any_ending = re.compile(rf"(?:.* )?(?:{'|'.join(ending for _meaning, ending in endings)})")
        in_prose = tuple(names for detector, names in claimed if loosely(detector, Reach.LINKED_PROSE))
        self._name_in_prose = _however_spelt(in_prose)
        self.meaning_of = lru_cache(_REMEMBERED_NAMES)(self._look_up)

    def names_in_prose(self, text: str) -> list[tuple[int, int]]:
        """Stretches, in order, that touch every name which can speak of a value after a mere space."""
        if not text.isascii():
            return [(0, len(text))]
        return [name.span() for name in self._name_in_prose.finditer(text.encode())]

    def _look_up(self, name: str) -> Meaning:
        if len(name) > _LONGEST_NAME:
            return None
        words = words_of(name)
        if words == "line":  # Of source, whereas `line1` is of an address.
            return None
        words = _IDLE_LAST_WORDS.sub("", words)
        if not self._any_ending.fullmatch(words):
            return None
        by_its_end = None
        for meaning, pattern in self._patterns:
            match = pattern.fullmatch(words)
            if match and not match[1]:  # A `name on card` is no card.
                return meaning
            if match and by_its_end is None:
                by_its_end = meaning
        return by_its_end


@cache
def _however_spelt(endings: tuple[str, ...]) -> Any:
    """An re2 pattern for ASCII text, in which the words of a name are parted by a capital, or by any sign."""
    any_ending = "|".join(endings).replace(" ", "(?:[^a-z]*)")
    return re2.compile(f"(?i:{any_ending})(?:[^a-z]|$)".encode())


@lru_cache(_REMEMBERED_NAMES)
def words_of(name: str) -> str:
    """`api key` for `apiKey`."""
    return " ".join(_WORD.findall(name[:_LONGEST_NAME])).lower()


def loosely(meaning: Meaning, reach: Reach) -> NameDetector | None:
    """What is left of the meaning of a name that merely stands before a value, as in prose, a path or a list."""
    if not isinstance(meaning, NameDetector):
        return None
    if meaning.reach >= reach:
        return meaning
    return loosely(meaning.beyond_reach, reach)


def of_member(outer: Meaning, name: str, own: Meaning) -> Meaning:
    """What the name of an object says about a member whose own name says little."""
    if outer is COOKIE_JAR and name not in _COOKIE_ATTRIBUTES:
        return ONE_COOKIE
    if part := records.inside(outer, words_of(name)):
        return part
    if outer is Role.PERSON:
        return POSSIBLE_NAME if name.lower() == "name" else own
    if outer in (PERSONAL_NAME, POSSIBLE_NAME) and name.lower() in _PARTS_OF_A_NAME:
        return PERSONAL_NAME
    if name in _VERSIONS_OF_A_VALUE and outer is not Role.KEPT:
        return outer
    return own


def named_hits(detector: NameDetector, text: str) -> Iterator[Hit]:
    """The sensitive parts of `text`, which stands under one of this detector's names."""
    value = text.strip()
    if not detector.holds_several and not is_real(value):
        return
    offset = len(text) - len(text.lstrip())
    for start, end, confidence in detector.find(value):
        part = value[start:end]
        if is_real(part):
            yield Hit(offset + start, offset + end, detector.kind, confidence=confidence, value=part, rank=Rank.NAME)
