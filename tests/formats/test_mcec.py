import io
import json

import pytest
from PIL import Image

from tests.support.samples import demo_files, lines
from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.files.images import decode
from trailview.formats.mcec.calls import call_phrase
from trailview.formats.mcec.demo import Runner
from trailview.formats.mcec.records import Call

TRANSCRIPT = "tool-calls.jsonl"


def transcript(files):
    return [json.loads(line) for line in files[TRANSCRIPT].splitlines()]


def test_a_failed_runs_first_candidate_is_its_failing_step(cli, mcec):
    summary = cli.json("summary", mcec)
    assert (summary["verdict"], summary["eventCount"], summary["candidates"][0]["title"]) == (
        "fail",
        19,
        "Step print failed",
    )
    shown = cli("evidence", mcec, summary["candidates"][0]["id"]).out
    assert "the order is open" in shown and 'timeout wait-for "Label sent"' in shown and "no-target" not in shown
    (failure,) = cli.json("explain", mcec)["failures"]
    assert "'Label sent' did not appear" in failure["message"] and "wait-for" in failure["request"]


def test_a_tolerated_error_in_a_passing_run_is_no_failure(cli, folder):
    path = folder(demo_files("mcec", True))
    assert cli.json("summary", path)["candidates"] == cli.json("explain", path)["failures"] == []
    assert cli.json("window", path, "--filter", "level:warn")["count"] == 1


def test_a_failed_run_without_a_failing_step_has_its_last_observation(cli, folder):
    run = Runner()
    run.step("launch", "pass")
    assert "the order is open" in cli.json("explain", folder(run.files(passed=False)))["failures"][0]["message"]


def test_a_killed_run(cli, folder):
    entries = transcript(demo_files("mcec"))
    summary = cli.json("summary", folder({TRANSCRIPT: lines([*entries[:3], {"truncated": "cap"}])}))
    notices = " ".join(summary["notices"])
    assert (summary["verdict"], summary["id"], summary["eventCount"]) == ("unfinished", "9c41d07be2a5", 3)
    assert "never finished" in notices and "cut off" in notices and "1 call got no answer" in notices
    assert cli.json("summary", folder({}, "20260314-103500-0123456789ab"))["id"] == "0123456789ab"


def test_the_verdict_survives_a_broken_session_file(cli, folder):
    assert cli.json("summary", folder(demo_files("mcec") | {"session.json": "{"}))["verdict"] == "fail"


def test_a_missing_artifact_gets_a_notice(cli, folder):
    assert "screenshot.png" in cli.json("summary", folder(demo_files("mcec") | {"screenshot.png": None}))["notices"][0]


def test_bare_requests_and_old_envelopes(cli, folder):
    entries = transcript(demo_files("mcec"))[:4]
    for entry in entries[::2]:
        entry["payload"] = entry["payload"]["params"]
    entries[1]["payload"]["result"] = {"content": [{"type": "text", "text": '{"success":false,"error":"No window"}'}]}
    path = folder({TRANSCRIPT: lines(entries)})
    assert Bundle.open(path).events().fact(2).sentence == '← error query "Labelsmith" (No window)'
    assert [json.loads(line) for line in cli("export", path, "--format=jsonrpc").out.splitlines()] == [
        {"jsonrpc": "2.0", "id": id_, "method": "tools/call", "params": entries[0]["payload"]} for id_ in (1, 2)
    ]


def test_jsonrpc_stays_literal_and_warns(cli, mcec, demo):
    ending = cli("export", mcec, "--format=jsonrpc")
    assert list(map(json.loads, ending.out.splitlines())) == [
        entry["payload"] for entry in transcript(demo_files("mcec"))[::2]
    ]
    assert "audit findings: name" in ending.err and "Ingrid" not in ending.err
    assert "no JSON-RPC" in cli.refusal("export", demo, "--format=jsonrpc")


def test_a_picture_is_its_file_or_else_the_one_inside_the_answer(folder, mcec):
    files = demo_files("mcec")
    assert [picture.name for picture in Bundle.open(mcec).events().fact(5).pictures] == [
        "failure-capture.png",
        "screenshot.png",
    ]
    inside, _ = Bundle.open(folder(files | {"screenshot.png": None})).extras.pictures()
    assert inside.name == f"{TRANSCRIPT} line 8" and inside.read() == files["screenshot.png"]


def encoded(image, format_, **options):
    file = io.BytesIO()
    image.save(file, format_, **options)
    return file.getvalue()


def test_gif_frames_and_jpeg():
    red, blue = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    second = decode(encoded(red, "GIF", save_all=True, append_images=[blue]), 1)
    assert (second.frames, second.image.getpixel((0, 0))) == (2, (0, 0, 255))
    assert decode(encoded(red, "JPEG")).format == "JPEG"


def test_broken_foreign_and_huge_images_get_a_message():
    for data, message in (
        (demo_files("mcec")["screenshot.png"][:200], "broken"),
        (encoded(Image.new("RGB", (2, 2)), "TIFF"), "no PNG, JPEG, GIF"),
        (encoded(Image.new("1", (9000, 9000)), "PNG"), "80 megapixels"),
    ):
        with pytest.raises(TrailviewError, match=message):
            decode(data)


@pytest.mark.parametrize("session", ['{"steps": [{"na', '{"passed": false, "steps": "lost"}'])
@pytest.mark.parametrize(
    ("report_line", "message"),
    [
        ("- Failing step: **print**; no label\r\n", "Step print failed: no label"),
        ("- Failing step: **print** — no label\n", "Step print failed: no label"),
        ("", "The run failed, and its steps could not be read"),
    ],
)
def test_unreadable_steps_are_taken_from_the_report_or_owned_up_to(cli, folder, session, report_line, message):
    report = f"# labels; FAIL\n\n{report_line}"
    path = folder(demo_files("mcec") | {"session.json": session, "failure-summary.md": report})
    (failure,) = cli.json("explain", path)["failures"]
    assert (failure["message"], failure["event"]) == (message, None)
    assert cli.json("summary", path)["candidates"][0]["title"] == message


def test_a_step_that_passed_is_not_blamed_for_a_failed_run(cli, folder):
    run = Runner()
    run.step("launch", "pass")
    assert "✖" not in cli("explain", folder(run.files(passed=False))).out


@pytest.mark.parametrize(
    ("tool", "arguments", "phrase"),
    [
        ("click", {"at": {"value": "Row"}, "button": "right"}, 'Right-clicked "Row"'),
        ("click", {"at": {"value": "Row"}, "button": "left", "count": 2}, 'Double-clicked "Row"'),
        ("click", {"at": {"x": 0, "y": 9}, "window": "Paint"}, 'Clicked the point (0, 9) in "Paint"'),
        ("drag", {"from": {"value": "A"}, "to": {"value": "B"}, "window": "Paint"}, 'Dragged "A" to "B"'),
        (
            "drag",
            {"from": {"x": 1, "y": 2}, "to": {"x": 3, "y": 4}, "path": [{"x": 2, "y": 3}]},
            "Dragged from the point (1, 2) to the point (3, 4)",
        ),
    ],
)
def test_the_mouse_is_told_as_it_was_used(tool, arguments, phrase):
    assert call_phrase(Call(tool, arguments)) == phrase
