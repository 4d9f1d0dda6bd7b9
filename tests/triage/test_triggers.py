"""What set a failure off."""

import pytest

from trailview.bundle.bundle import Bundle

GO = 'click "Go"'


@pytest.fixture
def triggers(visit, assessed):
    return lambda: [failure.trigger for failure in assessed(visit).failures]


def test_through_a_page_and_a_request_on_a_slow_machine(visit, triggers):
    visit.click(5000)
    visit.open(5350, "/note")
    visit.request(5900, "GET /api/note", takes=2500)
    visit.throw(8700, "note is null")
    assert triggers() == [GO]


def test_debounced_typing(visit, triggers):
    visit.type(5000, "query")
    visit.request(5800, "GET /api/search", 500)
    assert triggers() == ["typing in query"]


def test_retries_with_backoff_are_one_line_of_the_story(visit, folder):
    visit.click(5000)
    for at in (5002, 6100, 8200, 12_300):
        visit.request(at, "GET /api/report", 503)
    story = [step.text for step in Bundle.open(folder(visit.files())).story()[1:]]
    assert story == ['Clicked "Go" → failed: 503 (service unavailable), on 4 attempts']


@pytest.mark.parametrize("lead", [5, 400])
def test_a_click_is_not_blamed_for_a_poll(visit, assessed, lead):
    for beat in range(6):
        visit.request(5000 + beat * 4000, "GET /api/unread", 500 if beat == 3 else 200)
    visit.click(17_000 - lead)
    (failure,) = assessed(visit).failures
    assert (failure.trigger, failure.is_background) == (None, True)


def test_an_unknown_trigger_is_not_the_background(visit, folder):
    visit.throw(20_000, "late")
    assert Bundle.open(folder(visit.files())).story()[-1].text == "Failed: late"


def test_a_console_line_just_before_its_requests_failure_belongs_to_it(visit, messages):
    visit.click(5000)
    visit.log_error(5060, "saving went badly")
    visit.blocked(5002, "POST /api/save", takes=100)
    assert messages(visit) == ["Failed to fetch (POST /api/save)"]


@pytest.mark.parametrize(("again_at", "failures"), [(5040, 0), (5004, 1)])
def test_a_retry_may_leave_before_the_refusal_has_ended_but_not_beside_it(visit, folder, again_at, failures):
    visit.click(5000)
    visit.request(5002, "GET /api/slots", 503, takes=55)
    visit.request(again_at, "GET /api/slots")
    assert len(Bundle.open(folder(visit.files())).assessment().failures) == failures


def test_the_first_request_of_a_poll_is_no_effect_of_a_dead_click(visit, folder):
    for at in (5000, 5670, 6340):
        visit.click(at)
    for at in (5495, 6995, 8495):
        visit.request(at, "GET /api/ping")
    (failure,) = Bundle.open(folder(visit.files())).assessment().failures
    assert failure.message == '"Go" was clicked 3 times, and nothing happened'
