"""What the app threw, and what it wrote to its console."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.cancellations import is_cancellation, reports_a_cancellation
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading, Teller
from trailview.formats.crumbtrail.wording import Payload, first_of, words
from trailview.model.events import Fault, Level, Role
from trailview.model.facts import Fact, Wording
from trailview.model.frames import Frame
from trailview.model.json import Json
from trailview.model.outcomes import Problem
from trailview.stacks.parsing import frame_at, own_frame, parse_stack
from trailview.text import jsonio
from trailview.text.jsonio import as_list, as_text
from trailview.text.matching import template
from trailview.text.words import one_line

PAGE_ERROR = Reading(Role.ERROR, Level.ERROR, fault=Fault.PAGE)
_PLAIN_LOG = Reading(Role.LOG)
_LOGGED_ERROR = Reading(Role.LOG, Level.ERROR, fault=Fault.LOGGED)
_LOG_READINGS = {
    **dict.fromkeys(("dbg", "debug", "trace"), Reading(Role.LOG, Level.DEBUG)),
    **dict.fromkeys(("warn", "warning"), Reading(Role.LOG, Level.WARN)),
    **dict.fromkeys(("err", "error", "fatal"), _LOGGED_ERROR),
}
_MOST_ARGUMENTS = 20
_LONGEST_ARGUMENT = 1600


def frame_in(d: Payload, column_key: str) -> Frame:
    return frame_at(words(d, "file"), _whole_number(d.get("line")), _whole_number(d.get(column_key)), words(d, "fn"))


def _whole_number(value: Json) -> int | None:
    return value if type(value) is int else None


def read_rejection(d: Payload) -> Reading:
    return Reading(Role.ERROR, Level.WARN) if reports_a_cancellation(d) else PAGE_ERROR


def page_error(label: str, phrase: str = "") -> Teller:
    def tell(entry: Entry) -> Fact:
        d = entry.d
        message = first_of(d, "msg", "message", "name").removeprefix("Uncaught ") or "an error without a message"
        frames = parse_stack(d.get("stk"))
        if not frames and d.get("file"):
            frames = (frame_in(d, "col"),)
        frame = own_frame(frames)
        text = f"{message} at {frame.place}" if frame else message
        return Fact(Wording(label, text, phrase), key=template(message), problem=Problem(message), frames=frames)

    return tell


def read_log_level(name: Json) -> Reading:
    return _LOG_READINGS.get(name, _PLAIN_LOG) if type(name) is str else _PLAIN_LOG


def read_console(d: Payload) -> Reading:
    reading = read_log_level(d.get("lv"))
    if reading is _LOGGED_ERROR and is_cancellation("", _console_text(d)):
        return reading._replace(fault=None)
    return reading


def console(entry: Entry) -> Fact:
    text = _console_text(entry.d)
    if entry.shape.level is Level.ERROR:
        frames = parse_stack(entry.d.get("stk"))
        return Fact(Wording("log err", text), key=template(text), problem=Problem(text), frames=frames)
    label = "warn" if entry.shape.level is Level.WARN else "log"
    return Fact(Wording(label, text), key=f"{label} {template(text)}")


def _console_text(d: Payload) -> str:
    arguments = [as_text(argument)[:_LONGEST_ARGUMENT] for argument in as_list(d.get("args"))[:_MOST_ARGUMENTS]]
    return one_line(" ".join(map(_unquoted, arguments))) or words(d, "msg")


def _unquoted(argument: str) -> str:
    """Each argument is stored as JSON text, and a string reads better without its quotes."""
    if not argument.startswith('"'):
        return argument
    if "\\" not in argument:
        return argument.strip('"')
    return as_text(jsonio.opened(argument))
