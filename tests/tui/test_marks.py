"""Marks in the explorer."""

import io
import sys

import pytest

from tests.support.notes import remarks_in, write_notes
from tests.support.samples import LOG, append, contents, demo_files, error_line, recorder, stream_of
from tests.support.screen import exploring, on_screen
from tests.support.sessions import write_root

SMALL = (80, 24)


@pytest.fixture
def notes(tmp_path):
    return tmp_path / "notes.json"


@on_screen
async def test_from_a_mark_to_a_scrubbed_copy_and_a_ticket(demo, tmp_path):
    before = contents(demo)
    async with exploring(demo, SMALL) as user:
        await user.answer("M", "Paid, says morag.tulloch@example.com")
        assert "◆ You: Paid, says" in user.text and "◆" in user.text.split("\n")[3]
        await user.press("r")
        await user.answer("w", tmp_path / "copy.zip")
        assert "1 mark for the recipient" in user.text
        await user.press("escape", "escape", "m", "y")
        assert "- Remark: `Paid, says [EMAIL-1]`" in user.app.clipboard
    assert contents(demo) == before

    async with exploring(tmp_path / "copy.zip", SMALL) as user:
        assert "1 mark by its sender" in user.message
        await user.press("}", "enter")
        assert user.selected == "◆ Sender: Paid, says [EMAIL-1]"
        await user.press("U")
        assert "the sender's" in user.message and "◆ Sender" in user.text


@on_screen
async def test_marking_editing_and_stepping_in_the_story(demo, notes):
    async with exploring(demo, SMALL, notes=notes) as user:
        await user.press("s")
        await user.answer("M", "starts")
        await user.press("G")
        await user.answer("M", "ends")
        await user.press("{")
        assert "◆ You: starts" in user.selected
        await user.press("M", "ctrl+e")
        await user.type(" well")
        await user.press("enter", "{")
        assert "◆ You: ends" in user.selected and remarks_in(notes) == ["ends", "starts well"]
        await user.press("U")
        assert "You: ends" not in user.text and remarks_in(notes) == ["starts well"]
    assert notes.stat().st_mode & 0o777 == 0o600


@on_screen
async def test_a_marked_event_is_neither_folded_nor_hidden(folder, notes):
    logs = [(at, "con", {"lv": "log", "args": ["tick"]}) for at in range(7)]
    path = folder(stream_of(*logs, (8, "hb", {}), (9, "mark", {"label": "end"})))
    write_notes(notes, {"event": 4, "remark": "in a fold"}, {"event": 8, "remark": "background"})
    async with exploring(path, notes=notes) as user:
        assert "You: in a fold" in user.text and "You: background" in user.text and user.text.count("×3") == 2
        await user.press("}", "}")
        assert user.message == "2 of 2 ◆ You: background"
        await user.press("U", "up")
        assert "Events 1–8 of 8" in user.text


@on_screen
async def test_quitting_asks_until_the_marks_are_saved(demo, notes, tmp_path):
    (tmp_path / "diary").write_text("dear diary")
    async with exploring(demo, SMALL) as user:
        await user.answer("M", "one")
        await user.press("q")
        assert "Discard the unsaved marks?" in user.text
        await user.press("escape")
        for name, cause in ((demo / "notes.json", "inside the bundle"), (tmp_path / "diary", "not a notes file")):
            await user.answer("S", name)
            assert cause in user.message
            await user.press("escape")
        await user.answer("S", notes)
        await user.press("e")
        await user.answer("M", "two")
        assert remarks_in(notes) == ["one", "two"] and user.app.screen.unsaved == []
    assert (tmp_path / "diary").read_text() == "dear diary"


@on_screen
async def test_no_answer_but_yes_loses_a_mark_and_ctrl_c_asks_once(demo):
    async with exploring(demo, SMALL) as user:
        await user.answer("M", "one")
        await user.answer("q", "S")
        assert "Nothing is saved yet. To save them: Esc, then S" in user.message
        await user.press("escape", "ctrl+c")
        assert "Discard the unsaved marks?" in user.text and user.app.return_code is None
        await user.press("ctrl+c")
    assert user.app.return_code == 130


@on_screen
async def test_the_report_is_one_key_from_the_scrubbed_copy(demo, tmp_path):
    async with exploring(demo, SMALL) as user:
        await user.answer("M", "look here")
        await user.press("r")
        await user.answer("w", tmp_path / "copy.zip")
        await user.sees("Scrubbed")
        await user.press("m")
        await user.sees("# Bug report")


@on_screen
async def test_saving_keeps_what_others_wrote_and_never_replaces_another_file(demo, notes):
    async with exploring(demo, notes=notes) as user:
        write_notes(notes, {"event": 1, "session": "other", "remark": "theirs"}, {"event": 10**9, "remark": "lost"})
        await user.answer("M", "ours")
        assert remarks_in(notes) == ["theirs", "lost", "ours"] and "fits 1 mark" in user.text
        notes.write_text("something else")
        await user.press("U")
        assert "Not saved" in user.message and notes.read_text() == "something else"
        await user.press("q")
        assert "Discard the unsaved marks?" in user.text


@on_screen
async def test_one_file_holds_the_marks_of_the_pickers_sessions(folder, notes, tmp_path):
    async with exploring(write_root(folder, tmp_path) / "acme") as user:
        await user.press("enter")
        await user.answer("M", "first")
        await user.press("escape")
        assert "Discard the unsaved marks?" in user.text
        await user.press("escape")
        await user.answer("S", notes)
        await user.press("escape", "down", "enter")
        assert "◆" not in user.text
        await user.answer("M", "second")
        assert remarks_in(notes) == ["first", "second"]


@on_screen
async def test_a_mark_stays_while_following_and_finalizing(folder):
    session = recorder()
    session.click("open", "Open")
    path = folder(session.live_files())
    async with exploring(path, follow=True) as user:
        await user.answer("M", "watch this")
        append(path, error_line(2000, "first"))
        await user.sees("Events 1–2 of 2")
        session.rank(session.emit("err", {"msg": "first"}, 1100), "uncaught_error", "Ranked at last", "high")
        for name, data in session.files().items():
            if name != LOG:
                (path / name).write_bytes(data)
        await user.sees("Ranked at last")
        await user.press("}")
        assert "Open" in user.selected and "You: watch this" in user.selected


@on_screen
async def test_the_menu_offers_the_command_for_this_place(demo):
    async with exploring(demo) as user:
        await user.press("Y", "pagedown", "enter")
        assert user.app.clipboard == f"trailview open {demo} --at @{user.state.cursor.event}"


@on_screen
async def test_standard_input_has_no_such_command(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(demo_files()["events.ndjson.zst"])))
    async with exploring("-") as user:
        await user.press("Y")
        assert "The report" in user.text and "trailview open" not in user.text
