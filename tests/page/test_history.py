"""The page at a moment is the right one, or it is said to be unknown."""

import gzip
import json

import pytest

from tests.support.replays import META, OPENED, chunk_name, replay_of, session_with, with_records, words_at
from tests.support.samples import START, stream_of
from trailview.bundle.bundle import Bundle
from trailview.files.limits import Limits
from trailview.formats.locate import locate, only_bundle


def counting(until, start=START):
    """A page that shows the seconds since its start."""
    replay = replay_of('<p id="count">0</p><input id="name">', start=start)
    for second in range(1, until + 1):
        replay.set_text(start + second * 1000, "count", str(second))
    return replay


def why_unknown(bundle, at):
    page = bundle.page_at(START + at)
    assert page.root is None
    return page.caveat


def with_listing(files, **changes):
    return files | {"replay.json": json.dumps(json.loads(files["replay.json"]) | changes)}


@pytest.fixture
def opened(folder):
    return lambda files: Bundle.open(folder(files))


def test_any_moment_in_any_order(opened):
    bundle = opened(session_with(counting(400)))
    seconds = [399, 3, 200, 61, 60, 59, 330, 130, 270, 0]
    assert [words_at(bundle, second * 1000 + 500) for second in seconds] == list(map(str, seconds))


def test_a_late_moment_reads_no_early_record(opened):
    files = with_records(session_with(counting(200)), 1, lambda chunk: chunk["e"].append("broken"))
    bundle = opened(files)
    assert words_at(bundle, 190_000) == "190"
    assert not [notice for notice in bundle.notices if "damaged" in notice.text]


def test_steps_reach_every_change_and_action_across_snapshots(opened):
    bundle = opened(session_with(counting(70), (2500, "clk", {"el": {"tag": "P"}})))
    expected = sorted([START + 2500, *range(START, START + 70_001, 1000)])
    forth = [START]
    while (t := bundle.page_step(forth[-1], 1)) is not None:
        forth.append(t)
    back = [forth[-1]]
    while (t := bundle.page_step(back[-1], -1)) is not None:
        back.append(t)
    assert forth == back[::-1] == expected


def test_a_field_keeps_its_value_past_a_snapshot(opened):
    replay = counting(3)
    replay.type(START + 4000, "name", "Ada")
    for at in (61_000, 67_000):
        replay.set_text(START + at, "count", str(at))
    body = opened(session_with(replay)).page_at(START + 67_000).root.children[0].children[0]
    assert body.children[1].entered.value == "***"


@pytest.mark.parametrize(("damage", "why"), [(None, "is missing"), (b"\x1f\x8bnot gzip", "is damaged")])
def test_a_lost_chunk_leaves_the_page_unknown_until_the_next_snapshot(opened, damage, why):
    bundle = opened(session_with(counting(80)) | {chunk_name(2): damage})
    assert (words_at(bundle, 3000), words_at(bundle, 75_000)) == ("3", "75")
    for at in (12_000, 40_000):
        assert f"{chunk_name(2)} {why}" in why_unknown(bundle, at)
    assert any(chunk_name(2) in str(notice) for notice in bundle.notices)


def test_a_malformed_record_ends_its_stretch(opened):
    files = with_records(
        session_with(counting(20)), 1, lambda chunk: chunk["e"].insert(2, [1, 0, [], [], [], [[1, -1]]])
    )
    bundle = opened(files)
    assert words_at(bundle, 5000) == "5"
    assert "malformed" in why_unknown(bundle, 15_000)


def test_an_earlier_page_load_is_not_joined_to_the_last(opened):
    reloaded = (30_000, "nav", {"to": "https://notes.test/", "tr": "init"})
    bundle = opened(session_with(counting(28), reloaded) | counting(7, start=START + 30_100).files())
    assert "earlier page load" in why_unknown(bundle, 2000)
    assert "earlier page load" in why_unknown(bundle, 20_000)
    assert words_at(bundle, 60_000) == "7"
    assert [hit.t for hit in bundle.search("20", 5).hits if hit.kind == "page"] == []


def test_an_overwritten_snapshot_leaves_text_to_search_but_no_page(opened):
    replay = counting(6)
    replay.append(START + 7000, "body", "<p>Quota exceeded</p>")
    restart = replay_of("anew", start=START + 20_000).files()
    bundle = opened(session_with(replay) | {chunk_name(0): restart[chunk_name(0)]})
    assert "overwritten" in why_unknown(bundle, 8000)
    assert words_at(bundle, 20_000) == "anew"
    assert [hit.t for hit in bundle.search("quota", 5).hits] == [START + 7000]


@pytest.mark.parametrize(
    ("listing", "events", "why"),
    [
        ({"truncated": True}, [], "at its limit"),
        ({"droppedChunks": 1}, [], "could not send"),
        ({}, [(5000, "nav", {"to": "https://notes.test/", "tr": "init"})], "another page load"),
        ({}, [(5000, "nav", {"to": "https://notes.test/other", "tr": "push"})], "another page was opened"),
    ],
)
def test_the_last_state_does_not_hold_where_the_page_went_on(opened, listing, events, why):
    bundle = opened(with_listing(session_with(counting(3), *events), **listing))
    assert words_at(bundle, 3000) == "3"
    assert why in why_unknown(bundle, 6000)


def test_the_last_state_holds_with_a_caveat(opened):
    page = opened(session_with(counting(3))).page_at(START + 6000)
    assert page.root is not None and "can be missing" in page.caveat


def test_a_copy_of_the_html_stands_in_only_near_its_own_moment(opened):
    copy = (5000, "dom.snap", {"html": "<html><body><h1>Notes</h1><br><p hidden>no</p><script>x</script>"})
    bundle = opened(META | stream_of(OPENED, (2000, "clk", {}), copy))
    assert [words_at(bundle, at) for at in (1000, 4000, 5000, 20_000)] == [None, "Notes", "Notes", None]
    assert "no page replay" in why_unknown(bundle, 1000)
    assert "copy from 1.0 s later" in bundle.page_at(START + 4000).caveat


def test_a_failures_page_is_the_one_that_answered_it(opened):
    replay = replay_of("Notes")
    replay.append(START + 1400, "body", "<p>Sorry</p>")
    replay.append(START + 1900, "body", "<p>After the next click</p>")
    page = opened(session_with(replay, (1000, "err", {"msg": "boom"}), (1800, "clk", {}))).page_at_failure()
    assert (page.t, page.settled_at, len(page.appeared)) == (START + 1000, START + 1400, 1)


@pytest.mark.parametrize(
    ("limit", "why"),
    [
        ({"page_nodes": 20}, "20 nodes"),
        ({"page_text": 3}, "3 characters"),
        ({"page_depth": 10}, "10 levels"),
        ({"replay_chunk_bytes": 100}, "100 B"),
        ({"style_bytes": 10}, "style sheets"),
        ({"selector_steps": 5}, "selectors"),
    ],
)
def test_each_limit_is_named(folder, limit, why):
    replay = replay_of("<div>" * 30 + "words" + "</div>" * 30, "div { display: block }")
    bundle = Bundle(only_bundle(locate(folder(session_with(replay)), Limits(**limit))).open(lenient=False))
    bundle.page_at(START)
    assert words_at(bundle, 0) is None
    assert any(why in notice.text and "--no-limits" in notice.text for notice in bundle.notices)


def test_new_siblings_keep_their_order_in_front_of_a_comment(opened):
    body = [1, 2, 0, [], [[8, 3, 1], [3, 4, 1]]]
    adds = [[2, None, [3, 5, 2]], [2, 3, [3, 6, 3]]]
    records = [[0, 0, [9, 1, [body]], 800, 600], [1, 5, adds, [], [], []]]
    chunk = {"v": 1, "seq": 0, "base": START, "s": ["body", "end", "one ", "two "], "e": records}
    bundle = opened(META | stream_of(OPENED) | {chunk_name(0): gzip.compress(json.dumps(chunk).encode())})
    assert words_at(bundle, 5) == "one two end"


def test_a_style_sheet_that_was_not_recorded_is_noted_and_guessed_at(opened):
    body = (
        '<p class="Collapse-hidden x">A</p><p class="overflow-hidden">B</p><p class="hidden wide">C</p><style></style>'
    )
    bundle = opened(session_with(replay_of(body, ".wide { display: block }")))
    assert words_at(bundle, 0) == "B C"
    assert "style sheets were not recorded" in bundle.page_at(START).caveat


def test_without_navigations_in_the_stream_the_address_is_the_replays(opened):
    replay = counting(2)
    replay.navigate(START + 2500, "https://notes.test/next?code=secret#token")
    meta = {"meta.json": json.dumps({"id": "ses_test", "start": START, "url": "https://notes.test/"})}
    bundle = opened(meta | stream_of((0, "hb", {})) | replay.files())
    assert [bundle.page_at(START + at).url for at in (1000, 2500)] == ["https://notes.test/", "https://notes.test/next"]


@pytest.mark.parametrize("transition", ["init", "push"])
def test_a_failures_page_is_never_the_next_one(opened, transition):
    replay = replay_of("Notes")
    replay.replace_children(START + 1500, "body", "Sign in")
    left = (1400, "nav", {"to": "https://notes.test/login", "tr": transition})
    page = opened(session_with(replay, (1000, "err", {"msg": "boom"}), left)).page_at_failure()
    assert (page.settled_at, page.url) == (None, "https://notes.test/")


def test_only_the_last_chosen_radio_is_on_past_a_snapshot(opened):
    replay = replay_of('<input id="a" type="radio" name="n"><input id="b" type="radio" name="n">')
    for at, id_ in ((1000, "b"), (2000, "a"), (3000, "b")):
        replay.check(START + at, id_, True)
    for at in (61_000, 67_000):
        replay.click(START + at, "body")
    body = opened(session_with(replay)).page_at(START + 67_000).root.children[0].children[0]
    assert [radio.entered.is_checked for radio in body.children] == [False, True]
