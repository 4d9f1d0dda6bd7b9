import gzip
import json

import pytest

from trailview.formats.crumbtrail import replay_recorder
from trailview.formats.crumbtrail.replay_recorder import LONGEST_MS, ReplayRecorder

START = 1_700_000_000_000
HTML = '<p id="note" hidden>Hi</p><input id="name" value="secret" onclick="go()"><script>go()</script>'
BODY, NOTE, GREETING, NAME = 5, 6, 7, 8  # After the document, its doctype, `html` and `head`.


def manifest_of(replay):
    return json.loads(replay.files()["replay.json"])


def chunk_of(replay, seq):
    return json.loads(gzip.decompress(replay.files()[f"replay-{seq:06}.json.gz"]))


def test_the_first_chunk_opens_with_the_whole_page_but_for_scripts_and_values():
    chunk = chunk_of(ReplayRecorder(START, HTML, width=900), 0)
    assert chunk["s"] == ["html", "head", "body", "p", "id", "note", "hidden", "Hi", "input", "name"]
    body = [1, BODY, 2, [], [[1, NOTE, 3, [4, 5, 6, None], [[3, GREETING, 7]]], [1, NAME, 8, [4, 9], []]]]
    document = [9, 1, [[10, 2, 0], [1, 3, 0, [], [[1, 4, 1, [], []], body]]]]
    assert chunk["e"] == [[0, 0, document, 900, 800]]


def test_each_call_is_one_record_with_the_strings_of_its_own_chunk():
    replay = ReplayRecorder(START, HTML)
    replay.click(START + 4000, "name")
    replay.type(START + 5001, "name", "Ada")
    replay.check(START + 5002, "name", True)
    replay.set_attribute(START + 5003, "note", "hidden", None)
    replay.set_text(START + 5004, "note", "Bye")
    replay.replace_children(START + 5005, "note", "Bye")
    replay.append(START + 5006, "body", "<hr>")
    replay.remove(START + 5007, "note")
    replay.resize(START + 5008, 400, 700)
    replay.navigate(START + 5009, "/next")
    chunk = chunk_of(replay, 1)
    assert chunk["base"] == START + 5000
    assert chunk["s"] == ["***", "**", "hidden", "Bye", "hr", "/next"]
    assert chunk["e"] == [
        [2, 1, NAME, 0, None],
        [2, 2, NAME, 1, True],
        [1, 3, [], [], [[NOTE, [2, None]]], []],
        [1, 4, [], [], [], [[GREETING, 3]]],
        [1, 5, [[NOTE, None, [3, 9, 3]]], [GREETING], [], []],
        [1, 6, [[BODY, None, [1, 10, 4, [], []]]], [], [], []],
        [1, 7, [], [NOTE], [], []],
        [5, 8, 400, 700],
        [7, 9, 5],
    ]


def test_after_a_minute_a_chunk_opens_with_the_page_as_it_stood():
    replay = ReplayRecorder(START, HTML)
    replay.set_text(START + 56_000, "note", "Before")
    replay.set_text(START + 62_000, "note", "After")
    listed = [(chunk["endOffsetMs"], chunk["checkout"]) for chunk in manifest_of(replay)["chunks"]]
    assert listed == [(0, True), (56_000, False), (62_000, True)]
    chunk = chunk_of(replay, 2)
    assert [record[:2] for record in chunk["e"]] == [[0, 0], [8, 0], [1, 2000]]
    assert chunk["s"][-4:] == ["input", "name", "idle", "After"]
    assert "Before" in chunk["s"]


def test_it_stops_after_half_an_hour():
    replay = ReplayRecorder(START, HTML)
    replay.click(START + 10, "name")
    replay.click(START + LONGEST_MS, "name")
    assert manifest_of(replay)["truncated"]
    assert manifest_of(replay)["durationMs"] == 10


def test_it_stops_when_its_chunks_are_too_large(monkeypatch):
    monkeypatch.setattr(replay_recorder, "MOST_BYTES", 10)
    replay = ReplayRecorder(START, HTML)
    replay.click(START + 6000, "name")
    assert manifest_of(replay)["truncated"]
    assert len(manifest_of(replay)["chunks"]) == 1


def test_time_cannot_run_backwards():
    with pytest.raises(ValueError, match="before the last record"):
        ReplayRecorder(START, HTML).click(START - 1, "name")
