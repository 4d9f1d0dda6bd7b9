"""The explorer opens on trailview's headline, and keeps what was set aside one key away."""

from tests.support.samples import recorder
from tests.support.screen import exploring, hold_back, on_screen
from tests.support.visits import Visit
from trailview.bundle.bundle import Bundle


def noisy_crash():
    session = recorder()
    noise = session.emit("err", {"msg": "ResizeObserver loop limit exceeded"}, 500)
    session.rank(noise, "uncaught_error", "The observer is ranked first", "high")
    session.click("save", "Save")
    session.emit("err", {"msg": "note is null", "stk": "Error\n    at save (https://notes.test/save.js:4:2)"}, 5)
    return session.files()


@on_screen
async def test_the_detail_shows_the_headlines_failure_and_not_the_top_candidate(folder):
    async with exploring(folder(noisy_crash())) as user:
        assert "1 high The observer is ranked first" in user.text
        assert "at save save.js:4:2" in user.text
        assert "x: 1 noise" in user.text
        await user.press("x")
        assert "a harmless warning of the browser's" in user.text
        assert "? The observer is ranked first" in user.text


@on_screen
async def test_no_pass_is_shown_while_the_replay_may_still_show_a_failure(folder, monkeypatch):
    visit = Visit()
    for at in (1000, 1500, 2000):
        visit.click(at)
    gate = hold_back(monkeypatch, Bundle, "assessment")
    async with exploring(folder(visit.files()), waits=False) as user:
        await user.sees("Reading the page replay")
        assert "No failure found" not in user.text
        gate.set()
        await user.rest()
        assert user.text.count('✖ "Go" was clicked 3 times, and nothing happened') == 2  # The headline and the detail.
