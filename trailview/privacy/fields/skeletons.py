"""What stays of a route, a source file's name or a stack once only structure may."""

from __future__ import annotations

import re
from collections.abc import Callable

from trailview.privacy.fields.leaves import is_field_name

Hide = Callable[[str], str]
"""Gives the placeholder for a text."""

_URL = re.compile(
    r"(?P<method>[A-Z]{3,7} )?(?:(?P<scheme>[a-z][a-z+.-]{1,20}://)(?:(?P<user>[^/?#]*)@)?(?P<host>[^/?#]*))?"
    r"(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?(?:#(?P<fragment>.*))?",
    re.DOTALL,
)
_HOST = re.compile(r"[\w.:\[\]-]{0,200}", re.ASCII)
_NOT_DATA = re.compile(r"|[*!]|\.\.?|v\d{1,2}|:[A-Za-z_]{1,30}|\{[A-Za-z_]{1,30}\}")
_ONE_WORD = re.compile(r"[a-z]{1,24}")
_WORDS = re.compile(r"[_.]?[A-Za-z][a-z]{0,23}(?:[_-][a-z]{1,16}|[A-Z][a-z]{1,16}){0,2}2?(?:\.(?:html?|json|php|ico))?")
_CODE_FILE = re.compile(r"[\w.~@+\[\]-]{1,120}\.(?:[cm]?[jt]sx?|css|map|wasm|bundle|vue|svelte|woff2?)")
_PEOPLE = re.compile(
    r"(?i)u|in|by|~|people|staff|team|(?:user|profile|member|customer|account|author|patient|person|employee|contact"
    r"|client|student|owner|friend|guest|candidate|name|handle|org|tenant|search|tag|invite|token)s?"
)
_ACTIONS = re.compile(
    r"(?i)me|self|new|all|edit|create|update|delete|list|search|sync|login|logout|signin|signup|register|current|count"
    r"|settings|profile|password|export|import|invite|verify|orders|details|status|refresh|reset|billing|preferences"
)

_OPERATION = re.compile(r"(?:[A-Za-z]{1,40}[.:_-]){0,6}[A-Za-z]{1,40}|(?:job|task|query|mutation) [A-Za-z._-]{1,60}")

_SOURCE_FILE = re.compile(r"(?:node:[\w/]+|<anonymous>|native|[^\n?#]{1,400}\.[A-Za-z]{1,8})")
_LINE_AND_COLUMN = re.compile(r"(?::\d{1,9}){1,2}\Z")
_NAME = r"(?:async |new )?[\w$.<>/#:*-]{1,200}(?: \[as [\w$]{1,80}\])?"
_PLACE = r"[^\s()]{1,600}:\d{1,9}"
_FRAMES = (
    re.compile(rf"\s*at {_NAME} ?\((?:address at )?(?P<place>[^()]{{1,600}})\)"),
    re.compile(rf"\s*at (?:async )?(?P<place>{_PLACE})"),
    re.compile(rf"[\w$.<>/*]{{0,200}}@(?P<place>{_PLACE})"),
    re.compile(rf"#\d{{1,4}} +[\w$.<>\[\]= ]{{1,200}} \((?P<place>{_PLACE})\)"),
    re.compile(r'\s*File "(?P<place>[^"]{1,600})", line \d{1,9}(?:, in [\w<>.]{1,200})?'),
)
_BETWEEN_FRAMES = re.compile(
    r"\s*+(?:Traceback \(most recent call last\):|\.\.\. \d{1,4} more|<asynchronous suspension>)?"
    r"|\s{2,12}(?:at|in) [\w$.<>]{1,80}"
)
_NO_FILE = re.compile(r"Native Method|Unknown Source|index \d{1,4}")
_ERROR_TYPE = re.compile(
    r"(?:Uncaught (?:\(in promise\) )?|Caused by: )?[\w$.]{0,120}(?:Error|Exception)(?: \[[A-Z_]{1,60}\])?(?:: |:?\Z)"
)
_WARNING = re.compile(r"Warning: (?!Maximum update)|\[Vue warn\]: |(?:\(node:\d+\) )?(?:\[\w+\] )?\w{1,40}Warning: ")
# The fixed words of browsers and HTTP clients. They are an error's type in all but name, and tell noise from failure.
_STOCK_MESSAGE = re.compile(
    r"(?:Uncaught )?(?:Script error|ResizeObserver loop (?:limit exceeded|completed with undelivered notifications)"
    r"|Extension context invalidated|Could not establish connection\. Receiving end does not exist"
    r"|Failed to fetch|Load failed|[Nn]etwork (?:[Ee]rror|request failed)"
    r"|NetworkError when attempting to fetch resource"
    r"|The (?:user aborted a request|operation was aborted)|signal (?:is aborted without reason|timed out)"
    r"|[Cc]ancell?ed|(?:[Rr]equest )?aborted|timeout(?: of \d{1,6}ms exceeded)?"
    r'|Each child in a list should have a unique "key" prop|(?:Request failed with status code|HTTP) [1-5]\d\d)\.?'
)


def route(url: str, hide: Hide) -> str:
    """Its host and plain words stay, and the names of its parameters."""
    parts = _URL.fullmatch(url)
    assert parts is not None, "every part is optional"
    text = (parts["method"] or "") + _origin(parts, hide) + _path(parts["path"], hide)
    if parts["query"] is not None:
        text += "?" + _query(parts["query"], hide)
    if parts["fragment"] is not None:
        text += "#" + _fragment(parts["fragment"], hide)
    return text


def operation(name: str, hide: Hide) -> str:
    return name if _OPERATION.fullmatch(name) else route(name, hide)


def _origin(parts: re.Match[str], hide: Hide) -> str:
    if parts["scheme"] is None:
        return ""
    user = f"{hide(parts['user'])}@" if parts["user"] else ""
    host = parts["host"] if _HOST.fullmatch(parts["host"]) else hide(parts["host"])
    return f"{parts['scheme']}{user}{host}"


def _path(path: str, hide: Hide) -> str:
    segments = path.split("/")
    pairs = zip(["", *segments], segments, strict=False)
    return "/".join(segment if _is_plain(segment, before) else hide(segment) for before, segment in pairs)


def _is_plain(segment: str, before: str) -> bool:
    """What follows the name of a collection is likely to be the name of one of its members."""
    if _NOT_DATA.fullmatch(segment) or _CODE_FILE.fullmatch(segment):
        return True
    if _PEOPLE.fullmatch(before):
        return bool(_ACTIONS.fullmatch(segment))
    if before.endswith("s"):
        return bool(_ONE_WORD.fullmatch(segment))
    return bool(_WORDS.fullmatch(segment))


def _query(query: str, hide: Hide) -> str:
    return "&".join(_parameter(parameter, hide) for parameter in query.split("&"))


def _parameter(parameter: str, hide: Hide) -> str:
    name, equals, value = parameter.partition("=")
    if equals and is_field_name(name):
        return f"{name}={hide(value)}"
    return hide(parameter)


def _fragment(fragment: str, hide: Hide) -> str:
    if not fragment.startswith(("/", "!/")):
        return _query(fragment, hide)
    path, mark, query = fragment.partition("?")
    return _path(path, hide) + mark + _query(query, hide)


def source_file(place: str, hide: Hide) -> str:
    """With or without a line and column. An inline script's file is the page's address, and so a route."""
    file = _LINE_AND_COLUMN.sub("", place)
    numbers = place[len(file) :]
    name, mark, query = file.partition("?")
    is_page = name.startswith(("http://", "https://")) and not _CODE_FILE.fullmatch(name.rpartition("/")[2])
    if _NO_FILE.fullmatch(file):
        return place
    if is_page:
        return route(file, hide) + numbers
    if not _SOURCE_FILE.fullmatch(name):
        return hide(file) + numbers
    return name + mark + _query(query, hide) + numbers


def trace(text: str, hide: Hide) -> str:
    """Error types and frames stay. Each other line becomes a placeholder."""
    return "\n".join(_trace_line(line.removesuffix("\r"), hide) for line in text.split("\n"))


def _trace_line(line: str, hide: Hide) -> str:
    if _BETWEEN_FRAMES.fullmatch(line):
        return line
    for pattern in _FRAMES:
        if frame := pattern.fullmatch(line):
            return line[: frame.start("place")] + source_file(frame["place"], hide) + line[frame.end("place") :]
    heading = _ERROR_TYPE.match(line) or _WARNING.match(line)
    start = heading.end() if heading else 0
    message = line[start:]
    return line if _STOCK_MESSAGE.fullmatch(message) else line[:start] + hide(message)
