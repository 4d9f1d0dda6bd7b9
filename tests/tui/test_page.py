"""The page in the explorer."""

import pytest

from tests.support import reminders
from tests.support.samples import START, stream_of
from tests.support.screen import exploring, hold_back, on_screen
from trailview.bundle.bundle import Bundle
from trailview.render.styles import Style
from trailview.tui.explorer.state import EVENTS, PAGE

NARROW = (80, 24)
WIDE = (140, 40)
ANSWER = "Could not send the reminder"


@pytest.fixture
def session(folder):
    return folder(reminders.reminder_files())


def moment(user):
    return user.state.cursor.moment.t - START


def page_pane(user):
    return user.app.screen.query_one("#page")


@on_screen
async def test_at_80x24_it_takes_the_screen_and_esc_goes_back(session):
    async with exploring(session, NARROW) as user:
        assert "p page" in user.message and "Space" not in user.message
        await user.press("p")
        assert ANSWER in user.text and reminders.URL in user.text and "Events" not in user.text
        assert ", . step Space play" in user.message
        await user.press("escape")
        assert "Events" in user.text and not user.state.is_page_shown


@on_screen
async def test_on_a_wide_screen_it_follows_the_cursor_until_p(session):
    async with exploring(session, WIDE) as user:
        await user.press("p")
        assert ANSWER in user.text and "Detail" not in user.text and "Trace" not in user.text
        await user.press("g")
        assert user.state.pane == EVENTS and ANSWER not in user.text
        await user.press("down")
        assert "Invoice 1 is open" in user.text
        await user.press("p")
        assert "Detail" in user.text and "Invoice 1 is open" not in user.text


@on_screen
async def test_the_detail_covers_it_only_while_zoomed(session):
    async with exploring(session, WIDE) as user:
        await user.press("p", "enter")
        assert "Detail" in user.text and reminders.URL not in user.text
        await user.press("escape")
        assert ANSWER in user.text and "Detail" not in user.text


@on_screen
async def test_its_lines_are_made_for_its_width(session):
    def has_the_terms_in_one_line():
        return any("term00" in line.text and "term11" in line.text for line in page_pane(user).lines)

    async with exploring(session, WIDE) as user:
        await user.press("p", "tab")
        assert user.state.pane == PAGE and not has_the_terms_in_one_line()
        await user.press("enter")
        await user.until(has_the_terms_in_one_line)
        assert "Events" not in user.text
        await user.pilot.resize_terminal(60, 24)
        await user.until(lambda: not has_the_terms_in_one_line())


@on_screen
async def test_steps_move_the_moment_and_the_events_cursor(session):
    async with exploring(session, NARROW) as user:
        await user.press("p", ",")
        assert moment(user) == reminders.SEND_CLICKED
        assert "Send reminder" in user.text and ANSWER not in user.text
        await user.press("left")
        assert moment(user) == reminders.TOTALS_SHOWN
        assert "Outstanding balance" in user.text
        assert user.state.events.times[user.state.cursor.event] == START + reminders.LOAD_CLICKED
        await user.press("right", ".", ".", ".")
        assert moment(user) == reminders.ANSWER_GONE and "No later action" in user.message


@on_screen
async def test_a_burst_of_steps_loses_none(session):
    async with exploring(session, WIDE) as user:
        await user.type("p,,,..,")
        assert moment(user) == reminders.TOTALS_SHOWN and "Outstanding balance" in user.text


@on_screen
async def test_the_old_lines_stay_until_the_new_are_there(session, monkeypatch):
    async with exploring(session, NARROW) as user:
        await user.press("p")
        gate = hold_back(monkeypatch, Bundle, "page_at")
        await user.send(".")
        await user.until(lambda: user.state.cursor.moment)
        assert ANSWER in user.text
        gate.set()
        await user.rest()
        assert ANSWER not in user.text


@on_screen
async def test_esc_drops_the_keys_that_wait_for_a_slow_page(session, monkeypatch):
    async with exploring(session, NARROW) as user:
        hold_back(monkeypatch, Bundle, "page_of_event")
        await user.send("p", "down", "down")
        await user.sees("2 keys waiting")
        await user.send("escape", "escape")
        await user.rest()
        assert "Events" in user.text


@on_screen
async def test_space_plays_to_the_end_and_then_from_the_start_until_a_key(session):
    async with exploring(session, NARROW) as user:
        await user.press("p", "space")
        assert moment(user) == reminders.ANSWER_GONE and not user.state.is_playing
        await user.send("space")
        await user.until(lambda: moment(user) < reminders.ANSWER_GONE)
        assert "any key stops" in user.text
        await user.press("escape")
        assert moment(user) < reminders.ANSWER_GONE
        assert user.state.is_page_shown and "any key stops" not in user.text


@on_screen
async def test_finding_and_copying(session):
    async with exploring(session, NARROW) as user:
        await user.press("p", "g")
        await user.answer("/", "invoice 3")
        assert "Invoice 3 " in user.selected
        await user.press("n", "n", "N", "y")
        assert user.app.clipboard == "Invoice 30 is open"


@pytest.mark.parametrize("size", [NARROW, WIDE])
@on_screen
async def test_from_the_story_and_back(session, size):
    async with exploring(session, size) as user:
        await user.press("s", "down")
        step = user.selected
        assert "Load totals" in step and "p page" in user.message
        await user.press("p")
        assert "Invoice 1 is open" in user.text and "Story" not in user.text
        await user.press(".", "escape")
        assert "Story" in user.text and user.selected == step


@on_screen
async def test_a_hit_in_the_page_goes_to_when_it_appeared(session):
    async with exploring(session, NARROW) as user:
        await user.answer("/", "outstanding")
        assert moment(user) == reminders.TOTALS_SHOWN
        assert ("Outstanding", Style.MATCH) in page_pane(user).selected.spans
        await user.press(".", "n")
        assert moment(user) == reminders.TOTALS_SHOWN and "Hit 1 of 1" in user.message


@on_screen
async def test_a_closed_page_asks_for_nothing(session, monkeypatch):
    asked = []
    async with exploring(session, WIDE) as user:
        await user.press("p", "p")
        for name in ("page_at", "page_of_event", "page_step", "prepare_pages"):
            monkeypatch.setattr(Bundle, name, lambda *_, name=name: asked.append(name))
        await user.press("up", "z", ".")
        assert asked == [] and "Show the page first" in user.message


@on_screen
async def test_without_a_replay_it_says_so(folder):
    async with exploring(folder(stream_of((0, "mark", {"label": "start"}))), NARROW) as user:
        assert "p page" not in user.message
        await user.press("p")
        assert "replay" in user.text
        await user.press("space")
        assert "nothing to play" in user.message


@on_screen
async def test_a_step_of_the_story_shows_the_answer_that_it_quotes(demo):
    async with exploring(demo, NARROW) as user:
        await user.press("s")
        await user.answer("/", "not valid until")
        await user.press("p")
        assert "This voucher is not valid until May" in user.text and "Story" not in user.text
