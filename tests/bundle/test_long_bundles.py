"""What is done to answer sooner in a long bundle changes no answer."""

import json
import random
import re

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import COLD, LOG, START, cold_text, demo_files, lines, stream_of, with_cold
from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Query
from trailview.events.fulltext import plain_text
from trailview.formats.crumbtrail.kinds import network, table
from trailview.model.events import Role, Trait
from trailview.search.cues import cue_of
from trailview.search.words import Vocabulary
from trailview.text.times import Clock

WORDS = ["checkout", "Chekhov", "quarantine", "berth", "café", "CAFE", "zebrafish", "failed", "charge\norder", "ſtraße"]
PAYLOADS = {
    "con": lambda dice, n: (
        {"lv": dice.choice(["log"] * 9 + ["warn", "error"]), "args": [sentence(dice, n)]}
        | dice.choice([{}] * 50 + [{"traceId": "r1"}])
    ),
    "mark": lambda dice, n: {"label": sentence(dice, n)} | dice.choice([{}, {}, {"requestId": f"r{n % 7}"}]),
    "scr": lambda dice, n: {"pos": [0, n]},
    "clk": lambda dice, n: {"el": {"tag": "BUTTON", "txt": dice.choice(WORDS)}},
    "inp": lambda dice, n: {"el": {"tag": "INPUT", "name": "note"}, "val": dice.choice(WORDS)},
    "nav": lambda dice, n: {"to": f"https://notes.test/{n}", "tr": "push"},
    "net.req": lambda dice, n: {"id": n % 5, "method": "GET", "url": f"/api/{sentence(dice, n)}"},
    "net.res": lambda dice, n: {"id": n % 5, "st": dice.choice([200, 200, 500, 0]), "dur": n},
}


def sentence(dice, n):
    return f"{dice.choice(WORDS)} {n % 9}" if dice.random() < 0.02 else f"vessel {n}"


@pytest.fixture
def long_session(folder, monkeypatch):
    """Small, but read as a long one is, in many chunks."""
    monkeypatch.setattr("trailview.files.compression.BLOCK", 2000)
    monkeypatch.setattr("trailview.files.lines.chunking.BLOCK", 2000)
    monkeypatch.setattr("trailview.formats.crumbtrail.stream._LONG_COMPRESSED_STREAM", 0)
    monkeypatch.setattr("trailview.formats.crumbtrail.agent_tools._MANY_BYTES_OF_ROWS", 0)

    def make(seed):
        dice = random.Random(seed)
        kinds = dice.choices(list(PAYLOADS), weights=[60, 6, 20, 1, 1, 1, 5, 5], k=1500)
        events = [{"t": START + 40 * n, "k": kind, "d": PAYLOADS[kind](dice, n)} for n, kind in enumerate(kinds)]
        files = demo_files()
        rows = [{"type": "event", "t": each["t"], "k": each["k"], "text": sentence(dice, 1)} for each in events]
        stored_rows = "".join(json.dumps(row, ensure_ascii=dice.random() < 0.5) + "\n" for row in rows).encode()
        files["search.jsonl"] += stored_rows
        return folder(with_cold(files, lines(events) + cold_text(files)))

    return make


def told(results):
    return [hit._replace(occurrence=None) for hit in results.hits], results.total, results.terms


@pytest.mark.parametrize("seed", range(4))
def test_one_search_finds_what_the_indexes_find(long_session, seed):
    path = long_session(seed)
    indexed = Bundle.open(path)
    indexed.prepare_search()
    queries = ["chekout", "checkout", "qaurantnie", "zebrafsih 3", "cafe", "café", "strasse", "order", "berht", "→"]
    for query in [*queries, "click brth", "text", "nothinglikeit"]:
        bundle = Bundle.open(path)
        assert told(bundle.search_once(query, 50)) == told(indexed.search(query, 50))
        assert bundle._revision.events.peek() is None


def test_hits_from_before_the_index_lead_where_its_own_do(long_session):
    def events_of(bundle):
        hits = bundle.search("chekout", 9).hits
        was_indexed = bundle._revision.rows.peek() is not None
        return was_indexed, [bundle.event_of_hit(hit, hit.repeats - 1) for hit in hits]

    bundle = Bundle.open(long_session(0))
    early, late = events_of(bundle), events_of(bundle)
    assert (early[0], late[0]) == (False, True)
    assert early[1] == late[1] and early[1]


def test_a_damaged_action_has_the_whole_stream_read(long_session):
    path = long_session(0)
    (path / "events.ndjson.zst").write_bytes(
        with_cold({}, b'{"t":1773480900000,"k":"clk","d":{\n')["events.ndjson.zst"]
    )
    bundle = Bundle.open(path)
    bundle.search_once("checkout", 5)
    assert any("line 1 skipped" in notice.text for notice in bundle.notices)


@settings(max_examples=600)
@given(st.text("abc", min_size=1, max_size=11), st.lists(st.text("abcé", min_size=1, max_size=13), max_size=60))
def test_a_cue_passes_every_word_that_a_query_may_mean(query, words):
    words += [query[:n] + query[n + 1 : n + 2] + query[n : n + 1] + query[n + 2 :] + "a" for n in range(len(query))]
    vocabulary = Vocabulary(set(words))
    cue = cue_of(query)
    for word in vocabulary.holding(query) | vocabulary.near(query):
        assert cue.is_in(word)
        assert cue.in_stored_lines.is_in(json.dumps({"": word.upper()}).encode())


def shown(bundle, expression):
    selection = bundle.select(Query(expression=expression), Clock())
    sentences = [selection.events.fact(number).sentence for number in selection.matching]
    return list(selection.matching), sentences, selection.bounds


@pytest.mark.parametrize("seed", range(4))
def test_a_filter_finds_what_the_whole_index_finds(long_session, seed):
    path = long_session(seed)
    whole = Bundle.open(path)
    whole.events()
    skimmed = ["checkout", "zebrafish,berth", '"charge order"', "café", "strasse", "click", "api level:error", "get -3"]
    skimmed += [
        "kind:mark",
        "kind:net.res failed",
        "kind:c*,-nav 7",
        "status:>=500",
        "status:200 -kind:net",
        "kind:inp /4/",
    ]
    for expression in [*skimmed, "failed", "500", "-vessel", "vessel request:r1", "-status:200", "-kind:con"]:
        bundle = Bundle.open(path)
        assert shown(bundle, expression) == shown(whole, expression)
        assert (bundle._revision.events.peek() is None) == (expression in skimmed)


@pytest.mark.parametrize("seed", range(4))
def test_glimpses_give_the_columns_that_parsing_gives(long_session, monkeypatch, seed):
    def columns():
        events = Bundle.open(path).events()
        return [(n, events.time(n), events.shape(n), events.link(n), events.partner(n)) for n in events.order]

    path = long_session(seed)
    glimpsed = columns()
    monkeypatch.setattr("trailview.events.plain_events.PlainEvents.glimpsed", lambda _plain, _chunk: None)
    assert glimpsed == columns()


ANSWERS = [
    {"st": 200, "dur": 70_000},
    {"st": 200, "dur": 10**9, "body": '{"errors": [{"path": ["cart"]}]}'},
    {"st": 200, "body": '{"ok": false, "error": "sold out"}'},
    {"st": 0},
    {"st": 0, "error": "offline"},
    {"error": "AbortError"},
    {"name": "AbortError"},
    {"msg": "[REDACTED]"},
    {},
]


@pytest.mark.parametrize("kind", ["net.res", "net.err"])
@pytest.mark.parametrize("answer", ANSWERS)
def test_a_response_is_told_in_stored_words_and_the_listed_ones(folder, kind, answer):
    request = {"id": 1, "method": "POST", "url": "/api/cart?key=[REDACTED]", "gql": {"name": "Pay"}}
    files = stream_of((0, "net.req", request), (1, kind, {"id": 1} | answer), (2, kind, {"id": 2} | answer))
    events = Bundle.open(folder(files)).events()
    known = f"{plain_text(files[LOG]).casefold()} {network.OWN_WORDS}"
    for number in (2, 3):
        assert all(word in known for word in re.findall("[a-z]{3,}", events.fact(number).sentence.casefold()))


def test_the_kinds_of_the_user_are_all_that_tell_what_was_done(folder):
    events = Bundle.open(folder(stream_of(*((0, kind, {}) for kind in table.KINDS)))).events()
    told_roles = (Role.ACTION, Role.INPUT, Role.NAVIGATION, Role.NOTE, Role.GAP, Role.STEP, Role.INCIDENT)
    needed = events.where(lambda shape: shape.role in told_roles or shape.trait is Trait.KEY_PRESS)
    assert {events.shape(number).kind for number in needed} <= table.OF_THE_USER


def test_only_the_kinds_that_are_said_to_have_a_status_have_one(folder):
    payload = {"st": 500, "status": 500, "statusCode": 500, "attributes": {"http.response.status_code": 500}}
    events = Bundle.open(folder(stream_of(*((0, kind, payload) for kind in table.KINDS)))).events()
    with_a_status = {events.shape(number).kind for number in events.where(lambda shape: shape.status)}
    assert "net.res" in with_a_status and all(map(table.can_have_a_status, with_a_status))


@pytest.mark.parametrize(
    ("name", "damage", "told"),
    [
        (COLD, lambda text: text.replace(b"}}\n", b"\n", 1), "line 1 skipped"),
        (COLD, lambda text: text[: text.index(b"\n", 9000) + 1], "that the manifest states"),
        ("search.jsonl", lambda text: text + b'{"type":"ev\n', "not a whole JSON object"),
    ],
)
def test_one_search_tells_of_lines_that_are_cut_off_or_lost(long_session, name, damage, told):
    path = long_session(0)
    stored = (path / name).read_bytes()
    is_packed = name == COLD
    damaged = zstandard.compress(damage(zstandard.decompress(stored))) if is_packed else damage(stored)
    (path / name).write_bytes(damaged)
    bundle = Bundle.open(path)
    bundle.search_once("checkout", 5)
    assert any(told in notice.text for notice in bundle.notices)


def test_a_response_goes_to_a_request_from_far_before_the_word(long_session, folder):
    filler = [(n, "mark", {"label": "x" * 40}) for n in range(1, 300)]
    late = [(400, "net.res", {"id": 1, "st": 500}), (401, "net.req", {"id": 1, "url": "/zebra"})]
    files = with_cold({}, stream_of((0, "net.req", {"id": 1, "url": "/old"}), *filler, *late)[LOG])
    assert shown(Bundle.open(folder(files)), "zebra")[0] == [302]
