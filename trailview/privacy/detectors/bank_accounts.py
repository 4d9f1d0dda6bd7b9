"""IBANs, and other numbers of bank accounts."""

from __future__ import annotations

import re

from stdnum.iso7064 import mod_97_10

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    LONG_NUMBERS,
    NO_DIGITS,
    Candidate,
    Extent,
    NameDetector,
    Reach,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    find_reference_number,
)

IBAN = Kind("iban", "IBAN", is_number=True)
BANK_ACCOUNT = Kind("bank account", "ACCOUNT")

_COUNTRIES_BY_LENGTH = {
    15: "NO",
    16: "BE",
    18: "DK FI FO GL NL",
    19: "MK SI",
    20: "AT BA EE KZ LT LU XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL",
    24: "AD CZ ES MD PK RO SA SE SK TN",
    25: "PT",
    26: "IS TR",
    27: "FR GR IT MC SM",
    28: "AL AZ CY DO GT HU LB PL",
    29: "BR EG PS QA UA",
    30: "JO KW MU",
    31: "MT",
}
_HEAD = 4  # The country and the check digits.
# With the words after it, a hash can have the length of an IBAN, and one in 97 then has its check digits.
_A_HASH = re.compile(r"\b(?![a-f]{2}\d+\b)(?=\d*[a-f])[a-f\d]{8,}\b")


def _iban_pattern() -> str:
    """One form for each length, so that a word after a spaced IBAN is not taken for part of it."""
    forms = []
    for length, countries in _COUNTRIES_BY_LENGTH.items():
        any_country = countries.replace(" ", "|")
        forms.append(rf"(?:{any_country})\d\d(?:[ +-]?[A-Z0-9]){{{length - _HEAD}}}")
    return rf"(?i)\b(?:{'|'.join(forms)})\b"


def _check_iban(iban: Candidate) -> Confidence | None:
    if _A_HASH.search(iban.value):
        return None
    compact = re.sub("[ +-]", "", iban.value)
    if not mod_97_10.is_valid(compact[_HEAD:] + compact[:_HEAD]):
        return None
    return Confidence.HIGH


DETECTORS = (
    ShapeDetector(IBAN, _iban_pattern(), _check_iban, reads_digits=LONG_NUMBERS),
    NameDetector(
        BANK_ACCOUNT,
        names=(
            "iban|(?:bank )?(?:account|acct) (?:number|no)|bank account|sort code|routing number|kontonummer|口座番号"
        ),
        cues="iban|account|number|code|nummer|no",
        find=find_reference_number,
        extent=Extent.PHRASE,
        reach=Reach.PROSE,
        reads_digits=NO_DIGITS,
    ),
)
