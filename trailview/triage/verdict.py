"""The one place that says whether a bundle failed."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.events.index import EventIndex
from trailview.model.events import Fault
from trailview.model.failures import Failure
from trailview.model.verdicts import Judgement, Opinion, Verdict


def judge(failures: Sequence[Failure], events: EventIndex, recorder: Opinion) -> Judgement:
    """trailview's own verdict. It is a fail exactly where there is a failure to list."""
    if failures:
        return Judgement(Verdict.FAIL, failures[0].message, recorder)
    if recorder.verdict is Verdict.UNFINISHED:
        return Judgement(Verdict.UNFINISHED, "", recorder)
    if len(events) == 0 and not recorder.is_declared:
        return Judgement(Verdict.UNKNOWN, "", recorder)
    return Judgement(Verdict.PASS, "", recorder)


def defer_to(recorder: Opinion) -> Judgement:
    """The verdict of the agent tools where the small files settle it: the recorder's, but for what it overlooks."""
    if recorder.verdict is not Verdict.FAIL and recorder.overlooked:
        return Judgement(Verdict.FAIL, recorder.overlooked, recorder)
    return Judgement(recorder.verdict, recorder.reason, recorder)


def defer_after_reading(failures: Sequence[Failure], events: EventIndex, recorder: Opinion) -> Judgement:
    """Like `defer_to`, where only the stream can show what was overlooked: something thrown, refused or logged."""
    if recorder.verdict is Verdict.FAIL or recorder.overlooked:
        return defer_to(recorder)
    if recorder.is_absent:
        return judge(failures, events, recorder)
    overlooked = [failure for failure in failures if _is_an_error_event(failure, events)]
    if recorder.verdict is Verdict.PASS:
        overlooked = [failure for failure in overlooked if not _was_only_logged(failure, events, recorder.ended)]
    return judge(overlooked, events, recorder)


def _was_only_logged(failure: Failure, events: EventIndex, judged_until: float | None) -> bool:
    """A logged error that the recorder saw and let pass is neither a crash nor a failed request."""
    if failure.event is None or failure.request or judged_until is None:
        return False
    return events.shape(failure.event).fault is Fault.LOGGED and events.times[failure.event] <= judged_until


def _is_an_error_event(failure: Failure, events: EventIndex) -> bool:
    return failure.event is not None and events.shape(failure.event).is_error
