"""HAR 1.2 of a bundle's HTTP requests."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from http import HTTPStatus
from urllib.parse import parse_qsl, quote, urlencode

from trailview import __version__
from trailview.bundle.extras import Extras
from trailview.events.index import EventIndex
from trailview.export.replies import JsonObject
from trailview.model.attachments import Http
from trailview.model.events import Role
from trailview.model.json import Json, JsonPath
from trailview.text import jsonio
from trailview.text.times import Clock

_UNRECORDED_REQUEST = Http("GET")
_UNRECORDED_RESPONSE = Http(note="no response was recorded")
_CUT = "cut by the recorder: long lists and texts are shortened, and deep values left out"
_UNKNOWN_SIZE = -1
_UNKNOWN_START = datetime(1970, 1, 1, tzinfo=UTC)  # HAR requires a date, even for a time outside the calendar.
_STATUS_PHRASES = {status.value: status.phrase for status in HTTPStatus}
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:")
_HOST = re.compile(r"(?<=:)//([^/?#]*)")
_URL_PUNCTUATION = "%/:?&=@!$'()*+,;[]~"


def har_log(entries: list[JsonObject]) -> JsonObject:
    return {"log": {"version": "1.2", "creator": {"name": "trailview", "version": __version__}, "entries": entries}}


def har_entries(events: EventIndex, extras: Extras) -> Iterator[JsonObject]:
    for number in events.with_role(Role.REQUEST, Role.EXCHANGE):
        yield extras.har_entry(events, number) or _entry(events, number, extras.base_url(events, number))


def _entry(events: EventIndex, asked: int, base_url: str) -> JsonObject:
    answered = events.partner(asked) or asked
    messages = _messages_in(events, asked) + _messages_in(events, answered)
    requests = [message for message in messages if message.method] or [_UNRECORDED_REQUEST]
    responses = [message for message in messages if not message.method] or [_UNRECORDED_RESPONSE]
    started = Clock().moment(events.times[asked]) or _UNKNOWN_START
    elapsed = _elapsed(events, asked, answered)
    return {
        "startedDateTime": started.isoformat(timespec="milliseconds"),
        "time": elapsed,
        "request": _request_json(requests[0], base_url),
        "response": _response_json(responses[0]),
        "cache": {},
        "timings": {"send": 0, "wait": elapsed, "receive": 0},
    }


def _messages_in(events: EventIndex, number: int) -> list[Http]:
    return [part for part in events.fact(number).attachments.parts if isinstance(part, Http)]


def _elapsed(events: EventIndex, asked: int, answered: int) -> float:
    """The duration that the producer measured, or else the time between the two events."""
    measured = events.fact(answered).duration
    return max(measured or events.times[answered] - events.times[asked], 0)


def _request_json(request: Http, base_url: str) -> JsonObject:
    url = _encoded(_absolute(request.url, base_url))
    query = parse_qsl(url.partition("?")[2], keep_blank_values=True)
    sent = _message_json(request) | {"method": request.method, "url": url, "queryString": _pairs_json(query)}
    if request.body is not None:
        sent["postData"] = _content_json(request)
    return sent


def _response_json(response: Http) -> JsonObject:
    content = _content_json(response)
    if response.is_cut:
        content["comment"] = _CUT
    return _message_json(response) | {
        "status": response.status,
        "statusText": _STATUS_PHRASES.get(response.status, ""),
        "content": {"size": len(content["text"].encode()), **content},
        "redirectURL": _header(response, "location"),
    }


def _message_json(message: Http) -> JsonObject:
    """What a request and a response have in common."""
    common = {
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": _pairs_json(message.headers.items()),
        "headersSize": _UNKNOWN_SIZE,
        "bodySize": _UNKNOWN_SIZE,
    }
    comment = _comment(message)
    if comment:
        common["comment"] = comment
    return common


def _comment(message: Http) -> str:
    """The message's note, and which of its values are not the real ones."""
    notes = [message.note, *_mark_notes("header", message.header_marks), *_mark_notes("body", message.body_marks)]
    return _utf8("; ".join(filter(None, notes)))


def _mark_notes(where: str, marks: Mapping[JsonPath, str]) -> list[str]:
    return [f"{where} {'.'.join(map(str, path))} ({mark})" for path, mark in marks.items()]


def _content_json(message: Http) -> dict[str, str]:
    media_type = _header(message, "content-type")
    if "x-www-form-urlencoded" in media_type and isinstance(message.body, dict):
        text = urlencode(message.body, doseq=True, errors="replace")
    else:
        text = _text_of(message.body)
    if not media_type:
        media_type = "application/json" if text.startswith(("{", "[")) else "text/plain"
    return {"mimeType": media_type, "text": text}


def _pairs_json(pairs: Iterable[tuple[str, Json]]) -> list[dict[str, str]]:
    return [{"name": _utf8(name), "value": _text_of(value)} for name, value in pairs]


def _header(message: Http, wanted: str) -> str:
    for name, value in message.headers.items():
        if name.lower() == wanted:
            return _text_of(value)
    return ""


def _absolute(url: str, base_url: str) -> str:
    """Not `urljoin`, which raises on a malformed host and would tidy what was sent."""
    if _SCHEME.match(url):
        return url
    scheme, host, path = _HOST.split(base_url.partition("?")[0], maxsplit=1)
    if url.startswith("//"):
        return scheme + url
    if url.startswith("/"):
        return f"{scheme}//{host}{url}"
    folder = path.rpartition("/")[0]
    return f"{scheme}//{host}{folder}/{url}"


def _encoded(url: str) -> str:
    """As it goes over the wire: without its fragment, and percent-encoded."""
    return quote(_utf8(url).partition("#")[0], safe=_URL_PUNCTUATION)


def _text_of(value: Json) -> str:
    return _utf8(jsonio.as_text(value))


def _utf8(text: str) -> str:
    """Readers of HAR encode what they load, and fail on a lone surrogate."""
    return text.encode("utf-8", "replace").decode()
