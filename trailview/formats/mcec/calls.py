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
    if as_dict(arguments.get("at")).get("value"):
        untold.append("at")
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
        return f"{_VERBS[tool]} {target or 'the window'}"
    return f"Called {tool} {_short(arguments.get('action')) or target}".strip()


def call_key(call: Call) -> str:
    return f"{call.tool} {jsonio.dumps(_without_incidentals(call.arguments))[:_LONGEST_KEY]}"


def _target(arguments: dict[str, Json]) -> str:
    element = as_dict(arguments.get("at")).get("value") or arguments.get("value")
    name = element or arguments.get("window") or arguments.get("path")
    return f'"{_short(name)}"' if name else ""


def _short(value: Json) -> str:
    return one_line(as_text(value), _LONGEST_VALUE)


def _without_incidentals(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _without_incidentals(member) for key, member in sorted(value.items()) if key not in _INCIDENTAL}
    if isinstance(value, str):
        return _PORT.sub(":port", value[:_LONGEST_VALUE_IN_A_KEY])
    return value
