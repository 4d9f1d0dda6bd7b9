"""What a call of the console says, and the error among its arguments."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from trailview.formats.crumbtrail.thrown.messages import (
    NO_MESSAGE,
    before_quoting,
    error_words,
    is_redacted,
    readable,
    remark,
)
from trailview.formats.crumbtrail.thrown.values import Thrown, decoded, error_in, real_error_in, thrown
from trailview.formats.crumbtrail.wording import Payload, pairs
from trailview.model.frames import Stack
from trailview.model.json import Json
from trailview.stacks.parsing import parse_stack
from trailview.text.colours import without_colours
from trailview.text.jsonio import as_dict, as_list, as_text
from trailview.text.words import one_line

_MOST_ARGUMENTS = 20
_LONGEST_ARGUMENT = 100_000
_LONGEST_SHOWN = 1600
_SPECIFIER = r"%[sdifoOjc%]"
_QUOTED_ERROR = r"""(?<![\w.$])(?:[\w$]+\.)*[A-Z]\w*(?:Error|Exception): |(?:(?<=: )|(?<=: ")|(?<=\] ))Error: """


class Logged(NamedTuple):
    error: Thrown
    component_stack: Stack
    details: str  # The other objects that were logged with it.


def arguments_of(d: Payload) -> list[Json]:
    """Each is stored as JSON text, but for React Native's strings, which are stored as they are."""
    stored = as_list(d.get("args"))[:_MOST_ARGUMENTS] or [d.get("msg") or d.get("message") or ""]
    return [_argument(each) for each in stored]


def _argument(stored: Json) -> Json:
    if not isinstance(stored, str):
        return stored
    value = decoded(stored[:_LONGEST_ARGUMENT])
    if isinstance(value, str) and value.startswith(("{", "[{")):  # The app serialised it too.
        value = decoded(value)
    return without_colours(value) if isinstance(value, str) else value


def line_of(arguments: list[Json]) -> str:
    """All of them, as a console would show them."""
    return one_line(_formatted(arguments, _shown))


def _shown(argument: Json) -> str:
    if error := real_error_in(argument):
        return str(error.problem)
    return "[REDACTED]" if is_redacted(as_dict(argument)) else as_text(argument)[:_LONGEST_SHOWN]


def _formatted(arguments: list[Json], show: Callable[[Json], str]) -> str:
    """With `%s` and its like filled in, where the first argument has any."""
    first, *others = arguments
    if not others or not isinstance(first, str) or "%" not in first:
        return " ".join(filter(None, map(show, arguments)))
    unused = iter(others)
    filled = re.sub(_SPECIFIER, lambda specifier: _filling(specifier[0], unused, show), first)
    return " ".join(filter(None, (filled, *map(show, unused))))


def _filling(specifier: str, unused: Iterator[Json], show: Callable[[Json], str]) -> str:
    if specifier == "%%":
        return "%"
    argument = next(unused, "")
    return "" if specifier == "%c" else show(argument)  # That one takes a style.


def logged_error(arguments: list[Json]) -> Logged:
    objects = [each for each in arguments if isinstance(each, dict | list)]
    said = _formatted(arguments, _words_only).strip()
    return _with_a_real_error(objects, said) or _without_a_real_error(arguments, objects, said)


def _with_a_real_error(objects: list[Json], said: str) -> Logged | None:
    """React writes its component stack into the remark."""
    for holder in objects:
        if error := real_error_in(holder):
            others = [each for each in objects if each is not holder]
            lead = remark(before_quoting(said, error.text))
            return Logged(error.within(lead), _component_stack(objects) or parse_stack(said), _details(others))
    return None


def _without_a_real_error(arguments: list[Json], objects: list[Json], said: str) -> Logged:
    component_stack = _component_stack(objects)
    in_words = _error_in_words(said)
    if not in_words.stacks:
        for holder in objects:
            if error := error_in(holder):
                return Logged(error.within(remark(before_quoting(said, error.text))), component_stack, "")
    if not in_words.has_words:
        in_words = in_words._replace(text=_without_words(arguments))
    return Logged(in_words, component_stack, _details(objects))


def _words_only(argument: Json) -> str:
    if isinstance(argument, dict | list):
        return ""
    text = as_text(argument)
    return text if readable(text) else ""


def _error_in_words(said: str) -> Thrown:
    """A line such as `Could not save: TypeError: x is null` is a remark, and then the error."""
    first_line = said.partition("\n")[0][:_LONGEST_SHOWN]
    quoted = re.search(_QUOTED_ERROR, first_line)
    if quoted is None or quoted.start() == 0:
        error = thrown(said.replace(" [object Object]", ""))
        return error._replace(text=error.text.rstrip(":") or NO_MESSAGE)
    lead = said[: quoted.start()]
    words = said[quoted.start() :]
    if lead.endswith('"'):  # As Vue does.
        words = first_line[quoted.start() :].rpartition('"')[0] or words
    return thrown(words).within(remark(lead))


def _without_words(arguments: list[Json]) -> str:
    """The text for a call whose arguments hold nothing to quote."""
    for argument in arguments:
        for value in (argument, as_dict(argument).get("message"), as_dict(argument).get("error")):
            if is_redacted(value):
                return error_words("", value)
    return NO_MESSAGE


def _component_stack(objects: list[Json]) -> Stack:
    for holder in objects:
        if frames := parse_stack(as_dict(holder).get("componentStack")):
            return frames
    return ()


def _details(objects: list[Json]) -> str:
    members = {key: value for holder in objects for key, value in as_dict(holder).items()}
    told = {key: value for key, value in members.items() if key != "componentStack" and not is_redacted(value)}
    return "" if is_redacted(members) else pairs(told)
