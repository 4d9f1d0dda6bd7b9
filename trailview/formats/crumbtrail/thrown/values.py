"""The error in a recorded value: a message with its stack, an object, or JSON text that may be cut off."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trailview.formats.crumbtrail.thrown.messages import (
    NO_MESSAGE,
    before_quoting,
    error_words,
    is_redacted,
    name_and_message,
    readable,
    remark,
    short_name,
)
from trailview.model.frames import Stack
from trailview.model.json import Json
from trailview.model.outcomes import Problem
from trailview.stacks.chains import Link, chain_in
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_status

_MESSAGE_KEYS = ("message", "msg", "errorMessage", "error_description", "detail", "error", "err", "reason", "title")
_HOLDER_KEYS = ("error", "err", "errors", "exception", "reason", "response", "data", "body", "payload", "result")
_CAUSE_KEYS = ("cause", "originalError", "innerError", "original")
_SALVAGED_KEYS = ("name", "message", "stack", "code", "error")
_LONGEST_REMEMBERED = 20_000
_DEEPEST = 5
_MOST_MEMBERS = 20
_LONGEST_SALVAGED = 20_000
_JSON_START = r'\[?\{\s*"'


class Thrown(NamedTuple):
    text: str  # The root cause's own words.
    context: str = ""
    stacks: tuple[Stack, ...] = ()  # The root cause's first, then those of the errors that wrap it.

    @property
    def problem(self) -> Problem:
        return Problem(self.text, context=self.context)

    @property
    def has_words(self) -> bool:
        return self.text != NO_MESSAGE

    def within(self, context: str) -> Thrown:
        """With one more remark in front, unless it only repeats what is said already."""
        if not context or context in (self.text, *self.context.split(": ")):
            return self
        return self._replace(context=": ".join(filter(None, (context, self.context))))


def thrown(message: Json, trace: Json = None, *, name: str = "", code: str = "") -> Thrown:
    """The error with this message and stack trace, followed to its root."""
    if isinstance(message, str) and isinstance(trace, str) and len(message) + len(trace) <= _LONGEST_REMEMBERED:
        return _remembered(message, trace, name, code)
    return _thrown_anew(message, trace, name, code)


@lru_cache(256)
def _remembered(message: str, trace: str, name: str, code: str) -> Thrown:
    """A storm is one error many thousands of times."""
    return _thrown_anew(message, trace, name, code)


def _thrown_anew(message: Json, trace: Json, name: str, code: str) -> Thrown:
    chain = chain_in(trace)
    if isinstance(message, str) and "\n" in message and _has_frames(inner := chain_in(message)):
        chain = inner  # As where a rejection or a logger quotes a whole stack.
        message = inner[-1].heading.partition("\n")[0]
    outer = _outermost(name, message, code, chain[-1].heading if chain else "")
    outer = outer._replace(stacks=tuple(link.frames for link in chain if link.frames))
    if len(chain) < 2 or not chain[0].heading:
        return outer
    return _caused_by(_outermost("", chain[0].heading, "", ""), outer)


def _has_frames(chain: Sequence[Link]) -> bool:
    return any(link.frames for link in chain)


def _outermost(name: str, message: Json, code: str, heading: str) -> Thrown:
    """The stack's heading supplies what the event lacks: a rejection has no name, and a message may be redacted."""
    stack_name, stack_message = name_and_message(heading)
    if isinstance(message, str):
        own_name, message = name_and_message(message)
        name = short_name(name) or own_name
    if not readable(message):
        message = readable(stack_message) or message or stack_message
    if isinstance(message, str):
        message = _without_json(message)
    elif not is_redacted(message) and (held := error_in(message)):
        return held
    return Thrown(error_words(name or stack_name, message, code))


def _without_json(message: str) -> str:
    """A message that quotes a response's body keeps only the reason that the body gives."""
    start = re.search(_JSON_START, message) if '"' in message else None
    if start is None:
        return message
    quoted = decoded(message[start.start() :])
    if isinstance(quoted, str):
        return message
    lead = message[: start.start()].rstrip(" :-")
    if is_redacted(quoted):
        return lead or "[REDACTED]"
    held = error_in(quoted)
    return ": ".join(filter(None, (lead, held.text if held else "")))


def _caused_by(root: Thrown, outer: Thrown) -> Thrown:
    stacks = root.stacks + outer.stacks
    if not root.has_words:
        return outer._replace(stacks=stacks)
    return Thrown(root.text, _before_the_root(outer, root), stacks)


def _before_the_root(outer: Thrown, root: Thrown) -> str:
    """The outer message, up to where it quotes its cause."""
    if not outer.has_words:
        return ""
    name, message = name_and_message(outer.text)
    message = name_and_message(message)[1]  # A wrapper with no words of its own repeats its cause's heading.
    root_name = name_and_message(root.text)[0]
    return remark(before_quoting(message, root.text)) or ("" if root_name else name)


def decoded(text: str) -> Json:
    """The value that JSON text holds. Of an object that is cut off, the members that tell of an error."""
    value = jsonio.opened(text)
    if value is not text:
        return value
    if text.startswith('"') and '"' not in text[1:].replace('\\"', ""):
        return _unescaped(text[1:])
    if not text.startswith(("{", "[")) or not re.match(_JSON_START, text):
        return text
    members = {key: _salvaged(text[:_LONGEST_SALVAGED], key) for key in _SALVAGED_KEYS}
    return {key: member for key, member in members.items() if member} or text


def _salvaged(text: str, key: str) -> str:
    member = re.search(rf'"{key}":\s*"((?:[^"\\]|\\.)*)', text)
    return _unescaped(member[1]) if member else ""


def _unescaped(text: str) -> str:
    whole_escapes = re.sub(r"(?<!\\)\\(?:u[0-9a-fA-F]{0,3})?$", "", text)
    return jsonio.as_text(jsonio.opened(f'"{whole_escapes}"'))


def error_in(value: Json) -> Thrown | None:
    """The error that an object or a list is or holds. One with a stack comes before one that only has a message."""
    return real_error_in(value) or _reason_in(value, _DEEPEST)


def real_error_in(value: Json, depth: int = _DEEPEST) -> Thrown | None:
    """Only what was an Error when it was logged, to judge by its stack or its name."""
    if depth == 0:
        return None
    if isinstance(value, dict) and _is_an_error(value):
        return of_object(value, depth)
    for member in _members(value):
        if found := real_error_in(member, depth - 1):
            return found.within(remark(_message_of(as_dict(value))))
    return None


def _members(value: Json) -> list[Json]:
    if isinstance(value, dict):
        return list(value.values())[:_MOST_MEMBERS]
    return value[:_MOST_MEMBERS] if isinstance(value, list) else []


def _is_an_error(value: dict[str, Json]) -> bool:
    if readable(value.get("stack")):
        return True
    return "message" in value and bool(name_and_message(readable(value.get("name")))[0])


def of_object(error: dict[str, Json], depth: int = _DEEPEST) -> Thrown:
    """The error whose `name`, `message`, `stack` and `cause` these are."""
    outer = thrown(
        _message_of(error) or error.get("message"),
        error.get("stack") or error.get("stk"),
        name=readable(error.get("name")) or readable(error.get("type")),
        code=_code_of(error),
    )
    for key in _CAUSE_KEYS:
        cause = error.get(key)
        if root := real_error_in(cause, depth - 1) or _reason_in(cause, depth - 1):
            return _caused_by(root, outer)
    return outer


def _message_of(value: dict[str, Json]) -> str:
    for key in _MESSAGE_KEYS:
        if text := readable(value.get(key)):
            return text
    return ""


def _code_of(value: dict[str, Json]) -> str:
    code = value.get("code")
    return str(code) if type(code) is int else readable(code)


def _reason_in(value: Json, depth: int) -> Thrown | None:
    """What a plain object says went wrong, such as `{"status": 500, "error": "busy"}`."""
    if depth == 0 or not value or not isinstance(value, dict | list):
        return None
    if isinstance(value, list):
        return _reason_in(value[0], depth - 1)
    holder = as_dict(value)
    found = _own_reason(holder) or _held_reason(holder, depth)
    status = as_status(holder.get("status") or holder.get("statusCode"))
    if status < 400:
        return found
    if found is None:
        return Thrown(f"status {status}")
    return found if str(status) in found.text else found._replace(text=f"{found.text} (status {status})")


def _own_reason(holder: dict[str, Json]) -> Thrown | None:
    message = _message_of(holder) or readable(holder.get("code")) or readable(holder.get("statusText"))
    return thrown(message) if message else None


def _held_reason(holder: dict[str, Json], depth: int) -> Thrown | None:
    for key in _HOLDER_KEYS:
        if found := _reason_in(holder.get(key), depth - 1):
            return found
    return None
