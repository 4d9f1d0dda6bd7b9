"""Dates of birth."""

from __future__ import annotations

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import NO_DIGITS, Extent, NameDetector, ShapeDetector
from trailview.privacy.detectors.checks import always, value_beginning, value_shaped
from trailview.privacy.shadow import LETTER

BIRTH_DATE = Kind("birth date", "BIRTH-DATE")

_MONTH = rf"[A-Za-z{LETTER}ûä]{{3,10}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_DATE = (
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:T[\d:.Z+-]+)?|\d{8}\b"
    rf"|{_DAY}[ -](?:of |de )?{_MONTH},?[ -](?:de )?\d{{4}}|{_MONTH} {_DAY},? \d{{4}}"
)
_BORN = (
    rf"(?i:date of birth|\bd\.?o\.?b\.?|birth ?(?:date|day)|\bborn|\bgeb\.|geboren|geburtsdatum"
    rf"|\bn{LETTER}e? le|naissance|nacimiento|nascimento|nascita)"
)
_LINK = r"[:= ]{1,3}(?:(?:is|was|on|am|op):? ){0,2}"

# The members of a date that is stored in parts.
PART_OF_A_BIRTH_DATE = NameDetector(
    BIRTH_DATE, names="birth year|year of birth", cues="birth", find=value_shaped(r"\d{1,4}"), reads_digits=NO_DIGITS
)
DATE_OF_BIRTH = NameDetector(
    BIRTH_DATE,
    names=(
        r"dob|birth ?(?:date|day)|date of birth|born(?: on| at)?|geburts(?:datum|tag)|geboortedatum|naissance"
        r"|nacimiento|nascimento|nascita|urodzenia|f[öoø]d(?:else|sels)dat(?:um|o)|syntym[äa]aika|do[gğ]um tarihi"
        r"|рождения|生年月日|誕生日|出生日期|生日|생년월일|जन्म तिथि"
    ),
    cues="dob|birth",
    find=value_beginning(rf"{_DATE}|\d{{4}}[年년] ?\d\d?[月월] ?\d\d?[日일]", lambda _date: True),
    extent=Extent.PHRASE,
    reads_digits=NO_DIGITS,
)

DETECTORS = (
    ShapeDetector(BIRTH_DATE, rf"{_BORN}{_LINK}({_DATE})", always(Confidence.MEDIUM), reads_digits=NO_DIGITS),
    PART_OF_A_BIRTH_DATE,
    DATE_OF_BIRTH,
)
