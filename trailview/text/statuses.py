"""What an HTTP status means to somebody who does not know them."""

from __future__ import annotations

_MEANINGS = {
    400: "bad request",
    401: "not authorised",
    402: "payment refused",
    403: "not allowed",
    404: "not found",
    405: "not supported",
    408: "timed out",
    409: "conflict",
    410: "no longer there",
    412: "changed meanwhile",
    413: "too large",
    415: "wrong kind of file",
    422: "input refused",
    423: "locked",
    429: "too many requests",
    499: "called off",
    500: "server error",
    501: "not implemented",
    502: "server unreachable",
    503: "service unavailable",
    504: "server timed out",
}


def with_its_meaning(status: int) -> str:
    """For a status of 400 or more."""
    general = "server error" if status >= 500 else "refused"
    return f"{status} ({_MEANINGS.get(status, general)})"
