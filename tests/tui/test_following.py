"""The explorer on a bundle that is still being written."""

import threading

import pytest

from tests.support.samples import LOG, START, append, demo_files, error_line, lines, recorder, stream_of, zipped
from tests.support.screen import exploring, on_screen
from trailview.privacy.audit import Auditor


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
async def test_the_story_keeps_up_while_following(folder):
    path = folder(recorder().live_files())
    async with exploring(path, follow=True) as user:
        await user.press("s")
        append(path, error_line(0, "news"))
        await user.sees("Failed: news")


@pytest.fixture
def log(folder):
    return folder(stream_of((0, "mark", {"label": "started"})))


@on_screen
async def test_the_header_and_the_failures_keep_up(log):
    async with exploring(log, follow=True) as user:
        await user.press("x")
        assert "No failure found" in user.text
        append(log, error_line(1, "news"))
        await user.sees("news")
        await user.press("escape")
        await user.sees("✖ news")
        assert "FAIL" in user.text


@on_screen
async def test_a_filter_holds_for_what_arrives_and_stopping_stops(log):
    async with exploring(log, follow=True) as user:
        await user.answer("f", "wanted")
        append(log, error_line(1, "wanted") + error_line(2, "other"))
        await user.sees("Events 1–1 of 1 · 2 filtered out")
        await user.press("F")
        assert "Stopped following." in user.text and not user.app.screen.jobs.names
        append(log, error_line(3, "wanted too"))
        await user.press("F")
        assert "wanted too" in user.selected


@on_screen
async def test_an_archive_cannot_be_followed(folder):
    async with exploring(folder({"run.zip": zipped(demo_files("mcec"))}) / "run.zip") as user:
        before = user.state.cursor
        await user.press("F")
        assert "follow the folder that is being written" in user.message
        assert user.state.cursor == before and not user.state.is_following


@pytest.mark.parametrize("is_rotated", [False, True])
@on_screen
async def test_a_replaced_log_keeps_its_old_events_and_its_damage_notice(folder, is_rotated):
    path = folder({LOG: error_line(0, "the first of old") + b"not an event\n" + error_line(1, "the last of old")})
    async with exploring(path, follow=True) as user:
        assert "line 2 skipped" in user.text
        if is_rotated:
            (path / LOG).rename(path / f"{LOG}.1")
        (path / LOG).write_bytes(error_line(2, "new"))
        await user.sees("Events 1–3 of 3")
        assert "new" in user.selected and "the first of old" in user.text
        await user.press("i")
        assert "line 2 skipped" in user.text and "truncated or rotated" in user.text


@on_screen
async def test_every_place_is_kept_when_an_mcec_run_finishes(folder):
    files = demo_files("mcec")
    path = folder({"tool-calls.jsonl": files["tool-calls.jsonl"]})
    async with exploring(path, follow=True) as user:
        await user.press("s", "down", "down")
        in_story = user.selected
        await user.press("escape")
        await user.answer("/", "ingrid")
        at_hit = user.selected
        await user.answer("t", "@2")
        at_cursor = user.selected

        (path / "session.json").write_bytes(files["session.json"])
        await user.until(lambda: user.state.overview.candidates)
        assert user.selected == at_cursor and user.state.cursor.event != 2
        await user.press("escape")
        assert user.selected == at_hit
        await user.press("n", "N")
        assert user.selected == at_hit
        await user.press("s")
        assert user.selected == in_story


@on_screen
async def test_search_takes_in_what_arrives(log):
    async with exploring(log, follow=True) as user:
        await user.type("/needle")
        assert "Nothing found" in user.text
        append(log, error_line(1, "needle one"))
        await user.sees("1 hit")
        await user.press("enter")
        append(log, error_line(2, "needle number two"))
        await user.sees("Events 1–3 of 3")
        await user.press("n")
        assert "Hit 2 of 2" in user.text and "needle number two" in user.selected


PASSWORD = lines([{"t": START + 9, "k": "mark", "d": {"password": "correct-horse-9-battery"}}])


@on_screen
async def test_a_review_that_is_opened_again_is_audited_again(log):
    async with exploring(log, follow=True) as user:
        await user.press("r")
        assert "Nothing found" in user.text
        await user.press("escape")
        append(log, PASSWORD)
        await user.sees("Events 1–2 of 2")
        await user.press("r")
        assert "Nothing found" not in user.text and "password" in user.selected


@on_screen
async def test_an_open_review_keeps_up_and_keeps_the_decisions_and_the_place(log):
    append(log, error_line(1, "bounced: ada@harbour.example.org") + error_line(2, "bounced: bo@harbour.example.org"))
    async with exploring(log, follow=True) as user:
        await user.press("r", "down", "space", "v")
        assert "bo@harbour" in user.selected and "kept" in user.selected
        append(log, error_line(3, "sent by 'AKIA" + "Q3ZP7RT2LM4XW6YB'") + PASSWORD)
        await user.sees("high   password")
        assert "bo@harbour" in user.selected and "kept" in user.selected
        assert "correct-horse" not in user.text and "ada@" not in user.text


@on_screen
async def test_a_log_that_grows_during_every_audit_does_not_starve_the_review(log, monkeypatch):
    may_end = threading.Semaphore(0)
    run = Auditor.run

    def held(*arguments, **named):
        audit = run(*arguments, **named)
        may_end.acquire(timeout=30)
        return audit

    append(log, PASSWORD)
    async with exploring(log, follow=True) as user:
        monkeypatch.setattr(Auditor, "run", held)
        await user.send("r")
        append(log, error_line(10, "bounced: ada@harbour.example.org"))
        await user.until(lambda: len(user.state.events) == 3)
        may_end.release()
        await user.sees("high   password")
        assert "more has arrived" in user.text
        may_end.release()
        await user.rest()
        assert "2 values found" in user.text and "more has arrived" not in user.text
