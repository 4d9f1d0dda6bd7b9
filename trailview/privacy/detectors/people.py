"""The names of people."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    Extent,
    NameDetector,
    Part,
)
from trailview.privacy.detectors.checks import (
    is_sentence,
    whole_value,
)

NAME = Kind("name", "NAME", distinctive_from=4)

WORDS_FOR_PEOPLE = (
    "customer|contact|owner|author|buyer|member|person|patient|employee|recipient|sender|payee|payer|guest|shipping"
    "|billing|passenger|holder|beneficiary"
)
_CAPITALISED = r"[^\W\d_a-z][^\W\d_]*(?:['’.-][^\W\d_]+)*\.?"
_PARTICLES = "(?:(?:van|von|de|der|da|di|la|bin|al) )*"
_FULL_NAME = re.compile(rf"{_CAPITALISED}(?:,?[ +]{_PARTICLES}{_CAPITALISED}){{0,4}}")
_A_FEW_WORDS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,2}")
_LABEL = re.compile(
    r"(?:(?:first|last|full|given|family|middle|your|sur|vor|nach|familien) ?)?name:?|unknown|anonymous"
    r"|(?:pr[eé])?nom|nom de famille|nombre|apellidos?|(?:cog|sobre)?nome|(?:voor|achter)naam",
    re.IGNORECASE,
)
_SHORTEST = 2
_LONGEST = 60


def _find_name(value: str) -> Iterator[Part]:
    if len(value) < _SHORTEST or is_sentence(value) or _LABEL.fullmatch(value):
        return
    name = _FULL_NAME.match(value)
    if name and _sentence_goes_on(value, name.end()):
        yield Part(0, name.end(), Confidence.MEDIUM)
    elif name or _A_FEW_WORDS.fullmatch(value):
        yield Part(0, len(value), Confidence.MEDIUM)


def _sentence_goes_on(value: str, name_end: int) -> bool:
    return len(value) > _LONGEST or re.search(r"\d| [a-z]", value[name_end:]) is not None


def _rate_possible_name(value: str) -> Confidence | None:
    """The key is doubtful, so the value has to look the part as well."""
    if " " in value and not value.isupper() and _FULL_NAME.fullmatch(value):
        return Confidence.LOW
    return None


PERSONAL_NAME = NameDetector(
    NAME,
    names=(
        rf"(?:first|last|full|given|family|middle|maiden|legal|real|sur|fore|card ?holder|{WORDS_FOR_PEOPLE}) ?name"
        r"|(?:card|account) ?holder|name on card"
        r"|(?:vor|nach|familien)name|pr[eé]nom|nom de famille|nom complet|apellidos?|nombre completo|sobrenome|cognome"
        r"|nome completo|(?:voor|achter)naam|imi[eę]|nazwisko|(?:f[öo]r|efter|etter)na[mv]n|(?:etu|suku)nimi|soyad[ıi]?"
        r"|имя|фамилия|отчество|фио|氏名|姓名|お名前|苗字|フリガナ|ふりがな|收[货件]人|联系人|姓|성명|수령인|उपनाम"
    ),
    cues="name|holder",
    find=_find_name,
    extent=Extent.PHRASE,
    reads_digits=NO_DIGITS,
)
POSSIBLE_NAME = NameDetector(
    NAME,
    names="display|display ?name|ship to|bill to|signed by",
    cues="display",
    find=whole_value(_rate_possible_name),
    extent=Extent.PHRASE,
    reads_digits=NO_DIGITS,
)

DETECTORS = (PERSONAL_NAME, POSSIBLE_NAME)
