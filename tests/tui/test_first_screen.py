"""What the explorer shows before any key."""

from rich.cells import cell_len

from tests.support.samples import HOSTILE, LOG, recorder
from tests.support.screen import exploring, hold_back, on_screen
from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.formats.crumbtrail.demo import generate


@on_screen
async def test_the_first_screen_shows_the_failure(demo):
    async with exploring(demo) as user:
        for text in (
            "skerry-ferries 4.8.0 · FAIL",
            "▸ 1 high Backend HTTP 200 from POST /api/bookings",
            "! 422 POST /api/vouchers/check",
            "at priceVehicle src/fares.ts:88:31",
            'after click "Pay now" (inferred)',
            "Events 1,374–1,873 of 1,873 · 835 ",
            "sailings#311 spaces 12 → 11",
            "! written before the failure",
        ):
            assert text in user.text


@on_screen
async def test_hostile_and_wide_text_keeps_the_columns(folder):
    session = recorder(app=HOSTILE)
    session.click("a", "注文を確定する" * 9)
    session.rank(session.emit("err", {"msg": HOSTILE}, 2), "x", HOSTILE, "high")
    async with exploring(folder(session.files()), (200, 40)) as user:
        assert r"[/x] user[password] [@click=app.quit]x[/] \x1b]0;title\x07 \x9b2J \u202e \ud83d" in user.text
        assert {cell_len(row) for row in user.text.split("\n")} == {200}


@on_screen
async def test_a_long_stream_shows_the_top_candidates_stack_before_the_rest_is_read(folder, monkeypatch):
    gate = hold_back(monkeypatch, Bundle, "events")
    async with exploring(folder(generate(browsing=1500)), waits=False) as user:
        await user.sees("at priceVehicle src/fares.ts:88:31")
        assert "near the cursor; reading the rest" in user.text
        gate.set()
        await user.rest()
        assert "at priceVehicle src/fares.ts:88:31" in user.text and "of 30,073" in user.text


@on_screen
async def test_the_verdict_is_trailviews_own(folder):
    session = recorder()
    session.emit("backend.uncaught", {"error": {"name": "RangeError", "message": "out of seats"}})
    async with exploring(folder(session.files())) as user:
        heading, headline, *_rest = user.text.split("\n")
        assert "FAIL" in heading and "recorder" in heading
        assert "out of seats" in headline


@on_screen
async def test_a_stream_of_which_nothing_can_be_read_is_not_a_pass(folder):
    async with exploring(folder({LOG: "not an event\n"}) / LOG) as user:
        assert "UNKNOWN" in user.text
        assert "PASS" not in user.text and "No failure found" not in user.text


@on_screen
async def test_a_stream_that_is_refused_says_so_to_the_keys_that_waited(demo, monkeypatch):
    def refuse(*_):
        raise TrailviewError("past the limit")

    monkeypatch.setattr(Bundle, "events", refuse)
    async with exploring(demo, waits=False) as user:
        await user.press("e")
        rows = user.text.split("\n")
        assert "✖ past the limit" in rows[1] and "past the limit" in rows[-1]
