import json
import os
import shutil
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.samples import LOG, START, append, demo_files, error_line, recorder, stream_of
from trailview.bundle.bundle import Bundle
from trailview.bundle.references import find_again
from trailview.errors import TrailviewError
from trailview.search.rows import RowIndex


def caught_up(bundle):
    while bundle.catch_up():
        pass
    return bundle


def messages(bundle):
    events = caught_up(bundle).events()
    return [events.event(number).payload["msg"] for number in events.order]


def notices(bundle):
    return " | ".join(map(str, bundle.notices))


@pytest.fixture
def log(folder):
    return folder({LOG: error_line(0, "one") + error_line(1, "two")}) / LOG


@pytest.fixture
def followed(log):
    return caught_up(Bundle.open(log))


def test_nothing_new_is_no_new_revision(followed):
    revision = followed.revision
    assert not followed.catch_up()
    assert followed.revision == revision


def test_a_snapshot_stays_as_it_was_while_the_log_grows(folder):
    request = (0, "net.req", {"id": 1, "url": "/a", "requestId": "r1"})
    path = folder(stream_of(request))
    bundle = caught_up(Bundle.open(path))
    before = bundle.events()
    append(path, stream_of((5, "net.res", {"id": 1, "st": 500, "requestId": "r1"}), (6, "x", {"requestId": "r2"}))[LOG])
    after = caught_up(bundle).events()
    assert (len(before), before.partner(1), before.linked("r1"), before.link_ids()) == (1, None, [1], ["r1"])
    assert 2 not in before and len(list(before.blocks())) == 1
    assert (len(after), after.partner(1), after.linked("r1")) == (3, 2, [1, 2])
    assert after.continues(before)


@pytest.mark.parametrize("fresh", [["new"], ["new", "and much longer than all that it replaces" * 3]])
def test_a_truncated_log_is_read_from_its_start(log, followed, fresh):
    log.write_bytes(b"".join(error_line(9 + at, text) for at, text in enumerate(fresh)))
    assert messages(followed) == ["one", "two", *fresh]
    assert "truncated or rotated" in notices(followed)


def test_a_rotation_loses_nothing_that_was_written_just_before_it(log, followed):
    append(log.parent, error_line(2, "last of the old"))
    log.rename(log.with_suffix(".1"))
    assert messages(followed)[-1] == "last of the old"
    assert "is gone" in notices(followed)
    log.write_bytes(error_line(3, "first of the new"))
    assert messages(followed) == ["one", "two", "last of the old", "first of the new"]
    assert "is gone" not in notices(followed)
    assert followed.extras.event_at(LOG, 1) == 4


def test_a_log_that_is_replaced_by_a_longer_copy_repeats_nothing(log, followed):
    copy = log.with_name("copy")
    copy.write_bytes(log.read_bytes() + error_line(2, "three"))
    copy.rename(log)
    assert messages(followed) == ["one", "two", "three"]
    assert notices(followed) == ""


def test_what_changed_before_following_began_is_taken_in(log):
    bundle = Bundle.open(log)
    assert len(bundle.events()) == 2
    log.write_bytes(b"".join(error_line(5 + at, "anew") for at in range(3)))
    assert messages(bundle) == ["one", "two", "anew", "anew", "anew"]


@settings(max_examples=30)
@given(cuts=st.lists(st.integers(1, 400), min_size=1, max_size=6))
def test_a_log_reads_the_same_however_its_bytes_arrive(folder, cuts):
    events = stream_of((9, "net.res", {"id": 1, "st": 500}), (3, "net.req", {"id": 1, "url": "/late"}))[LOG]
    text = error_line(0, "one") + b"not json\n" + events + error_line(10, "two").replace(b"\n", b"\r\n")
    ends = sorted({*cuts, len(text)})
    path = folder({LOG: text[: ends[0]], "meta.json": "{}"})
    bundle = caught_up(Bundle.open(path))
    for start, end in pairwise(ends):
        bundle.search("late", 5)
        append(path, text[start:end])
        caught_up(bundle)

    def answers(opened):
        index = opened.events()
        told = [(number, index.fact(number).sentence, index.at_line(4)) for number in index.order]
        hits = [hit.text for hit in opened.search("late", 5).hits]
        return told, hits, opened.assessment().failures, sorted(map(str, opened.notices))

    assert answers(bundle) == answers(Bundle.open(path))


def test_appends_extend_the_search_index(log, followed, monkeypatch):
    assert followed.search("zebra", 5).total == 0
    monkeypatch.setattr(RowIndex, "__init__", lambda *_: pytest.fail("the index was built anew"))
    append(log.parent, error_line(2, "zebra"))
    (hit,) = caught_up(followed).search("zebra", 5).hits
    assert followed.event_of_hit(hit) == 3


def test_events_that_came_after_finalizing_are_searched_too(folder):
    path = folder(demo_files())
    bundle = caught_up(Bundle.open(path))
    append(path, error_line(200_000, "zebra"))
    assert caught_up(bundle).search("zebra", 5).total == Bundle.open(path).search("zebra", 5).total == 1


def test_damage_is_still_noted_after_finalizing_but_the_live_state_is_not(folder):
    session = recorder()
    session.click("open", "Open")
    path = folder(session.live_files())
    append(path, b"not json\n")
    bundle = caught_up(Bundle.open(path))
    bundle.overview()
    assert "still being captured" in notices(bundle)
    for name, data in session.files().items():
        if name != LOG:
            (path / name).write_bytes(data)
    caught_up(bundle).overview()
    assert "line 2 skipped" in notices(bundle)
    assert "still being captured" not in notices(bundle)


def test_an_mcec_run_is_followed_to_its_verdict_and_its_events_are_found_again(folder):
    files = demo_files("mcec")
    path = folder({"tool-calls.jsonl": b"".join(files["tool-calls.jsonl"].splitlines(keepends=True)[:3])})
    bundle = caught_up(Bundle.open(path))
    before = bundle.events()
    for name in ("tool-calls.jsonl", "session.json"):
        (path / name).write_bytes(files[name])
    after = caught_up(bundle).events()
    steps = len(json.loads(files["session.json"])["steps"])
    assert (bundle.assessment().judgement.verdict, len(after)) == ("fail", 14 + steps)
    assert [find_again(number, before, after) for number in (1, 2, 3)] == [steps + 1, steps + 2, steps + 3]
    assert "never finished" not in notices(bundle)


def test_a_bundle_that_is_gone_cannot_be_followed(demo):
    bundle = Bundle.open(demo)
    assert bundle.events().span.start == START
    shutil.rmtree(demo)
    with pytest.raises(TrailviewError, match="is gone"):
        bundle.catch_up()


def test_a_writer_that_is_slow_to_leave_a_rotated_log_loses_nothing(log, followed):
    with log.open("ab", buffering=0) as writer:
        log.rename(log.with_name("old"))
        log.write_bytes(b"")
        caught_up(followed)
        writer.write(error_line(2, "late"))
    append(log.parent, error_line(3, "new"))
    assert messages(followed) == ["one", "two", "late", "new"]


def test_a_whole_event_does_not_wait_for_its_line_end(log, followed):
    append(log.parent, error_line(2, "three").rstrip())
    assert messages(followed) == ["one", "two", "three"]
    for piece in (b"\r", b"\n", error_line(3, "four")):
        append(log.parent, piece)
        followed.catch_up()
    assert followed.events().line_count == 4


def test_one_call_takes_in_a_long_backlog(log, followed):
    append(log.parent, error_line(2, "x" * 1000) * 5000)
    followed.catch_up()
    assert len(followed.events()) == 5002


def test_a_file_in_a_subfolder_and_one_that_keeps_its_size_are_noticed(folder):
    path = folder({LOG: error_line(0, "one"), "meta.json": '{"app":"a"}', "windows/a.md": "x"})
    bundle = caught_up(Bundle.open(path))
    (path / "windows/b.md").write_text("y")
    assert bundle.catch_up()
    (path / "meta.json").write_text('{"app":"b"}')
    os.utime(path / "meta.json", ns=(1, 1))
    assert caught_up(bundle).first_look().app == "b"


def test_a_pinned_bundle_finds_only_its_own_events(log, followed):
    pinned = followed.pinned()
    pinned.prepare_search()
    append(log.parent, error_line(2, "zebra") + error_line(3, "one"))
    assert caught_up(followed).search("zebra", 5).total == 1
    assert pinned.search("zebra", 5).total == 0
    assert [hit.repeats for hit in pinned.search("one", 5).hits] == [1]


def test_leading_events_without_a_time_take_the_first_that_arrives(folder):
    path = folder({LOG: b'{"k":"nav","d":{}}\n', "meta.json": "{}"})
    bundle = caught_up(Bundle.open(path))
    append(path, error_line(5, "one"))
    assert caught_up(bundle).events().span == (START + 5, START + 5)


def test_a_log_that_begins_empty_becomes_unfinished(folder):
    path = folder({LOG: b""})
    bundle = caught_up(Bundle.open(path))
    assert bundle.assessment().judgement.verdict == "unknown"
    append(path, stream_of((0, "mark", {"label": "up"}))[LOG])
    assert caught_up(bundle).assessment().judgement.verdict == "unfinished"
