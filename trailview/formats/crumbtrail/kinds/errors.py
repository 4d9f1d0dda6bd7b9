"""What the app threw, and what it wrote to its console."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.cancellations import is_cancellation, reports_a_cancellation
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.thrown.console import arguments_of, line_of, logged_error
from trailview.formats.crumbtrail.thrown.messages import readable
from trailview.formats.crumbtrail.thrown.values import Thrown, thrown
from trailview.formats.crumbtrail.wording import Payload, joined, words
from trailview.model.events import Fault, Level, Role, Trait
from trailview.model.facts import EarlierRun, Fact, Wording
from trailview.model.frames import Frame, Stack
from trailview.model.json import Json
from trailview.stacks.parsing import frame_at, own_frame, parse_stack
from trailview.text.jsonio import as_list, as_text
from trailview.text.matching import template
from trailview.text.time_units import as_time
from trailview.text.times import duration
from trailview.text.words import one_line

PAGE_ERROR = Reading(Role.ERROR, Level.ERROR, fault=Fault.PAGE)
_PLAIN_LOG = Reading(Role.LOG)
LOGGED_ERROR = Reading(Role.LOG, Level.ERROR, fault=Fault.LOGGED)
_LOG_READINGS = {
    **dict.fromkeys(("dbg", "debug", "trace"), Reading(Role.LOG, Level.DEBUG)),
    **dict.fromkeys(("warn", "warning"), Reading(Role.LOG, Level.WARN)),
    **dict.fromkeys(("err", "error", "fatal", "critical", "severe", "panic", "alert", "emergency"), LOGGED_ERROR),
}
_ARGUMENTS_GLANCED_AT = 5
_LENGTH_GLANCED_AT = 200


def frame_in(d: Payload, column_key: str) -> Frame:
    return frame_at(words(d, "file"), _whole_number(d.get("line")), _whole_number(d.get(column_key)), words(d, "fn"))


def _whole_number(value: Json) -> int | None:
    return value if type(value) is int else None


def read_rejection(d: Payload) -> Reading:
    return Reading(Role.ERROR, Level.WARN, trait=Trait.INCONCLUSIVE) if reports_a_cancellation(d) else PAGE_ERROR


def error_fact(label: str, error: Thrown, *other_stacks: Stack) -> Fact:
    """`other_stacks` are tried after the error's own."""
    frames, *wrapping = error.stacks or ((),)
    return Fact(
        Wording(label, str(error.problem)),
        key=template(error.text),
        problem=error.problem,
        frames=frames,
        other_stacks=tuple(filter(None, (*wrapping, *other_stacks))),
    )


def page_error(entry: Entry) -> Fact:
    return _thrown_in_the_app("error", entry.d, _error_of(entry.d))


def rejection(entry: Entry) -> Fact:
    error = _error_of(entry.d)
    if not error.has_words:
        error = error._replace(text="a promise was rejected without a message")
    return _thrown_in_the_app("reject", entry.d, error)


def native_crash(entry: Entry) -> Fact:
    """A crash ends the app, so it is written at the next launch."""
    d = entry.d
    error = _error_of(d)
    if not error.has_words:
        error = error._replace(text=words(d, "signal") or "a crash without a message")
    fact = _thrown_in_the_app("crash", d, error)
    if d.get("source") != "previous-launch":
        return fact._replace(wording=fact.wording._replace(phrase="The app crashed"))
    crashed_at = as_time(d.get("at"))
    phrase = "The app had crashed at its previous launch"
    if crashed_at is not None and entry.t is not None and crashed_at < entry.t:
        phrase += f", {duration(entry.t - crashed_at)} earlier"
    wording = Wording("crash", f"{fact.wording.text} (previous launch)", phrase)
    return fact._replace(wording=wording, detail=EarlierRun(crashed_at))


def _error_of(d: Payload) -> Thrown:
    error = thrown(d.get("msg") or d.get("message"), d.get("stk") or d.get("stack"), name=readable(d.get("name")))
    if not error.stacks and d.get("file"):
        return error._replace(stacks=((frame_in(d, "col"),),))
    return error


def _thrown_in_the_app(label: str, d: Payload, error: Thrown) -> Fact:
    fact = error_fact(label, error, parse_stack(d.get("componentStk")))
    frame = own_frame(frame for stack in fact.stacks for frame in stack)
    if frame is None:
        return fact
    return fact._replace(wording=Wording(label, f"{fact.wording.text} at {frame.place or frame.function}"))


def read_log_level(name: Json) -> Reading:
    return _LOG_READINGS.get(name, _PLAIN_LOG) if type(name) is str else _PLAIN_LOG


def read_console(d: Payload) -> Reading:
    reading = read_log_level(d.get("lv"))
    if reading is LOGGED_ERROR and is_cancellation("", _start_as_stored(d)):
        return reading._replace(fault=None, trait=Trait.INCONCLUSIVE)
    return reading


def _start_as_stored(d: Payload) -> str:
    """Enough to tell a cancellation by, without parsing the arguments of every error in the stream."""
    arguments = as_list(d.get("args"))[:_ARGUMENTS_GLANCED_AT]
    return " ".join(as_text(argument)[:_LENGTH_GLANCED_AT] for argument in arguments) or words(d, "msg")


def console(entry: Entry) -> Fact:
    arguments = arguments_of(entry.d)
    if entry.shape.level is not Level.ERROR:
        text = line_of(arguments)
        label = "warn" if entry.shape.level is Level.WARN else "log"
        return Fact(Wording(label, text), key=f"{label} {template(text)}")
    logged = logged_error(arguments)
    fact = error_fact("log err", logged.error, parse_stack(entry.d.get("stk")), logged.component_stack)
    return fact._replace(wording=Wording("log err", one_line(joined(fact.wording.text, logged.details))))
