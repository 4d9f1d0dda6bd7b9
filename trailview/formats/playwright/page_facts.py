"""The facts of what a page did by itself: it opened, logged or threw."""

from __future__ import annotations

import re

from trailview.formats.exchanges.entries import Object
from trailview.model.events import Fault, Level
from trailview.model.facts import Echo, Fact, Wording
from trailview.model.frames import Stack
from trailview.model.outcomes import Problem
from trailview.stacks.parsing import frame_at, own_frame, parse_stack
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of, route, template, without_origin
from trailview.text.words import one_line

_LEVELS = {
    "error": Level.ERROR,
    "assert": Level.ERROR,
    "warning": Level.WARN,
    "debug": Level.DEBUG,
    "verbose": Level.DEBUG,
}
_LABELS = {Level.ERROR: "log err", Level.WARN: "warn"}
_BROWSERS_ECHO = "Failed to load resource"
_STACK = re.compile(r"\n\s+at ")
_LONGEST_ADDRESS = 200


def reading_of_console(message: Object) -> tuple[Level, Fault | None]:
    """The browser logs each failed request, which has an event of its own."""
    level = _LEVELS.get(as_text(message.get("messageType")), Level.INFO)
    if level is not Level.ERROR:
        return level, None
    if as_text(message.get("text")).startswith(_BROWSERS_ECHO):
        return Level.WARN, None
    return level, Fault.LOGGED


def console(message: Object) -> Fact:
    level, fault = reading_of_console(message)
    whole = as_text(message.get("text"))
    text = one_line(_STACK.split(whole, maxsplit=1)[0])
    fact = Fact(Wording(_LABELS.get(level, "log"), text), key=template(text))
    if fault is None:
        return fact
    logged_at = _location_of(as_dict(message.get("location")))
    return fact._replace(problem=Problem(text), frames=parse_stack(whole), other_stacks=(logged_at,))


def _location_of(location: Object) -> Stack:
    """It counts from 0."""
    url = as_text(location.get("url"))
    line = location.get("lineNumber", location.get("line"))
    column = location.get("columnNumber", location.get("column"))
    if not url or type(line) is not int or type(column) is not int:
        return ()
    return (frame_at(url, line + 1, column + 1),)


def page_error(event: Object) -> Fact:
    """Anything can be thrown. What is no error comes as a serialised value."""
    params = as_dict(event.get("params"))
    thrown = as_dict(params.get("error"))
    error = as_dict(thrown.get("error"))
    words = [as_text(error.get("name")), as_text(error.get("message"))]
    value = as_text(next(iter(as_dict(thrown.get("value")).values()), None))
    text = one_line(": ".join(filter(None, words)) or value) or "something was thrown"
    frames = parse_stack(error.get("stack")) or _location_of(as_dict(params.get("location")))
    frame = own_frame(frames)
    wording = Wording("error", text if frame is None else f"{text} at {frame.place}")
    return Fact(wording, key=template(text), problem=Problem(text), frames=frames)


def visit(page: Object) -> Fact:
    url = as_text(page.get("url"))
    name = one_line(without_origin(url), _LONGEST_ADDRESS)
    wording = Wording("open", name, f"Opened {name}")
    return Fact(wording, subject=name, key=f"open {route(url)}", detail=Echo(), origin=origin_of(url))


def note(event: Object) -> Fact:
    method = as_text(event.get("method"))
    params = as_dict(event.get("params"))
    words = one_line(as_text(params.get("message") or params.get("suggestedFilename")))
    lead = {"dialog": "The browser opened a dialog", "download": "A download began"}.get(method, "The page crashed")
    return Fact(Wording(method, words, f'{lead}: "{words}"' if words else lead), key=method)
