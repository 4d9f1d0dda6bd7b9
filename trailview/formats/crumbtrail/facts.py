"""What each kind of Crumbtrail event means, and its one-line form."""

from __future__ import annotations

from collections.abc import Callable

from trailview.formats.crumbtrail.backend_facts import BACKEND_FACTS, error_word, status_fault
from trailview.formats.crumbtrail.columns import console_level, is_cancellation
from trailview.formats.crumbtrail.wording import (
    Payload,
    brief,
    element_key,
    element_name,
    first_of,
    is_masked,
    joined,
    pairs,
    took,
    words,
)
from trailview.model.attachments import Http
from trailview.model.events import Fault, Level
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.stacks.parsing import frame_at, own_frame, parse_stack
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_number, as_status, as_text
from trailview.text.matching import route, template, without_origin
from trailview.text.words import byte_size, counted, one_line

_ENVIRONMENT_BOOKKEEPING = ("kind", "flagChanges", "redaction")


def describe(kind: str, payload: Json, partner: Payload) -> Fact:
    """`payload` has its element resolved. `partner` is the payload of a response's request."""
    if isinstance(payload, dict):
        if answer := _ANSWERS.get(kind):
            return answer(payload, partner)
        if (tell := _FACTS.get(kind)) and (fact := tell(payload)).text:
            return fact
        if tell:
            return fact._replace(text=pairs(payload))
    return Fact(one_line(kind, 40), pairs(payload))


def _click(d: Payload) -> Fact:
    name = element_name(d.get("el"))
    return Fact("click", name, name, phrase=f"Clicked {name}", key=f"click {element_key(d.get('el'))}")


def _input(d: Payload) -> Fact:
    element = d.get("el")
    name, key = element_name(element), element_key(element)
    if d.get("ev") == "submit":
        return Fact("submit", f"form {name}", name, phrase=f"Submitted form {name}", key=f"submit {key}", echo=True)
    value = as_text(d.get("val"))[:2000]
    masked = is_masked(value) or "valSummary" in d
    shown = f'"{one_line(value, 200)}"'
    if words(as_dict(element), "tag") == "SELECT" or words(as_dict(element), "type") in ("checkbox", "radio", "range"):
        label, phrase = "set", f"Set {name} to {shown}"
    else:
        label, phrase = "type", f"Typed {shown} into {name}" if value else f"Cleared {name}"
    return Fact(label, f"{shown} in {name}", name, phrase=phrase, key=f"type {key}", typed=value, masked=masked)


def _navigation(d: Payload) -> Fact:
    target = first_of(d, "to", "name", "screen", "route", "url")
    page, how = without_origin(target), words(d, "tr")
    verb = "Reloaded" if d.get("navType") == "reload" else "Went back to" if how == "pop" else "Opened"
    text = joined(page, how not in ("", "push") and f"({how})")
    return Fact(
        "open",
        text,
        page,
        phrase=f"{verb} {page}",
        key=f"open {route(target)}",
        marker="navigation",
        echo=verb == "Opened",
    )


def _target(d: Payload) -> tuple[str, str]:
    """`POST /api/cart/7`, and the same without its ids."""
    method, url = words(d, "method"), words(d, "url")
    return joined(method, url), joined(method, url and route(url))


def _request(d: Payload) -> Fact:
    subject, key = _target(d)
    http = Http(words(d, "method") or "GET", as_text(d.get("url")), 0, as_dict(d.get("hdrs")), d.get("body"))
    return Fact("→", subject, subject, key=key, frames=parse_stack(d.get("stk")), parts=(http,))


def _response(d: Payload, request: Payload, status_key: str = "st") -> Fact:
    subject, key = _target(request)
    subject = subject or joined("request", words(d, "id"), "(not recorded)")
    status = as_status(d.get(status_key))
    fault = Fault.SERVER if not status and (d.get(status_key) == 0 or d.get("error")) else status_fault(status)
    reason = (error_word(d.get("body")) or words(d, "error")) if fault else ""
    return Fact(
        f"← {status or 'failed'}" if status or fault else "←",
        joined(subject, took(d.get("dur"))),
        subject,
        str(status or "no answer"),
        (joined(status, reason) or "no answer") if fault else "",
        key=key,
        marker="request" if fault else "",
        fault=fault,
        duration=as_number(d.get("dur")),
        parts=(Http(status=status, headers=as_dict(d.get("hdrs")), body=d.get("body")),),
    )


def _network_error(d: Payload, request: Payload) -> Fact:
    subject, key = _target(request | d)
    message = first_of(d, "msg", "name") or "network error"
    elapsed = as_number(d.get("dur"))
    if is_cancellation(d):
        return Fact(
            "←", f"cancelled {subject}", subject, "cancelled", key=key, duration=elapsed, parts=(Http(note=message),)
        )
    text, parts = f"{subject}: {message}", (Http(note=message),)
    return Fact(
        "← failed",
        text,
        subject,
        "no answer",
        message,
        key=key,
        marker="request",
        fault=Fault.SERVER,
        duration=elapsed,
        parts=parts,
    )


def _exchange(d: Payload) -> Fact:
    answer = _response(d, d, "status")
    return answer._replace(
        label=answer.label.replace("←", "↔"),
        parts=(Http(words(d, "method") or "GET", as_text(d.get("url"))), *answer.parts),
    )


def _page_error(label: str, phrase: str = "") -> Callable[[Payload], Fact]:
    def tell(d: Payload) -> Fact:
        message = first_of(d, "msg", "message", "name").removeprefix("Uncaught ") or "an error without a message"
        frames = parse_stack(d.get("stk"))
        if not frames and d.get("file"):
            line, column = (value if type(value) is int else None for value in (d.get("line"), d.get("col")))
            frames = (frame_at(words(d, "file"), line, column),)
        place = own_frame(frames)
        text = joined(message, place and f"at {place._replace(function='')}")
        cancelled = label == "reject" and is_cancellation(d)
        return Fact(
            label,
            text,
            message=message,
            phrase=phrase,
            key=template(message),
            marker="error",
            fault=None if cancelled else Fault.PAGE,
            frames=frames,
        )

    return tell


def _console(d: Payload) -> Fact:
    arguments = (as_text(argument)[:1600] for argument in as_list(d.get("args"))[:20])
    text = one_line(" ".join(map(_console_argument, arguments))) or words(d, "msg")
    level = console_level(d)
    if level < Level.ERROR:
        label = "warn" if level == Level.WARN else "log"
        return Fact(label, text, key=f"{label} {template(text)}")
    fault = None if is_cancellation({"msg": text}) else Fault.LOGGED
    return Fact(
        "log err",
        text,
        message=text,
        key=template(text),
        marker="console",
        fault=fault,
        frames=parse_stack(d.get("stk")),
    )


def _console_argument(encoded: str) -> str:
    if encoded.startswith('"') and "\\" not in encoded:
        return encoded.strip('"')
    return as_text(jsonio.opened(encoded)) if encoded.startswith('"') else encoded


def _socket(name: str) -> Callable[[Payload], Fact]:
    def tell(d: Payload) -> Fact:
        subject, operation = words(d, "url"), words(d, "op")
        text = joined(operation, words(d, "url", "code"), d.get("body") and brief(d["body"], 200))
        if operation != "error" and not (operation == "close" and d.get("clean") is False):
            return Fact(name.lower(), text, subject)
        message = joined(name, "error" if operation == "error" else "closed abruptly", words(d, "code", "msg"))
        key = f"{name} {route(words(d, 'url'))}"
        return Fact(name.lower(), text, subject, "error", message, key=key, fault=Fault.SERVER)

    return tell


def _environment(d: Payload) -> Fact:
    changes = as_dict(d.get("flagChanges"))
    flags = {name: as_dict(as_dict(change).get("to")).get("value") for name, change in changes.items()}
    flags = flags or as_dict(d.get("flags"))
    viewport = as_dict(d.get("viewport"))
    text = joined(
        words(as_dict(d.get("browser")), "name", "version"),
        words(d, "os", "locale"),
        viewport and f"{words(viewport, 'w')}×{words(viewport, 'h')}",
        flags and f"flags {pairs(flags)}",
    )
    return Fact("env", text, settings={key: value for key, value in d.items() if key not in _ENVIRONMENT_BOOKKEEPING})


def _numbers(d: Payload) -> Fact:
    shown = (words(item, "label", "value", "unit") for item in as_dicts(d.get("items"))[:12])
    return Fact("shows", one_line(", ".join(shown)))


def _flag(d: Payload) -> Fact:
    note = words(d, "note")
    told = "" if not note or is_masked(note) else f': "{note}"'
    return Fact("report", f"a bug was flagged{told}", phrase=f"Reported a bug{told}", key="report")


def _gap(d: Payload) -> Fact:
    text = words(d, "surface", "reason", "detail")
    return Fact("gap", text, phrase=f"The recording has a gap here ({text or 'no reason given'})", key="gap")


def _note(label: str, lead: str) -> Callable[[Payload], Fact]:
    def tell(d: Payload) -> Fact:
        text = first_of(d, "state", "status") or pairs(d)
        return Fact(label, text, phrase=f"{lead}: {text}", key=f"{label} {text}")

    return tell


def _performance(d: Payload) -> Fact:
    amount = (
        took(d.get("duration", d.get("value", d.get("startTime")))) if d.get("metric") != "cls" else words(d, "value")
    )
    return Fact("perf", joined(words(d, "metric"), d.get("name") and without_origin(words(d, "name")), amount))


def _heartbeat(d: Payload) -> Fact:
    heap = as_number(d.get("heap"))
    return Fact("beat", joined(heap and f"heap {byte_size(heap)},", d.get("dom") and f"{words(d, 'dom')} nodes"))


def _storage_snapshot(d: Payload) -> Fact:
    stores = (
        f"{name} {len(store)}" for name, store in d.items() if isinstance(store, dict | list) and name != "redaction"
    )
    return Fact("snap", one_line("storage: " + ", ".join(stores)))


def _plain(label: str, *keys: str) -> Callable[[Payload], Fact]:
    return lambda d: Fact(label, one_line(words(d, *keys)))


_ANSWERS: dict[str, Callable[[Payload, Payload], Fact]] = {"net.res": _response, "net.err": _network_error}
_FACTS: dict[str, Callable[[Payload], Fact]] = {
    "clk": _click,
    "inp": _input,
    "nav": _navigation,
    "navigation": _navigation,
    "net.req": _request,
    "net": _exchange,
    "net.ws": _socket("WebSocket"),
    "net.sse": _socket("SSE"),
    "err": _page_error("error"),
    "rej": _page_error("reject"),
    "native-crash": _page_error("crash", "The app crashed"),
    "con": _console,
    "env": _environment,
    "ui.num": _numbers,
    "mark": _plain("mark", "label"),
    "bug.flag": _flag,
    "capture_gap": _gap,
    "app-lifecycle": _note("app", "The app changed state"),
    "net-status": _note("network", "The connection changed"),
    "key": lambda d: Fact("key", joined(words(d, "code", "dir"), d.get("el") and f"in {element_name(d['el'])}")),
    "scr": lambda d: Fact(
        "scroll", joined(element_name(d.get("el")), words(d, "dir"), d.get("pos") and f"to {brief(d['pos'])}")
    ),
    "perf": _performance,
    "hb": _heartbeat,
    "vis": _plain("tab", "state"),
    "snap": _storage_snapshot,
    "state.snap": _plain("state", "name", "json"),
    "dom.snap": lambda d: Fact("dom", f"page snapshot, {counted(len(as_text(d.get('html'))), 'character')}"),
    "stor": _plain("storage", "type", "op", "key", "newVal"),
    "ui.layout": lambda d: Fact(
        "layout", f"{words(d, 'clientW') or '?'} px wide, overflow {words(d, 'overflowX') or 0}"
    ),
    "ui.listeners": lambda d: Fact("listen", f"{words(d, 'total') or '?'} event listeners"),
    "csp": lambda d: Fact(
        "csp", joined(first_of(d, "directive", "violatedDirective"), first_of(d, "blocked", "blockedURI", "blockedUri"))
    ),
    "cookie": _plain("cookie", "op", "name", "val"),
    "clip": _plain("clip", "op", "txt"),
    "tx": _plain("speech", "text", "txt"),
    **BACKEND_FACTS,
}
