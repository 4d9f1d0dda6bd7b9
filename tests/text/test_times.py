import pytest

from tests.support.samples import START
from trailview.errors import TrailviewError
from trailview.text.times import Clock, duration, find_zone

HOUR = 3_600_000


@pytest.mark.parametrize(
    ("text", "offset"),
    [("+1m30s", 90_000), ("-0:01.5", -1500), ("9:35", 0), ("08:35", -HOUR), ("00:35", 15 * HOUR)],
)
def test_a_time_is_read_from_the_start(text, offset):
    assert Clock(start=START).parse(text) == START + offset


@pytest.mark.parametrize("text", ["soon", "25:00", "2026-13-01", pytest.param(f"+{'9' * 400}s", id="endless")])
def test_other_text_is_no_time(text):
    assert Clock(start=START).parse(text) is None


@pytest.mark.parametrize("text", ["+5s", "09:35"])
def test_without_a_start_only_absolute_times_are_read(text):
    with pytest.raises(TrailviewError, match="give Unix milliseconds"):
        Clock().parse(text)


def test_relative_times_have_a_sign_and_no_minus_zero():
    clock = Clock(start=START, relative=True)
    assert clock.stamp(START + 65_250) == "+1:05.250 since start"
    assert clock.time(START - 200).strip() == "-0:00.200"
    assert clock.time(START - 200, millis=False).strip() == "+0:00"


@pytest.mark.parametrize("t", [None, 1e17])
def test_a_time_outside_the_calendar_is_unknown(t):
    assert Clock().time(t).strip() == "?"
    assert Clock().date(t) == "unknown time"


def test_zones_are_found_by_name():
    assert Clock(find_zone("Europe/Berlin")).date(START) == "2026-03-14 10:35:00 CET"
    with pytest.raises(TrailviewError, match="no such zone"):
        find_zone("Mars/Olympus")


def test_durations_lose_detail_as_they_grow():
    spans = [999, 1500, 12_000, 60_000, 61_000, 1.5 * HOUR, 50 * HOUR]
    assert list(map(duration, spans)) == ["999 ms", "1.5 s", "12 s", "1 min", "1 min 1 s", "1 h 30 min", "2 days"]
