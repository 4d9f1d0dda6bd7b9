import json

from trailview.bundle.bundle import Bundle
from trailview.formats.crumbtrail.demo import generate, record
from trailview.formats.crumbtrail.replay_recorder import LONGEST_MS
from trailview.model.progress import no_progress
from trailview.page.words import plain_text


def words_at_the_failure(path):
    return plain_text(Bundle.open(path).page_at_failure(no_progress).root)


def test_the_page_at_the_failure_shows_both_refusals_and_nothing_hidden(demo):
    words = words_at_the_failure(demo)
    for shown in ("We could not complete your booking", "This voucher is not valid until May", "£108.40"):
        assert shown in words
    for hidden in ("Taking your payment", "Sign out"):
        assert hidden not in words


def test_the_passing_run_ends_in_a_confirmation(folder):
    words = words_at_the_failure(folder(generate(passing=True, browsing=3)))
    assert "Your booking is confirmed" in words
    assert "SK-7001" in words


def test_the_demo_is_the_same_each_time():
    assert generate(browsing=3) == generate(browsing=3)


def test_the_replay_of_a_long_stay_stops_before_the_events_do():
    session = record(browsing=1800)
    manifest = json.loads(session.page.files()["replay.json"])
    assert manifest["truncated"]
    assert manifest["durationMs"] < LONGEST_MS < session.t - manifest["startedAt"]
