"""Private keys in PEM blocks."""

from __future__ import annotations

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    always,
)

PRIVATE_KEY = Kind("private key", "KEY")

_EDGE = r"-----{}[ +](?:[A-Z0-9]+[ +])*PRIVATE[ +]KEY(?:[ +]BLOCK)?-----"  # A form has + for each space.
_BEGIN = _EDGE.format("BEGIN")
_WHOLE_BODY = r"[\w\s+/=:,.\\-]{20,}?" + _EDGE.format("END")
_CUT_OFF_BODY = r"(?:\s*[A-Za-z0-9+/=]{16,})+"

DETECTORS = (
    ShapeDetector(
        PRIVATE_KEY, f"{_BEGIN}(?:{_WHOLE_BODY}|{_CUT_OFF_BODY})", always(Confidence.HIGH), reads_digits=NO_DIGITS
    ),
)
