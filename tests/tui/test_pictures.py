"""The picture view: zoom, outlines, a picture's text, and video."""

import json

import pytest
from PIL import Image

from tests.support.drawing import drawn, saved, screenshot, webm
from tests.support.extras import needs_media, uninstall_extras
from tests.support.samples import START, demo_files, recorder, tarred, zipped
from tests.support.screen import exploring, hold_back, on_screen
from trailview.media.reading import PictureReader
from trailview.model.attachments import Picture
from trailview.model.pictures import Box, Outline, TextRun

SMALL = (80, 24)
VIDEO = "recording.webm"
DIALOG = (TextRun("Save failed", Box(20, 20, 108, 36)), TextRun("The disk is \x1b[2Jfull", Box(52, 50, 188, 66)))
BLANK = saved(Image.new("RGB", (1280, 720), "white"))


@pytest.fixture(scope="module")
def video():
    """Two frames a second, for six seconds."""
    return webm([Image.new("RGB", (64, 48), (number * 20, 0, 0)) for number in range(12)])


def session_with(files, *, says_when=True):
    """The video runs from its second 2 to its second 8."""
    session = recorder(start=START)
    session.emit("mark", {"label": "before"})
    session.emit("media.video" if says_when else "mark", {"state": "recording"}, 2000)
    session.emit("mark", {"label": "during"}, 2600)
    session.emit("media.video" if says_when else "mark", {"state": "stopped"}, 3400)
    session.emit("mark", {"label": "after"}, 4500)
    return session.files() | files


def reads(monkeypatch, text):
    monkeypatch.setattr("trailview.optional.find_spec", lambda module: module)
    monkeypatch.setattr(PictureReader, "read", lambda _self, _image, _progress: text)


async def show(user, picture):
    """As the review does."""
    user.app.screen._launcher.show_pictures([picture])
    await user.rest()


# Zoom


@on_screen
async def test_pictures_show_scroll_and_save(mcec, tmp_path):
    async with exploring(mcec, SMALL) as user:
        await user.press("v")
        assert "failure-capture.png · 2 of 2 · 228×136 · fitted" in user.text and "━" not in user.text
        await user.press("+")
        assert "zoom 50%" in user.text
        await user.press("-", "enter")
        middle = user.app.screen.view.lens.shown
        await user.press("right")
        assert "full size" in user.text and user.app.screen.view.lens.shown == middle.translate((12, 0))
        assert "─━" in user.text and "━─" in user.text and "┃" in user.text
        await user.answer("w", tmp_path / "saved.png")
        assert (tmp_path / "saved.png").read_bytes() == demo_files("mcec")["failure-capture.png"]


# Outlines


@pytest.mark.parametrize(("ascii_only", "corner"), [(False, "╭─"), (True, "+-")])
@on_screen
async def test_outlines_are_stepped_through_and_show_at_every_zoom(demo, ascii_only, corner):
    outlines = (Outline(Box(1200, 700, 1280, 720), "EMAIL-1"), Outline(Box(100, 100, 140, 112), "CARD-1"))
    async with exploring(demo, SMALL, ascii_only=ascii_only) as user:
        await show(user, Picture("a.png", lambda: BLANK, outlines))
        assert "EMAIL-1 finding 1 of 2" in user.text and "zoom 50%" in user.text and corner in user.text
        await user.press("tab", "+", "+")
        assert "CARD-1 finding 2 of 2" in user.text
        while "fitted" not in user.text:
            assert corner in user.text
            await user.press("-")
        assert user.text.count(corner) >= 2


@needs_media
@on_screen
async def test_an_outline_leads_to_its_frame_of_a_video(demo, video):
    box = Box(10, 10, 30, 20)
    async with exploring(demo, SMALL) as user:
        await show(user, Picture("unnamed", lambda: video, (Outline(box, "KEY-1", 7), Outline(box, "KEY-2", 3))))
        assert "KEY-1 finding 1 of 2 · frame 8 · 0:03.500" in user.text and "╭" in user.text
        await user.press("tab")
        assert "KEY-2 finding 2 of 2 · frame 4" in user.text
        await user.press("n")
        assert "KEY-2" not in user.text and "╭" not in user.text


# Text


@needs_media
@on_screen
async def test_two_keys_read_a_screenshot(folder):
    async with exploring(folder(session_with({"a.png": screenshot(["The printer is offline"])})), SMALL) as user:
        await user.press("v")
        assert "t text" in user.message
        await user.press("t")
        assert "The printer is offline" in user.text and "may be misread" in user.text


@on_screen
async def test_the_text_is_found_copied_and_shown_in_the_picture(mcec, monkeypatch):
    reads(monkeypatch, DIALOG)
    async with exploring(mcec, SMALL) as user:
        await user.press("v", "t", "y")
        assert user.app.clipboard == "Save failed" and r"\x1b[2Jfull" in user.text
        await user.answer("/", "DISK")
        assert "The disk" in user.selected
        await user.press("Y", "enter")
        assert user.app.clipboard.startswith("Save failed\n    The disk")
        await user.press("enter")
        assert "zoom 50%" in user.text


@on_screen
async def test_a_frame_without_text_says_so(folder, monkeypatch):
    reads(monkeypatch, ())
    gif = saved(drawn(["a"]), "GIF", save_all=True, append_images=[drawn(["b"])])
    async with exploring(folder(session_with({"a.gif": gif})), SMALL) as user:
        await user.press("v", "n", "t")
        assert "Text in a.gif, frame 2 of 2" in user.text and "No text was found" in user.text


@on_screen
async def test_reading_is_cancelled_with_escape(mcec, monkeypatch):
    reads(monkeypatch, DIALOG)
    async with exploring(mcec, SMALL) as user:
        hold_back(monkeypatch, PictureReader, "read")  # Only now, since the failure's detail reads it too.
        await user.send("v", "t")
        await user.sees("Esc cancels")
        await user.press("escape")
        assert "fitted" in user.text


@on_screen
async def test_without_the_extra_one_line_says_how_to_get_it(folder, monkeypatch):
    uninstall_extras(monkeypatch)
    async with exploring(folder(session_with({"a.png": BLANK, VIDEO: b"\x1a\x45\xdf\xa3"})), SMALL) as user:
        await user.press("v", "t")
        assert user.message.endswith("pip install '.[media]'") and user.app.screen.footer.size.height == 1
        await user.press("v")
        assert "Video needs an extra; in trailview's clone, run: pip install '.[media]'" in user.text


# Video


@needs_media
@pytest.mark.parametrize("packed", [zipped, lambda files: tarred(files, mode="w:gz")])
@on_screen
async def test_the_video_opens_at_the_cursor_and_is_stepped_through(tmp_path, video, packed):
    (tmp_path / "bundle").write_bytes(packed(session_with({VIDEO: video})))
    async with exploring(tmp_path / "bundle", SMALL) as user:
        assert "v video" in user.message
        await user.answer("t", "@3")
        await user.press("v")
        assert f"frame 6 · 0:02.500 · {user.state.clock.stamp(START + 4500)}" in user.text
        for key, frame in [("n", "7 "), (".", "9 "), ("N", "8 "), (",", "6 "), (">", "12 of 12"), ("<", "1 of 12")]:
            await user.press(key)
            assert f"frame {frame}" in user.text
        await user.press("G")
        await user.answer("w", tmp_path / "frame.png")
        assert Image.open(tmp_path / "frame.png").getpixel((9, 9))[0] == pytest.approx(220, abs=8)


@needs_media
@pytest.mark.parametrize(("event", "said"), [("@1", "2.0 s before the video"), ("@4", "t text"), ("@5", "5.0 s after")])
@on_screen
async def test_a_cursor_outside_the_video_is_called_that(folder, video, event, said):
    async with exploring(folder(session_with({VIDEO: video})), SMALL) as user:
        await user.answer("t", event)
        await user.press("v")
        assert said in user.message


@needs_media
@on_screen
async def test_a_start_that_was_not_recorded_is_marked_as_inferred(folder, video):
    async with exploring(folder(session_with({VIDEO: video}, says_when=False)), SMALL) as user:
        await user.answer("t", "@3")
        await user.press("v")
        assert "0:04.500 · ~" in user.text and "if it began with the session" in user.text


@needs_media
@on_screen
async def test_the_nearest_still_comes_first_and_the_video_is_a_key_away(folder, video):
    files = session_with({VIDEO: video, "frames/a.png": BLANK, "frames/b.png": BLANK})
    frames = [{"t": START, "file": "a.png"}, {"t": START + 4000, "file": "frames/b.png"}, {"file": "c.png"}]
    files["index.json"] = json.dumps(json.loads(files["index.json"]) | {"frames": frames})
    async with exploring(folder(files), SMALL) as user:
        await user.answer("t", "@3")
        await user.press("v")
        assert "frames/b.png" in user.text and user.state.clock.stamp(START + 4000) in user.text
        await user.press("v")
        assert VIDEO in user.text and "frame 6" in user.text
        await user.press("v")
        assert "frames/b.png" in user.text


@needs_media
@pytest.mark.parametrize("name", [VIDEO, "audio.webm"])
@on_screen
async def test_enter_in_the_files_opens_a_video_or_says_why_not(folder, name):
    async with exploring(folder(session_with({name: b"nothing of the kind"})), SMALL) as user:
        await user.press("o")
        await user.answer("/", name)
        await user.press("enter", "n", ".", "t", "+", "tab", "G")
        assert f"{name} · 1 of 1" in user.text and "This video is broken" in user.text
