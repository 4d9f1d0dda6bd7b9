"""What the strings of an exchange are, where their place says more than their looks: for the audit."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.formats.exchanges import entries
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.members import HASH, NAMING_KEYS
from trailview.model.facts import Resource
from trailview.model.json import Json, JsonPath
from trailview.model.privacy import Sense, sense_of_header
from trailview.text.jsonio import as_dict, as_list, as_number, as_text

Sensed = Iterator[tuple[JsonPath, Sense]]

_HEADER_LISTS = ("headers", "extraHTTPHeaders", "_requestHeaders", "_responseHeaders", "_trailers")
_RAW_HEADERS = ("headersText", "_headers", "_headersText", "_requestHeadersText", "_responseHeadersText")
_NONCES = ("sec-websocket-key", "sec-websocket-accept")
_PARAMETER_LISTS = ("queryString", "params", "formData")
_GRANTS = re.compile(
    r"(?i)code|(?:auth(?:orization)?|device)_?code|code_verifier|(?:access|id|refresh|oauth)_?token|oauth_verifier"
    r"|ticket|client_secret|id_token_hint|session_state"
)
_OF_A_SIGN_IN = ("state", "grant_type", "redirect_uri", "client_id", "session_state", "iss", "service")
# Without other signs of a sign-in, any other `code` is a voucher's or a country's.
_LIKE_A_GRANT = re.compile(r"\S{16,}|(?=.*[a-z])(?=.*[A-Z])(?=.*\d)\S{8,}")
_GIVES_TOKENS = re.compile(r"(?i)/(?:token|refresh|refresh[-_]?token|renew|revoke|introspect)/?$")
_NOT_FOR_CACHES = re.compile(r"(?i)private|no-store")
_JSONP = re.compile(r"(?i)[?&](?:callback|jsonp\w*|cb)=[a-z_$]")
_LARGEST_MADE_TO_ORDER = 20_000
_BINARY_FRAME = 2
_DEEPEST = 12


def senses_in_entry(entry: Json, path: JsonPath = ()) -> Sensed:
    if not isinstance(entry, dict):
        return
    yield from senses_in(entry, path)
    yield (*path, "request", "url"), Sense.URL
    if as_dict(as_dict(entry.get("request")).get("postData")).get("encoding") == "base64":
        yield (*path, "request", "postData", "text"), Sense.BASE64
    elif _GIVES_TOKENS.search(entries.url_of(entry).partition("?")[0]):
        yield (*path, "request", "postData", "text"), Sense.QUOTED_TOKENS
    if sense := _sense_of_the_answer(entry):
        yield (*path, "response", "content", "text"), sense
    for position, message in enumerate(as_list(entry.get("_webSocketMessages"))):
        if as_dict(message).get("opcode") == _BINARY_FRAME:
            yield (*path, "_webSocketMessages", position, "data"), Sense.BASE64


def _sense_of_the_answer(entry: Object) -> Sense | None:
    is_encoded = as_dict(as_dict(entry.get("response")).get("content")).get("encoding") == "base64"
    if is_public_code(entry):
        return Sense.BASE64_CODE if is_encoded else Sense.PUBLIC_CODE
    return Sense.BASE64 if is_encoded else None


def is_public_code(entry: Object) -> bool:
    """A script or a style sheet that anyone would get. One that was made for this user is data."""
    response = as_dict(entry.get("response"))
    content = as_dict(response.get("content"))
    media_type = as_text(content.get("mimeType")) or entries.header(response, "content-type")
    if entries.resource_of_media_type(media_type) not in (Resource.SCRIPT, Resource.STYLE):
        return False
    text = as_text(content.get("text"))
    is_json = re.match(r'\s*(?:\[\s*)?\{\s*"', text) is not None
    if is_json or entries.method_of(entry) != "GET" or _JSONP.search(entries.url_of(entry)):
        return False
    is_small = (len(text) or as_number(content.get("size")) or 0) < _LARGEST_MADE_TO_ORDER
    return not is_small or not _NOT_FOR_CACHES.search(entries.header(response, "cache-control"))


def senses_in(value: Json, path: JsonPath = ()) -> Sensed:
    """Of the lists of headers, cookies and parameters, at whatever depth."""
    if len(path) > _DEEPEST:
        return
    members = value.items() if isinstance(value, dict) else enumerate(as_list(value))
    for key, member in members:
        if isinstance(member, dict | list) or key in _RAW_HEADERS or key in NAMING_KEYS:
            yield from _senses_under(key, member, (*path, key))


def _senses_under(key: str | int, member: Json, path: JsonPath) -> Sensed:
    if key in _HEADER_LISTS:
        yield from _in_headers(member, path, otherwise=Sense.TOKENS if key == "extraHTTPHeaders" else None)
    elif key in ("localStorage", "sessionStorage"):
        yield from (((*place, "value"), Sense.TOKENS) for place, _item in _pairs(member, path))
    elif key == "cookies":
        yield from _in_cookies(member, path)
    elif key in _RAW_HEADERS:
        yield from ((place, Sense.HEADER_LINES) for place in _strings_in(member, path))
    elif key in _PARAMETER_LISTS and isinstance(member, list):
        yield from _in_parameters(member, path)
    elif isinstance(member, str):
        if HASH.search(member) or "page@" in member:
            yield path, Sense.STRUCTURE
    else:
        yield from senses_in(member, path)


def _pairs(listed: Json, path: JsonPath) -> Iterator[tuple[JsonPath, Object]]:
    if isinstance(listed, dict) and "name" in listed:
        yield path, listed
    for position, item in enumerate(as_list(listed)):
        if isinstance(item, dict):
            yield (*path, position), item


def _in_headers(headers: Json, path: JsonPath, *, otherwise: Sense | None) -> Sensed:
    for place, pair in _pairs(headers, path):
        yield (*place, "name"), Sense.STRUCTURE
        name = as_text(pair.get("name"))
        if name.lower() in _NONCES:
            yield (*place, "value"), Sense.STRUCTURE
        elif sense := sense_of_header(name) or otherwise:
            yield (*place, "value"), sense
    for name in as_dict(headers):
        if sense := sense_of_header(name):
            yield (*path, name), sense


def _in_cookies(cookies: Json, path: JsonPath) -> Sensed:
    for place, _cookie in _pairs(cookies, path):
        yield (*place, "name"), Sense.NAME
        yield (*place, "value"), Sense.COOKIE


def _in_parameters(parameters: Json, path: JsonPath) -> Sensed:
    is_a_sign_in = any(name in _OF_A_SIGN_IN for name, _value in entries.pairs_in(parameters))
    for place, pair in _pairs(parameters, path):
        yield (*place, "name"), Sense.NAME
        is_likely = is_a_sign_in or _LIKE_A_GRANT.fullmatch(as_text(pair.get("value")))
        if is_likely and _GRANTS.fullmatch(as_text(pair.get("name"))):
            yield (*place, "value"), Sense.CREDENTIAL


def _strings_in(value: Json, path: JsonPath) -> Iterator[JsonPath]:
    if isinstance(value, str):
        yield path
    elif len(path) <= _DEEPEST:
        members = value.items() if isinstance(value, dict) else enumerate(as_list(value))
        for key, member in members:
            yield from _strings_in(member, (*path, key))
