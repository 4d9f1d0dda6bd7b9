"""The numbers of payment cards."""

from __future__ import annotations

import re

from stdnum import luhn

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    LONG_NUMBERS,
    Candidate,
    Extent,
    NameDetector,
    Reach,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    SPACED_DIGITS,
    digits_of,
    stands_alone,
    value_beginning,
)

_NUMBER = r"\b(?:\d{14,19}|\d{4}(?:[ +-]\d{4}){3}|\d{4}[ +-]\d{6}[ +-]\d{4,5})\b"
_ISSUED = re.compile(
    r"4\d{15}(?:\d{3})?"  # Visa
    r"|(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|220[0-4])\d{12}"  # Mastercard, Mir
    r"|3[47]\d{13}"  # American Express
    r"|(?:6011|64[4-9]\d|65\d\d|62\d\d|35[2-8]\d)\d{12}(?:\d{3})?"  # Discover, UnionPay, JCB
    r"|(?:6759|676[1-3]|5018|5020|5038|6304)\d{12}(?:\d{3})?"  # Maestro
    r"|3(?:0[0-5]|[68]\d)\d{11}"  # Diners Club
)
_TEST_CARDS = re.compile(
    r"424242|411111|40000|401288|555555555555|510510|378282246|371449635|6011111|60110009|30569309|35660020|2223003"
)
_LABEL_OF_AN_ID = re.compile(r"(?i:trace|span|request|tracking|imei|nonce|snowflake)\w{0,6}\W{1,4}$|\w_-?$|(?<!\w)-$")

_FEWEST_DIGITS = 12
_MOST_DIGITS = 19
_TELLING_DIGITS = 10


def _other_spellings(number: str) -> list[str]:
    digits = digits_of(number)
    if len(digits) < _TELLING_DIGITS:
        return []
    return [digits]


CARD = Kind("card", "CARD", is_number=True, other_spellings=_other_spellings)


def _check(number: Candidate) -> Confidence | None:
    digits = digits_of(number.value)
    if not _ISSUED.fullmatch(digits) or not luhn.is_valid(digits):
        return None
    if number.is_under_an_id or _LABEL_OF_AN_ID.search(number.before) or not stands_alone(number):
        return None
    if _TEST_CARDS.match(digits):
        return Confidence.LOW
    return Confidence.HIGH


def _could_be_card(text: str) -> bool:
    digits = digits_of(text)
    return _FEWEST_DIGITS <= len(digits) <= _MOST_DIGITS and luhn.is_valid(digits)


DETECTORS = (
    ShapeDetector(CARD, _NUMBER, _check, reads_digits=LONG_NUMBERS),
    NameDetector(
        CARD,
        names="pan|(?:card|cc) ?(?:number|num|no)|credit card|card",
        cues="pan|card|number",
        find=value_beginning(SPACED_DIGITS, _could_be_card),
        extent=Extent.PHRASE,
        reach=Reach.PROSE,
        reads_digits=LONG_NUMBERS,
    ),
)
