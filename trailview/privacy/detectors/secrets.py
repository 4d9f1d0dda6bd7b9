"""Secrets of no known shape, under names such as `token` and `api key`."""

from __future__ import annotations

import re

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    TOKENS,
    NameDetector,
    Reach,
)
from trailview.privacy.detectors.checks import (
    WORDS,
    could_be_secret,
    is_sentence,
    looks_random,
    whole_value,
)
from trailview.text.matching import UUID

SECRET = Kind("secret", "SECRET")

_ID = re.compile(rf"{UUID}|[a-z]+_\d{{8}}_\w+|.*[:/].*[:/].*|[a-z]+(?:[_:.-][a-z0-9]+)+|[0-9a-f]{{,31}}")
_SHORTEST = 6
_SHORTEST_NUMBER = 10


def rate_secret(value: str) -> Confidence | None:
    if not could_be_secret(value):
        return None
    if " " in value:
        return _rate_recovery_phrase(value)
    if WORDS.fullmatch(value):
        return _rate_letters(value)
    shortest = _SHORTEST_NUMBER if re.fullmatch(r"[\d.,]+", value) else _SHORTEST
    if len(value) < shortest:
        return None
    return Confidence.HIGH


def _rate_recovery_phrase(value: str) -> Confidence | None:
    """No other secret has spaces."""
    if re.fullmatch("[a-z ]{21,}", value) and not is_sentence(value):
        return Confidence.MEDIUM
    return None


def _rate_letters(value: str) -> Confidence | None:
    if re.fullmatch("[a-z]{8,}", value):
        return Confidence.LOW
    if looks_random(value):
        return Confidence.MEDIUM
    return None


def _rate_possible_secret(value: str) -> Confidence | None:
    """The name is doubtful, so the value has to look the part as well."""
    if could_be_secret(value) and looks_random(value) and not _ID.fullmatch(value):
        return Confidence.MEDIUM
    return None


POSSIBLE_SECRET = NameDetector(
    SECRET,
    names=(
        r"key|auth|bearer|jwt|pat|signature|invite|reset|session|sid|\w*sess(?:ion)? ?id|csrf|xsrf"
        r"|(?:auth|authorization|invite|reset|access) code|code verifier"
    ),
    cues="key|auth|bearer|jwt|pat|signature|invite|reset|sess|sid|[cx]srf|code",
    find=whole_value(_rate_possible_secret),
    reach=Reach.PROSE,
    reads_digits=TOKENS,
)

DETECTORS = (
    NameDetector(
        SECRET,
        names=(
            r"\w*(?:secret|token|apikey)|credentials?|secret key base|mnemonic"
            r"|(?:api|access|secret|private|signing|encryption|master|account|client|licen[sc]e|subscription|auth|app"
            r"|application|admin|service|shared|session|deploy|ssh|hmac|functions) ?key"
        ),
        cues="secret|token|key|credential|mnemonic",
        find=whole_value(rate_secret),
        beyond_reach=POSSIBLE_SECRET,
        reads_digits=TOKENS,
    ),
    POSSIBLE_SECRET,
)
