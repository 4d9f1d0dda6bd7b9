"""Telling a field for a password or a one-time code by its names."""

from __future__ import annotations

import re

_SECRET_NAMES = (
    r"passw(?:or)?d|pass.?(?:code|phrase)|one.?time|(?:verification|sms|auth|login).?code"
    r"|(?<![a-z])(?:pass|pwd|pw|pin|t?otp|2fa|mfa)(?![a-z])"
)


def names_a_secret(names: str) -> bool:
    return re.search(_SECRET_NAMES, re.sub("(?<=[a-z])(?=[A-Z])", " ", names).lower()) is not None
