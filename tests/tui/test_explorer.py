import json

import pytest
from rich.cells import cell_len

from tests.support.mutations import mutated
from tests.support.samples import HOSTILE, LOG, contents, demo_files, recorder, stream_of
from tests.support.screen import exploring, on_screen
from trailview.errors import TrailviewError
from trailview.formats.crumbtrail.demo import generate
from trailview.formats.pikopod.demo import incident

TOUR = (
    "down tab down tab down enter down tab down enter escape escape e E ] [ c b = - + escape z G g s down enter "
    "x escape i escape o enter escape escape m escape r tab escape v escape Y escape ? escape : escape T n"
)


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
async def test_one_cursor_drives_the_panes(demo):
    async with exploring(demo) as user:
        await user.press("down")
        assert "spaces  12 → 11" in user.text
        await user.press("tab", "down", "down", "down")
        assert "· err ·" in user.text and "▸ 5 med" in user.text
        await user.press("c")
        assert "throw" in user.selected
        await user.press("escape")
        assert "booking is undefined" in user.selected


@on_screen
async def test_scrolling_reaches_every_event_once_through_sliding_windows(folder):
    async with exploring(folder(stream_of(*((n // 640, "mark", {"label": n}) for n in range(1300)))), (80, 24)) as user:
        explorer, seen = user.app.screen, [1]
        assert "Events 1–500 of 1,300" in user.text
        for _ in range(1299):
            explorer.action_step(1)
            seen.append(explorer.event)
            assert len(explorer.events.lines) <= 500
        assert seen == list(range(1, 1301))
        await user.press("g", "]")
        assert "Events 501–1,000 of 1,300" in user.text
        await user.press("]", "]")
        assert "Events 1,001–1,300 of 1,300" in user.text and "last window" in user.text


@on_screen
async def test_folds_open_and_never_trap_the_cursor(folder):
    noise = ((0, "con", {"msg": f"tick {n}"}) for n in range(1200))
    async with exploring(folder(stream_of(*noise, (1, "mark", {"label": "end"})))) as user:
        assert "×500" in user.selected
        await user.press("enter", "down")
        assert "tick 1 " in user.selected
        await user.press("escape", *["down"] * 5)
        assert "end" in user.selected


@on_screen
async def test_search_as_you_type_and_step_through_hits(demo):
    async with exploring(demo) as user:
        await user.press("/")
        await user.type("pay nwo")
        assert "Nothing found" in user.text
        await user.press("ctrl+u")
        await user.type("clikc pay")
        assert 'click "Pay now"' in user.text and "×2" in user.text
        await user.press("enter")
        first = user.selected
        await user.press("n")
        assert "Pay now" in user.selected and user.selected != first and "repeat 2 of 2" in user.text
        await user.press("N")
        assert user.selected == first
        await user.press("/", "tab")
        await user.type("createBooking")
        await user.press("enter")
        assert "throw" in user.selected


@on_screen
async def test_a_hit_among_the_hidden_events_still_shows(demo):
    async with exploring(demo) as user:
        await user.answer("/", "scroll 1244")
        assert "scroll" in user.selected and "hidden" in user.selected


@on_screen
async def test_filters_and_their_keys(demo):
    async with exploring(demo) as user:
        await user.press("=")
        assert "Events 1–7 of 7 · 2,699 filtered out" in user.text
        await user.press("-")
        assert "Events 1–6 of 6" in user.text
        await user.answer("f", "level:loud")
        assert "`level:loud` (column 1)" in user.text
        await user.press("escape", "escape", "b")
        assert "of 2,706" in user.text


@on_screen
async def test_errors_times_and_the_way_back(demo):
    async with exploring(demo, at="+1s") as user:
        assert "09:35:01.4" in user.selected
        await user.press("e")
        assert "422" in user.selected
        await user.answer("t", "09:36:36")
        assert "09:36:36" in user.selected
        await user.pilot.click("#timeline", offset=(60, 1))
        await user.rest()
        assert "09:35:5" in user.selected
        await user.press("escape", "escape", "z")
        assert "422" in user.selected and "+1:39.41" in user.selected and "since start" in user.text


@on_screen
async def test_at_80x24_enter_opens_the_detail_with_find_and_paths(demo):
    async with exploring(demo, (80, 24)) as user:
        assert "Detail" not in user.text
        await user.press("enter")
        await user.answer("/", '"fn"')
        await user.press("n", "y")
        assert "d.error.frames.1.fn" in user.text and user.app.clipboard == "createBooking"
        await user.press("tab", "g", "enter")
        assert "Trace" in user.text and "Pay now" in user.selected
        await user.press("escape")
        assert "Candidates 6" in user.text


@on_screen
async def test_a_line_of_megabytes_scrolls(folder):
    stack = "".join(f"at f{n} (a.js:1:1)\n" for n in range(250_000))
    async with exploring(folder(stream_of((0, "err", {"msg": "x" * 100_000, "stk": stack})))) as user:
        await user.press("enter", "G")
        assert "at f249999 (a.js:1:1)" in user.text


@on_screen
async def test_hostile_and_wide_text_keeps_the_columns(folder):
    session = recorder(app=HOSTILE)
    session.click("a", "注文を確定する" * 9)
    session.rank(session.emit("err", {"msg": HOSTILE}, 2), "x", HOSTILE, "high")
    async with exploring(folder(session.files()), (200, 40)) as user:
        assert r"[/x] user[password] [@click=app.quit]x[/] \x1b]0;title\x07 \x9b2J \u202e \ud83d" in user.text
        assert {cell_len(row) for row in user.text.split("\n")} == {200}


@on_screen
async def test_story_files_environment_and_comparison(demo, folder):
    async with exploring(demo, (80, 24)) as user:
        await user.press("s", "down", "down", "enter")
        assert "Find sailings" in user.selected
        await user.press("i")
        assert "c93d7aa" in user.text and "Firefox" in user.text
        await user.press("o")
        assert "cold" in user.text and "Start with manifest.json" in user.text
        await user.press("enter")
        assert "# Candidates" in user.text
        await user.answer("d", folder(demo_files(passing=True)))
        await user.answer("/", "201 in B")
        await user.press("enter")
        assert "← 500" in user.selected


@on_screen
async def test_copying_warns_of_findings_and_the_report_is_masked(mcec, tmp_path):
    async with exploring(mcec) as user:
        await user.answer("/", "ingrid")
        await user.press("y")
        assert "Ingrid Halvorsen" in user.app.clipboard and "holds: typed text" in user.text
        await user.press("m", "y")
        assert user.app.clipboard.startswith("# Bug report") and "Ingrid" not in user.app.clipboard
        await user.answer("w", tmp_path / "ticket.md")
        assert (tmp_path / "ticket.md").read_text() == user.app.clipboard


@on_screen
async def test_pictures_show_scroll_and_save(mcec, tmp_path):
    async with exploring(mcec, (80, 24)) as user:
        await user.press("v")
        assert "failure-capture.png · 2 of 2 · 228×136 · fitted" in user.text and "▀" * 70 in user.text
        await user.press("enter", "right")
        assert "full size" in user.text and user.app.screen._view.corner == (86, 46)
        await user.answer("w", tmp_path / "saved.png")
        assert (tmp_path / "saved.png").read_bytes() == demo_files("mcec")["failure-capture.png"]


@on_screen
async def test_an_incident_of_an_array_is_saved_and_its_commands_copied(folder, tmp_path):
    async with exploring(folder({"all.json": json.dumps([incident(), incident(429)])}) / "all.json") as user:
        await user.press("down", "Y", "down", "down", "down", "enter")
        assert user.app.clipboard == "pikopod reproduce ./incident-fp_3c8e51a0d429.json"
        await user.answer("w", tmp_path / "one.json")
        assert json.loads((tmp_path / "one.json").read_bytes()) == incident(429)


@on_screen
async def test_reviewing_revealing_keeping_adding_and_scrubbing(folder, tmp_path):
    picture = demo_files("mcec")["screenshot.png"]
    async with exploring(folder(demo_files() | {"a.png": picture, "b.png": picture})) as user:
        await user.press("r", "down", "down")
        assert "signed in as [EMAIL-1]" in user.text and "tulloch" not in user.text and "free text value" in user.text
        await user.press("v", "space")
        assert "signed in as morag.tulloch@example.com" in user.text and "kept" in user.selected
        await user.press("enter")
        assert "signed in as" in user.selected
        await user.press("r")
        await user.answer("a", "Tiree")
        await user.press("G", "enter")
        assert "b.png · 1 of 1" in user.text
        await user.press("escape", "space")
        await user.answer("w", tmp_path / "copy")
        assert "An audit of the copy found nothing" in user.text
    copy = contents(tmp_path / "copy")
    assert b"morag.tulloch@" in copy[LOG] and b"Tiree" not in copy[LOG] and "b.png" in copy and "a.png" not in copy


@on_screen
async def test_the_palette_and_help_come_from_the_table_of_keys(demo):
    async with exploring(demo) as user:
        await user.answer(":", "plain wrods")
        assert "Story" in user.text
        await user.press("escape", "?")
        assert "Next window of 500 events" in user.text


@pytest.mark.parametrize("size", [(80, 24), (1, 1), (20, 6), (101, 12)])
@on_screen
async def test_no_size_crashes_and_ascii_stays_ascii(mcec, size):
    async with exploring(mcec, size, ascii_only=True) as user:
        for key in TOUR.split():
            await user.press(key)
            assert user.text.isascii()
        await user.pilot.resize_terminal(120, 40)
        await user.sees("labelsmith-print")


@pytest.mark.parametrize(("format_", "seed"), [("crumbtrail", 5), ("crumbtrail", 6), ("mcec", 5), ("pikopod", 1)])
@on_screen
async def test_a_mutated_bundle_survives_every_key(folder, format_, seed):
    try:
        async with exploring(folder(mutated(format_, seed))) as user:
            await user.press(*TOUR.split())
            assert "q quit" in user.text or "Search first" in user.text
    except TrailviewError as refusal:
        assert format_ == "pikopod", refusal
