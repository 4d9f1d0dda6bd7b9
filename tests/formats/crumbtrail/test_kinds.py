"""Which events are failures, and how those are worded."""

import pytest

from tests.support.samples import stream_of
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
