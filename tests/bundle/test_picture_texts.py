"""A failure's screenshot in `explain` and in the report, and `search --ocr`."""

import pytest

from tests.support.drawing import drawn, saved, screenshot
from tests.support.extras import needs_media, uninstall_extras
from tests.support.picture_text import FakeOcr, failed_run
from trailview.formats.mcec.demo import Runner


@pytest.fixture
def ocr(monkeypatch):
    return FakeOcr(monkeypatch)


@pytest.fixture
def files(ocr):
    return failed_run(ocr.screenshot("Timetable"), ocr.screenshot("Timetable", "", "The disk is", "read-only."))


def report(cli, path, *options):
    return cli("export", path, "--format", "md", *options).out


def test_explain_names_the_screenshot_without_reading_it(cli, folder, ocr, files):
    path = folder(files)
    assert "screenshot   after.png" in cli("explain", path).out
    assert cli.json("explain", path)["failures"][0]["screenshot"] == "after.png"
    assert ocr.readings == []


def test_a_run_that_failed_in_no_step_has_its_last_screenshot(cli, folder, ocr):
    run = Runner()
    run.capture("first.png", ocr.screenshot("Timetable"))
    run.capture("last.png", ocr.screenshot("Timetable", "Licence missing"))
    assert "Licence missing" in report(cli, folder(run.files(passed=False)))


def test_a_screenshot_that_no_call_names_is_quoted_without_a_time(cli, folder, ocr):
    run = Runner()
    run.step("save", "fail")
    text = report(cli, folder(run.files(passed=False) | {"desk.png": ocr.screenshot("Licence missing")}))
    assert "`desk.png`, taken at an unknown time" in text and "Licence missing" in text


def test_the_report_quotes_what_is_new(cli, folder, files):
    text = report(cli, folder(files))
    assert "Screenshot: `after.png`, taken 150 ms after the failure" in text
    assert "Read by OCR, and new since `before.png`" in text
    assert "     The disk is\n     read-only.\n" in text
    assert "Timetable" not in text and "1 other line left out" in text


def test_the_reports_quote_is_inert_and_masked(cli, folder, ocr):
    after = ocr.screenshot("No mail for kari@fjordmail.no", "``` \x1b[2J gone")
    path = folder(failed_run(ocr.screenshot(), after))
    text = report(cli, path)
    assert "No mail for" in text and "kari@" not in text
    assert "\x1b" not in text and "````text" in text
    assert "kari@fjordmail.no" in report(cli, path, "--reveal")


def test_a_broken_screenshot_is_said_to_be_so(cli, folder, files):
    assert "Not read: `This image is broken" in report(cli, folder(files | {"after.png": b"cut"}))
    assert "read-only." in report(cli, folder(files | {"before.png": b"cut"}))


def test_without_the_extra_there_is_the_name_and_advice(cli, mcec, monkeypatch):
    uninstall_extras(monkeypatch)
    text = report(cli, mcec)
    assert "`failure-capture.png`" in text and "pip install '.[media]'" in text
    assert "pip install '.[media]'" in cli.refusal("search", mcec, "tray", "--ocr")


def test_a_hit_has_its_picture_and_the_time_of_its_capture(cli, folder, files):
    path = folder(files)
    (hit,) = cli.json("search", path, "disk is read-only", "--ocr")["hits"]
    assert hit["picture"] == "after.png"
    assert hit["t"] == cli.every_event(path)[-1]["t"]
    assert "The disk is read-only.  in after.png" in cli("search", path, "disk is read-only", "--ocr").out


def test_pictures_inside_the_transcript_and_loose_ones_are_searched(cli, folder, ocr, files):
    path = folder(files | {"after.png": None, "more/loose.png": ocr.screenshot("Disk tools")})
    hits = {hit["picture"]: hit["t"] for hit in cli.json("search", path, "disk", "--ocr")["hits"]}
    assert hits.keys() == {"tool-calls.jsonl line 4", "more/loose.png"}
    assert hits["more/loose.png"] is None


def test_an_overwritten_screenshot_is_found_in_its_answer(cli, folder, ocr):
    run = Runner()
    run.capture("shot.png", ocr.screenshot("Harbour one"))
    run.capture("shot.png", ocr.screenshot("Harbour two"))
    hits = cli.json("search", folder(run.files(passed=True)), "harbour", "--ocr")["hits"]
    found = {hit["picture"]: hit["text"] for hit in hits}
    assert found == {"tool-calls.jsonl line 2": "Harbour one", "shot.png": "Harbour two"}


def test_what_was_not_searched_is_counted(cli, folder, files):
    first, *others = [drawn([f"frame {number}"]) for number in range(12)]
    animation = saved(first, "GIF", save_all=True, append_images=others)
    path = folder(files | {"cut.png": b"cut", "run.webm": b"", "run.gif": animation})
    notices = cli("search", path, "disk", "--ocr").err
    assert "1 picture could not be read (cut.png)" in notices
    assert "1 video not searched (run.webm)" in notices
    assert "1 animation searched in only 8 frames (run.gif)" in notices


def test_the_hint_names_ocr_only_where_there_are_pictures(cli, mcec, pikopod):
    assert "--ocr" in cli("search", mcec, "zzzz", code=1).err
    assert "--ocr" not in cli("search", pikopod, "zzzz", code=1).err


@needs_media
def test_real_ocr_finds_a_wrapped_phrase(cli, folder):
    path = folder(failed_run(screenshot([]), screenshot(["The printer has run", "out of labels"])))
    assert cli.json("search", path, "run out of labels", "--ocr")["hits"][0]["picture"] == "after.png"
