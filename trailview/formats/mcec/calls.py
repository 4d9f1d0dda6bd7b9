"""How a call is told: in a line, in a story, and as a key that is the same in every run."""

from __future__ import annotations

import re

from trailview.formats.mcec.records import Call
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_text
from trailview.text.words import one_line

# These differ from run to run without meaning anything.
_INCIDENTAL = ("handle", "file", "processId", "pid", "sessionId", "port", "token")
_TOLD_AS_THE_TARGET = ("by", "value", "window", "path")
_ENDPOINTS = ("at", "from", "to")
_VERBS = {
    "click": "Clicked",
    "invoke": "Used",
    "drag": "Dragged",
    "focus": "Focused",
    "launch": "Launched",
    "find": "Looked for",
    "wait-for": "Waited for",
    "query": "Inspected",
    "get-text": "Read the text of",
    "capture": "Took a screenshot of",
}
_TYPING_COMMAND = re.compile(r"chars:(.+)", re.DOTALL | re.IGNORECASE)
_PORT = re.compile(r"(?<=\w):\d{2,5}\b")
_MOST_ARGUMENTS = 12
_LONGEST_VALUE = 80
_LONGEST_PATH = 1000
_LONGEST_KEY = 600
_LONGEST_VALUE_IN_A_KEY = 400


def typed_text(tool: str, arguments: dict[str, Json]) -> str:
    typing = _TYPING_COMMAND.fullmatch(as_text(arguments.get("command")))
    if tool == "send_command" and typing:
        return typing[1]
    text = arguments.get("text")
    return text if tool != "clipboard" and isinstance(text, str) else ""


def base_name(path: Json) -> str:
    """The last part of a Windows or POSIX path."""
    if not isinstance(path, str):
        return ""
    return re.split(r"[\\/]", path[-_LONGEST_PATH:])[-1]


def call_text(call: Call) -> str:
    arguments = call.arguments
    untold = [*_INCIDENTAL, *_TOLD_AS_THE_TARGET]
    untold += [end for end in _ENDPOINTS if _endpoint(arguments.get(end))]
    others = [f"{key}={_short(value)}" for key, value in sorted(arguments.items()) if key not in untold]
    pieces = (call.tool, _target(arguments), *others[:_MOST_ARGUMENTS], base_name(arguments.get("file")))
    return one_line(" ".join(filter(None, pieces)))


def call_phrase(call: Call) -> str:
    tool, arguments = call
    target = _target(arguments)
    if text := typed_text(tool, arguments):
        return f'Typed "{_short(text)}" into {target}' if target else f'Typed "{_short(text)}"'
    if tool == "send_command":
        return f"Sent {_short(arguments.get('command'))}"
    if tool in _VERBS:
        return f"{_verb(tool, arguments)} {target or 'the window'}"
    return f"Called {tool} {_short(arguments.get('action')) or target}".strip()


def _verb(tool: str, arguments: dict[str, Json]) -> str:
    if tool != "click":
        return _VERBS[tool]
    button = as_text(arguments.get("button")).lower()
    manner = [button] if button in ("right", "middle") else []
    if arguments.get("count") in (2, "2"):
        manner.insert(0, "double")
    return "-".join([*manner, "clicked"]).capitalize()


def call_key(call: Call) -> str:
    return f"{call.tool} {jsonio.dumps(_without_incidentals(call.arguments))[:_LONGEST_KEY]}"


def _target(arguments: dict[str, Json]) -> str:
    """A point counts from the window's corner, so it means little without the window."""
    window = arguments.get("window")
    if place := _route(arguments) or _endpoint(arguments.get("at")):
        has_a_point = any(_point(arguments.get(end)) for end in _ENDPOINTS)
        return f'{place} in "{_short(window)}"' if window and has_a_point else place
    name = arguments.get("value") or window or arguments.get("path")
    return f'"{_short(name)}"' if name and not isinstance(name, list) else ""


def _route(arguments: dict[str, Json]) -> str:
    """A drag's. Its `path` is the points on the way."""
    start = _endpoint(arguments.get("from"))
    end = _endpoint(arguments.get("to"))
    if not start or not end:
        return ""
    return f"from {start} to {end}" if _point(arguments.get("from")) else f"{start} to {end}"


def _endpoint(end: Json) -> str:
    element = as_dict(end).get("value")
    return f'"{_short(element)}"' if element else _point(end)


def _point(end: Json) -> str:
    place = as_dict(end)
    if place.get("value") or "x" not in place or "y" not in place:
        return ""
    return f"the point ({_short(place['x'])}, {_short(place['y'])})"


def _short(value: Json) -> str:
    return one_line(as_text(value), _LONGEST_VALUE)


def _without_incidentals(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _without_incidentals(member) for key, member in sorted(value.items()) if key not in _INCIDENTAL}
    if isinstance(value, str):
        return _PORT.sub(":port", value[:_LONGEST_VALUE_IN_A_KEY])
    return value
