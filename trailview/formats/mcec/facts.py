"""The facts of a run's steps, requests and responses."""

from __future__ import annotations

from trailview.formats.mcec.calls import call_key, call_phrase, call_text
from trailview.formats.mcec.records import Record
from trailview.model.attachments import Attachments, Section
from trailview.model.facts import Call, Fact, Wording
from trailview.model.json import Json
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.text.jsonio import as_dict, as_dicts, as_text
from trailview.text.matching import template
from trailview.text.times import duration
from trailview.text.words import one_line

_MOST_WARNINGS = 5
_LONGEST_CODE = 60
_READING_TOOLS = ("find", "wait-for", "query", "get-text", "capture")
# Where a window lay and what its picture weighs differ between any two runs.
_OF_THE_DESKTOP = frozenset(
    ("x", "y", "width", "height", "bytes", "base64", "file", "path", "className", "blankCheck", "nodeCount")
)


def request_fact(request: Record) -> Fact:
    subject = call_text(request.call)
    is_tool_call = request.is_bare or request.word("method") == "tools/call"
    wording = Wording(
        "→",
        text=subject if request.partner else f"{subject} (no answer)",
        phrase=call_phrase(request.call) if is_tool_call else "",
    )
    return Fact(wording, subject=subject, key=call_key(request.call), detail=_as_a_request(request))


def response_fact(response: Record) -> Fact:
    request = response.partner
    error = response.error
    subject = call_text(request.call) if request else response.word("method") or "an unknown call"
    # A bare request was logged after its answer, so the gap between the two is no latency.
    took = response.t - request.t if request and not request.is_bare else None
    outcome = _call_outcome(response)
    parts = () if response.envelope is None else (Section("Answer", response.envelope),)
    return Fact(
        Wording(f"← {outcome}", _response_text(response, subject, took)),
        subject=subject,
        key=call_key(request.call) if request else template(subject),
        outcome=outcome,
        problem=Problem(error.reason, category=error.category) if error else None,
        duration=took,
        detail=_as_a_request(request) if request else Call(subject, ""),
        attachments=Attachments(parts=parts),
        returned=_without_the_desktop(response.result) or None,
    )


def _as_a_request(request: Record) -> Call:
    """The tool stands for the method, and its target and arguments for the URL."""
    tool = request.call.tool
    return Call(one_line(tool), call_text(request.call).removeprefix(tool).strip(), is_write=tool not in _READING_TOOLS)


def _without_the_desktop(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _without_the_desktop(member) for key, member in value.items() if key not in _OF_THE_DESKTOP}
    if isinstance(value, list):
        return [_without_the_desktop(member) for member in value]
    return value


def _call_outcome(response: Record) -> Outcome:
    if response.error:
        return Outcome(Ending.FAILED, word=response.error.category)
    if response.result.get("found") is False:
        return Outcome(Ending.FAILED, word="not found")
    return Outcome(Ending.SUCCEEDED)


def _response_text(response: Record, subject: str, took: float | None) -> str:
    pieces = [subject]
    if took is not None:
        pieces.append(duration(took))
    if response.error and response.error.reason:
        pieces.append(f"({response.error.reason})")
    warnings = as_dicts(as_dict(response.envelope).get("warnings"))[:_MOST_WARNINGS]
    if codes := ", ".join(one_line(as_text(warning.get("code")), _LONGEST_CODE) for warning in warnings):
        pieces.append(f"(warning: {codes})")
    return " ".join(pieces)


def step_fact(step: Record) -> Fact:
    name = step.word("name")
    detail = step.word("detail")
    outcome = _step_outcome(step)
    phrase = _with_detail(f'Step "{name}" {outcome}', detail) if outcome else ""
    return Fact(
        Wording("step", step_text(step), phrase),
        subject=f"step {name}",
        key=f"step {name}",
        outcome=outcome,
        problem=Problem(detail) if step.has_failed and detail else None,
    )


def step_text(step: Record) -> str:
    return _with_detail(f"{step.word('name')} {_step_outcome(step) or 'begins'}", step.word("detail"))


def _step_outcome(step: Record) -> Outcome | None:
    if step.is_opening:
        return None
    if step.has_failed:
        return Outcome(Ending.FAILED)
    word = "passed" if step.status == "pass" else step.status
    return Outcome(Ending.SUCCEEDED, word=word or "ended")


def _with_detail(text: str, detail: str) -> str:
    return f"{text}: {detail}" if detail else text
