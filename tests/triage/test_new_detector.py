"""A failure detector is one function, and one line in `DETECTORS`."""

import pytest

from tests.support.samples import recorder
from trailview.model.events import Fault, Role
from trailview.model.outcomes import Problem
from trailview.triage.cases import Case
from trailview.triage.detectors import DETECTORS


def detect_empty_answers(evidence):
    events = evidence.events
    for number in events.with_role(Role.RESPONSE):
        if events.shape(number).status == 204:
            yield Case(Fault.CLIENT, Problem("the answer was empty"), event=number, t=events.time(number))


@pytest.fixture
def registered():
    DETECTORS.append(detect_empty_answers)
    yield
    DETECTORS.remove(detect_empty_answers)


def test_its_cases_get_their_request_trigger_repeats_verdict_and_story(cli, folder, registered):
    session = recorder()
    for _ in range(2):
        session.click("load", "Load notes")
        session.request("GET", "/api/notes", 204)
    path = folder(session.files())
    reply = cli.json("explain", path)
    (failure,) = reply["failures"]
    told = [failure[key] for key in ("message", "request", "trigger", "count")]
    assert told == ["the answer was empty", "GET /api/notes", 'click "Load notes"', 2]
    assert (reply["verdict"], reply["recorderVerdict"]) == ("fail", "pass")
    assert (
        cli.json("story", path)["steps"][0]["text"] == 'Clicked "Load notes" → failed: the answer was empty (2 times)'
    )
    assert cli.json("summary", path)["verdict"] == "pass"
