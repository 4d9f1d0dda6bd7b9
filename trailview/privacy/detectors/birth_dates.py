"""Dates of birth."""

from __future__ import annotations

from trailview.model.privacy import Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    NameDetector,
)
from trailview.privacy.detectors.checks import (
    value_shaped,
)

BIRTH_DATE = Kind("birth date", "BIRTH-DATE")

DETECTORS = (
    NameDetector(
        BIRTH_DATE,
        names="dob|birth ?(?:date|day)|date of birth",
        cues="dob|birth",
        find=value_shaped(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:T[\d:.Z+-]+)?"),
        reads_digits=NO_DIGITS,
    ),
)
