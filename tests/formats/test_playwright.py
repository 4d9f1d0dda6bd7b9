import json
import shutil
import zipfile

import pytest

from tests.support.hars import TRACES, messages_in, noise_in
from tests.support.samples import demo_files
from trailview.bundle.bundle import Bundle
from trailview.formats.exchanges.writing import Message
from trailview.formats.playwright.demo.recorder import Recorder
from trailview.formats.playwright.selectors import name_of

RETRIES = ["retry.zip", "retry-1.52.zip", "retry-1.40.zip", "retry-1.35.zip", "retry-1.30.zip"]


def members_of(name):
    with zipfile.ZipFile(TRACES / name) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def story_of(cli, path):
    return [step["text"] for step in cli.json("story", path)["steps"]]


@pytest.mark.parametrize("name", RETRIES)
def test_a_failed_check_is_one_failure_with_the_500_behind_it(cli, name):
    explained = cli.json("explain", TRACES / name)
    (failure,) = explained["failures"]
    assert failure["message"] == "500 fleet_exhausted from POST /api/bookings"
    assert (failure["frame"], failure["trigger"]) == ("hire.js:7", 'click "Book"')
    assert failure["shown"] == "We could not book that"
    assert failure["step"]["frame"].endswith("hire.spec.js:21")
    assert "waiting for getByRole('status')" in " ".join(failure["step"]["log"])
    assert "\\u001b" not in json.dumps(explained)
    assert explained["notices"] == []


@pytest.mark.parametrize("name", RETRIES)
def test_each_action_is_told_once_and_a_password_never(cli, name):
    told = [text.partition(" → ")[0] for text in story_of(cli, TRACES / name)]
    assert [text for text in told if not text.startswith(("Checked", "The test failed"))] == [
        "Went to /",
        'Typed "tove.lindqvist@paddle.test" into "Email"',
        'Typed into "Secret word" (hidden)',
        'Ticked "Stay signed in"',
        'Clicked "Sign in"',
        'Typed "9" into "Boats"',
        'Set "Size" to "Double"',
        'Clicked "Book"',
    ]


@pytest.mark.parametrize("name", RETRIES)
def test_the_page_at_the_failure(cli, name):
    text = cli.json("page", TRACES / name)["text"]
    for words in ("Hire a kayak", "We could not book that", "Water level: low", "Wind from the west"):
        assert words in text
    assert "Closed for the winter" not in text


def test_the_page_shows_what_was_typed_but_for_a_password(cli):
    (click,) = [step for step in cli.json("story", TRACES / "retry.zip")["steps"] if "Sign in" in step["text"]]
    page = cli("page", TRACES / "retry.zip", f"--at=@{click['event']}").out
    assert "tove.lindqvist@paddle.test" in page
    assert "•" * 16 in page
    assert "[x]" in page


def test_explain_shows_the_tests_lines_and_the_call_log(cli):
    text = cli("explain", TRACES / "retry.zip").out
    assert "▸ 21 │" in text
    assert "toHaveText(/Booked/);" in text
    assert 'unexpected value "We could not book that" ×' in text


def test_the_report_has_both_places_and_no_password(cli):
    report = cli("export", TRACES / "page-error.zip", "--format=md").out
    assert "hire.js:12" in report
    assert "hire.spec.js:45" in report
    assert "'paddle'" not in report


@pytest.mark.parametrize(
    ("name", "message", "line"),
    [
        ("page-error.zip", "TypeError: Cannot read properties of undefined (reading 'high')", 45),
        ("api-only.zip", "500 fleet_exhausted from POST /api/bookings", 39),
        ("timeout.zip", "No answer to GET /api/forecast", 67),
        ("refused.zip", "net::ERR_CONNECTION_REFUSED", 79),
        ("thrown.zip", "TypeError: Cannot read properties of undefined (reading 'single')", 60),
        ("thrown-1.40.zip", "TypeError: Cannot read properties of undefined (reading 'single')", 60),
        ("two-pages.zip", "TimeoutError: locator.click: Timeout 1500ms exceeded, waiting for getByRole('button'", 31),
    ],
)
def test_what_failed(cli, name, message, line):
    (failure,) = cli.json("explain", TRACES / name)["failures"]
    assert failure["message"].startswith(message)
    assert failure["step"]["frame"].endswith(f"hire.spec.js:{line}")


def test_each_soft_check_is_a_failure(cli):
    assert len(cli.json("explain", TRACES / "soft.zip")["failures"]) == 2


def test_what_a_passing_test_provoked_or_caught_is_noise(cli):
    explained = cli.json("explain", TRACES / "expected-failure.zip")
    assert (explained["verdict"], explained["recorderVerdict"]) == ("pass", "pass")
    assert "the test went on in spite of it" in noise_in(explained)
    assert 'Clicked "Cookies", in vain' in story_of(cli, TRACES / "expected-failure.zip")


def test_the_second_page_is_the_one_that_shows(cli):
    assert "Agreed" in cli.json("page", TRACES / "two-pages.zip")["text"]


def test_without_a_runner_the_last_call_that_failed_counts(cli):
    explained = cli.json("explain", TRACES / "no-runner.zip")
    assert explained["recorderVerdict"] == "unknown"
    assert explained["failures"][0]["step"]["frame"].endswith("lib.js:11")
    assert "Otter" not in " ".join(story_of(cli, TRACES / "no-runner.zip"))


def test_hooks_and_fixtures_are_background():
    events = Bundle.open(TRACES / "retry.zip").events()
    roles = {events.shape(number).role.name for number in events.order if "ixture" in events.fact(number).sentence}
    assert roles == {"BACKGROUND"}


def test_an_unpacked_one_reads_the_same(cli, folder):
    unpacked = folder(members_of("retry.zip"))
    assert cli.json("explain", unpacked / "test.trace") == cli.json("explain", TRACES / "retry.zip")


def test_an_unknown_version_opens_with_a_notice(cli, folder):
    members = {name: data.replace(b'"version":10', b'"version":14') for name, data in members_of("retry.zip").items()}
    explained = cli.json("explain", folder(members))
    assert len(explained["failures"]) == 1
    (notice,) = explained["notices"]
    assert notice.startswith("its trace version is 14")


def test_a_folder_of_results_is_listed_and_its_failures_are_counted(cli, tmp_path):
    for name in ("retry", "retry-retry1", "retry-1.52"):
        (tmp_path / "test-results" / name).mkdir(parents=True)
        shutil.copy(TRACES / f"{name}.zip", tmp_path / "test-results" / name / "trace.zip")
    assert cli.json("list", tmp_path / "test-results", "--failing")["count"] == 2
    (issue,) = cli.json("issues", tmp_path / "test-results", code=None)["issues"]
    assert issue["sessions"] == 2


def test_a_diff_with_the_retry_names_the_request_and_the_check(cli):
    differences = cli("diff", TRACES / "retry.zip", TRACES / "retry-retry1.zip", code=None).out
    assert "/api/bookings" in differences
    assert "toHaveText /Booked/" in differences


def test_frames_are_pictures_that_last_until_the_next():
    bundle = Bundle.open(TRACES / "retry.zip")
    timings = bundle.extras.media_timings(bundle.events())
    first, second = [timings[picture.name] for picture in bundle.extras.pictures()[:2]]
    assert first.end == second.start


def failing_after(*earlier):
    """A test that clicks once for each status, and then fails a check."""
    test = Recorder("t", "/ci/a.spec.ts", "")
    for position, status in enumerate(earlier):
        with test.call("click", "Click", 1, {"selector": f"#b{position}"}):
            test.exchange(f"POST /api/{'abcdef'[position]}", status, Message("{}"))
        test.wait(1000)
    with test.call("expect", 'Expect "toBeVisible"', 2, {"selector": "#done"}):
        test.throw("not visible")
    test.fail("not visible", 2)
    with test.step("hook", "After Hooks"):
        return test.members()


@pytest.mark.parametrize(
    ("statuses", "messages"),
    [
        ((500, 200), ["500 from POST /api/a"]),
        ((422,), ["422 from POST /api/a"]),
        ((422, 200), ["not visible"]),
        ((500, 200, 200, 200), ["not visible", "500 from POST /api/a"]),
        ((500, 503), ["503 from POST /api/b", "500 from POST /api/a"]),
    ],
)
def test_a_cause_is_near_and_a_slight_one_nearer(cli, folder, statuses, messages):
    assert messages_in(cli.json("explain", folder(failing_after(*statuses)))) == messages


def test_a_trace_that_breaks_off_is_unfinished(cli, folder):
    members = demo_files("playwright", passing=True)
    members["test.trace"] = members["test.trace"].partition(b"After Hooks")[0]
    assert cli.json("summary", folder(members))["verdict"] == "unfinished"


def test_a_snapshot_that_refers_to_nothing_leaves_the_page_unknown(cli, folder):
    members = demo_files("playwright")
    members["0-trace.trace"] = members["0-trace.trace"].replace(b'["H1",{},"Your cart"]', b"[[40,2]]")
    page = cli.json("page", folder(members), code=None)
    assert page["text"] is None
    assert "refers to one that is missing" in " ".join(page["notices"])


@pytest.mark.parametrize(
    ("selector", "name"),
    [
        ('internal:role=button[name="Say \\"hi\\""i]', '"Say "hi""'),
        ('.row >> internal:label="Email"s >> nth=0', '"Email"'),
        ('internal:testid=[data-testid="pay"s]', "pay"),
        ("internal:role=status", "the status"),
        ("#cart .total", "#cart .total"),
    ],
)
def test_selectors_in_words(selector, name):
    assert name_of(selector) == name


def test_a_modal_dialog_shows_and_a_hover_does_not_swallow_the_click(cli, folder):
    test = Recorder("t", "/ci/a.spec.ts", "")
    for method in ("hover", "click"):
        with test.call(method, method, 1, {"selector": "#retire"}):
            test.snapshot("after", "/", ["DIALOG", {"__playwright_dialog_open_": "modal"}, "Retire this hive?"])
    path = folder(test.members())
    assert "Retire this hive?" in cli.json("page", path)["text"]
    assert any(text.startswith("Clicked #retire") for text in story_of(cli, path))


def test_a_poll_that_fails_meanwhile_is_not_the_cause(cli, folder):
    test = Recorder("t", "/ci/a.spec.ts", "")
    with test.call("expect", 'Expect "toBeVisible"', 2, {"selector": "#done"}):
        for _ in range(4):
            test.exchange("GET /api/news", 503, Message("{}"))
            test.wait(360)
        test.throw("not visible")
    test.fail("not visible", 2)
    assert messages_in(cli.json("explain", folder(test.members()))) == ["not visible", "503 from GET /api/news"]
