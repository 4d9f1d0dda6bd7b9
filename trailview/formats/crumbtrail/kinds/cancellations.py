"""Telling a request that the app called off from one that failed, in each platform's words."""

from __future__ import annotations

import re

from trailview.formats.crumbtrail.wording import Payload
from trailview.text.jsonio import as_text

_LONGEST_READ = 200
_NAMES = ("AbortError", "CanceledError", "CancelledError", "CancellationError", "CancellationException")
_ABORTED = ("aborterror", "cancelederror", "cancellederror", "aborted a request", "was aborted", "is aborted")
_TIMED_OUT = ("timeout", "timed out", "took longer")
# As iOS, OkHttp, Dart and React Native put it. A connection that is aborted was lost, rather than called off.
_CALLED_OFF = re.compile(
    r"cancell?ed|cancellation|^aborted|request aborted|reset: cancel|nsurlerrordomain\D{1,12}-999\b"
)


def is_cancellation(name: str, message: str) -> bool:
    """Whether an error says that the app called a request off. A timeout aborts too, but is a failure."""
    message = message[:_LONGEST_READ].lower()
    if name == "TimeoutError" or _tells_of_a_timeout(message):
        return False
    if name in _NAMES or "aborterror" in message or message in ("canceled", "cancelled", "request aborted"):
        return True
    return not name and any(phrase in message for phrase in _ABORTED)


def _tells_of_a_timeout(message: str) -> bool:
    return any(phrase in message for phrase in _TIMED_OUT)


def was_called_off(d: Payload) -> bool:
    """A mobile app records no name for its error, only the platform's words."""
    message = as_text(d.get("error"))[:_LONGEST_READ].lower()
    if _tells_of_a_timeout(message):
        return False
    return is_cancellation("", message) or _CALLED_OFF.search(message) is not None


def reports_a_cancellation(d: Payload) -> bool:
    return is_cancellation(as_text(d.get("name")), as_text(d.get("msg")))
