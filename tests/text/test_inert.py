import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.controls import ACTIVE, any_text
from tests.support.samples import HOSTILE, recorder
from trailview.text.inert import inert, inert_block, inert_json


@given(any_text)
def test_no_control_is_left(text):
    assert not ACTIVE & set(inert(text))
    assert inert(text, ascii_only=True).isascii()


def test_escapes_are_spelt_out_and_meant_line_breaks_stay():
    assert inert("\t\x1b\u202e\U000e0041") == r"\t\x1b\u202e\U000e0041"
    assert inert_block("a\x07\nb") == "a\\x07\nb"


@given(any_text, st.booleans())
def test_inert_json_keeps_its_value(text, ascii_only):
    document = inert_json(json.dumps(text, ensure_ascii=False), ascii_only=ascii_only)
    assert not ACTIVE & set(document)
    assert json.dumps(json.loads(document)) == json.dumps(text)


@pytest.mark.parametrize(
    "command",
    [
        ["summary"],
        ["window"],
        ["explain"],
        ["story"],
        ["requests"],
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
