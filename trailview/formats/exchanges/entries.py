"""What a HAR entry says, whichever program wrote it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import parse_qs, urljoin

from trailview.formats.exchanges.bodies import decoded_body
from trailview.model.facts import PREFLIGHT, SAFE_METHODS, Call, Resource
from trailview.model.frames import Stack
from trailview.model.json import Json
from trailview.stacks.parsing import frame_at
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_status, as_text
from trailview.text.matching import without_origin
from trailview.text.words import one_line

Object = dict[str, Json]

# As Chrome, Safari and Playwright call them, and as `Sec-Fetch-Dest` does.
_STATED_RESOURCES = {
    **dict.fromkeys(("document", "iframe", "frame"), Resource.DOCUMENT),
    **dict.fromkeys(("script", "worker", "sharedworker", "serviceworker"), Resource.SCRIPT),
    **dict.fromkeys(("stylesheet", "style"), Resource.STYLE),
    **dict.fromkeys(("xhr", "fetch", "empty", "websocket", "eventsource", "preflight"), Resource.API),
    **dict.fromkeys(("image", "font", "media", "audio", "video", "track", "texttrack", "manifest"), Resource.EXTRA),
    **dict.fromkeys(("ping", "beacon", "prefetch", "report", "cspviolationreport"), Resource.EXTRA),
}
_BY_SUFFIX = (
    (Resource.SCRIPT, re.compile(r"\.[cm]?js$")),
    (Resource.STYLE, re.compile(r"\.css$")),
    (
        Resource.EXTRA,
        re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|ico|woff2?|[ot]tf|eot|mp[34]|webm|map|webmanifest)$"),
    ),
)
_BY_MEDIA_TYPE = (
    (Resource.DOCUMENT, re.compile(r"text/html|application/xhtml")),
    (Resource.STYLE, re.compile(r"text/css")),
    (Resource.SCRIPT, re.compile(r"\w+/(?:x-)?(?:java|ecma)script")),
    (Resource.EXTRA, re.compile(r"(?:image|font|audio|video)/|application/(?:x-)?font")),
)
_GRAPHQL = re.compile(r"\s*(?:(query|mutation|subscription)\b\s*(\w*)|\{)")
_LONGEST_GRAPHQL_REQUEST = 100_000
_LONGEST_METHOD = 20
_LONGEST_OPERATION = 80
_LONGEST_URL = 8000
_MOST_CALLERS = 5


def is_entry(value: Json) -> bool:
    return isinstance(value, dict) and isinstance(value.get("request"), dict)


def pairs_in(listed: Json) -> list[tuple[str, Json]]:
    """Of headers, cookies or parameters. Internet Explorer writes a list of one as that one."""
    items = [listed] if isinstance(listed, dict) else as_dicts(listed)
    return [(as_text(item["name"]), item.get("value")) for item in items if "name" in item]


def header(message: Json, wanted: str) -> str:
    """`wanted` is in lower case."""
    for name, value in pairs_in(as_dict(message).get("headers")):
        if name.lower() == wanted:
            return as_text(value)
    return ""


def url_of(entry: Object) -> str:
    return as_text(as_dict(entry.get("request")).get("url"))[:_LONGEST_URL]


def method_of(entry: Object) -> str:
    return one_line(as_text(as_dict(entry.get("request")).get("method")), _LONGEST_METHOD) or "GET"


def status_of(entry: Object) -> int:
    return as_status(as_dict(entry.get("response")).get("status"))


def duration_of(entry: Object) -> float | None:
    """Its `time`, or else the phases that were measured. The TLS handshake is a part of `connect`."""
    stated = as_number(entry.get("time"))
    if stated is not None and stated >= 0:
        return stated
    timings = as_dict(entry.get("timings"))
    phases = [as_number(timings.get(name)) for name in ("blocked", "dns", "connect", "send", "wait", "receive")]
    measured = [phase for phase in phases if phase is not None and phase >= 0]
    return sum(measured) if measured else None


def error_of(entry: Object) -> str:
    """Why it did not complete, in its writer's words."""
    response = as_dict(entry.get("response"))
    for holder in (response, entry):
        for key in ("_error", "_failureText", "_errorMessage", "_blockedReason"):
            error = holder.get(key)
            words = as_dict(error).get("message") or as_dict(error).get("code") or error
            if words and isinstance(words, str):
                return one_line(words)
    if response.get("_wasAborted") or entry.get("_wasAborted"):
        return "aborted"
    return ""


def is_pending(entry: Object) -> bool:
    """Playwright writes -1 for the status until something ends the request."""
    response = entry.get("response")
    return not isinstance(response, dict) or (response.get("status") == -1 and not error_of(entry))


def redirect_of(url: str, response: Object) -> str:
    target = as_text(response.get("redirectURL")) or header(response, "location")
    try:
        return urljoin(url, target[:_LONGEST_URL]) if target else ""
    except ValueError:
        return target[:_LONGEST_URL]


def resource_of(entry: Object) -> Resource:
    """By the writer's word, else by what was asked for. An answer's own type comes last: an error page is HTML."""
    if entry.get("resource") in tuple(Resource):  # As a request's event has it, which lacks the answer.
        return Resource(entry["resource"])
    request = entry.get("request")
    if "prefetch" in header(request, "sec-purpose") + header(request, "purpose"):
        return Resource.EXTRA
    for stated in (as_text(entry.get("_resourceType")), header(request, "sec-fetch-dest")):
        if resource := _STATED_RESOURCES.get(stated.lower()):
            return resource
    path = without_origin(url_of(entry)).partition("?")[0].lower()
    for resource, suffix in _BY_SUFFIX:
        if suffix.search(path):
            return resource
    answered_with = as_text(as_dict(as_dict(entry.get("response")).get("content")).get("mimeType"))
    accepted = header(request, "accept")
    return resource_of_media_type(accepted) or resource_of_media_type(answered_with) or Resource.API


def resource_of_media_type(media_type: str) -> Resource | None:
    return next((resource for resource, pattern in _BY_MEDIA_TYPE if pattern.match(media_type.lower())), None)


def opens_a_page(entry: Object) -> bool:
    """Whether it is known to ask for a tab's own document, rather than a frame's."""
    return header(entry.get("request"), "sec-fetch-dest") == "document" and resource_of(entry) is Resource.DOCUMENT


def call_of(entry: Object) -> Call:
    method = method_of(entry)
    call = Call(method, url_of(entry), is_write=method.upper() not in SAFE_METHODS, resource=resource_of(entry))
    if method == "OPTIONS" and _is_a_preflight(entry):
        return call._replace(operation=PREFLIGHT)
    batch = _graphql_in(entry) if call.resource is Resource.API else []
    queries = [_GRAPHQL.match(as_text(asked.get("query"))) for asked in batch]
    names = [
        as_text(asked.get("operationName")) or (query and query[2]) for asked, query in zip(batch, queries, strict=True)
    ]
    call = call._replace(operation=one_line(", ".join(filter(None, names)), _LONGEST_OPERATION))
    if any(queries):
        return call._replace(is_write=any(query and query[1] == "mutation" for query in queries))
    return call


def _is_a_preflight(entry: Object) -> bool:
    asks_for_leave = bool(header(entry.get("request"), "access-control-request-method"))
    return asks_for_leave or entry.get("_resourceType") == "preflight"


def _graphql_in(entry: Object) -> list[Object]:
    url = url_of(entry)
    if "operationName=" in url:
        return [{name: values[0] for name, values in parse_qs(url.partition("?")[2]).items()}]
    text = decoded_body(as_dict(entry.get("request")).get("postData")).text
    if len(text) > _LONGEST_GRAPHQL_REQUEST or ('"query"' not in text and '"operationName"' not in text):
        return []
    body = jsonio.opened(text)
    return as_dicts(body) or [as_dict(body)]


def initiator_of(entry: Object) -> Stack:
    """Where the page made the request, as Chrome records it, counting from 0."""
    frames = []
    for place in _call_frames(as_dict(entry.get("_initiator"))):
        url = as_text(place.get("url"))
        line = place.get("lineNumber")
        column = place.get("columnNumber")
        if url and type(line) is int:
            function = as_text(place.get("functionName"))
            frames.append(frame_at(url, line + 1, column + 1 if type(column) is int else None, function))
    return tuple(frames)


def _call_frames(initiator: Object) -> Iterator[Object]:
    stack = as_dict(initiator.get("stack"))
    for _ in range(_MOST_CALLERS):
        yield from as_dicts(stack.get("callFrames"))
        stack = as_dict(stack.get("parent"))
