"""Which sessions a list holds, and what it calls them."""

import json
from zoneinfo import ZoneInfo

import pytest

from tests.support.samples import LOG, START, recorder, zipped
from tests.support.sessions import session_files
from trailview.catalog.wanted import bounds_of
from trailview.text.times import Clock


def ids(cli, root, *options):
    return [session["id"] for session in cli.json("list", root, *options)["sessions"]]


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        (["--user", "u1"], ["s4", "s3", "s1"]),
        (["--release", "2.14.1"], ["s5", "s4", "s3"]),
        (["--since", "2026-03-14T14:00"], ["s7", "s6"]),
        (["--until", "2026-03-14T10:35"], ["s2", "s1"]),
        (["--until", "2026-03-14T11:35", "--tz", "Europe/Berlin"], ["s2", "s1"]),
        (["--since", "2026-03-14", "--until", "2026-03-14", "--user", "u2"], ["s5"]),
        (["--since", "2026-03-15"], []),
        (["--read", "--failing", "--release", "2.14.0"], ["s2"]),
    ],
)
def test_options_choose_exactly(cli, fleet, options, wanted):
    assert ids(cli, fleet, *options) == wanted


def test_a_day_has_the_hours_that_its_zone_gives_it():
    first, last = bounds_of("2026-10-25", Clock(ZoneInfo("Europe/Berlin")))
    assert last + 1 - first == 25 * 3_600_000


def test_a_slip_of_the_hand_is_named(cli, fleet):
    assert "there is 2.14.0, 2.14.1, 2.14.10" in cli("list", fleet, "--release", "2.14").err
    assert "is no time" in cli.refusal("list", fleet, "--since", "tuesday")
    assert "swap them" in cli.refusal("list", fleet, "--since", "2026-03-15", "--until", "2026-03-14")


@pytest.mark.parametrize("is_live", [False, True])
def test_the_app_and_release_fall_back_to_the_service_and_the_build(cli, folder, is_live):
    session = recorder(id="a", start=START, app=None, release=None, service="ledger")
    session.emit("con", {"msg": '{"appBuild":"9"}'}, 0)
    session.emit("env", {"kind": "snapshot", "appBuild": "3.1.0+é"}, 1)
    bundle = folder(session.live_files() if is_live else session.files())
    (listed,) = cli.json("list", bundle)["sessions"]
    assert (listed["app"], listed["release"]) == ("ledger", "3.1.0+é")
    assert "ledger 3.1.0+é" in cli("summary", bundle).out


def test_reading_replaces_the_recorders_verdict_also_of_a_live_session(cli, folder, tmp_path):
    noisy = recorder(id="noisy", start=START)
    noisy.emit("err", {"msg": "ResizeObserver loop limit exceeded"}, 5)
    folder(noisy.files(), "root/noisy")
    live = recorder(id="live", start=START)
    live.emit("err", {"msg": "Disk full"}, 5)
    folder(live.live_files(), "root/.sessions/live")
    assert "noisy" in ids(cli, tmp_path / "root", "--failing")
    assert ids(cli, tmp_path / "root", "--failing", "--read") == ["live"]


def test_a_path_that_a_list_gives_inside_an_archive_opens(cli, folder):
    files = {f"{id_}/{name}": data for id_ in "ab" for name, data in session_files(id_, 0).items()}
    archive = folder({"all.zip": zipped(files)}) / "all.zip"
    listed = cli.json("list", archive)["sessions"]
    assert [cli.json("summary", each["path"])["id"] for each in listed] == ["a", "b"]
    assert "check the path" in cli.refusal("summary", archive / "c")


def test_a_session_of_unknown_owner_is_named_when_a_user_is_asked_for(cli, fleet, folder):
    folder({"meta.json": "{", LOG: json.dumps({"t": START, "k": "mark", "d": {}})}, "fleet/broken")
    assert "broken: unreadable" in cli("list", fleet, "--user", "u2").err


def test_an_empty_list_says_that_there_are_bundles(cli, fleet):
    assert cli.json("list", fleet, "--user", "u9")["notices"] == ["none of the 7 bundles here matches those options"]
