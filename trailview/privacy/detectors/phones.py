"""Telephone numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    LONG_NUMBERS,
    NO_DIGITS,
    Candidate,
    DigitUse,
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

_INTERNATIONAL = r"\+[1-9](?:[ .-]?(?:\(\d{1,4}\)|\d)){6,14}\b"
_NORTH_AMERICAN = r"(?:\b1[ .-])?(?:\([2-9]\d\d\)[ +]?|\b[2-9]\d\d[.-])\d{3}[ .-]\d{4}\b"
_NATIONAL = r"\b0[1-9]\d{0,3}(?:[ /]\d{2,7})(?: \d{2,7}){0,3}\b|\b0[1-9](?:\.\d\d){4}\b"
_LABELS = r"phone|mobile|cell|fax|desk|tel\.?|whatsapp"
_CUES = rf"(?i:\b(?:{_LABELS}|call(?:ed|ing)?|ring|dial|text(?:ed)?|sms|reach(?:ed)?|answering|messages?)\b)"
_AFTER_A_CUE = rf"{_CUES}(?:(?: [A-Za-z]+){{0,3}}:? |:\s{{0,2}})(\+?\(?\d[\d ().-]{{4,20}}\d(?:x\d{{1,5}})?)\b"
_A_PHONE_LABEL = re.compile(rf"(?i:{_LABELS})(?: number)?:\s*$|\b(?:me|him|her|them|us) (?:on|at) $")
_SOMETHING_ELSE = re.compile(
    r"\d\d?[./-]\d\d?[./-]\d{4}|\d{1,3}(?:\.\d{1,3}){3}$|.*\) \(|[^(]*\)|[^)]*\([^)]*$|\d+ \d$"
)
_A_UNIT = re.compile(r":\d|-\w| ?(?:ms|bytes|items|rows|times)\b")
_FICTIONAL = re.compile(r"55501\d\d$|2079460\d{3}$")
_DATE_OR_DECIMAL = re.compile(r"\d{4}-\d\d-\d\d|\d+\.\d+$")

_FEWEST_DIGITS = 7
_MOST_DIGITS = 15
_DIGITS_IN_FULL = 10
_DIGITS_AT_HOME = 9
_COUNTRY_CODE_LENGTHS = (1, 2, 3)


def _other_spellings(number: str) -> list[str]:
    digits = digits_of(number)
    if len(digits) < _DIGITS_IN_FULL:
        return []
    spellings = [digits]
    if number.startswith("+"):
        spellings.extend(_as_dialled_at_home(digits))
    return spellings


def _as_dialled_at_home(digits: str) -> Iterator[str]:
    for length in _COUNTRY_CODE_LENGTHS:
        national = digits[length:]
        if len(national) >= _DIGITS_AT_HOME:
            yield national
            yield "0" + national


PHONE = Kind("phone", "PHONE", is_number=True, other_spellings=_other_spellings)


def _check_international(number: Candidate) -> Confidence | None:
    if _continues_a_word(number):
        return None
    return _rate(number.value, if_valid=Confidence.HIGH)


def _check_north_american(number: Candidate) -> Confidence | None:
    if _continues_a_word(number) or number.is_under_an_id or not stands_alone(number):
        return None
    return _rate(number.value, if_valid=Confidence.MEDIUM)


def _continues_a_word(number: Candidate) -> bool:
    return re.search(r"[\w)]$|\w-$|#$", number.before) is not None


def _rate(text: str, *, if_valid: Confidence) -> Confidence | None:
    import phonenumbers  # Slow to load, and most bundles hold nothing like a phone number.

    try:
        number = phonenumbers.parse(text, "US")
    except phonenumbers.NumberParseException:
        return None
    digits = digits_of(text)
    if phonenumbers.is_valid_number(number):
        return Confidence.LOW if _FICTIONAL.search(digits) else if_valid
    is_written_as_one = text.startswith(("+", "("))
    if is_written_as_one and len(digits) >= _DIGITS_IN_FULL and phonenumbers.is_possible_number(number):
        return Confidence.LOW
    return None


def _check_after_a_cue(number: Candidate) -> Confidence | None:
    if not _could_be_phone(number.value) or _SOMETHING_ELSE.match(number.value) or _A_UNIT.match(number.after):
        return None
    if number.value.startswith("+") and not _A_PHONE_LABEL.search(number.before):  # Its country's plan decides.
        return None
    is_grouped = not number.value.isdigit()
    if not is_grouped and not _A_PHONE_LABEL.search(number.before):
        return None
    return Confidence.MEDIUM


def _check_national(number: Candidate) -> Confidence | None:
    """Its leading zero and its groups are all that tell it."""
    is_in_full = len(digits_of(number.value)) in (_DIGITS_IN_FULL, _DIGITS_IN_FULL + 1)
    is_in_a_row_of_numbers = re.search(r"\d[ :/]$", number.before) or re.match(r"[ :]\d", number.after)
    if not is_in_full or is_in_a_row_of_numbers or number.is_under_an_id or _continues_a_word(number):
        return None
    return None if _SOMETHING_ELSE.match(number.value) else Confidence.LOW


def _could_be_phone(text: str) -> bool:
    return _FEWEST_DIGITS <= len(digits_of(text)) <= _MOST_DIGITS and not _DATE_OR_DECIMAL.match(text)


DETECTORS = (
    ShapeDetector(PHONE, _INTERNATIONAL, _check_international, reads_digits=DigitUse(rb"\+0")),
    ShapeDetector(PHONE, _NORTH_AMERICAN, _check_north_american, reads_digits=LONG_NUMBERS),
    ShapeDetector(PHONE, _NATIONAL, _check_national, reads_digits=LONG_NUMBERS),
    ShapeDetector(PHONE, _AFTER_A_CUE, _check_after_a_cue, reads_digits=NO_DIGITS),
    NameDetector(
        PHONE,
        names=(
            r"(?:\w*phone|mobile|cell|tel|fax|msisdn|whatsapp|telefon|telefono)(?: (?:number|num|no))?"
            r"|phonenumber|contact number|t[eé]l[eé](?:phone|fono)|telefone|telefoon(?:nummer)?|telefonnummer|handy"
            r"|celular|cellulare|m[oó]vil|puhelin|телефон|電話番号|電話|电话|手机号?|전화번호|휴대폰|연락처"
        ),
        cues="phone|mobile|cell|tel|fax|msisdn|whatsapp|number",
        find=value_beginning(SPACED_DIGITS, _could_be_phone),
        extent=Extent.PHRASE,
        reach=Reach.PROSE,
        reads_digits=NO_DIGITS,
    ),
)
