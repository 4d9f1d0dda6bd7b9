"""Making up HAR entries, for the demos and for tests."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qsl

from trailview.formats.exchanges.entries import Object
from trailview.model.json import EMPTY

_USER_AGENT = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36"
_RESOURCE_TYPES = {"text/html": "document", "text/css": "stylesheet", "text/javascript": "script"}
_DURATION_MS = 40


class Message(NamedTuple):
    text: str = ""
    media_type: str = "application/json"
    headers: Mapping[str, str] = EMPTY


NO_MESSAGE = Message()


def entry(t: float, call: str, status: int = 200, answer: Message = NO_MESSAGE, sent: Message = NO_MESSAGE) -> Object:
    """`call` is a method and a URL."""
    return {
        "startedDateTime": iso_time(t),
        "time": _DURATION_MS,
        "request": _request(call, sent),
        "response": _response(status, answer),
        "cache": {},
        "timings": {"dns": -1, "connect": -1, "send": 0, "wait": _DURATION_MS - 1, "receive": 1},
        "_resourceType": _RESOURCE_TYPES.get(answer.media_type, "fetch"),
    }


def iso_time(t: float) -> str:
    return datetime.fromtimestamp(t / 1000, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _request(call: str, sent: Message) -> Object:
    method, url = call.split()
    request: Object = {"method": method, "url": url, "queryString": _pairs(dict(parse_qsl(url.partition("?")[2])))}
    if sent.text:
        is_a_form = "urlencoded" in sent.media_type
        parameters = _pairs(dict(parse_qsl(sent.text))) if is_a_form else []
        request["postData"] = {"mimeType": sent.media_type, "text": sent.text, "params": parameters}
    return request | _common({"User-Agent": _USER_AGENT, **sent.headers})


def _response(status: int, answer: Message) -> Object:
    headers = {"Content-Type": answer.media_type, **answer.headers} if status > 0 else {}
    return _common(headers) | {
        "status": status,
        "statusText": HTTPStatus(status).phrase if status > 0 else "",
        "content": {"size": len(answer.text), "mimeType": answer.media_type, "text": answer.text},
        "redirectURL": answer.headers.get("Location", ""),
    }


def _common(headers: Mapping[str, str]) -> Object:
    stated = headers.get("Cookie") or headers.get("Set-Cookie", "").partition(";")[0]
    cookies = dict(cookie.split("=", 1) for cookie in stated.split("; ") if cookie)
    return {
        "httpVersion": "HTTP/1.1",
        "cookies": _pairs(cookies),
        "headers": _pairs(headers),
        "headersSize": -1,
        "bodySize": -1,
    }


def _pairs(values: Mapping[str, str]) -> list[Object]:
    return [{"name": name, "value": value} for name, value in values.items()]
