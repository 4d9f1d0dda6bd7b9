"""HAR 1.2 of a bundle's HTTP requests."""

from __future__ import annotations

import re
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import parse_qsl, quote, urlencode

from trailview import __version__
from trailview.bundle.extras import Extras
from trailview.events.index import EventIndex
from trailview.model.attachments import Http
from trailview.model.events import Role
from trailview.model.json import Json, JsonPath
from trailview.text import jsonio
from trailview.text.times import Clock


def har_of(reader: Extras, index: EventIndex) -> dict[str, Json]:
    entries = [_entry(reader, index, number) for number in index.with_role(Role.REQUEST, Role.EXCHANGE)]
    return {"log": {"version": "1.2", "creator": {"name": "trailview", "version": __version__}, "entries": entries}}


def _entry(reader: Extras, index: EventIndex, number: int) -> dict[str, Json]:
    answer = index.partner(number) or number
    parts = [
        part
        for event in dict.fromkeys((number, answer))
        for part in index.fact(event).attachments.parts
        if isinstance(part, Http)
    ]
    request = next((part for part in parts if part.method), Http("GET"))
    response = next((part for part in parts if not part.method), Http(note="no response was recorded"))
    elapsed = max(index.fact(answer).duration or index.times[answer] - index.times[number], 0)
    url = _absolute(request.url, reader.base_url(index, number))
    started = Clock().moment(index.times[number]) or Clock().moment(0)
    assert started is not None
    sent = _message(request) | {
        "method": request.method,
        "url": url,
        "queryString": _pairs(parse_qsl(url.partition("?")[2], keep_blank_values=True)),
    }
    if request.body is not None:
        sent["postData"] = _content(request)
    content = _content(response)
    received = _message(response) | {
        "status": response.status,
        "statusText": next((status.phrase for status in HTTPStatus if status == response.status), ""),
        "content": {"size": len(content["text"].encode()), **content},
        "redirectURL": _header(response, "location"),
    }
    return {
        "startedDateTime": started.isoformat(timespec="milliseconds"),
        "time": elapsed,
        "request": sent,
        "response": received,
        "cache": {},
        "timings": {"send": 0, "wait": elapsed, "receive": 0},
    }


def _absolute(url: str, page: str) -> str:
    scheme, host, path = re.split(r"(?<=:)//([^/?#]*)", page.partition("?")[0], maxsplit=1)
    if url.startswith("//"):
        url = scheme + url
    elif not re.match(r"[a-zA-Z][\w+.-]*:", url):
        url = f"{scheme}//{host}{url if url.startswith('/') else (path.rpartition('/')[0] + '/' + url)}"
    return quote(_utf8(url).partition("#")[0], safe="%/:?&=@!$'()*+,;[]~")


def _utf8(text: str) -> str:
    """Readers of HAR encode what they load, and fail on a lone surrogate."""
    return text.encode("utf-8", "replace").decode()


def _pairs(pairs: list[tuple[str, Json]]) -> list[dict[str, str]]:
    return [{"name": _utf8(name), "value": _utf8(jsonio.as_text(value))} for name, value in pairs]


def _header(http: Http, wanted: str) -> str:
    return next((_utf8(jsonio.as_text(value)) for name, value in http.headers.items() if name.lower() == wanted), "")


def _message(http: Http) -> dict[str, Json]:
    notes = [http.note, *_marked("header", http.header_marks), *_marked("body", http.body_marks)]
    comment = {"comment": _utf8("; ".join(filter(None, notes)))} if any(notes) else {}
    return {
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": _pairs(list(http.headers.items())),
        "headersSize": -1,
        "bodySize": -1,
        **comment,
    }


def _marked(where: str, marks: Mapping[JsonPath, str]) -> list[str]:
    return [f"{where} {'.'.join(map(str, path))} ({mark})" for path, mark in marks.items()]


def _content(http: Http) -> dict[str, str]:
    media_type = _header(http, "content-type")
    is_form = "x-www-form-urlencoded" in media_type and isinstance(http.body, dict)
    text = urlencode(http.body, doseq=True, errors="replace") if is_form else _utf8(jsonio.as_text(http.body))
    return {"mimeType": media_type or ("application/json" if text[:1] in ("{", "[") else "text/plain"), "text": text}
