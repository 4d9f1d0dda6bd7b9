"""Which events are failures, and how those are worded."""

import pytest

from tests.support.samples import recorder, stream_of
from trailview.bundle.bundle import Bundle
from trailview.model.events import Level


def mobile_request(error):
    return stream_of((0, "net", {"method": "GET", "url": "/a", "error": error}))


@pytest.mark.parametrize("error", ["cancelled", "java.io.IOException: Canceled", "Aborted", "AbortError: Aborted"])
def test_a_cancelled_mobile_request_is_no_failure(cli, folder, error):
    path = folder(mobile_request(error))
    assert cli.json("explain", path)["failures"] == []
    assert Bundle.open(path).events().fact(1).sentence == "↔ cancelled GET /a"


@pytest.mark.parametrize(
    "error", ["The request timed out.", "Canceled: timeout", "Software caused connection abort", "offline"]
)
def test_a_mobile_request_that_timed_out_or_broke_off_is_a_failure(cli, folder, error):
    assert len(cli.json("explain", folder(mobile_request(error)))["failures"]) == 1


@pytest.mark.parametrize(
    ("number", "text", "level"),
    [
        (12, None, Level.INFO),
        (13, None, Level.WARN),
        (16, None, Level.WARN),
        (17, None, Level.ERROR),
        (21, "Critical", Level.ERROR),
        (13, "ERROR", Level.ERROR),
    ],
)
def test_a_telemetry_log_has_the_worse_of_its_severities(folder, number, text, level):
    log = {"severityNumber": number, "severityText": text, "serviceName": "mail", "body": "full"}
    events = Bundle.open(folder(stream_of((0, "backend.otel.log", log)))).events()
    assert events.shape(1).level is level
    assert events.fact(1).sentence.endswith("mail: full")


@pytest.mark.parametrize(
    ("kind", "payload", "message"),
    [
        ("backend.job.end", {"outcome": "failure"}, "job mail failed"),
        ("backend.job.error", {"error": {"message": "full"}}, "job mail: full"),
    ],
)
def test_a_job_is_named_once_and_is_no_request(cli, folder, kind, payload, message):
    job = {"job": "mail", "requestId": "r"}
    path = folder(stream_of((0, "backend.job.start", job), (5, kind, job | payload)))
    (failure,) = cli.json("explain", path)["failures"]
    assert (failure["message"], failure["request"]) == (message, None)


def test_a_jobs_start_and_end_can_be_paired(folder):
    job = {"job": "mail", "jobId": 7, "requestId": "r"}
    path = folder(stream_of((0, "backend.job.start", job), (5, "backend.job.error", job)))
    events = Bundle.open(path).events()
    assert [events.fact(number).detail for number in (1, 2)] == [("mail", "7", False), ("mail", "7", True)]


def test_a_span_that_answered_500_has_failed_whatever_its_status(cli, folder):
    span = {"name": "GET", "statusCode": "UNSET", "attributes": {"http.status_code": 500, "http.route": "/fares"}}
    (failure,) = cli.json("explain", folder(stream_of((0, "backend.otel.span", span))))["failures"]
    assert "500 GET /fares" in failure["message"]


@pytest.mark.parametrize(
    ("element", "is_secret"),
    [
        ({"type": "password"}, True),
        ({"type": "text", "name": "newPassword"}, True),
        ({"id": "otp-1"}, True),
        ({"name": "shipping"}, False),
        ({"name": "passengers"}, False),
        ({"type": "checkbox", "id": "show-password"}, False),
    ],
)
def test_a_secret_field_is_known_by_its_type_or_name(folder, element, is_secret):
    path = folder(stream_of((0, "inp", {"el": {"tag": "INPUT"} | element, "val": "***"})))
    assert Bundle.open(path).events().fact(1).aim.is_secret is is_secret


def test_a_backends_logged_error_does_not_overrule_the_recorders_pass(cli, folder):
    session = recorder()
    session.emit("backend.uncaught", {"source": "console.error", "error": {"message": "cold"}}, 10)
    path = folder(session.files())
    assert cli.json("summary", path)["verdict"] == "pass"
    assert cli.json("explain", path)["failures"][0]["message"] == "cold"
