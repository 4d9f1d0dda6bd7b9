"""The numbers by which states know people."""

from __future__ import annotations

from stdnum.br import cpf
from stdnum.cn import ric
from stdnum.es import dni, nie

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    LONG_NUMBERS,
    NO_DIGITS,
    TOKENS,
    Candidate,
    Extent,
    NameDetector,
    Reach,
    Role,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    always,
    digits_of,
    find_reference_number,
    stands_alone,
)

NATIONAL_ID = Kind("national id", "ID", is_number=True)

_FEWEST_DIGITS = 5
_US_SOCIAL_SECURITY = r"\b\d{3}-\d\d-\d{4}\b"
_UK_NATIONAL_INSURANCE = r"\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]\b"
_BRAZILIAN_CPF = r"\b\d{3}\.\d{3}\.\d{3}-\d\d\b"
_SPANISH_DNI = r"\b[XYZ\d]\d{7}-?[A-Z]\b"
_CHINESE_RESIDENT = r"\b[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]\b"
_ITALIAN_FISCAL_CODE = r"\b[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]\b"
_IN_PROSE = (
    r"(?i:driv(?:er'?s?|ing) licen[sc]e|passport|tax id|\bein\b|\bmrn|medical record|nhs|social security"
    r"|national insurance|insurance (?:id|policy)|\bid card|personalausweis|steuernummer)"
    r"(?i: (?:number|no\.?|nr\.?))?(?: is| was)?[:# ]{1,3}([A-Z]{0,5}-?\d[A-Z\d]*(?:[ -]\d+)*)\b"
)


def _check_in_prose(number: Candidate) -> Confidence | None:
    is_german_for_a = number.before.lower().endswith("ein ") and "EIN" not in number.before
    return None if is_german_for_a or len(digits_of(number.value)) < _FEWEST_DIGITS else Confidence.MEDIUM


def _check_social_security(number: Candidate) -> Confidence | None:
    if number.role is Role.ID or number.before.endswith("-") or not stands_alone(number):
        return None
    if _is_never_issued(number.value):
        return Confidence.LOW
    return Confidence.MEDIUM


def _is_never_issued(social_security_number: str) -> bool:
    area, group, serial = social_security_number.split("-")
    return area in ("000", "666") or area >= "900" or group == "00" or serial == "0000"


def _check_national_insurance(number: Candidate) -> Confidence | None:
    if number.role is Role.ID:
        return None
    return Confidence.LOW


def _check_cpf(number: Candidate) -> Confidence | None:
    if cpf.is_valid(number.value):
        return Confidence.HIGH
    return None


def _check_dni(number: Candidate) -> Confidence | None:
    if number.is_under_an_id or not stands_alone(number):  # A time can end in eight digits and a Z.
        return None
    is_a_foreigners = number.value[0].isalpha()
    scheme = nie if is_a_foreigners else dni
    if not scheme.is_valid(number.value):
        return None
    return Confidence.MEDIUM


def _check_chinese_resident(number: Candidate) -> Confidence | None:
    if number.role is Role.ID:
        return None
    # Only the check digit: a place of birth that the library's list lacks is no reason to let the number through.
    if number.value[-1].upper() != ric.calc_check_digit(number.value):
        return None
    return Confidence.MEDIUM


DETECTORS = (
    ShapeDetector(NATIONAL_ID, _US_SOCIAL_SECURITY, _check_social_security, reads_digits=NO_DIGITS),
    ShapeDetector(NATIONAL_ID, _UK_NATIONAL_INSURANCE, _check_national_insurance, reads_digits=NO_DIGITS),
    ShapeDetector(NATIONAL_ID, _BRAZILIAN_CPF, _check_cpf, reads_digits=LONG_NUMBERS),
    ShapeDetector(NATIONAL_ID, _SPANISH_DNI, _check_dni, reads_digits=TOKENS),
    ShapeDetector(NATIONAL_ID, _CHINESE_RESIDENT, _check_chinese_resident, reads_digits=LONG_NUMBERS),
    ShapeDetector(NATIONAL_ID, _ITALIAN_FISCAL_CODE, always(Confidence.MEDIUM), reads_digits=NO_DIGITS),
    ShapeDetector(NATIONAL_ID, _IN_PROSE, _check_in_prose, reads_digits=NO_DIGITS),
    NameDetector(
        NATIONAL_ID,
        names=(
            r"ssn|sin|nino|cpf|dni|bsn|aadhaar|pesel|personnummer|passport"
            r"|mrn|nif|curp|codice fiscale|снилс|身份证号?|マイナンバー"
            r"|(?:social security|national insurance|passport|drivers? licen[sc]e)(?: (?:number|no))?"
            r"|(?:national|tax|steuer) id(?: number)?"
        ),
        cues="ssn|sin|nino|cpf|dni|bsn|aadhaar|pesel|pass|security|insurance|licen|tax|national",
        find=find_reference_number,
        extent=Extent.PHRASE,
        reach=Reach.PROSE,
        reads_digits=NO_DIGITS,
    ),
)
