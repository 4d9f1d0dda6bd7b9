"""The parts and spellings of a person's name, and the name that an e-mail address spells."""

from __future__ import annotations

import re
import unicodedata

from trailview.privacy.detectors.words import is_ordinary

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_NO_PART = re.compile(r"mrs?|ms|miss|dr|prof|sir|jr|sr|iii?|van|von|de[lnr]?|d[aio]s?|l[ae]|bin|al", re.IGNORECASE)
_TWO_WORDS_AT = re.compile(r"([^\W\d_]{3,})[._-](?:[^\W\d_][._-])?([^\W\d_]{3,})\d{0,4}(?:\+[^@]*)?@")
_ROLE_WORDS = re.compile(
    "admin|alerts?|api|app|billing|bot|contact|customer|daemon|demo|dev|error|example|guest|help|info|mail|new|not"
    "|notifications?|orders?|reply|sales|service|support|system|team|test(?:er|ing)?|user",
    re.IGNORECASE,
)
_JOINTS = (" ", ", ", ",", ".", "-", "_", "")
_AS_IN_A_PASSPORT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "ø": "oe", "å": "aa", "æ": "ae", "ł": "l"}
    | {"Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "Ø": "Oe", "Å": "Aa", "Æ": "Ae", "Ł": "L"}
)
_MOST_PARTS = 5
_SHORTEST_PART = 3
_SHORTEST_LOGIN = 6


def name_spellings(name: str) -> list[str]:
    parts = [word for word in _WORD.findall(unicodedata.normalize("NFC", name)) if not _NO_PART.fullmatch(word)]
    parts = [part for part in parts if len(part) > 1]
    spellings = [name]
    if 1 < len(parts) <= _MOST_PARTS:
        spellings += [part for part in parts if len(part) >= _SHORTEST_PART]
        spellings += _joined(parts[0], parts[-1])
    forms = []
    for spelling in spellings:
        forms += accent_forms(spelling)
        forms.append(_without_accents(spelling))
        forms.append(_without_accents(spelling.translate(_AS_IN_A_PASSPORT)))
    return list(dict.fromkeys(forms))


def accent_forms(text: str) -> list[str]:
    """As given, composed and decomposed."""
    return list(dict.fromkeys((text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text))))


def name_in_address(address: str) -> str | None:
    """None for the address of a role, such as `customer.care@`."""
    match = _TWO_WORDS_AT.match(address)
    if not match or all(map(is_ordinary, match.groups())) or any(map(_ROLE_WORDS.fullmatch, match.groups())):
        return None
    return " ".join(match.groups()).title()


def _joined(first: str, last: str) -> list[str]:
    if is_ordinary(first) and is_ordinary(last):  # `test_user` and `markPage` are identifiers.
        return [f"{first} {last}", f"{last}, {first}"]
    joined = [joint.join(pair) for pair in ((first, last), (last, first)) for joint in _JOINTS]
    login = first[0] + last
    return [*joined, login] if len(login) >= _SHORTEST_LOGIN and not is_ordinary(last) else joined


def _without_accents(text: str) -> str:
    bare = "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
    return bare if bare.isascii() else text
