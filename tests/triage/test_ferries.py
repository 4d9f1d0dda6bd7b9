"""Real recordings of a Vue app: one planted bug for each detector, and healthy visits that tempt them."""

from pathlib import Path

import pytest

from trailview.bundle.bundle import Bundle
from trailview.model.failures import Noise

FERRIES = Path(__file__).parent.parent / "data" / "ferries"
BOOK = 'click "Book crossing"'


def assessed(name):
    return Bundle.open(FERRIES / name).assessment()


@pytest.mark.parametrize(
    ("name", "kind", "words", "trigger"),
    [
        ("graphql-errors", "failure_in_answer", "at holdSeat from POST /graphql HoldSeat", 'click "Hold a seat"'),
        ("hung", "never_ended", "No answer to POST /api/bookings", BOOK),
        ("slow", "slow_request", "POST /api/bookings kept the user waiting for 12 s", BOOK),
        ("double-write", "duplicate_write", "POST /api/bookings was sent 3 times", BOOK),
        ("dead-button", "dead_control", '"Book crossing" was clicked 5 times', BOOK),
        ("covered", "covered_control", '"Book crossing" is covered by div.modal-backdrop', BOOK),
        ("loop-200", "request_loop", "GET /api/fares → GET /api/availability", 'click "Car deck only"'),
        ("redirect-loop", "page_loop", "/account → /login → /account, asking GET /api/me", 'click "Account"'),
        ("reload-loop", "page_loop", "/harbour was loaded 7 times", "click link /harbour"),
        ("reload-loop-replay", "page_loop", "A loop of reloads", "click link /harbour"),
        ("hidden-banner", "shown_error", "your booking was not made", BOOK),
        ("exception-text", "shown_error", "(reading 'percent')", 'click "Apply railcard"'),
        ("worker-error", "worker_error", "(reading 'padStart')", 'click "Print passes"'),
        ("render-crash", "logged_error", "(reading 'name')", 'click "Northquay to Holm"'),
        ("render-crash-thrown", "app_error", "(reading 'name')", 'click "Northquay to Holm"'),
        ("debounced-500", "failed_request", "500 from GET /api/ports?q=…", 'typing in "Destination port"'),
        ("retry-503", "failed_request", "503 from GET /api/deck-plan", 'click "Show deck plan"'),
        ("third-party-breaks", "failed_request", "502 from POST http://api.tollgate-pay", 'click "Pay by card"'),
    ],
)
def test_the_planted_bug_is_the_only_failure(name, kind, words, trigger):
    (failure,) = assessed(name).failures
    assert (failure.kind, failure.trigger) == (kind, trigger)
    assert words in failure.message


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("healthy-clicks", set()),
        ("healthy-lookalikes", set()),
        ("healthy-live", {Noise.RECONNECT}),
        ("healthy-browse", {Noise.RETRIED, Noise.CANCELLED}),
        ("healthy-signin", {Noise.NOT_SIGNED_IN, Noise.CORRECTED}),
        ("healthy-noise", {Noise.THIRD_PARTY, Noise.SCRIPT_ERROR, Noise.RESIZE_OBSERVER, Noise.OPAQUE}),
    ],
)
def test_a_healthy_visit_has_only_noise(name, reasons):
    assessment = assessed(name)
    assert assessment.failures == ()
    assert {noise.reason for noise in assessment.noise} == reasons


def test_a_crash_has_one_fingerprint_thrown_or_logged_and_on_another_port():
    assert assessed("render-crash").failures[0].fingerprint == assessed("render-crash-thrown").failures[0].fingerprint
