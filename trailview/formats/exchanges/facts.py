"""The facts of an exchange's events."""

from __future__ import annotations

from collections.abc import Callable

from trailview.formats import answers
from trailview.formats.exchanges import details, entries
from trailview.formats.exchanges.entries import Object
from trailview.formats.exchanges.kinds import Kind, ending_without_a_verdict, trouble_in_headers
from trailview.model.attachments import Attachments, Http
from trailview.model.events import Event, Fault, Shape, Trait
from trailview.model.facts import Call, Fact, Wording
from trailview.model.outcomes import Ending, Outcome, Problem
from trailview.text import jsonio
from trailview.text.jsonio import as_dict
from trailview.text.matching import origin_of, route, without_origin
from trailview.text.times import duration
from trailview.text.words import one_line

_LONGEST_ADDRESS = 200
_NO_REASON = "no answer, and the recording gives no reason"


class ExchangeFacts:
    def __init__(self, home: str, shorten: Callable[[str], str]) -> None:
        """`home` is the app's own origin, which differs from run to run. `shorten` gives an address as it is told."""
        self._home = home
        self._shorten = shorten

    def describe(self, event: Event, shape: Shape, request: Event | None) -> Fact:
        half = event.payload
        if event.kind == Kind.REQUEST:
            return self._request(half)
        if event.kind == Kind.MESSAGE:
            return self._message(half)
        asked = {"request": half} if request is None else request.payload
        return self._answer(half, shape, entries.call_of(asked))

    def _about(self, call: Call) -> Fact:
        origin = origin_of(call.url)
        place = route(call.url) if origin == self._home else origin + route(call.url)
        subject = _joined(call.method, one_line(self._shorten(call.url), _LONGEST_ADDRESS), call.operation)
        return Fact(
            Wording("→", subject), subject=subject, key=_joined(call.method, place, call.operation), detail=call
        )

    def _request(self, half: Object) -> Fact:
        return self._about(entries.call_of(half))._replace(
            frames=entries.initiator_of(half), attachments=details.of_request(half)
        )

    def _message(self, half: Object) -> Fact:
        url = jsonio.as_text(half.get("url"))
        text = _joined(one_line(without_origin(url), _LONGEST_ADDRESS), one_line(details.message_text(half)))
        return Fact(Wording("ws →" if half.get("type") == "send" else "ws ←", text), key=f"message {route(url)}")

    def _answer(self, half: Object, shape: Shape, call: Call) -> Fact:
        fact = self._about(call)
        took = entries.duration_of(half)
        is_a_redirect = 300 <= shape.status < 400
        fact = fact._replace(
            wording=Wording(f"← {shape.status}", _joined(fact.subject, "" if took is None else duration(took))),
            outcome=Outcome.of_status(shape.status),
            duration=took,
            attachments=details.of_answer(half, call),
            redirect=entries.redirect_of(call.url, as_dict(half.get("response"))) if is_a_redirect else "",
        )
        if shape.fault is not None:
            return _as_failed(fact, shape, half)
        if shape.trait is Trait.INCONCLUSIVE:
            ending = ending_without_a_verdict(half) or Ending.UNRECORDED
            return fact._replace(wording=Wording("←", f"{ending.value} {fact.subject}"), outcome=Outcome(ending))
        return fact


def _as_failed(fact: Fact, shape: Shape, half: Object) -> Fact:
    if shape.fault is Fault.SERVER and shape.status < 400:
        problem = Problem(entries.error_of(half) or _NO_REASON)
        wording = Wording("← failed", f"{fact.subject}: {problem}")
        return fact._replace(wording=wording, problem=problem, outcome=Outcome(Ending.UNANSWERED, shape.status))
    reason = trouble_in_headers(half) or _reason_in(fact.attachments)
    fact = fact._replace(problem=Problem(reason, shape.status), outcome=Outcome(Ending.FAILED, shape.status))
    if shape.fault is Fault.REPORTED:
        return fact._replace(wording=fact.wording._replace(text=_joined(fact.wording.text, "reports failure", reason)))
    return fact


def _reason_in(attachments: Attachments) -> str:
    body = next((part.body for part in attachments.parts if isinstance(part, Http)), None)
    return answers.reason_in(jsonio.opened(body)) or details.plain_reason(body)


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
