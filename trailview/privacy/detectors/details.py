"""Fields that say nothing by their name alone, and much beside a person or inside an address."""

from __future__ import annotations

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import NO_DIGITS, NameDetector
from trailview.privacy.detectors.checks import whole_value
from trailview.privacy.detectors.words import is_ordinary

DETAIL = Kind("personal detail", "DETAIL", can_be_token=False, distinctive_from=12)
LOGIN = Kind("login", "LOGIN")
PART_OF_AN_ADDRESS = Kind("part of an address", "ADDRESS", can_be_token=False, distinctive_from=7)

_LONGEST = 300
_NO_CUE = r"[^\x00-\xff]"  # These have no names of their own, so no label calls for them.


def _rate_any(value: str) -> Confidence | None:
    return Confidence.MEDIUM if len(value) <= _LONGEST else None


def _rate_login(value: str) -> Confidence | None:
    return None if is_ordinary(value) or " " in value else _rate_any(value)


def _inside(kind: Kind) -> NameDetector:
    return NameDetector(kind, names="(?!)", cues=_NO_CUE, find=whole_value(_rate_any), reads_digits=NO_DIGITS)


A_DETAIL = _inside(DETAIL)
AN_ADDRESS_PART = _inside(PART_OF_AN_ADDRESS)
A_LOGIN = NameDetector(LOGIN, names="(?!)", cues=_NO_CUE, find=whole_value(_rate_login), reads_digits=NO_DIGITS)
