"""What makes playing quick changes no answer: playing without frames, and what one replay hands on to the next."""

import random
from pathlib import Path

import pytest

from tests.support.replay_mutations import DAMAGES, mutated_replay
from tests.support.replays import replay_of, session_with, words_at
from tests.support.samples import START
from trailview.bundle.bundle import Bundle
from trailview.files.limits import Limits
from trailview.model.page import Box
from trailview.model.progress import no_progress
from trailview.page import changes
from trailview.page.css import cascade, likenesses
from trailview.page.css.cascade import Parsers
from trailview.page.playing import play

RECORDINGS = sorted(path.parent for path in (Path(__file__).parents[1] / "data").rglob("replay.json"))


def stretches_in(path):
    return Bundle.open(path).privacy_subject.reader.replay_stretches()


def told(played):
    return vars(played.chronicle) | {"fault": str(played.chronicle.fault)}


def drawn(box):
    return (box.id, box.style, box.entered, [*map(drawn, box.children)]) if isinstance(box, Box) else box


@pytest.fixture
def holds_to_the_plain_way(monkeypatch):
    """The plain way looks at each record, matches each element anew, and compares the pages line by line."""

    def check(path):
        for stretch in stretches_in(path):
            with monkeypatch.context() as patch:
                patch.setattr(cascade, "KnownStyle", lambda _style, _steps: None)
                patch.setattr(changes, "_have_the_same_words", lambda _old, _new: False)
                plain = play(stretch, Parsers(), Limits(), no_progress, with_frames=True)
            parsers = Parsers.handed_on()
            assert told(play(stretch, parsers, Limits(), no_progress, with_frames=False)) == told(plain)
            again = play(stretch, parsers, Limits(), no_progress, with_frames=True)
            assert [drawn(frame.root) for frame in again.frames[-5:]] == [
                drawn(frame.root) for frame in plain.frames[-5:]
            ]

    return check


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.name)
def test_recordings(holds_to_the_plain_way, path):
    holds_to_the_plain_way(path)


@pytest.mark.parametrize("damage", DAMAGES)
def test_damaged_replays(holds_to_the_plain_way, folder, damage):
    holds_to_the_plain_way(folder(mutated_replay(damage, seed=0)))


@pytest.mark.parametrize("seed", range(10))
def test_like_elements_among_selectors_of_state_and_position(holds_to_the_plain_way, folder, monkeypatch, seed):
    monkeypatch.setattr(likenesses, "_MOST_BYTES", 30_000 * (seed + 1))
    dice = random.Random(seed)
    css = """#box:checked ~ div .p, .q + .q, #field:placeholder-shown ~ .r, .r:has(.p) > b { display: none }
        div:nth-child(2) { visibility: hidden } .q b { visibility: inherit } .p.q { visibility: visible }"""
    parts = '<div id="one"></div><div id="two"></div>'
    replay = replay_of(f'<input id="box" type="checkbox"><input id="field" placeholder="Name">{parts}', css)
    for at in range(START + 100, START + 8000, 100):
        part = dice.choice(("one", "two"))
        match dice.randrange(4):
            case 0:
                replay.append(at, part, f'<p class="{dice.choice("pqr")}"><b>Could not save row {at}</b></p>')
            case 1:
                replay.set_attribute(at, part, "class", " ".join(dice.sample("pqrs", 2)))
            case 2:
                replay.check(at, "box", dice.random() < 0.5)
            case 3:
                replay.type(at, "field", dice.choice(("", "a")))
    holds_to_the_plain_way(folder(session_with(replay)))


def test_an_error_that_only_a_tick_brings_into_sight_is_heard(folder):
    body = '<input id="box" type="checkbox"><p role="alert">Could not save</p>'
    replay = replay_of(body, "p { display: none } :checked + p { display: block }")
    replay.check(START + 1000, "box", True)
    said = Bundle.open(folder(session_with(replay))).assessment().said
    assert [(each.t, each.text) for each in said] == [(START + 1000, "Could not save")]


def test_one_page_under_other_sheets_is_styled_anew(folder):
    body = '<p class="a">A</p><p class="b">B</p>'
    bundles = [Bundle.open(folder(session_with(replay_of(body, f".{name} {{ display: none }}")))) for name in "aba"]
    assert [words_at(bundle, 0) for bundle in bundles] == ["B", "A", "B"]


def test_a_limit_is_met_also_where_the_styles_are_known(folder):
    [stretch] = stretches_in(folder(session_with(replay_of("<p>A</p>" * 50, "p { display: block } " * 10))))
    parsers = Parsers()
    assert play(stretch, parsers, Limits(), no_progress, with_frames=False).chronicle.fault is None
    fault = play(stretch, parsers, Limits(selector_steps=400), no_progress, with_frames=False).chronicle.fault
    assert "400 steps" in str(fault)


def test_parsers_are_handed_on_until_they_have_grown_large():
    Parsers.handed_on().sheet(f"/* {'x' * 5_000_000} */")
    fresh = Parsers.handed_on()
    assert fresh.sheet.cache_info().currsize == 0
    assert Parsers.handed_on() is fresh
