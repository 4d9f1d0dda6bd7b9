"""The JSON of `explain`, `story` and `diff`."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.export.replies import JsonObject
from trailview.export.summary import verdicts_json
from trailview.model.failures import FailedStep, Failure
from trailview.model.story import Difference, Step
from trailview.model.verdicts import Judgement
from trailview.triage.assessment import Assessment


def explain_json(assessment: Assessment) -> JsonObject:
    failures = [_failure_json(failure) for failure in assessment.failures]
    return {
        **verdicts_json(assessment.judgement),
        "failures": failures,
        "noise": [{**_failure_json(noise), "reason": str(noise.reason)} for noise in assessment.noise],
        "suspicions": [{"id": candidate.id, "title": candidate.title} for candidate in assessment.suspicions],
    }


def _failure_json(failure: Failure) -> JsonObject:
    return {
        "t": failure.t,
        "event": failure.event,
        "message": failure.message,
        "frame": None if failure.frame is None else str(failure.frame),
        "minifiedFrame": None if failure.minified_frame is None else str(failure.minified_frame),
        "request": failure.request,
        "trigger": failure.trigger,
        "triggerInferred": failure.trigger_inferred,
        "count": failure.times,
        "kind": failure.kind,
        "fingerprint": failure.fingerprint,
        "shown": failure.shown,
        "screenshot": failure.screenshot,
        "step": None if failure.step is None else _step_json(failure.step),
    }


def _step_json(step: FailedStep) -> JsonObject:
    return {
        "t": step.t,
        "event": step.event,
        "message": step.message,
        "frame": None if step.frame is None else str(step.frame),
        "log": list(step.log),
    }


def story_json(steps: Sequence[Step], judgement: Judgement) -> JsonObject:
    told = [{"t": step.t, "event": step.event, "text": step.text} for step in steps]
    return {**verdicts_json(judgement), "steps": told}


def diff_json(differences: Sequence[Difference]) -> JsonObject:
    return {"differences": [{"text": difference.text} for difference in differences]}
