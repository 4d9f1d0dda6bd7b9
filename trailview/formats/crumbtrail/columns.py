"""The cheap columns of a Crumbtrail event. This runs once for every event of the stream."""

from __future__ import annotations

from collections.abc import Callable

from trailview.model.events import Level, Role, status_level
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_status, as_text

Payload = dict[str, Json]
_Reading = tuple[Role, Level, int]

_BACKGROUND = ("key", "scr", "perf", "hb", "vis", "snap", "state.snap", "dom.snap", "stor", "ui.layout", "ui.listeners")
_PAIRED = frozenset((Role.REQUEST, Role.RESPONSE))
_CONSOLE_LEVELS = {"dbg": Level.DEBUG, "debug": Level.DEBUG, "trace": Level.DEBUG, "warn": Level.WARN,
                   "warning": Level.WARN, "err": Level.ERROR, "error": Level.ERROR, "fatal": Level.ERROR}  # fmt: skip
_OTHER: _Reading = (Role.OTHER, Level.INFO, 0)
_TYPING: _Reading = (Role.INPUT, Level.INFO, 0)
_ERROR: _Reading = (Role.ERROR, Level.ERROR, 0)
_FIXED: dict[str, _Reading] = {
    **dict.fromkeys(_BACKGROUND, (Role.BACKGROUND, Level.DEBUG, 0)),
    "clk": (Role.ACTION, Level.INFO, 0),
    "nav": (Role.NAVIGATION, Level.INFO, 0),
    "navigation": (Role.NAVIGATION, Level.INFO, 0),
    "net.req": (Role.REQUEST, Level.INFO, 0),
    "backend.req.start": (Role.SERVER, Level.INFO, 0),
    "backend.job.start": (Role.SERVER, Level.INFO, 0),
    "backend.warning": (Role.OTHER, Level.WARN, 0),
    "csp": (Role.OTHER, Level.WARN, 0),
    "db.diff": (Role.WRITE, Level.INFO, 0),
    "db.diff.bulk": (Role.WRITE, Level.INFO, 0),
    "env": (Role.ENVIRONMENT, Level.INFO, 0),
    "bug.flag": (Role.NOTE, Level.INFO, 0),
    "app-lifecycle": (Role.NOTE, Level.INFO, 0),
    "net-status": (Role.NOTE, Level.INFO, 0),
    "capture_gap": (Role.GAP, Level.WARN, 0),
    **dict.fromkeys(("err", "native-crash", "db.error", "backend.uncaught", "backend.job.error"), _ERROR),
}


def classify(kind: str, payload: Json, number: int) -> tuple[Role, Level, int, str | None, str | None]:
    if type(payload) is not dict:
        payload = {}
    link = payload.get("requestId")
    if link is not None and (type(link) is not str or not link or link == "[REDACTED]"):
        link = str(link) if type(link) is int else None
    role, level, status = _FIXED.get(kind) or _READERS.get(kind, _other)(payload)
    if role not in _PAIRED:
        return role, level, status, link, None
    # `id` restarts on each page load, which is safe because a pair is closed by its first response.
    return role, level, status, link, str(payload["id"]) if "id" in payload else link


def _other(_payload: Payload) -> _Reading:
    return _OTHER


def is_cancellation(payload: Payload) -> bool:
    """Whether the app called the request off. A timeout aborts too, but is a failure."""
    name, message = as_text(payload.get("name")), as_text(payload.get("msg"))[:200].lower()
    if name == "TimeoutError" or "timeout" in message or "timed out" in message:
        return False
    return (
        name in ("AbortError", "CanceledError")
        or "aborterror" in message
        or (not name and any(words in message for words in ("aborted a request", "was aborted", "is aborted")))
    )


def console_level(payload: Payload) -> Level:
    name = payload.get("lv")
    return _CONSOLE_LEVELS.get(name, Level.INFO) if type(name) is str else Level.INFO


def span_status(payload: Payload) -> int:
    attributes = as_dict(payload.get("attributes"))
    return as_status(attributes.get("http.response.status_code") or attributes.get("http.status_code"))


def _answer(role: Role, key: str) -> Callable[[Payload], _Reading]:
    def read(payload: Payload) -> _Reading:
        status = as_status(payload.get(key))
        never_answered = (
            not status and role is not Role.SERVER and (payload.get(key) == 0 or bool(payload.get("error")))
        )
        return role, Level.ERROR if never_answered else status_level(status), status

    return read


def _backend_error(payload: Payload) -> _Reading:
    status = as_status(payload.get("statusCode"))
    return Role.ERROR, Level.ERROR, status if status >= 400 else 0  # A lower one is stale.


def _span(payload: Payload) -> _Reading:
    failed = payload.get("statusCode") in ("ERROR", "STATUS_CODE_ERROR", 2)
    return Role.SPAN, Level.ERROR if failed else Level.INFO, span_status(payload)


def _backend_log(payload: Payload) -> _Reading:
    severity = as_text(payload.get("severityText")).lower().rstrip("234")
    return Role.LOG, _CONSOLE_LEVELS.get(severity, Level.INFO), 0


def _socket(payload: Payload) -> _Reading:
    if payload.get("op") == "error" or (payload.get("op") == "close" and payload.get("clean") is False):
        return _ERROR
    return _OTHER


_READERS: dict[str, Callable[[Payload], _Reading]] = {
    "con": lambda payload: (Role.LOG, console_level(payload), 0),
    "inp": lambda payload: _FIXED["clk"] if payload.get("ev") == "submit" else _TYPING,
    "net.res": _answer(Role.RESPONSE, "st"),
    "net.err": lambda payload: (Role.RESPONSE, Level.INFO if is_cancellation(payload) else Level.ERROR, 0),
    "rej": lambda payload: (Role.ERROR, Level.WARN if is_cancellation(payload) else Level.ERROR, 0),
    "net": _answer(Role.EXCHANGE, "status"),
    "net.ws": _socket,
    "net.sse": _socket,
    "backend.req.end": _answer(Role.SERVER, "statusCode"),
    "backend.http": lambda payload: (
        Role.OTHER,
        Level.INFO,
        as_status(payload.get("status") or payload.get("statusCode")),
    ),
    "backend.req.error": _backend_error,
    "backend.job.end": lambda payload: (
        Role.SERVER,
        Level.ERROR if payload.get("outcome") == "failure" else Level.INFO,
        0,
    ),
    "backend.otel.span": _span,
    "backend.otel.log": _backend_log,
}
