"""What stays open and passes messages: sockets, event sources and workers."""

from __future__ import annotations

from trailview.formats.answers import is_readable
from trailview.formats.crumbtrail.kinds.entry import Entry, Reading, Teller
from trailview.formats.crumbtrail.wording import Payload, brief, joined, words
from trailview.model.events import Fault, Level, Role
from trailview.model.facts import Channel, Fact, Wording
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.stacks.parsing import frame_at
from trailview.text.matching import route, template, without_origin

_LONGEST_BODY = 200
_PASSING = Reading(Role.OTHER)


def read_socket(d: Payload) -> Reading:
    is_abrupt_close = d.get("op") == "close" and d.get("clean") is False
    if d.get("op") == "error" or is_abrupt_close:
        return Reading(Role.ERROR, Level.ERROR, fault=Fault.SERVER)
    return Reading(Role.CONNECTION) if d.get("op") == "open" else _PASSING


def socket(name: str) -> Teller:
    def tell(entry: Entry) -> Fact:
        d = entry.d
        url = words(d, "url")
        wording = Wording(name.lower(), joined(words(d, "op", "url", "code"), _body_of(d)))
        fact = Fact(wording, subject=url, key=f"{name} {route(url)}", detail=Channel(url))
        if not entry.has_failed:
            return fact
        what = "error" if d.get("op") == "error" else "closed abruptly"
        problem = Problem(joined(name, what, words(d, "code", "msg")))
        return fact._replace(outcome=Outcome(Ending.FAILED, word="error"), problem=problem)

    return tell


def _body_of(d: Payload) -> str:
    return brief(d["body"], _LONGEST_BODY) if d.get("body") else ""


def read_worker(d: Payload) -> Reading:
    return Reading(Role.ERROR, Level.ERROR, fault=Fault.WORKER) if d.get("op") == "error" else _PASSING


def worker(entry: Entry) -> Fact:
    d = entry.d
    script = words(d, "script")
    if not entry.has_failed:
        return Fact(Wording("worker", joined(words(d, "op"), without_origin(script), _body_of(d))))
    message = words(d, "msg").removeprefix("Uncaught ")
    if not is_readable(message):
        message = "it could not be loaded, or gave no reason"
    has_a_file = bool(script) and not script.startswith(("blob:", "data:"))
    frames = (frame_at(script, None),) if has_a_file else ()
    problem = Problem(message, context="A worker failed")
    return Fact(Wording("worker", joined("error", message)), key=template(message), problem=problem, frames=frames)
