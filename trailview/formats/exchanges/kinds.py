"""An entry as events: its request, its answer, and the messages of its socket."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator
from enum import StrEnum
from http import HTTPStatus
from urllib.parse import unquote

import orjson

from trailview.events.index import EventIndex
from trailview.events.reading import EventRecord
from trailview.formats import answers
from trailview.formats.exchanges import entries
from trailview.formats.exchanges.bodies import decoded_body
from trailview.formats.exchanges.entries import Object
from trailview.model.events import Columns, Fault, Level, Role, Shape, Trait, status_fault, status_level
from trailview.model.facts import Resource
from trailview.model.json import Json
from trailview.model.outcomes import Ending
from trailview.model.progress import Progress
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.time_units import as_time
from trailview.text.words import one_line


class Kind(StrEnum):
    REQUEST = "http.request"
    RESPONSE = "http.response"
    MESSAGE = "http.message"


KINDS = frozenset(Kind)

_OF_THE_ANSWER = ("response", "time", "timings", "cache", "serverIPAddress", "connection", "_webSocketMessages")
_ADDED_KEYS = ("entry", "url", "method", "resource")  # They say of each half what it belongs to.
_BLOCKED = re.compile(r"(?i)blocked|blocker|^(?:csp|mixed-content|inspector|subresource-filter)$|NS_ERROR_\w+ING_URI")
_CANCELLED = re.compile(r"(?i)ERR_ABORTED|NS_BINDING_ABORTED|NS_ERROR_ABORT|cancell?ed|^aborted$|ERR_CACHE_MISS")
_LONGEST_FAILED_BODY = 20_000  # A longer one is content, unless it has GraphQL's errors beside that.
_ADDRESS_OF_DATA = re.compile(r"/api/|/graphql\b|\.json$")  # Other calls may well fetch a page, as htmx does.
_LONGEST_WITH_ERRORS = 1 << 20


def records_of(entry: Object, position: int, started: float | None) -> Iterator[EventRecord]:
    about = {
        "entry": position,
        "url": entries.url_of(entry),
        "method": entries.method_of(entry),
        "resource": entries.resource_of(entry).value,
    }
    if entries.is_pending(entry):
        yield EventRecord(started, Kind.REQUEST, about | entry | about)
        return
    asked = {key: value for key, value in entry.items() if key not in _OF_THE_ANSWER}
    answered = {key: value for key, value in entry.items() if key in _OF_THE_ANSWER}
    ended = None if started is None else started + round(entries.duration_of(entry) or 0)
    yield EventRecord(started, Kind.REQUEST, about | asked | about)
    yield EventRecord(ended, Kind.RESPONSE, about | answered | _error_beside(entry))
    for message in as_dicts(entry.get("_webSocketMessages")):
        yield EventRecord(as_time(message.get("time")) or ended, Kind.MESSAGE, about | message | about)


def _error_beside(entry: Object) -> Object:
    """Some writers put it beside the response, rather than into it."""
    return {key: entry[key] for key in ("_error", "_wasAborted") if key in entry}


def in_time_order(records: Iterable[EventRecord], leading: Container[str], progress: Progress) -> Iterator[EventRecord]:
    """Within a millisecond, the `leading` kinds come first. Records wait as text, which is an eighth of their size."""
    waiting = []
    t = 0.0
    for position, record in enumerate(records):
        t = t if record.t is None else record.t  # One without a time stays behind its neighbour.
        text = orjson.Fragment(jsonio.dumps(record.payload).encode())
        waiting.append(((t, record.kind not in leading, position), record._replace(payload=text)))
    waiting.sort(key=lambda each: each[0], reverse=True)
    total = len(waiting)
    while waiting:
        progress(1 - len(waiting) / total)
        yield waiting.pop()[1]


def entry_of(events: EventIndex, request: int) -> Object:
    """As it was recorded, but for its page: an export lists none."""
    answer = events.partner(request)
    halves = events.event(request).payload | ({} if answer is None else events.event(answer).payload)
    return {key: value for key, value in halves.items() if key not in (*_ADDED_KEYS, "pageref")}


def classify(kind: str, payload: Json) -> Columns:
    half = as_dict(payload)
    pair = ("entry", as_text(half.get("entry")))
    if kind == Kind.REQUEST:
        return Shape(kind, Role.REQUEST, Level.INFO), None, pair
    if kind == Kind.RESPONSE:
        return _shape_of_an_answer(half), None, pair
    return Shape(kind, Role.OTHER, Level.INFO), None, None


def _shape_of_an_answer(half: Object) -> Shape:
    status = entries.status_of(half)
    shape = Shape(Kind.RESPONSE.value, Role.RESPONSE, status_level(status), status, status_fault(status))
    if shape.fault is not None:
        return shape
    if ending_without_a_verdict(half) is not None:
        return shape if status else shape._replace(trait=Trait.INCONCLUSIVE)
    if not status or entries.error_of(half):
        return shape._replace(level=Level.ERROR, fault=Fault.SERVER)
    if trouble_in_headers(half) or _reports_failure(half):
        return shape._replace(level=Level.ERROR, fault=Fault.REPORTED)
    return shape


def ending_without_a_verdict(half: Object) -> Ending | None:
    error = entries.error_of(half)
    if _BLOCKED.search(error):
        return Ending.BLOCKED
    if _CANCELLED.search(error):
        return Ending.CANCELLED
    has_begun_to_answer = bool(entries.pairs_in(as_dict(half.get("response")).get("headers")))
    is_on_the_network = as_text(half.get("url")).lower().startswith(("http", "ws"))
    if not error and not entries.status_of(half) and (has_begun_to_answer or not is_on_the_network):
        return Ending.UNRECORDED
    return None


def trouble_in_headers(half: Object) -> str:
    """What is wrong with an answer whose status is good."""
    response = half.get("response")
    if entries.header(response, "grpc-status") not in ("", "0"):
        message = unquote(entries.header(response, "grpc-message"))
        return one_line(message or f"gRPC status {entries.header(response, 'grpc-status')}")
    resource = entries.resource_of(half)
    content = as_dict(as_dict(response).get("content"))
    is_html = entries.resource_of_media_type(as_text(content.get("mimeType"))) is Resource.DOCUMENT
    if not is_html or entries.status_of(half) != HTTPStatus.OK:
        return ""
    if not re.match(r"(?i)\s*<(?:!doctype|html)", decoded_body(content).text):
        return ""
    if resource in (Resource.SCRIPT, Resource.STYLE):
        return f"a page in the place of a {resource}"
    is_for_data = resource is Resource.API and _ADDRESS_OF_DATA.search(as_text(half.get("url")).partition("?")[0])
    return "a page in the place of data" if is_for_data else ""


def _reports_failure(half: Object) -> bool:
    """A file of JSON is data, whatever its keys: a table of translations has an `error` too."""
    content = as_dict(as_dict(half.get("response")).get("content"))
    is_a_file = half.get("method") == "GET" and as_text(half.get("url")).partition("?")[0].endswith(".json")
    if is_a_file or entries.resource_of_media_type(as_text(content.get("mimeType"))):
        return False
    if len(as_text(content.get("text"))) > _LONGEST_WITH_ERRORS:
        return False
    text = decoded_body(content).text.lstrip()
    if len(text) <= _LONGEST_FAILED_BODY:
        body = jsonio.opened(text)
        return answers.reports_failure(body) or _has_graphql_errors(body)
    return '"errors"' in text and _has_graphql_errors(jsonio.opened(text))


def _has_graphql_errors(body: Json) -> bool:
    """Also beside the part of the data that could be given."""
    answer = as_dict(body)
    has_errors = any("message" in error for error in as_dicts(answer.get("errors")))
    return has_errors and answer.keys() <= {"data", "errors", "extensions"}
