import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.support.samples import HOSTILE, recorder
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
