"""The explorer on a bundle that is still being written."""

from tests.support.samples import LOG, START, lines, recorder
from tests.support.screen import exploring, on_screen


def error_line(at, message):
    return lines([{"t": START + at, "k": "err", "d": {"msg": message}}])


def append(path, data):
    with (path / LOG).open("ab") as log:
        log.write(data)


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
        await user.sees("Failed in the background: news")
