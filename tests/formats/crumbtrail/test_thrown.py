"""One error has the same words and the same frame, however it reached the recording."""

import json
from pathlib import Path

import pytest

from tests.support.samples import stream_of
from trailview.bundle.bundle import Bundle
from trailview.stacks.parsing import own_frame

STACKS = Path(__file__).parents[2] / "data/stacks"
WORDS = "TypeError: x is not iterable"
STACK = f"{WORDS}\n    at legs (https://a.test/trip.js:31:18)"
ERROR = {"name": "TypeError", "message": "x is not iterable", "stack": STACK}
LOGGER = "Error\n    at report (https://a.test/log.js:3:11)"


@pytest.fixture
def fact_of(folder):
    return lambda kind, payload: Bundle.open(folder(stream_of((0, kind, payload)))).events().fact(1)


def logged(*arguments):
    return {"lv": "err", "args": [json.dumps(each) for each in arguments], "stk": LOGGER}


def place_of(fact):
    return own_frame(frame for stack in fact.stacks for frame in stack).place


@pytest.mark.parametrize(
    ("kind", "payload", "context"),
    [
        ("err", {"msg": f"Uncaught {WORDS}", "stk": STACK}, ""),
        ("err", {"msg": "[dropped:too_large]", "stk": STACK}, ""),
        ("err", {"msg": f"Uncaught Error: Uncaught (in promise): {WORDS}\n{STACK}"}, ""),
        ("rej", {"msg": "x is not iterable", "stk": STACK}, ""),
        ("backend.uncaught", {"error": ERROR}, ""),
        ("backend.job.error", {"job": "mail", "error": ERROR}, "job mail"),
        ("backend.req.error", {"error": {"name": "Error", "message": "No trip", "cause": ERROR}}, "No trip"),
        ("con", logged(ERROR), ""),
        ("con", logged("ERROR", ERROR), ""),
        ("con", logged("Could not save:", ERROR, {"id": 7}), "Could not save"),
        ("con", logged("Could not save: x is not iterable", ERROR), "Could not save"),
        ("con", logged("%c[%s]%c try %d failed: %o", "color:red", "api", "", 2, ERROR), "[api] try 2 failed"),
        ("con", logged("%o\n\n%s\n", ERROR, "It was in <Trip>. React will retry."), "It was in <Trip>"),
        ("con", logged({"level": 50, "msg": "Could not save", "err": ERROR}), "Could not save"),
        ("con", logged({"context": {"errors": [ERROR]}}), ""),
        ("con", logged(json.dumps(ERROR)), ""),
        ("con", logged("Could not save:", STACK), "Could not save"),
        ("con", logged(f"\x1b[31m{STACK}\x1b[0m"), ""),
        ("con", {"lv": "err", "args": ["Could not save", json.dumps(ERROR)]}, "Could not save"),
        ("con", {"lv": "err", "args": [json.dumps(ERROR)[:-2] + "\\n    at cut (https://a.te\\u00"]}, ""),
        (
            "backend.otel.log",
            {"severityNumber": 17, "serviceName": "trips", "attributes": {"exception.stacktrace": STACK}},
            "trips",
        ),
    ],
)
def test_an_error_keeps_its_own_words_and_stack(fact_of, kind, payload, context):
    fact = fact_of(kind, payload)
    assert (fact.problem.text, fact.problem.context, place_of(fact)) == (WORDS, context, "trip.js:31")


@pytest.mark.parametrize(
    ("kind", "payload", "told"),
    [
        ("con", logged("Checkout failed", {"status": 500, "error": "busy"}), "Checkout failed: busy (status 500)"),
        ("con", logged({"response": {"status": 409, "data": {"message": "Taken"}}}), "Taken (status 409)"),
        ("con", logged({"errors": [{"message": "No such trip"}]}), "No such trip"),
        ("con", logged("Saving failed", {"message": "fail"}), "Saving failed: fail"),
        ("con", logged("Save failed:", {}), "Save failed"),
        ("con", logged("Save failed: [object Object]"), "Save failed"),
        ("con", logged("Save failed", {"id": 7}), "Save failed"),
        ("con", logged("API Error: no trips"), "API Error: no trips"),
        (
            "con",
            logged(f'[Vue warn]: Error in render: "{WORDS}"\n\nfound in\n\n---> <App>'),
            f"[Vue warn]: Error in render: {WORDS}",
        ),
        ("con", logged({"$redacted": "[REDACTED]", "len": 9}), "an error whose message was redacted"),
        ("con", logged("[dropped:malformed_json]"), "an error whose message was redacted"),
        ("con", logged({"name": "TypeError", "message": {"$redacted": "x"}}), "TypeError (its message was redacted)"),
        ("con", logged({}), "an error without a message"),
        ("rej", {"msg": "[object Object]"}, "a promise was rejected without a message"),
        ("rej", {"msg": "undefined"}, "a promise was rejected without a message"),
        ("rej", {"msg": '{"code":"card_declined"}'}, "card_declined"),
        ("rej", {"msg": "***** ***"}, "an error whose message was redacted"),
        ("err", {"msg": 'Uncaught Error: HTTP 409: {"error":"taken","id":7}'}, "HTTP 409: taken"),
        ("backend.uncaught", {"error": {"name": "Error", "message": "", "code": "ECONNREFUSED"}}, "ECONNREFUSED"),
    ],
)
def test_no_message_is_a_placeholder_or_json(fact_of, kind, payload, told):
    assert str(fact_of(kind, payload).problem) == told


def test_the_loggers_stack_and_then_the_components_stand_behind_the_errors_own(fact_of):
    fact = fact_of("con", logged(ERROR, {"componentStack": "\n    at Trip (https://a.test/Trip.tsx:4:1)"}))
    assert [stack[0].file for stack in fact.stacks] == ["trip.js", "log.js", "Trip.tsx"]


@pytest.mark.parametrize(
    ("name", "text", "context", "place"),
    [
        ("jvm", 'NumberFormatException: For input string: "x1"', "Could not price the basket", "Till.java:3"),
        ("node", "SyntaxError: ", "Could not load fares", "/srv/app/app.js:1"),
        ("python", "JSONDecodeError: Expecting", "fallback", "/srv/app/app.py:3"),
        ("python-group", "JSONDecodeError: Expecting", "unhandled errors in a TaskGroup", "/srv/app/app.py:3"),
        ("dotnet", "PostgresException: 23505", "An error occurred while saving", r"C:\src\Shop\OrderService.cs:42"),
        ("go", "panic: runtime error: index out of range", "", "/app/internal/fares/table.go:31"),
    ],
)
def test_a_chain_is_followed_to_its_root(fact_of, name, text, context, place):
    attributes = {"exception.stacktrace": (STACKS / f"{name}.txt").read_text()}
    fact = fact_of("backend.otel.span", {"statusCode": "ERROR", "attributes": attributes})
    assert fact.problem.text.startswith(text)
    assert context in fact.problem.context
    assert place_of(fact) == place


def test_a_wrapped_error_of_go_ends_in_its_root(fact_of):
    attributes = {"exception.type": "*fmt.wrapError", "exception.message": "load fares: read 7: no rows"}
    problem = fact_of("backend.otel.span", {"statusCode": "ERROR", "attributes": attributes}).problem
    assert (problem.context, problem.text) == ("load fares: read 7", "no rows")
