"""The app's requests, their answers, and its sockets."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading, Teller
from trailview.formats.crumbtrail.wording import REDACTED, Payload, brief, first_of, joined, took, words
from trailview.model.attachments import Attachments, Http
from trailview.model.events import Fault, Level, Role, status_fault, status_level
from trailview.model.facts import Fact, Wording
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import parse_stack
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status, as_text
from trailview.text.matching import route
from trailview.text.words import one_line

_REASON_KEYS = ("error", "code", "message", "detail", "title")
_MOST_REASONS = 2
_LONGEST_REASON = 200
_ABORTED = ("aborted a request", "was aborted", "is aborted")
_TIMED_OUT = ("timeout", "timed out", "took longer")
# As iOS, OkHttp, Dart and React Native put it. A connection that is aborted was lost, rather than called off.
_CALLED_OFF = re.compile(r"cancell?ed|cancellation|^aborted|request aborted")


class Target(NamedTuple):
    subject: str  # Such as `POST /api/cart/7`.
    key: str  # The same without its ids.


def target_of(method: str, url: str) -> Target:
    return Target(joined(method, url), joined(method, route(url) if url else ""))


def _target(d: Payload) -> Target:
    return target_of(words(d, "method"), words(d, "url"))


def is_cancellation(name: str, message: str) -> bool:
    """Whether an error says that the app called a request off. A timeout aborts too, but is a failure."""
    message = message[:_LONGEST_REASON].lower()
    if name == "TimeoutError" or _tells_of_a_timeout(message):
        return False
    if name in ("AbortError", "CanceledError") or "aborterror" in message:
        return True
    return not name and any(phrase in message for phrase in _ABORTED)


def _tells_of_a_timeout(message: str) -> bool:
    return any(phrase in message for phrase in _TIMED_OUT)


def _was_called_off(d: Payload) -> bool:
    """A mobile app records no name for its error, only the platform's words."""
    message = as_text(d.get("error"))[:_LONGEST_REASON].lower()
    if _tells_of_a_timeout(message):
        return False
    return is_cancellation("", message) or _CALLED_OFF.search(message) is not None


def reports_a_cancellation(d: Payload) -> bool:
    return is_cancellation(as_text(d.get("name")), as_text(d.get("msg")))


def reason_in(body: Json) -> str:
    """The reason that an error response gives, if redaction left one."""
    body = as_dict(jsonio.opened(body))
    reasons: list[str] = []
    for holder in (body, as_dict(body.get("error")), *as_dicts(body.get("errors"))[:1]):
        for reason in map(holder.get, _REASON_KEYS):
            if isinstance(reason, str) and reason not in ("", REDACTED, *reasons):
                reasons.append(reason)
    return one_line(": ".join(reasons[:_MOST_REASONS]), _LONGEST_REASON)


# Requests and answers


def request(entry: Entry) -> Fact:
    d = entry.d
    target = _target(d)
    http = _http_request(d)._replace(headers=as_dict(d.get("hdrs")), body=d.get("body"))
    return Fact(
        Wording("→", target.subject),
        subject=target.subject,
        key=target.key,
        frames=parse_stack(d.get("stk")),
        attachments=Attachments(parts=(http,)),
    )


def _http_request(d: Payload) -> Http:
    return Http(words(d, "method") or "GET", as_text(d.get("url")))


def read_answer(role: Role, status_key: str) -> Callable[[Payload], Reading]:
    def read(d: Payload) -> Reading:
        status = as_status(d.get(status_key))
        is_unanswered = not status and (d.get(status_key) == 0 or d.get("error"))
        if is_unanswered and not _was_called_off(d):
            return Reading(role, Level.ERROR, fault=Fault.SERVER)
        return Reading(role, status_level(status), status, status_fault(status))

    return read


def response(entry: Entry) -> Fact:
    return _answer(entry, "←", _target(entry.request), ())


def exchange(entry: Entry) -> Fact:
    """A mobile app records a request and its answer as one event."""
    return _answer(entry, "↔", _target(entry.d), (_http_request(entry.d),))


def _answer(entry: Entry, arrow: str, target: Target, request_parts: tuple[Http, ...]) -> Fact:
    d = entry.d
    status = entry.shape.status
    subject = target.subject or joined("request", words(d, "id"), "(not recorded)")
    label = joined(arrow, status or "failed") if status or entry.has_failed else arrow
    http = Http(status=status, headers=as_dict(d.get("hdrs")), body=d.get("body"))
    fact = Fact(
        Wording(label, joined(subject, took(d.get("dur")))),
        subject=subject,
        key=target.key,
        outcome=Outcome.of_status(status),
        problem=_refusal(d, status) if entry.has_failed else None,
        duration=as_number(d.get("dur")),
        attachments=Attachments(parts=(*request_parts, http)),
    )
    if status or not _was_called_off(d):
        return fact
    return fact._replace(wording=Wording(arrow, f"cancelled {subject}"), outcome=Outcome(Ending.CANCELLED))


def _refusal(d: Payload, status: int) -> Problem:
    reason = reason_in(d.get("body")) or words(d, "error")
    if status:
        return Problem(reason, status)
    return Problem(reason or Ending.UNANSWERED.value)


def read_network_error(d: Payload) -> Reading:
    if reports_a_cancellation(d):
        return Reading(Role.RESPONSE)
    return Reading(Role.RESPONSE, Level.ERROR, fault=Fault.SERVER)


def network_error(entry: Entry) -> Fact:
    target = _target(entry.request | entry.d)
    message = first_of(entry.d, "msg", "name") or "network error"
    cancelled = Fact(
        Wording("←", f"cancelled {target.subject}"),
        subject=target.subject,
        key=target.key,
        outcome=Outcome(Ending.CANCELLED),
        duration=as_number(entry.d.get("dur")),
        attachments=Attachments(parts=(Http(note=message),)),
    )
    if not entry.has_failed:
        return cancelled
    return cancelled._replace(
        wording=Wording("← failed", f"{target.subject}: {message}"),
        outcome=Outcome(Ending.UNANSWERED),
        problem=Problem(message),
    )


# Sockets


def read_socket(d: Payload) -> Reading:
    is_abrupt_close = d.get("op") == "close" and d.get("clean") is False
    if d.get("op") == "error" or is_abrupt_close:
        return Reading(Role.ERROR, Level.ERROR, fault=Fault.SERVER)
    return Reading(Role.OTHER)


def socket(name: str) -> Teller:
    def tell(entry: Entry) -> Fact:
        d = entry.d
        url = words(d, "url")
        body = brief(d["body"], _LONGEST_REASON) if d.get("body") else ""
        wording = Wording(name.lower(), joined(words(d, "op", "url", "code"), body))
        if not entry.has_failed:
            return Fact(wording, subject=url)
        what = "error" if d.get("op") == "error" else "closed abruptly"
        return Fact(
            wording,
            subject=url,
            key=f"{name} {route(url)}",
            outcome=Outcome(Ending.FAILED, word="error"),
            problem=Problem(joined(name, what, words(d, "code", "msg"))),
        )

    return tell
