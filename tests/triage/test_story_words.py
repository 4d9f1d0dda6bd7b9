"""The story tells what happened in plain words, and keeps secrets."""

import json

import pytest

from tests.support.samples import LOG, START, stream_of
from tests.support.screen import exploring, on_screen

ADDRESS = "ines.balfour@fastmail.com"
SUBMIT = (900, "inp", {"el": {"tag": "FORM", "id": "f"}, "ev": "submit"})


def field(at, value, ev="input"):
    return at, "inp", {"el": {"tag": "INPUT", "name": "seats"}, "val": value, "ev": ev}


@pytest.fixture
def story_of(cli, folder):
    return lambda *events: [step["text"] for step in cli.json("story", folder(stream_of(*events)))["steps"]]


@pytest.mark.parametrize(
    ("events", "after_the_typing"),
    [
        ([field(450, "1", "state"), field(900, "1", "change")], ['The page changed seats to "1"']),
        ([field(450, "", "state")], ["The page cleared seats"]),
        ([field(450, "***", "state")], ["The page changed seats (hidden)"]),
        ([field(450, "4 0", "state")], []),
        ([SUBMIT, field(1600, "", "state")], ["Submitted form f"]),
    ],
)
def test_the_pages_change_of_a_field_is_no_typing(story_of, events, after_the_typing):
    assert story_of(field(0, "40"), *events) == ['Typed "40" into seats', *after_the_typing]


def test_only_a_person_reports_a_bug(story_of):
    automatic = (0, "bug.flag", {"note": "**** ******** ***** ******* ******** ***"})
    assert story_of(automatic, (9000, "bug.flag", {"note": "** *****"})) == ["Reported a bug"]


def test_no_code_of_the_recorder_is_repeated(story_of):
    assert story_of(
        (0, "app-lifecycle", {"state": "active", "kind": "initial"}),
        (1, "net-status", {"connected": True, "type": "wifi", "kind": "initial"}),
        (2, "nav", {"to": "https://a.test/find?q=%5BREDACTED%5D"}),
        (3000, "nav-intent", {"action": "back"}),
        (4000, "net-status", {"connected": False, "type": "none"}),
        (5000, "app-lifecycle", {"state": "inactive"}),
        (5001, "app-lifecycle", {"state": "paused"}),
        (5002, "app-lifecycle", {"state": "background"}),
        (6000, "capture_gap", {"surface": "queue", "reason": "delivery_failed", "droppedEventCount": 3}),
    ) == [
        "Opened /find?q=(hidden)",
        "Pressed the back button",
        "The device went offline",
        "The app went to the background",
        "The recording has a gap here: events could not be delivered (3 events lost)",
    ]


def test_a_touch_is_an_action(cli, folder):
    touch = {"t": START, "k": "touch", "d": {"phase": "press"}, "target": {"role": "button", "label": "Pay"}}
    (step,) = cli.json("story", folder({LOG: json.dumps(touch) + "\n"}))["steps"]
    assert step["text"] == 'Tapped "Pay"'


def test_a_native_crash_happened_at_the_previous_launch(story_of):
    (step,) = story_of((0, "native-crash", {"msg": "boom", "source": "previous-launch", "at": START - 300_000}))
    assert step == "The app had crashed at its previous launch, 5 min earlier: boom"


@pytest.fixture
def leaky(folder):
    return folder(stream_of(field(0, ADDRESS), (5000, "err", {"msg": f"no account for {ADDRESS}"})))


def test_the_story_is_masked_unless_revealed_and_json_warns(cli, leaky):
    assert ADDRESS not in cli("story", leaky).out
    assert ADDRESS in cli("story", leaky, "--reveal").out
    answer = cli.json("story", leaky)
    assert ADDRESS in answer["steps"][0]["text"]
    assert any("audit findings" in notice for notice in answer["notices"])


@on_screen
async def test_the_explorers_story_and_its_copies_are_masked_until_revealed(leaky):
    async with exploring(leaky, (80, 24)) as user:
        await user.press("s", "y")
        assert "v reveals" in user.text
        assert ADDRESS not in user.text
        assert "Typed" in user.app.clipboard
        assert ADDRESS not in user.app.clipboard
        await user.press("v")
        assert ADDRESS in user.text
        await user.press("v")
        assert ADDRESS not in user.text
