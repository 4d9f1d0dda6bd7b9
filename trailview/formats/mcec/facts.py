"""One-line forms and facts of MCEC's steps and calls."""

from __future__ import annotations

import re

from trailview.formats.mcec.records import Record
from trailview.model.attachments import Section
from trailview.model.facts import Fact
from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.matching import template
from trailview.text.times import duration
from trailview.text.words import one_line

# These differ from run to run without meaning anything.
_INCIDENTAL = ("handle", "file", "processId", "pid", "sessionId", "port", "token")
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
_TYPING = re.compile(r"chars:(.+)", re.DOTALL | re.IGNORECASE)


def typed_text(tool: str, arguments: dict[str, Json]) -> str:
    if tool == "send_command" and (match := _TYPING.fullmatch(as_text(arguments.get("command")))):
        return match[1]
    return as_text(arguments.get("text")) if tool != "clipboard" and isinstance(arguments.get("text"), str) else ""


def _target(arguments: dict[str, Json]) -> str:
    name = (
        as_dict(arguments.get("at")).get("value")
        or arguments.get("value")
        or arguments.get("window")
        or arguments.get("path")
    )
    return f'"{one_line(as_text(name), 80)}"' if name else ""


def call_text(request: Record) -> str:
    tool, arguments = request.call
    told = {
        key: value for key, value in arguments.items() if key not in (*_INCIDENTAL, "by", "value", "window", "path")
    }
    if as_dict(told.get("at")).get("value"):
        del told["at"]
    rest = (f"{key}={one_line(as_text(value), 80)}" for key, value in sorted(told.items())[:12])
    return one_line(" ".join(filter(None, (tool, _target(arguments), *rest, base_name(arguments.get("file"))))))


def base_name(path: Json) -> str:
    return re.split(r"[\\/]", path[-1000:])[-1] if isinstance(path, str) else ""


def _phrase(tool: str, arguments: dict[str, Json]) -> str:
    target = _target(arguments)
    if text := typed_text(tool, arguments):
        return f'Typed "{one_line(text, 80)}"' + (f" into {target}" if target else "")
    if tool == "send_command":
        return f"Sent {one_line(as_text(arguments.get('command')), 80)}"
    if tool in _VERBS:
        return f"{_VERBS[tool]} {target or 'the window'}"
    return f"Called {tool} {one_line(as_text(arguments.get('action')), 40) or target}".strip()


def _stable(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _stable(member) for key, member in sorted(value.items()) if key not in _INCIDENTAL}
    return re.sub(r"(?<=\w):\d{2,5}\b", ":port", value[:400]) if isinstance(value, str) else value


def _key(request: Record) -> str:
    tool, arguments = request.call
    return f"{tool} {jsonio.dumps(_stable(arguments))[:600]}"


def request_fact(request: Record) -> Fact:
    tool, arguments = request.call
    text = call_text(request)
    is_tool = request.is_bare or request.word("method") == "tools/call"
    return Fact(
        "→",
        text + ("" if request.partner else " (no answer)"),
        text,
        phrase=_phrase(tool, arguments) if is_tool else "",
        key=_key(request),
    )


def response_fact(response: Record) -> Fact:
    request, result = response.partner, response.result
    subject = call_text(request) if request else response.word("method") or "an unknown call"
    took = (response.t or 0) - (request.t or 0) if request and not request.is_bare else None
    category, reason = response.error or ("", "")
    outcome = category or ("not found" if result.get("found") is False else "ok")
    warnings = ", ".join(
        one_line(as_text(warning.get("code")), 60)
        for warning in as_dicts(as_dict(response.envelope).get("warnings"))[:5]
    )
    pieces = (
        subject,
        "" if took is None else duration(took),
        reason and f"({reason})",
        warnings and f"(warning: {warnings})",
    )
    parts = () if response.envelope is None else (Section("Answer", response.envelope),)
    return Fact(
        f"← {outcome}",
        " ".join(filter(None, pieces)),
        subject,
        outcome,
        f"{category}: {reason}" if category else "",
        key=_key(request) if request else template(subject),
        duration=took,
        parts=parts,
    )


def step_text(step: Record) -> str:
    return step_fact(step).text


def step_fact(step: Record) -> Fact:
    name, detail, status = step.word("name"), step.word("detail"), step.status
    ending = {"run": "", "pass": "passed", "fail": "failed"}.get(status, status or "ended")
    told = f": {detail}" if detail else ""
    return Fact(
        "step",
        f"{name} {ending or 'begins'}{told}",
        f"step {name}",
        ending,
        detail if status == "fail" else "",
        phrase=f'Step "{name}" {ending}{told}' if ending else "",
        key=f"step {name}",
    )
