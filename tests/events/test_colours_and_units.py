"""Colour codes in a message, and times in another unit, change no answer."""

import json

import pytest

from tests.support.samples import LOG, START, lines, recorder, stream_of
from trailview.bundle.bundle import Bundle

COLOURED = "\x1b[1;31mpay\x1b[39mment\x1b[0m refused \x1b[2J"


@pytest.fixture
def coloured(folder):
    return folder(stream_of((0, "con", {"lv": "log", "args": [json.dumps(COLOURED)]}), (1, "own", {"a": COLOURED})))


@pytest.mark.parametrize(
    ("expression", "count"),
    [('"payment refused"', 2), ("/payment.refused/", 2), ("d.a:payment*", 1), ("d.args:*payment*", 1), ("39m", 0)],
)
def test_filters_pass_over_colour_codes(cli, coloured, expression, count):
    assert cli.json("window", coloured, f"--filter={expression}")["count"] == count


def test_only_colour_codes_are_dropped_and_only_for_showing(cli, coloured):
    assert cli("window", coloured).out.count("payment refused \\x1b[2J") == 2
    assert cli.json("search", coloured, "payment")["count"] == 2
    assert cli.json("window", coloured)["events"][1]["d"]["a"] == COLOURED


@pytest.mark.parametrize(
    ("unit", "t"),
    [
        ("seconds", START // 1000 + 2),
        ("seconds", START / 1000 + 2.0),
        ("microseconds", (START + 2000) * 1000),
        ("nanoseconds", (START + 2000) * 10**6),
    ],
)
def test_a_time_in_another_unit_is_converted_with_a_notice(cli, folder, unit, t):
    path = folder({LOG: lines({"t": each, "k": "mark", "d": {}} for each in (START, t, START + 5000))})
    events = Bundle.open(path).events()
    assert [events.time(number) - START for number in events.order] == [0, 2000, 5000]
    assert any(f"time in {unit}" in notice for notice in cli.json("summary", path)["notices"])


def test_such_a_time_does_not_stretch_a_finalized_session(cli, folder):
    session = recorder(start=START)
    session.emit("mark", {}, 1000)
    session.emit("mark", {}, (START + 3000) * 1000 - START - 1000)
    path = folder(session.files())
    assert Bundle.open(path).quick_overview().end < START + 5000
    assert any("time in microseconds" in notice for notice in cli.json("summary", path)["notices"])
