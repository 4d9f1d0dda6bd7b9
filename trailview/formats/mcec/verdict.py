"""What the runner says failed: as its opinion, as candidates, and as a failure."""

from __future__ import annotations

from trailview.formats.mcec.calls import call_text
from trailview.formats.mcec.facts import request_fact, response_fact, step_text
from trailview.formats.mcec.names import SESSION, Kind
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.run import Run
from trailview.formats.mcec.session import Session
from trailview.model.attachments import fields_of
from trailview.model.failures import StatedFailure
from trailview.model.overview import Candidate
from trailview.model.verdicts import Opinion, Verdict

_MOST_CALLS_LISTED = 12
_NO_STEP_FAILED = "The run failed, though no step did"
_STEPS_UNREAD = "The run failed, and its steps could not be read"

# A runner ranks nothing, so these borrow Crumbtrail's words.
_SEVERITY_OF_THE_CAUSE = "high"
_SEVERITY_OF_A_CONSEQUENCE = "medium"


def opinion(session: Session) -> Opinion:
    """From the session file alone, since the transcript can be megabytes."""
    if session.source.has(SESSION) and not session.stored:
        return Opinion(Verdict.UNKNOWN)
    if session.verdict is not Verdict.FAIL:
        return Opinion(session.verdict, is_declared=True)
    steps = [Record(0, 0, Kind.STEP, entry) for entry in session.step_entries]
    failed = [step_text(step) for step in steps if step.has_failed]
    if failed:
        return Opinion(Verdict.FAIL, failed[0], is_declared=True)
    return Opinion(Verdict.FAIL, _lost_step_text(session) or "the run failed", is_declared=True)


def _lost_step_text(session: Session) -> str:
    """Where the failing step cannot be read, the report may still name it."""
    step = session.reported_step if session.has_lost_steps else None
    if step is None:
        return ""
    text = f"{step.name} failed"
    return f"{text}: {step.detail}" if step.detail else text


def candidates(run: Run) -> tuple[Candidate, ...]:
    if run.has_failed and run.failing_step is None:
        return (_run_candidate(run),)
    return tuple(_step_candidate(run, step) for step in run.failed_steps)


def _run_candidate(run: Run) -> Candidate:
    if run.session.has_lost_steps:
        return Candidate("run", _lost_steps_message(run.session), _SEVERITY_OF_THE_CAUSE, t=_end_of(run))
    last = _last_record(run)
    event = last.number if last else None
    message = _last_observation(run)
    return Candidate("run", _NO_STEP_FAILED, _SEVERITY_OF_THE_CAUSE, t=_end_of(run), message=message, event=event)


def _step_candidate(run: Run, step: Record) -> Candidate:
    inside = run.linked(step)
    is_first = step is run.failing_step
    observation = run.session.word("lastObservation") if is_first else ""
    calls = [("call", call) for call in _calls_among(inside)]
    return Candidate(
        id=f"step_{step.number}",
        title=f"Step {step.word('name')} failed",
        severity=_SEVERITY_OF_THE_CAUSE if is_first else _SEVERITY_OF_A_CONSEQUENCE,
        t=step.t,
        message=step.word("detail") or None,
        window=(inside[0].t, step.t),
        link=step.link,
        event=step.number,
        fields=fields_of(("last seen", observation), *calls),
    )


def _calls_among(records: list[Record]) -> list[str]:
    requests = [record for record in records if record.kind is Kind.REQUEST]
    calls = []
    if len(requests) > _MOST_CALLS_LISTED:
        calls.append(f"{len(requests) - _MOST_CALLS_LISTED} earlier calls")
    for request in requests[-_MOST_CALLS_LISTED:]:
        fact = response_fact(request.partner) if request.partner else request_fact(request)
        calls.append(fact.sentence)
    return calls


def failures(run: Run) -> list[StatedFailure]:
    """Only the first failing step, since the later ones follow from it."""
    if not run.has_failed:
        return []
    step = run.failing_step
    if step is None:
        return [_failure_without_a_step(run)]
    inside = run.linked(step)
    return [
        StatedFailure(
            message=f"Step {step_text(step)}",
            t=step.t,
            event=step.number,
            request=_call_behind(inside),
            events=tuple(record.number for record in inside),
        )
    ]


def _failure_without_a_step(run: Run) -> StatedFailure:
    """It has no event, since the last one may well have succeeded."""
    if run.session.has_lost_steps:
        return StatedFailure(_lost_steps_message(run.session), _end_of(run))
    return StatedFailure(f"{_NO_STEP_FAILED}; {_last_observation(run)}", _end_of(run))


def _lost_steps_message(session: Session) -> str:
    text = _lost_step_text(session)
    return f"Step {text}" if text else _STEPS_UNREAD


def _call_behind(records: list[Record]) -> str | None:
    """The last call that failed, or else the last that was made."""
    for record in reversed(records):
        if record.kind is Kind.RESPONSE and record.error:
            return f"{response_fact(record).subject} → {record.error.category}: {record.error.reason}"
    for record in reversed(records):
        if record.kind is Kind.REQUEST:
            return call_text(record.call)
    return None


def _last_record(run: Run) -> Record | None:
    return max(run.records, key=lambda record: (record.t, record.number), default=None)


def _end_of(run: Run) -> float | None:
    last = _last_record(run)
    return last.t if last else None


def _last_observation(run: Run) -> str:
    observation = run.session.word("lastObservation")
    return f"last observation: {observation}" if observation else "nothing was observed"
