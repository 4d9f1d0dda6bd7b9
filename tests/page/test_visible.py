"""Only what was visible is on the page, before and after each kind of change."""

import random

import pytest

from tests.support.replays import replay_of, session_with, words_at
from tests.support.samples import START
from trailview.bundle.bundle import Bundle

A_AND_B = '<div id="outer" class="outer"><p id="a" class="a">A</p><p id="b" class="b md:flex" data-x="1 2">B</p></div>'


@pytest.fixture
def played(folder):
    return lambda replay: Bundle.open(folder(session_with(replay)))


@pytest.mark.parametrize(
    ("css", "visible"),
    [
        (".a { display: none }", "B"),
        (".outer { visibility: hidden } .b { visibility: visible }", "B"),
        ("#a { display: block } .outer p.a { display: none }", "A B"),
        (".a { display: none !important } #a { display: block }", "B"),
        (".a { display: none } .a { display: block }", "A B"),
        (".a + p { display: none }", "A"),
        (".outer > :not(.b) { display: none }", "B"),
        ("p:nth-child(2n) { display: none }", "A"),
        ("p:last-of-type { display: none }", "A"),
        (".outer:has(> .b) .a { display: none }", "B"),
        ('[data-x~="2"] { display: none }', "A"),
        (".a:hover, .b::before { display: none }", "A B"),
        (".a:not(:hover) { display: none }", "B"),
        ("@media print { .a { display: none } }", "A B"),
        ("@media screen and (max-width: 600px) { .a { display: none } }", "A B"),
        ("@media (400px <= width < 80rem) { .a { display: none } }", "B"),
        ("@media not all and (min-width: 640px) { .a { display: none } }", "A B"),
        ("@media (prefers-color-scheme: dark) { .a { display: none } }", "A B"),
        ("@supports not (display: grid) { .a { display: none } }", "A B"),
        ("@layer base, more; @layer more { p { display: none } } @layer base { #a { display: block } }", ""),
        ("@layer base { #a { display: none } } p { display: block }", "A B"),
        ("@layer base { .a { display: none !important } } #a { display: block !important }", "B"),
        (r"p { display: none } .md\:flex { @media (width >= 48rem) { display: flex } }", "B"),
        (".outer { & > .a { display: none } .b { display: none } }", ""),
        ("@keyframes fade { from { display: none } } p:: { display: none } .a { display: none", "B"),
    ],
)
def test_style_sheets_decide(played, css, visible):
    assert words_at(played(replay_of(A_AND_B, css)), 0) == visible


@pytest.mark.parametrize(
    ("body", "visible"),
    [
        ("<p hidden>A</p>B", "B"),
        ('<p style="color: red; display:none">A</p>B', "B"),
        ("<dialog>A</dialog><dialog open>B</dialog>", "B"),
        ("<details><summary>A</summary>B</details><details open>C</details>", "A C"),
        ("<template>A</template><svg><title>B</title><text>C</text></svg>", "C"),
        ('<p role="alert" style="opacity: 0">A</p><p style="opacity: 0">B</p>', "B"),
        ('<b>Sub</b>total<div style="display: flex"><span>Tax</span><span>5</span></div>', "Subtotal Tax 5"),
    ],
)
def test_a_browsers_own_rules_hold(played, body, visible):
    assert words_at(played(replay_of(body)), 0) == visible


def test_each_kind_of_change_shows_and_hides(played):
    css = """.shut .a, .b:last-child, #box:checked ~ div { display: none }
        @media (max-width: 600px) { .b { display: none } }"""
    replay = replay_of(f'<input id="box" type="checkbox">{A_AND_B}', css)
    replay.append(START + 10, "outer", "<p>C</p>")
    replay.set_attribute(START + 20, "outer", "class", "shut")
    replay.resize(START + 30, 400, 700)
    replay.set_text(START + 40, "css", "#box:checked ~ div { display: none }")
    replay.set_attribute(START + 50, "a", "hidden", "")
    replay.set_attribute(START + 60, "a", "hidden", None)
    replay.check(START + 70, "box", True)
    bundle = played(replay)
    assert [words_at(bundle, at) for at in range(0, 80, 10)] == ["A", "A B C", "B C", "C", "A B C", "B C", "A B C", ""]


@pytest.mark.parametrize("seed", range(10))
def test_a_page_after_changes_equals_a_fresh_snapshot_of_it(played, seed):
    dice = random.Random(seed)
    css = """.p > .q, .q .r.p, .r + .r, div:has(.p.q) > span:first-child { display: none }
        .q { visibility: hidden } .q.r, .p .p { visibility: visible } .p ~ .q span { display: none }"""
    replay = replay_of('<div id="n0"></div>', css)
    ids = ["n0"]
    for step in range(1, 80):
        classes = " ".join(dice.sample("pqrstu", 2))
        if dice.random() < 0.5:
            replay.append(START + step, dice.choice(ids), f'<div id="n{step}"><span>w{step}</span></div>')
            ids.append(f"n{step}")
        else:
            replay.set_attribute(START + step, dice.choice(ids[1:] or ["body"]), "class", classes)
    for at in (61_000, 67_000):
        replay.click(START + at, "body")
    bundle = played(replay)
    assert bundle.page_at(START + 67_000).root is not bundle.page_at(START + 100).root
    assert words_at(bundle, 67_000) == words_at(bundle, 100)


def test_a_long_selector_on_a_deep_page_is_no_trap(played):
    replay = replay_of("<div>" * 100 + "A" + "</div>" * 100, "main " + "div " * 40 + "{ display: none }")
    assert words_at(played(replay), 0) == "A"


@pytest.mark.parametrize(
    "css",
    [
        ":is(" * 100 + "p" + ")" * 100 + " { display: none }",
        "@media " + "(" * 100 + "min-width: 0" + ")" * 100 + " { p { display: none } }",
        "&, & { " * 100 + "display: none",
        "* " * 3000 + "{ display: none }",
        "p { width: " + "9" * 5000 + "px }",
    ],
)
def test_rules_past_all_reason_do_no_harm(played, css):
    assert words_at(played(replay_of("<p>A</p>", css)), 0) == "A"
