"""URLs that grant access to whoever has them."""

from __future__ import annotations

from trailview.model.privacy import Kind
from trailview.privacy.detectors.api import (
    TOKENS,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    check_token,
)

WEBHOOK = Kind("webhook", "WEBHOOK")
TOKEN = Kind("token", "TOKEN")
SIGNED_URL = Kind("signed URL", "SIGNATURE")

_SLACK = r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{30,})"
_DISCORD = r"discord(?:app)?\.com/api/webhooks/\d+/([\w-]{30,})"
_TEAMS = r"webhook\.office\.com/webhookb2/([\w@/-]{60,})"
_TOKEN_AS_USER = r"[a-z]://([[:alnum:]]{20,})@\w"
_SIGNATURE = r"(?i)[?&;](?:x-amz-signature|x-goog-signature|x-amz-security-token|signature|sig|hmac)=([\w%+/=~-]{16,})"

DETECTORS = (
    ShapeDetector(WEBHOOK, _SLACK, check_token, reads_digits=TOKENS),
    ShapeDetector(WEBHOOK, _DISCORD, check_token, reads_digits=TOKENS),
    ShapeDetector(WEBHOOK, _TEAMS, check_token, reads_digits=TOKENS),
    ShapeDetector(TOKEN, _TOKEN_AS_USER, check_token, reads_digits=TOKENS),
    ShapeDetector(SIGNED_URL, _SIGNATURE, check_token, reads_digits=TOKENS),
)
