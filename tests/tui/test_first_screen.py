"""What the explorer shows before any key."""

from rich.cells import cell_len

from tests.support.samples import HOSTILE, recorder
from tests.support.screen import exploring, on_screen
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
            "Events 1,372–1,871 of 1,871 · 835 ",
            "sailings#311 spaces 12 → 11",
            "! written before the failure",
        ):
            assert text in user.text


@on_screen
async def test_a_long_stream_ends_on_the_same_screen(folder):
    async with exploring(folder(generate(browsing=1500))) as user:
        assert "at priceVehicle src/fares.ts:88:31" in user.text and "of 30,071" in user.text


@on_screen
async def test_hostile_and_wide_text_keeps_the_columns(folder):
    session = recorder(app=HOSTILE)
    session.click("a", "注文を確定する" * 9)
    session.rank(session.emit("err", {"msg": HOSTILE}, 2), "x", HOSTILE, "high")
    async with exploring(folder(session.files()), (200, 40)) as user:
        assert r"[/x] user[password] [@click=app.quit]x[/] \x1b]0;title\x07 \x9b2J \u202e \ud83d" in user.text
        assert {cell_len(row) for row in user.text.split("\n")} == {200}
