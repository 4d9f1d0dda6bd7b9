import pytest

from tests.support.samples import recorder, stream_of
from trailview.bundle.bundle import Bundle


@pytest.mark.parametrize(
    ("kind", "payload", "sentence"),
    [
        ("clk", {"el": {"tag": "BUTTON", "txt": "Save", "id": "s"}}, 'click "Save"'),
        ("clk", {"el": {"tag": "A", "txt": "** **", "href": "https://a.test/b"}}, "click link /b"),
        ("clk", {"el": {"tag": "DIV", "txt": "***", "id": "x", "path": "div[data-testid=row]"}}, "click row"),
        ("clk", {"el": {"tag": "DIV"}}, "click div"),
        ("inp", {"el": {"name": "q"}, "val": "tea"}, 'type "tea" in q'),
        ("inp", {"el": {"tag": "FORM", "id": "f"}, "val": "", "ev": "submit"}, "submit form f"),
        ("nav", {"to": "https://a.test/b", "tr": "pop"}, "open /b (pop)"),
        ("navigation", {"name": "Settings"}, "open Settings"),
        ("net", {"method": "GET", "url": "/a", "status": 503, "dur": 12}, "↔ 503 GET /a 12 ms"),
        ("net.err", {"method": "GET", "url": "/a", "msg": "Failed to fetch"}, "← failed GET /a: Failed to fetch"),
        ("net.err", {"method": "GET", "url": "/a", "name": "AbortError"}, "← cancelled GET /a"),
        ("net.ws", {"op": "close", "url": "wss://a.test", "code": 1006}, "websocket close wss://a.test 1006"),
        ("db.diff", {"table": "t", "pk": {"id": 1}, "before": {"n": 40}, "after": {"n": 38}}, "db t#1 n 40 → 38"),
        ("db.diff", {"op": "delete", "table": "t", "pk": {"id": 1}, "before": {"n": 1}}, "db delete t#1"),
        (
            "db.error",
            {"errorName": "PgError", "code": "23505", "shape": "INSERT ?"},
            "db err a value that must be unique is taken (23505) in INSERT ?",
        ),
        (
            "backend.job.error",
            {"job": "mail", "error": {"name": "OSError", "message": "full"}},
            "throw job mail: OSError: full",
        ),
        ("backend.otel.span", {"name": "tick", "durationMs": 1500}, "span tick 1.5 s"),
        ("con", {"lv": "warn", "args": ['"a \\"b\\""', "7"]}, 'warn a "b" 7'),
        ("err", {"msg": "Uncaught Oops", "file": "https://a.test/m.js?v=2", "line": 3}, "error Oops at m.js:3"),
        ("ui.num", {"items": [{"label": "Total", "value": 9.5, "unit": "€"}]}, "shows Total 9.5 €"),
        ("env", {"flagChanges": {"fast": {"to": {"value": True}}}}, "env flags fast=true"),
        ("never.seen", {"a": 1, "b": {"c": "d"}}, 'never.seen a=1 b={"c":"d"}'),
        ("clk", {"el": {"tag": "SL-BUTTON"}, "deep": {"tag": "BUTTON", "txt": "Pay"}}, 'click "Pay"'),
        ("clk", {"el": {"tag": "SL-BUTTON", "txt": "Pay"}, "deep": {"tag": "SLOT"}}, 'click "Pay"'),
        ("inp", {"el": {"name": "seats"}, "val": "1", "ev": "state"}, 'page sets seats to "1"'),
        ("touch", {"x": 20, "y": 80, "phase": "press"}, "tap the screen at 20, 80"),
        ("navigation", {"url": "ferry://trips/7", "source": "appUrlOpen"}, "open ferry://trips/7"),
        ("navigation", {"name": "/login", "action": "remove"}, "close /login"),
        ("bug.flag", {"note": "************* ***** * ***** ****** ** ***"}, "flag automatic, after rapid clicks"),
        ("bug.flag", {"note": "************* ***** ****** ****"}, "flag automatic, after an error"),
        ("bug.flag", {"note": "************* ***** ** ** *****"}, "report a bug was flagged"),
        ("env", {"device": {"model": "Pixel", "os": "Android"}, "app": {"version": "3"}}, "env Pixel Android app 3"),
        ("view-snapshot", {"kind": "component-tree", "routePath": "/a"}, "view snapshot of the screen /a"),
        ("perf", {"metric": "cls.score", "value": 0.25}, "perf cls.score 0.25"),
        (
            "db.error",
            {"op": "insert", "table": "t", "code": "ER_DUP_ENTRY", "errorName": "Error"},
            "db err insert t failed: a value that must be unique is taken (ER_DUP_ENTRY)",
        ),
        ("backend.uncaught", {"source": "console.error", "error": {"message": "cold"}}, "log err cold"),
        ("backend.otel.log", {"serviceName": "a", "body": "[REDACTED]"}, "log a: a line whose text was redacted"),
        ("con", {"lv": "log", "args": ['"%cready in %dms"', '"color:red"', "7"]}, "log ready in 7ms"),
        ("mark", None, "mark"),
    ],
)
def test_one_line_forms(folder, kind, payload, sentence):
    assert Bundle.open(folder(stream_of((0, kind, payload)))).events().fact(1).sentence == sentence


def test_elements_come_from_the_signatures(folder):
    session = recorder()
    session.click("save", "Save note")
    assert Bundle.open(folder(session.files())).events().fact(1).sentence == 'click "Save note"'


def test_responses_find_their_requests_across_page_loads_and_out_of_order(folder):
    events = stream_of(
        (0, "net.req", {"id": 1, "method": "GET", "url": "/never-answered", "requestId": "a"}),
        (90, "net.res", {"id": 1, "st": 500, "dur": 40, "requestId": "b"}),
        (50, "net.req", {"id": 1, "method": "POST", "url": "/second-page", "requestId": "b"}),
    )
    assert Bundle.open(folder(events)).events().fact(2).sentence == "← 500 POST /second-page 40 ms"
