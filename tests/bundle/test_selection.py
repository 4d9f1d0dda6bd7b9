"""No answer depends on a stream's size, nor on the skim that a long one gets."""

import json
import random

import pytest

from tests.support.samples import LOG, START, lines, stream_of
from trailview.bundle.bundle import Bundle
from trailview.bundle.selection import Query
from trailview.model.progress import no_progress
from trailview.text.times import Clock
from trailview.triage.cases import Evidence
from trailview.triage.failures import find_failures

PADDING = {"pad": "x" * 1000}  # So that few events make a long stream.
ODD_LINES = (
    b"",
    b"not json",
    b'{"t":%d,"k":"err","d":{"msg":"cut' % START,
    b'{"k":"mark","d":{"label":"no time"}}',
    b'{"t":%d,"k":"mark"}{"t":%d,"k":"mark"}\n' % (START, START),  # Two writers at once.
    b'{"t":%d.5,"k":"mark"}' % START,
    b'{"t":1,"k":"mark","t":%d}' % (START + 1_500_000),
    b'{"t":%d,"k":"mark","d":{"big":1e999,"half":"\\ud83d"}}' % START,
    b'{"t":%d,"k":"net.req","d":{"id":1,"url":"/\xff"}}' % START,
    b'{"t":%d,"k":"mark","d":%s}' % (START, b"[" * 300 + b"]" * 300),
    b'{"d":{"id":2,"url":"/sorted"},"k":"net.req","t":%d}' % START,
)


def random_event(dice, t):
    ids = {"id": dice.randrange(400)}
    if dice.random() < 0.5:
        ids["requestId"] = f"r{ids['id']}"
    kind, payload = dice.choice(
        (
            ("net.req", {**ids, "method": "GET", "url": f"/api/{dice.choice(('fares', 'tides'))}/{t}"}),
            ("net.res", {"id": ids["id"], "st": dice.choice((200, 504))}),
            ("con", {**ids, "lv": "log", "msg": "fares"}),
            ("capture_gap", {}),
            ("hb", {}),
        )
    )
    return {"t": t - dice.choice((0, 0, 5000)), "k": kind, "d": payload | PADDING}


def random_stream(dice):
    rows = lines(random_event(dice, START + 1000 * second) for second in range(3000)).splitlines()
    for odd in dice.sample(ODD_LINES, 3):
        rows.insert(dice.randrange(len(rows)), odd)
    return b"\n".join(rows) + dice.choice((b"", b"\n", b'\n{"t":17'))


def answer(bundle, query):
    selection = bundle.select(query, Clock())
    window = selection.window()
    sentences = [selection.events.fact(event.number).sentence for event in window.events]
    return window, sentences, sorted(map(str, bundle.notices))


@pytest.mark.parametrize("seed", range(12))
def test_a_skim_answers_as_the_whole_index_does(folder, seed):
    dice = random.Random(seed)
    path = folder({LOG: random_stream(dice)}) / LOG
    whole = Bundle.open(path)
    assert whole.events().is_whole
    t = START + dice.randrange(1_400_000, 1_500_000)
    for query in (
        Query(t, t + 100_000),
        Query(t + 100_000, t, expression="fares"),
        Query(t, t + 100_000, expression="request:r1*"),
        Query(t0=START + 2_900_000),
        Query(t1=START + 50_000),
        Query(t0=START + 9_000_000),
    ):
        skimming = Bundle.open(path)
        assert answer(skimming, query) == answer(whole, query)
    skim = Bundle.open(path).select(Query(t, t), Clock()).events
    assert not skim.is_whole and len(skim) < 0.9 * len(whole.events())


def padded(first, last):
    padding = [(10 * n, "hb", PADDING) for n in range(1, 3000)]
    return stream_of(*first, *padding, *last)


def test_a_window_knows_a_request_of_minutes_ago(cli, folder):
    asked = (0, "net.req", {"id": 1, "method": "POST", "url": "/api/report"})
    path = folder(padded([asked], [(600_000, "net.res", {"id": 1, "st": 504})]))
    assert "← 504   POST /api/report" in cli("window", path, "--t0", START + 599_000, "--t1", START + 601_000).out


def test_explain_keeps_linked_log_lines_in_a_long_stream(cli, folder):
    failure = [
        (0, "backend.req.start", {"requestId": "r", "url": "/pay"}),
        (1, "con", {"lv": "log", "requestId": "r", "args": [json.dumps("charging the card")]}),
        (2, "backend.req.error", {"requestId": "r", "error": {"message": "declined"}}),
    ]
    assert "charging the card" in cli("explain", folder(padded(failure, []))).out


def test_failures_are_never_sought_in_a_skim(folder):
    skim = Bundle.open(folder(padded([], []))).preview(START)
    with pytest.raises(ValueError, match="whole index"):
        find_failures(Evidence(skim, None, None, stated=(), progress=no_progress))
