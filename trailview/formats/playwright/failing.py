"""What made the test fail. A trace has no verdict, and a test can catch an error and go on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from trailview.formats.exchanges.entries import Object
from trailview.formats.playwright.calls import Call, steps_of
from trailview.formats.playwright.trace import Trace
from trailview.model.verdicts import NO_OPINION, Opinion, Verdict
from trailview.text.colours import without_colours
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_text
from trailview.text.words import one_line

AFTER_HOOKS = "After Hooks"
_LISTS_ERRORS_FROM = 7
_CLEANING_UP = ("close", "dispose", "screenshot", "tracingStop", "tracingStopChunk")
_CALL_LOG = re.compile(r"\n\s*(?:Call log:|=+ logs =+)")
_IDLE_LINE = re.compile(r"Timeout: +\d+ ?ms|[-+] (?:Expected|Received) +[-+] \d+")
_MOST_LINES = 6


class Thrown(NamedTuple):
    message: str
    call: Call | None  # The innermost that ended with it.
    stack: list[Object] | str = ""


def opinion_of(trace: Trace) -> Opinion:
    if trace.runner is None:
        return NO_OPINION
    steps = steps_of(trace)
    if thrown := thrown_in(trace, steps):
        return Opinion(Verdict.FAIL, headline_of(thrown[0].message), is_declared=True)
    if not steps:
        return NO_OPINION
    return Opinion(Verdict.PASS, is_declared=True) if _has_ended(steps) else Opinion(Verdict.UNFINISHED)


def thrown_in(trace: Trace, calls: Sequence[Call]) -> list[Thrown]:
    if trace.runner is None or not any(call.is_the_runners for call in calls):
        return _last_call_that_failed(calls)
    failed = [call for call in calls if call.is_the_runners and call.error]
    listed = [record.stored for record in trace.runner.of_type("error")]
    would_list_them = (as_number(trace.runner.header.get("version")) or 0) >= _LISTS_ERRORS_FROM and _has_ended(calls)
    if listed or would_list_them:
        errors = [(without_colours(as_text(error.get("message"))), as_dicts(error.get("stack"))) for error in listed]
        thrown = [Thrown(message, _take_thrower(failed, message), stack) for message, stack in errors]
    else:
        uncaught = [call for call in failed if call.parent is None and _was_not_caught(call, calls)]
        thrown = [Thrown(call.error, _take_thrower(failed, call.error), _stack_of_the_error(call)) for call in uncaught]
    return [each for each in thrown if not _is_told_again(each, thrown)]


def _has_ended(calls: Sequence[Call]) -> bool:
    return any(call.title == AFTER_HOOKS for call in calls)


def _take_thrower(failed: list[Call], message: str) -> Call | None:
    """Of the innermost calls that ended with it, the last: `toPass` and `poll` try many times."""
    throwers = [call for call in failed if call.error == message]
    outer = {call.parent for call in throwers}
    innermost = [call for call in throwers if call not in outer]
    if not innermost:
        return None
    failed.remove(innermost[-1])
    return innermost[-1]


def _was_not_caught(call: Call, calls: Sequence[Call]) -> bool:
    """The test got no further, or the check was one that lets it."""
    if call.category == "hook" or "soft" in call.title:
        return True
    ended = as_number(call.outer.after.get("endTime")) or 0
    in_the_body = [each for each in calls if each.is_the_runners and each.parent is None and each.category != "hook"]
    return not any((as_number(each.outer.before.get("startTime")) or 0) > ended for each in in_the_body)


def _stack_of_the_error(call: Call) -> str:
    return without_colours(as_text(as_dict(call.outer.after.get("error")).get("stack")))


def _is_told_again(error: Thrown, thrown: Sequence[Thrown]) -> bool:
    """A timeout is listed alone, and once more with the step that it broke off."""
    if error.call is not None and not error.call.is_a_container:
        return False
    is_a_timeout = error.message.startswith("Test timeout of")
    broken_off = [other for other in thrown if other.call is not None and not other.call.is_a_container]
    return any(
        other.message == error.message or (is_a_timeout and error.message in other.message) for other in broken_off
    )


def _last_call_that_failed(calls: Sequence[Call]) -> list[Thrown]:
    """Without a runner, an error counts if the script did nothing more but clean up."""
    telling = [call for call in calls if call.error or call.method not in _CLEANING_UP]
    last = max(telling, key=lambda call: as_number(call.outer.after.get("endTime")) or 0, default=None)
    return [Thrown(last.error, last)] if last is not None and last.error else []


def headline_of(message: str) -> str:
    """Its first few lines as one, without the call log."""
    lines = [line.strip() for line in _CALL_LOG.split(message, maxsplit=1)[0].splitlines()]
    telling = [line for line in lines if line and not _IDLE_LINE.fullmatch(line)]
    return one_line(" · ".join(telling[:_MOST_LINES]).removeprefix("Error: ").replace(" // Object.is equality", ""))


def log_in(message: str) -> list[str]:
    _headline, *log = _CALL_LOG.split(message, maxsplit=1)
    return [line.strip().removeprefix("- ") for line in "".join(log).splitlines() if line.strip(" =")]
