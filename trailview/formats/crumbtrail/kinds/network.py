"""The app's requests and their answers."""

from __future__ import annotations

from typing import NamedTuple

from trailview.formats import answers
from trailview.formats.crumbtrail.kinds.cancellations import reports_a_cancellation, was_called_off
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.wording import Payload, first_of, joined, took, words
from trailview.model.attachments import Attachments, Http
from trailview.model.events import Fault, Level, Role, Trait, status_fault, status_level
from trailview.model.facts import Call, Fact, Wording
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import parse_stack
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_list, as_number, as_status, as_text
from trailview.text.matching import route, without_redactions

OWN_WORDS = "request not recorded reports failure failed cancelled opaque network error min days"
"""All of three letters or more that a response's sentence can have beyond its own and its request's stored text."""

_READING_METHODS = ("", "GET", "HEAD", "OPTIONS")
_LONGEST_FAILED_BODY = 20_000  # A longer one is content. Every answer is asked, so it is not parsed to see.
_CUT_BODY = "The recorder kept only the beginning of this body"


class Target(NamedTuple):
    subject: str  # Such as `POST /api/cart/7`.
    key: str  # The same without its ids.


def target_of(method: str, url: str) -> Target:
    return Target(joined(method, without_redactions(url)), joined(method, route(url) if url else ""))


def _call_of(d: Payload) -> Call:
    method = words(d, "method")
    graphql = as_dict(d.get("gql"))
    is_write = graphql.get("op") == "mutation" if graphql else method.upper() not in _READING_METHODS
    return Call(method, words(d, "url"), operation=words(graphql, "name"), is_write=is_write)


def _target(call: Call) -> Target:
    """Every GraphQL request has the same address, so its operation names it."""
    target = target_of(call.method, call.url)
    return Target(joined(target.subject, call.operation), joined(target.key, call.operation))


def reason_in(body: Json) -> str:
    return answers.reason_in(jsonio.opened(body))


# Requests


def request(entry: Entry) -> Fact:
    d = entry.d
    call = _call_of(d)
    target = _target(call)
    http = _http_request(d)._replace(headers=as_dict(d.get("hdrs")), body=d.get("body"))
    return Fact(
        Wording("→", target.subject),
        subject=target.subject,
        key=target.key,
        frames=parse_stack(d.get("stk")),
        detail=call,
        attachments=Attachments(parts=(http,)),
    )


def _http_request(d: Payload) -> Http:
    return Http(words(d, "method") or "GET", as_text(d.get("url")))


# Answers


def read_response(d: Payload) -> Reading:
    """A fetch that resolves with a status of 0 was answered, but the page may not read how."""
    if d.get("st") == 0 and not d.get("error"):
        return Reading(Role.RESPONSE, trait=Trait.INCONCLUSIVE)
    return _read_answer(Role.RESPONSE, d, "st")


def read_exchange(d: Payload) -> Reading:
    return _read_answer(Role.EXCHANGE, d, "status")


def _read_answer(role: Role, d: Payload, status_key: str) -> Reading:
    status = as_status(d.get(status_key))
    if not status and was_called_off(d):
        return Reading(role, trait=Trait.INCONCLUSIVE)
    if not status and (d.get(status_key) == 0 or d.get("error")):
        return Reading(role, Level.ERROR, fault=Fault.SERVER)
    if 0 < status < 400 and answers.reports_failure(_parsed_body(d)):
        return Reading(role, Level.ERROR, status, Fault.REPORTED)
    return Reading(role, status_level(status), status, status_fault(status))


def _parsed_body(d: Payload) -> Json:
    meta = d.get("bodyMeta")
    if type(meta) is dict and "data" in meta:
        return meta["data"]
    body = d.get("body")
    if type(body) is str and len(body) > _LONGEST_FAILED_BODY:
        return None
    return jsonio.opened(body)


def _http_answer(d: Payload, status: int) -> Http:
    """An answer that repeats an earlier one has lost its `body`, but not the summary of it."""
    http = Http(status=status, headers=as_dict(d.get("hdrs")), body=d.get("body"))
    meta = as_dict(d.get("bodyMeta"))
    if "data" not in meta:
        return http
    body = jsonio.opened(http.body)
    if (as_dict(body) or as_list(body)) and not d.get("dedup"):
        return http
    is_cut = bool(meta.get("truncated") or meta.get("arrayTotal"))
    return http._replace(body=jsonio.dumps(meta["data"]), note=_CUT_BODY if is_cut else "", is_cut=is_cut)


def response(entry: Entry) -> Fact:
    return _answer(entry, "←", _call_of(entry.request), ())


def exchange(entry: Entry) -> Fact:
    """A mobile app records a request and its answer as one event."""
    return _answer(entry, "↔", _call_of(entry.d), (_http_request(entry.d),))


def _answer(entry: Entry, arrow: str, call: Call, request_parts: tuple[Http, ...]) -> Fact:
    d = entry.d
    status = entry.shape.status
    target = _target(call)
    subject = target.subject or joined("request", words(d, "id"), "(not recorded)")
    http = _http_answer(d, status)
    fact = Fact(
        Wording(joined(arrow, status), joined(subject, took(d.get("dur")))),
        subject=subject,
        key=target.key,
        outcome=Outcome.of_status(status),
        duration=as_number(d.get("dur")),
        detail=call,
        attachments=Attachments(parts=(*request_parts, http)),
    )
    if entry.has_failed:
        return _as_failed(fact, entry, arrow, reason_in(http.body) or words(d, "error"))
    if entry.shape.trait is not Trait.INCONCLUSIVE:
        return fact
    ending = Ending.CANCELLED if was_called_off(d) else Ending.OPAQUE
    return fact._replace(wording=Wording(arrow, f"{ending.value} {subject}"), outcome=Outcome(ending))


def _as_failed(fact: Fact, entry: Entry, arrow: str, reason: str) -> Fact:
    status = entry.shape.status
    if not status:
        wording = fact.wording._replace(label=f"{arrow} failed")
        return fact._replace(wording=wording, problem=Problem(reason or Ending.UNANSWERED.value))
    if entry.shape.fault is not Fault.REPORTED:
        return fact._replace(problem=Problem(reason, status))
    wording = fact.wording._replace(text=joined(fact.wording.text, "reports failure", reason))
    return fact._replace(wording=wording, outcome=Outcome(Ending.FAILED, status), problem=Problem(reason, status))


def read_network_error(d: Payload) -> Reading:
    if reports_a_cancellation(d):
        return Reading(Role.RESPONSE, trait=Trait.INCONCLUSIVE)
    return Reading(Role.RESPONSE, Level.ERROR, fault=Fault.SERVER)


def network_error(entry: Entry) -> Fact:
    call = _call_of(entry.request | entry.d)
    target = _target(call)
    message = first_of(entry.d, "msg", "name")
    if not answers.is_readable(message):
        message = "network error"
    cancelled = Fact(
        Wording("←", f"cancelled {target.subject}"),
        subject=target.subject,
        key=target.key,
        outcome=Outcome(Ending.CANCELLED),
        duration=as_number(entry.d.get("dur")),
        detail=call,
        attachments=Attachments(parts=(Http(note=message),)),
    )
    if not entry.has_failed:
        return cancelled
    return cancelled._replace(
        wording=Wording("← failed", f"{target.subject}: {message}"),
        outcome=Outcome(Ending.UNANSWERED),
        problem=Problem(message),
    )
