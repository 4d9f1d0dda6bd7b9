import zipfile

from tests.support.hars import LOGIN, TRACES
from tests.support.screen import exploring, on_screen


@on_screen
async def test_a_hars_failures_stand_in_the_place_of_candidates():
    async with exploring(LOGIN) as user:
        assert "Failures 3" in user.text
        assert "timings  send" in user.text
        await user.press("shift+tab", "shift+tab", "down")
        assert "roster service is down" in user.selected
        assert "@53 · http.response" in user.text


@on_screen
async def test_the_detail_of_a_socket_has_its_messages_and_that_of_a_request_its_cookies():
    async with exploring(LOGIN) as user:
        await user.answer("f", "status:101")
        assert "← Hello, paddler" in user.text
        await user.answer("f", "kind:http.request bookings")
        await user.press("enter")
        await user.answer("/", "Cookies")
        assert '"look": "dark"' in user.text


@on_screen
async def test_a_finding_in_a_har_of_one_line_leads_to_its_own_event():
    async with exploring(LOGIN) as user:
        await user.press("r", "down", "enter")
        assert "/idp" in user.state.events.fact(user.state.cursor.event).subject


@on_screen
async def test_a_trace_shows_both_places_the_page_and_the_frame():
    async with exploring(TRACES / "retry.zip") as user:
        assert 'at hire.js:7 after click "Book" (inferred) · test at hire.spec.js:21' in user.text
        assert "▸ 21 │" in user.text
        await user.press("p")
        assert "│ We could not book that" in user.text
        await user.press("v")
        assert "screencast/page@" in user.text


@on_screen
async def test_a_zipped_trace_is_scrubbed_to_a_zip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with exploring(TRACES / "api-only.zip") as user:
        await user.press("r", "w", "enter")
        await user.sees("Wrote scrubbed.zip")
    assert "test.trace" in zipfile.ZipFile(tmp_path / "scrubbed.zip").namelist()
