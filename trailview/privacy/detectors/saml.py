"""SAML and WS-Federation messages. Each goes whole, since a signed one lets its bearer in."""

from __future__ import annotations

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import TOKENS, Candidate, NameDetector, ShapeDetector
from trailview.privacy.detectors.checks import is_real, whole_value

SAML = Kind("SAML message", "SAML")

_AS_A_PARAMETER = r"(?i)\b(?:SAML(?:Request|Response|art)|wresult)=([\w%+/=.*~-]{16,})"
_AS_BASE64 = r"\bPHNhbWw[\w%+/=]{40,}"  # What `<saml` becomes.
_SHORTEST = 16


def _rate(value: str) -> Confidence | None:
    is_a_sentence = " " in value and not value.startswith("<") and value.islower()
    return Confidence.HIGH if len(value) >= _SHORTEST and is_real(value) and not is_a_sentence else None


def _check(message: Candidate) -> Confidence | None:
    return _rate(message.value)


DETECTORS = (
    ShapeDetector(SAML, _AS_A_PARAMETER, _check, reads_digits=TOKENS),
    ShapeDetector(SAML, _AS_BASE64, _check, reads_digits=TOKENS),
    NameDetector(
        SAML,
        names="saml ?(?:request|response|art|assertion)|sam lart|wresult",
        cues="saml|wresult",
        find=whole_value(_rate),
        reads_digits=TOKENS,
    ),
)
