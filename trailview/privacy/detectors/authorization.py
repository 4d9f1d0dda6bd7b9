"""The credentials of an Authorization header, and JSON Web Tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.decoding.packings import decoded_base64
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    TOKENS,
    Candidate,
    Extent,
    NameDetector,
    Part,
    Reach,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    always,
    is_real,
)

AUTHORIZATION = Kind("authorization", "TOKEN")
JWT = Kind("JWT", "JWT")

_JWT = r"eyJ[\w-]{8,}\.(?:[\w-]*\.[\w-]+\.[\w-]+\.[\w-]+|e[yw][\w-]{4,}(?:\.[\w-]*)?)"  # Encrypted, or signed.
_BEARER = r"\b(?:[Bb]earer|BEARER)[ +]+([\w.~+/-]{8,}=*)"
_BASIC = r"\b[Bb]asic[ +]+([A-Za-z0-9+/]{6,}=*)"
_AFTER_THE_SCHEME = re.compile(r"(?:[A-Za-z][\w-]{1,20}[ +]+)?((?:\w+=\"?[^\s,\"]*\"?, ?)*[^\s)]{8,})")


def _check_bearer(token: Candidate) -> Confidence | None:
    is_prose = re.fullmatch(r"[A-Za-z][a-z_.-]*(?:[A-Z][a-z]+){0,3}[.=]?|[A-Z_]+", token.value)
    if is_prose or not is_real(token.value):
        return None
    return Confidence.HIGH


def _check_basic(token: Candidate) -> Confidence | None:
    user_and_password = decoded_base64(token.value).decode("utf-8", "surrogateescape")
    if ":" in user_and_password and user_and_password.isprintable():
        return Confidence.HIGH
    return None


def _find_credentials(header: str) -> Iterator[Part]:
    match = _AFTER_THE_SCHEME.match(header)
    if match is None:
        return
    is_a_word = re.fullmatch(r"[A-Za-z][a-z_-]*[.,]?", match[1])
    if not is_a_word:
        yield Part(match.start(1), match.end(1), Confidence.HIGH)


DETECTORS = (
    ShapeDetector(JWT, _JWT, always(Confidence.HIGH), reads_digits=NO_DIGITS),
    ShapeDetector(AUTHORIZATION, _BEARER, _check_bearer, reads_digits=TOKENS),
    ShapeDetector(AUTHORIZATION, _BASIC, _check_basic, reads_digits=TOKENS),
    NameDetector(
        AUTHORIZATION,
        names="authorization",
        cues="auth",
        find=_find_credentials,
        extent=Extent.LINE,
        reach=Reach.PATHS_AND_LISTS,
        reads_digits=NO_DIGITS,
    ),
)
