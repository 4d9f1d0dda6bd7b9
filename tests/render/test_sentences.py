import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support.samples import HOSTILE, recorder, stream_of
from trailview.bundle.core import Core
from trailview.render.json_tree import json_lines
from trailview.render.lines import layout, line
from trailview.stacks.parsing import own_frame, parse_stack
from trailview.text.inert import inert

ACTIVE = {
    *map(
        chr,
        [
            *range(0x20),
            *range(0x7F, 0xA0),
            *range(0x2028, 0x202F),
            *range(0x2066, 0x206A),
            0x61C,
            0x200E,
            0x200F,
            0xD83D,
        ],
    )
}
any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from(sorted(ACTIVE)))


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
            "db err PgError 23505 in INSERT ?",
        ),
        ("backend.job.error", {"job": "mail", "error": {"name": "OSError", "message": "full"}}, "throw OSError: full"),
        ("backend.otel.span", {"name": "tick", "durationMs": 1500}, "span tick 1.5 s"),
        ("con", {"lv": "warn", "args": ['"a \\"b\\""', "7"]}, 'warn a "b" 7'),
        ("err", {"msg": "Uncaught Oops", "file": "https://a.test/m.js?v=2", "line": 3}, "error Oops at m.js:3"),
        ("ui.num", {"items": [{"label": "Total", "value": 9.5, "unit": "€"}]}, "shows Total 9.5 €"),
        ("env", {"flagChanges": {"fast": {"to": {"value": True}}}}, "env flags fast=true"),
        ("never.seen", {"a": 1, "b": {"c": "d"}}, 'never.seen a=1 b={"c":"d"}'),
        ("mark", None, "mark"),
    ],
)
def test_one_line_forms(folder, kind, payload, sentence):
    assert Core.open(folder(stream_of((0, kind, payload)))).index().fact(1).sentence == sentence


def test_elements_come_from_the_signatures(folder):
    session = recorder()
    session.click("save", "Save note")
    assert Core.open(folder(session.files())).index().fact(1).sentence == 'click "Save note"'


def test_responses_find_their_requests_across_page_loads_and_out_of_order(folder):
    events = stream_of(
        (0, "net.req", {"id": 1, "method": "GET", "url": "/never-answered", "requestId": "a"}),
        (90, "net.res", {"id": 1, "st": 500, "dur": 40, "requestId": "b"}),
        (50, "net.req", {"id": 1, "method": "POST", "url": "/second-page", "requestId": "b"}),
    )
    assert Core.open(folder(events)).index().fact(2).sentence == "← 500 POST /second-page 40 ms"


@pytest.mark.parametrize(
    "stack",
    [
        "Error: a@b.test:1\n    at x (/app/node_modules/p/i.js:1:1)\n    at node:internal/t:2:2\n    at async save (https://a.test/src/n.js?v=1:7:3)",
        "x@https://a.test/node_modules/p.js:1:1\nasync*save@https://a.test/src/n.js:7:3",
        "forEach@[native code]\nsave@https://a.test/src/n.js:7:3\nglobal code@https://a.test/m.js:1:1",
        "E\n at emit (events.js:3:2)\n at save (webpack-internal:///(app-pages)/./src/n.js:7:3)",
        "E\n at eval (eval at save (https://a.test/src/n.js:7:3), <anonymous>:1:1)",
        'Traceback (most recent call last):\n  File "m.py", line 1, in main\n  File "src/n.js", line 7, in save',
    ],
)
def test_the_frame_is_the_first_of_the_apps_own(stack):
    assert str(own_frame(parse_stack(stack))) == "save src/n.js:7"


def test_detail_opens_stacks_inner_json_and_base64():
    value = {"stk": "Error\n  at f", "body": '{"a": {"b": "c"}}', "png": "aB3/" * 300}
    rows = {row.text.strip(): row.path for row in json_lines(value)}
    assert rows["at f"] == "stk" and rows['"b": "c"'] == "body.a.b" and '"png": base64, 900 B' in rows


@given(any_text, st.integers(1, 30), st.booleans(), st.sampled_from(["", "json"]))
def test_no_text_can_emit_a_control_or_overflow_its_column(text, width, wrap, style):
    assert not ACTIVE & set(inert(text)) and inert(text, ascii_only=True).isascii()
    for row in layout(line((text, style), right=[(text[:3], "")], hang=2), width, wrap=wrap):
        assert not ACTIVE & {character for piece, _ in row for character in piece}
        assert sum(cell_len(piece) for piece, _ in row) <= width


def test_wrapping_wide_text_loses_nothing():
    text = "注文を確定できませんでした ok 注文"
    assert "".join(piece for row in layout(line(text), 7, wrap=True) for piece, _ in row) == text


@pytest.mark.parametrize(
    "command",
    [
        ["summary"],
        ["window"],
        ["explain"],
        ["story"],
        ["manifest"],
        ["list"],
        ["search", "user"],
        ["evidence", "cand_0001"],
        ["window", "--json"],
        ["export", "--format=md"],
        ["export", "--format=har"],
    ],
)
def test_commands_show_hostile_text_as_text(cli, folder, command):
    session = recorder(app=HOSTILE)
    session.click("a", HOSTILE)
    session.request("GET", HOSTILE, 500)
    session.rank(session.emit("err", {"msg": HOSTILE}, 5), "x", HOSTILE, "high")
    ending = cli(command[0], folder(session.files()), *command[1:])
    assert "[/x]" in ending.out and not (ACTIVE - {"\n"}) & set(ending.out + ending.err)
