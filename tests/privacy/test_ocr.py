"""`audit --ocr` and `scrub --ocr`, with the real engine."""

import base64
import io
import json

import pytest
from PIL import Image, PngImagePlugin

from tests.support.drawing import box_of, drawn, saved, screenshot, webm
from tests.support.extras import needs_media, uninstall_extras
from tests.support.samples import contents, demo_files
from trailview.media.engine import Engine
from trailview.model.privacy import RECEIPT
from trailview.privacy.pictures import painting

ADDRESS = "ingrid.vrabec@corp.example"
CARD = "4539 1488 0343 6467"
LINES = ["Payment was refused", f"Receipt sent to {ADDRESS} today", ("Card", CARD)]
EVENTS = {"events.ndjson": '{"t":1700000000000,"k":"con","d":{"lv":"log","args":["started"]}}\n'}


def opened(data):
    return Image.open(io.BytesIO(data))


def is_solid(data, box):
    return len(opened(data).convert("RGB").crop(box).getcolors(1 << 24)) == 1


def previews(audit):
    return {finding["preview"] for finding in audit["findings"]}


@pytest.mark.parametrize("command", ["audit", "remains"])
def test_without_the_extra_one_line_says_how_to_install_it(cli, demo, monkeypatch, command):
    uninstall_extras(monkeypatch)
    assert "pip install '.[media]'" in cli.refusal(command, demo, "--ocr")


@needs_media
def test_findings_have_their_boxes_and_a_picture_that_was_read_is_checked(cli, folder):
    audit = cli.json("audit", folder(EVENTS | {"shot": screenshot(LINES)}), "--ocr", "--reveal", code=1)
    assert previews(audit) == {ADDRESS, CARD} and audit["unchecked"] == [] and audit["picturesRead"] == 1
    (found,) = [finding["boxes"][0] for finding in audit["findings"] if finding["preview"] == CARD]
    assert all(abs(one - other) < 12 for one, other in zip(found, box_of(CARD, LINES), strict=True))


@needs_media
def test_a_copy_is_painted_bare_of_metadata_and_passes_an_audit(cli, folder, scrubbed):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Ingrid Vrabec")
    bundle = folder(EVENTS | {"a.png": saved(drawn(LINES), pnginfo=notes) + b"and after its end"})
    assert "metadata" in cli.json("audit", bundle, "--ocr", code=1)["unchecked"][0]["reason"]
    copy = scrubbed(bundle, "--ocr", "--keep-media")
    picture = contents(copy)["a.png"]
    assert is_solid(picture, box_of(ADDRESS, LINES)) and is_solid(picture, box_of(CARD, LINES))
    assert not is_solid(picture, box_of("Payment", LINES)) and not is_solid(picture, box_of("Receipt", LINES))
    assert b"Vrabec" not in picture and b"after its end" not in picture
    receipt = json.loads(contents(copy)[RECEIPT])
    assert receipt["pictures"] == [{"file": "a.png", "painted": 2}] and "Faces" in receipt["caveats"][0]
    assert "may remain" in cli("audit", copy, "--ocr").out


@needs_media
def test_a_turned_photograph_is_read_upright_and_stays_a_jpeg(folder, scrubbed):
    exif = Image.Exif()
    exif[0x0112] = 6  # Orientation.
    photograph = saved(drawn(LINES).rotate(90, expand=True), "JPEG", exif=exif, comment="by Vrabec")
    picture = contents(scrubbed(folder(EVENTS | {"a.jpg": photograph}), "--ocr", "--keep-media"))["a.jpg"]
    darkest, lightest = opened(picture).convert("L").crop(box_of(ADDRESS, LINES)).getextrema()
    assert lightest - darkest < 16 and opened(picture).format == "JPEG"
    assert not opened(picture).getexif() and b"Vrabec" not in picture


@needs_media
def test_text_on_transparency_and_far_down_a_long_page_is_read(cli, folder):
    page = Image.new("RGB", (720, 2600), "white")
    page.paste(drawn([CARD]), (0, 1165))  # Across the edge of a strip.
    files = {"clear.png": screenshot([ADDRESS], mode="RGBA", paper=(0, 0, 0, 0)), "long.webp": saved(page, "WEBP")}
    audit = cli.json("audit", folder(EVENTS | files), "--ocr", "--reveal", code=1)
    assert sorted(finding["preview"] for finding in audit["findings"]) == [CARD, ADDRESS]


@needs_media
def test_a_picture_inside_a_transcript_is_painted_where_it_stands(cli, folder, scrubbed):
    files = demo_files("mcec")
    answer = {"content": [{"type": "image", "data": base64.b64encode(screenshot(LINES)).decode()}]}
    record = {"ts": "2026-07-09T09:43:00Z", "direction": "response", "payload": {"id": 99, "result": answer}}
    files["tool-calls.jsonl"] += json.dumps(record).encode() + b"\n"
    copy = scrubbed(folder(files), "--ocr", "--keep-media")
    kept = json.loads(contents(copy)["tool-calls.jsonl"].splitlines()[-1])["payload"]["result"]["content"][0]["data"]
    assert is_solid(base64.b64decode(kept), box_of(ADDRESS, LINES))
    assert ADDRESS not in previews(cli.json("audit", copy, "--ocr", "--reveal", code=None))


@needs_media
def test_without_keep_media_pictures_go_and_what_they_show_goes_from_the_text(folder, scrubbed):
    inside = base64.b64encode(screenshot(["Nothing much"])).decode()
    files = {"a.png": screenshot(LINES), "notes.txt": f"see /u/ingrid-vrabec\ndata:image/png;base64,{inside}\n"}
    copy = contents(scrubbed(folder(EVENTS | files), "--ocr"))
    assert "a.png" not in copy and copy["notes.txt"] == b"see /u/[NAME-1]\ndata:image/png;base64,[IMAGE-1]\n"


@needs_media
def test_video_and_gifs_are_read_where_they_differ_and_never_painted(cli, folder, tmp_path):
    frames = [drawn(LINES[:1])] * 4 + [drawn(LINES[:2])] * 4
    gif = saved(frames[0], "GIF", save_all=True, append_images=[drawn(LINES)], duration=900)
    bundle = folder(EVENTS | {"recording.webm": webm(frames), "a.gif": gif})
    audit = cli.json("audit", bundle, "--ocr", "--reveal", code=1)
    in_video = [(each["preview"], each["frame"], each["ms"]) for each in audit["findings"] if "webm" in each["file"]]
    assert in_video == [(ADDRESS, 4, 2000)] and CARD in previews(audit)
    reasons = {entry["file"]: entry["reason"] for entry in audit["unchecked"]}
    assert "2 of 8 frames" in reasons["recording.webm"] and "not fully checked" in reasons["a.gif"]
    said = cli("scrub", bundle, "--out", tmp_path / "copy", "--ocr", "--keep-media").out
    assert "still show 2 values" in said and "holds none" not in said
    assert all(contents(tmp_path / "copy")[name] == contents(bundle)[name] for name in ("a.gif", "recording.webm"))


@needs_media
def test_what_cannot_be_decoded_stays_unchecked_with_its_cause(cli, folder):
    playlist = "#EXTM3U\n#EXTINF:1,\nfile:///etc/hostname\n"
    files = {"a.png": screenshot(LINES)[:300], "b.webm": b"\x1a\x45\xdf\xa3" + b"\1" * 99, "c.webm": playlist}
    unchecked = cli.json("audit", folder(EVENTS | files), "--ocr", code=3)["unchecked"]
    assert ["broken" in entry["reason"] for entry in unchecked] == [True, True, False]


@needs_media
def test_a_cut_off_picture_cannot_be_painted_and_is_left_out(folder, scrubbed):
    bundle = folder(EVENTS | {"a.png": screenshot(LINES)[:-500]})
    assert "a.png" not in contents(scrubbed(bundle, "--ocr", "--keep-media"))


@needs_media
def test_pictures_of_odd_shapes_are_read(cli, folder):
    sizes = [(1, 1), (9000, 1), (1, 3000), (5000, 20)]
    files = {f"{number}.png": saved(Image.new("RGB", size)) for number, size in enumerate(sizes)}
    assert cli.json("audit", folder(EVENTS | files), "--ocr")["picturesRead"] == len(sizes)


@needs_media
def test_a_picture_that_painting_does_not_clear_is_left_out(cli, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(painting, "_paint", lambda _canvas, _marks: None)
    bundle = folder(EVENTS | {"a.png": screenshot(LINES)})
    (omitted,) = cli.json("scrub", bundle, "--out", tmp_path / "copy", "--ocr", "--keep-media")["omitted"]
    assert "after painting" in omitted["reason"] and "a.png" not in contents(tmp_path / "copy")


@needs_media
def test_each_distinct_picture_is_read_once(folder, scrubbed, monkeypatch):
    sizes = []
    read = Engine.read
    monkeypatch.setattr(Engine, "read", lambda engine, image: sizes.append(image.size) or read(engine, image))
    picture = drawn(["Nothing much"])
    files = {"a.png": saved(picture), "b.bmp": saved(picture, "BMP"), "c.txt": base64.b64encode(saved(picture))}
    scrubbed(folder(EVENTS | files), "--ocr", "--keep-media")
    assert sizes == [picture.size]


@needs_media
def test_a_folder_of_bundles(cli, folder, tmp_path):
    folder(demo_files() | {"a.png": screenshot(LINES)}, "root/one")
    folder(demo_files(), "root/two")
    one, _two = cli.json("audit", tmp_path / "root", "--ocr", code=1)["bundles"]
    assert len([finding for finding in one["findings"] if "boxes" in finding]) == 2
