"""Folders of many bundles, and bundles that are still being written."""

import pytest

from tests.support.samples import LOG, START, demo_files, lines, recorder, tarred, zipped
from tests.support.screen import exploring, on_screen


def session_files(id_, hour, *, error="", length=1000, **meta):
    session = recorder(id=id_, start=START + hour * 3_600_000, **meta)
    session.click("open", "Open", 0)
    session.emit("err" if error else "mark", {"msg": error}, length)
    return session.files()


@pytest.fixture
def root(folder, tmp_path):
    folder(
        session_files("long", 1, error="Disk full", length=9_000_000, release="1.0"), "root/acme/notes/2026-03-14/long"
    )
    folder(session_files("short", 2, error="Quota exceeded", app="planner"), "root/acme/planner/2026-03-14/short")
    folder(session_files("quiet", 3), "root/acme/notes/2026-03-14/quiet")
    folder(recorder(id="live", start=START + 4 * 3_600_000).live_files(), "root/.sessions/live")
    folder({"meta.json": "{", LOG: ""}, "root/broken")
    folder({"run.zip": zipped(demo_files("mcec")), "package.json": "{}"}, "root/other")
    return tmp_path / "root"


def test_list_is_newest_first_and_says_what_is_unreadable(cli, root):
    reply = cli.json("list", root)
    assert [(s["id"], s["failing"], s["live"]) for s in reply["sessions"]] == [
        ("live", False, True),
        ("quiet", False, False),
        ("short", True, False),
        ("long", True, False),
        ("9c41d07be2a5", True, False),
        ("broken", False, False),
    ]
    assert "unreadable: meta.json: not valid JSON" in cli("list", root).out


def test_list_narrows(cli, root):
    def ids(*options):
        return [session["id"] for session in cli.json("list", root, *options)["sessions"]]

    assert (ids("--app", "planner"), ids("--release", "1.0"), ids("--failing", "--limit", 2)) == (
        ["short"],
        ["long"],
        ["short", "long"],
    )


def test_latest_is_the_failing_one_that_ended_last(cli, root):
    assert cli.json("latest", root)["id"] == "long"
    assert cli.json("latest", root / "acme/notes/2026-03-14/quiet", code=1)["id"] is None
    assert "several bundles" in cli.refusal("explain", root)


def test_an_archive_of_bundles_and_the_default_root(cli, folder, monkeypatch):
    files = {f".crumbtrail/sessions/{id_}/{name}": data for id_ in "ab" for name, data in session_files(id_, 0).items()}
    assert cli.json("list", folder({"all.tgz": tarred(files, mode="w:gz")}) / "all.tgz")["count"] == 2
    monkeypatch.chdir(folder(files))
    assert cli.json("list")["count"] == 2


@on_screen
async def test_from_the_picker_to_a_session_and_back(root):
    async with exploring(root, (80, 24)) as user:
        assert all(text in user.text for text in ("6 bundles", "✖ Quota exceeded", "unfinished", "unreadable"))
        await user.press("f")
        assert "3 of 6 bundles · failing only" in user.text
        await user.answer("/", "dsik")
        assert "1 of 6" in user.text and "notes 1.0 · FAIL" in user.text
        await user.press("enter", "s")
        assert 'Clicked "Open"' in user.text
        await user.press("escape", "escape")
        assert "1 of 6" in user.text


def append(path, data):
    with (path / LOG).open("ab") as log:
        log.write(data)


def error_line(at, message):
    return lines([{"t": START + at, "k": "err", "d": {"msg": message}}])


@on_screen
async def test_following_waits_for_line_ends_pauses_and_survives_finalizing(folder, tmp_path):
    session = recorder()
    session.click("open", "Open")
    path = folder(session.live_files(), "root/.sessions/ses_test")
    append(path, error_line(2000, "first")[:20])
    async with exploring(path, follow=True) as user:
        assert "Events 1–1 of 1" in user.text and "following" in user.text
        append(path, error_line(2000, "first")[20:])
        await user.sees("Markers 1")
        assert "first" in user.selected and "half written" not in user.text

        await user.press("up")
        append(path, error_line(3000, "second"))
        await user.sees("Events 1–3 of 3")
        assert "paused" in user.text and "Open" in user.selected

        await user.press("G")
        final = tmp_path / "root/acme/notes/2026-03-14/ses_test"
        final.parent.mkdir(parents=True)
        path.rename(final)
        session.rank(session.emit("err", {"msg": "first"}, 1100), "uncaught_error", "Ranked at last", "high")
        for name, data in session.files().items():
            if name != LOG:
                (final / name).write_bytes(data)
        await user.sees("Ranked at last")
        append(final, error_line(4000, "third"))
        await user.sees("Events 1–4 of 4")
        assert "third" in user.selected


@on_screen
async def test_the_picker_finds_a_session_that_was_finalized_meanwhile(root):
    async with exploring(root) as user:
        final = root / "acme/notes/2026-03-14/live"
        (root / ".sessions/live").rename(final)
        for name, data in session_files("live", 4, error="Came last").items():
            (final / name).write_bytes(data)
        await user.press("enter")
        assert "✖ Came last" in user.text
        await user.press("escape")
        assert "Came last" in user.selected


def test_a_stray_stream_does_not_hide_the_bundles_beside_it(cli, root):
    (root / LOG).write_bytes(error_line(0, "stray"))
    assert cli.json("list", root)["count"] == 7


@on_screen
async def test_the_story_keeps_up_while_following(folder):
    path = folder(recorder().live_files())
    async with exploring(path, follow=True) as user:
        await user.press("s")
        append(path, error_line(0, "news"))
        await user.sees("Failed in the background: news")
