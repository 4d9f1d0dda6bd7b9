"""What the detail shows of an exchange: headers, parameters, cookies, timings, bodies and a socket's messages."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator

from trailview.formats.exchanges import entries
from trailview.formats.exchanges.bodies import Body, decoded_body
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.members import NAMING_KEYS
from trailview.model.attachments import Attachments, Http, Part, Picture, Section, fields_of
from trailview.model.facts import Call, Resource
from trailview.model.json import Json
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_text
from trailview.text.matching import without_origin
from trailview.text.times import duration
from trailview.text.words import byte_size, clip, counted, one_line

_PHASES = ("blocked", "dns", "connect", "ssl", "send", "wait", "receive")
_COOKIE_ATTRIBUTES = ("domain", "path", "expires", "sameSite")
_COOKIE_FLAGS = ("httpOnly", "secure")
_PICTURE_TYPE = re.compile(r"image/(?:png|jpe?g|gif|webp|bmp)")
_REASON_IN_XML = re.compile(r"<(?:faultstring|Message|\w{1,20}:Text)\b[^<>]{0,100}>([^<>]{1,200})<")
_BINARY_FRAME = 2
_LONGEST_API_BODY = 256 * 1024
_LONGEST_OTHER_BODY = 20_000
_LONGEST_PLAIN_REASON = 120
_LONGEST_MESSAGE = 2000
_MOST_MESSAGES = 100


def of_request(half: Object) -> Attachments:
    request = as_dict(half.get("request"))
    sent = as_dict(request.get("postData"))
    http = Http(entries.method_of(half), entries.url_of(half), headers=_by_name(request.get("headers")))
    http = _with_body(http, sent, decoded_body(sent), _LONGEST_API_BODY)
    form = _by_name(sent.get("params"))
    if form and (http.body is None or "urlencoded" in as_text(sent.get("mimeType"))):
        http = http._replace(body=form, note="")
    sections = [Section("Query", _by_name(request.get("queryString"))), Section("Cookies", _cookies_of(request))]
    return Attachments(parts=(http, *(section for section in sections if section.value)))


def of_answer(half: Object, call: Call) -> Attachments:
    response = as_dict(half.get("response"))
    fields = fields_of(
        ("error", entries.error_of(half)),
        ("timings", _timings_of(half)),
        ("server", as_text(half.get("serverIPAddress"))),
    )
    return Attachments(fields, tuple(_parts_of_an_answer(half, response, call)))


def _parts_of_an_answer(half: Object, response: Object, call: Call) -> Iterator[Part]:
    content = as_dict(response.get("content"))
    body = decoded_body(content)
    if body.binary and _PICTURE_TYPE.match(as_text(content.get("mimeType"))):
        yield Picture(one_line(without_origin(call.url).partition("?")[0]), lambda: body.binary)
    if messages := as_dicts(half.get("_webSocketMessages")):
        yield _messages_section(messages)
    if cookies := _cookies_of(response):
        yield Section("Cookies set", cookies)
    http = Http(status=entries.status_of(half), headers=_by_name(response.get("headers")))
    yield _with_body(http, content, body, _LONGEST_API_BODY if call.resource is Resource.API else _LONGEST_OTHER_BODY)


def _with_body(http: Http, holder: Object, body: Body, longest: int) -> Http:
    if body.binary:
        return http._replace(note=f"{byte_size(len(body.binary))} of binary data")
    if len(body.text) > longest:
        note = f"the start of {counted(len(body.text), 'character')}; the event's JSON below has them all"
        return http._replace(body=body.text[:longest], note=note)
    if body.text:
        return http._replace(body=body.text)
    if file := next(filter(None, map(holder.get, NAMING_KEYS)), None):
        return http._replace(note=f"its body was put in the file {one_line(as_text(file))}")
    return http._replace(note="its body was not recorded") if (as_number(holder.get("size")) or 0) > 0 else http


def _by_name(listed: Json) -> dict[str, Json]:
    """The values of a name that comes again stand together."""
    values: dict[str, list[str]] = {}
    for name, value in entries.pairs_in(listed):
        values.setdefault(name, []).append(as_text(value))
    return {name: ", ".join(each) for name, each in values.items()}


def _cookies_of(message: Object) -> dict[str, Json]:
    listed = message.get("cookies")
    cookies = [listed] if isinstance(listed, dict) else as_dicts(listed)
    return {as_text(cookie["name"]): _cookie_text(cookie) for cookie in cookies if "name" in cookie}


def _cookie_text(cookie: Object) -> str:
    attributes = [f"{name}={as_text(cookie[name])}" for name in _COOKIE_ATTRIBUTES if cookie.get(name)]
    flags = [name for name in _COOKIE_FLAGS if cookie.get(name)]
    return "; ".join([as_text(cookie.get("value")), *attributes, *flags])


def _timings_of(half: Object) -> str:
    """A phase of -1 was not measured."""
    timings = as_dict(half.get("timings"))
    phases = {name: as_number(timings.get(name)) for name in _PHASES}
    return ", ".join(f"{name} {duration(took)}" for name, took in phases.items() if took is not None and took >= 0)


def _messages_section(messages: list[Object]) -> Section:
    shown = messages[:_MOST_MESSAGES]
    rows = [f"{'→' if each.get('type') == 'send' else '←'} {message_text(each)}" for each in shown]
    if len(messages) > len(shown):
        rows.append(f"and {len(messages) - len(shown):,} more, each an event of its own")
    return Section("WebSocket messages", "\n".join(rows))


def message_text(message: Object) -> str:
    text = as_text(message.get("data"))
    if message.get("opcode") == _BINARY_FRAME:
        body = decoded_body({"text": text, "encoding": "base64"})
        text = f"({byte_size(len(body.binary))} of binary data)" if body.binary else body.text
    return clip(text, _LONGEST_MESSAGE)


def plain_reason(body: Json) -> str:
    """A server can say what is wrong in one bare line, or in a SOAP fault or another error in XML."""
    text = body.strip() if isinstance(body, str) else ""
    if in_xml := _REASON_IN_XML.search(text):
        return one_line(html.unescape(in_xml[1]))
    return (
        "" if len(text) > _LONGEST_PLAIN_REASON or "\n" in text or text.startswith(("<", "{", "[")) else one_line(text)
    )
