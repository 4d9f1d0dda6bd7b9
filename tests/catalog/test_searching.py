"""Looking inside many sessions."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.samples import LOG, START, demo_files, recorder
from trailview.bundle import sifting
from trailview.files.limits import Limits
from trailview.files.lines import TextFile
from trailview.files.source import Member, lone
from trailview.search.scanning import may_hold
from trailview.search.terms import Terms, split_query

DATA = Path(__file__).parents[1] / "data"


def found(cli, root, *query):
    return [session["id"] for session in cli.json("search", root, *query, code=None)["sessions"]]


@pytest.fixture
def root(fleet, folder):
    session = recorder(id="typed", start=START)
    session.emit("inp", {"el": {"name": "promo", "tag": "input"}, "val": "SPRING20", "ev": "change"}, 5)
    session.emit("nav", {"to": "/find?q=gr%C3%BCn&mail=a%40b.io"}, 6)
    session.emit("db.diff", {"table": "orders", "after": {"note": "x" * 900 + " walrus"}}, 7)
    folder(session.files(), "fleet/typed")
    folder(demo_files(), "fleet/demo")
    folder(demo_files("mcec"), "fleet/mcec")
    return fleet


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        (["spring20"], ["typed"]),
        (["SPRING2"], []),
        (["found", "order", "5"], ["s6"]),
        (['"order not"'], []),
        (["GRÜN"], ["typed"]),
        (["a@b.io"], ["typed"]),
        (["walrus"], []),
        (["walrus", "--events"], ["typed"]),
        (["not found", "--user", "u1"], ["s4", "s3"]),
        (["Label sent"], ["9c41d07be2a5"]),
    ],
)
def test_sessions_are_found_by_what_is_in_them(cli, root, query, wanted):
    assert found(cli, root, *query) == wanted


def test_the_limit_and_the_count_are_of_sessions(cli, root):
    reply = cli.json("search", root, "Order not found", "--limit", 2)
    assert ([each["id"] for each in reply["sessions"]], reply["count"]) == (["s7", "s6"], 4)
    assert reply["sessions"][0]["hits"][0]["text"].endswith("Order 8 not found")
    assert "typos are not forgiven" in cli("search", root, "ordre", code=1).err


def test_a_damaged_session_is_named_since_it_might_have_been_a_hit(cli, root):
    (root / "2026-03-14/s1/events.ndjson.zst").write_bytes(b"\x28\xb5\x2f\xfd junk")
    (root / "2026-03-14/s1" / LOG).unlink()
    assert "s1: damaged" in cli("search", root, "spring20").err


@pytest.mark.parametrize("query", ["failed", "500", "POST /api", "Save"])
def test_passing_over_bundles_by_their_bytes_changes_no_answer(cli, monkeypatch, query):
    monkeypatch.setattr("trailview.catalog.searching.processes_for", lambda _count: 0)
    quick = cli.json("search", DATA, query, "--limit", 3, code=None)
    monkeypatch.setattr(sifting, "may_hold", lambda _files, _terms: True)
    assert quick["count"] and quick["sessions"] == cli.json("search", DATA, query, "--limit", 3)["sessions"]


@given(st.text(min_size=1), st.data(), st.booleans(), st.booleans())
def test_bytes_hold_whatever_their_text_holds(text, data, is_escaped, is_nested):
    start = data.draw(st.integers(0, len(text) - 1))
    terms = Terms(split_query(text[start : data.draw(st.integers(start + 1, len(text)))]))
    stored = json.dumps(json.dumps(text, ensure_ascii=is_escaped) if is_nested else text, ensure_ascii=is_escaped)
    source = lone("a", Limits(), "a", Member.holding(f'{{"d":{stored}}}'.encode()), None)
    assert may_hold([TextFile(source, "a")], terms)


@pytest.mark.parametrize(
    ("term", "text", "holds"),
    [
        ("2.14.0", "ledger 2.14.1", False),
        ("2.14.1", "2.14.10", False),
        ("2.14", "v2.14.1", True),
        ("2.14", "1.2.14", False),
        ("500", "answered 500.", True),
        ("500", "1500", False),
        ("u1", "u12 menu1", False),
        ("09:35", "2026-03-14 09:35:01", True),
        ("api/order", "/API/orders/7", True),
        ("api/order", "order api", False),
    ],
)
def test_numbers_and_ids_match_whole(term, text, holds):
    assert Terms([term]).are_in(text) == holds


def test_a_log_that_is_no_json_does_not_pass_as_searched(cli, fleet, folder):
    folder(recorder(id="junk").live_files() | {LOG: b"\x93\xa7 not events\n"}, "fleet/junk")
    assert "1 damaged" in cli("search", fleet, "Quota").out
