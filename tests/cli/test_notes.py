"""Marks on the command line: in a report, in a scrubbed copy, and for its recipient."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.notes import mark_events, remarks_in, write_notes
from tests.support.samples import HOSTILE, LOG, START, contents, demo_files, recorder, stream_of
from trailview.export.opening import opening_command
from trailview.files.limits import Limits
from trailview.files.source import Folder

DATA = Path(__file__).parent.parent / "data"
SENDERS = "trailview-notes.json"


@pytest.fixture
def notes(tmp_path):
    return tmp_path / "notes.json"


def report(cli, path, *options):
    return cli("export", path, "--format", "md", *options).out


def senders_remarks(cli, path):
    return [mark["remark"] for mark in cli.json("story", path)["senderMarks"]]


def test_a_notes_file_of_version_1_opens(cli):
    text = report(cli, DATA / "crumbtrail/checkout-500", "--notes", DATA / "notes-1.json")
    assert "- Remark: `It fails here`" in text and "- Remark: `Written by hand`" in text


def test_the_manuals_notes_file_fits_the_demo(cli, demo, notes):
    manual = (DATA.parent.parent / "docs/handover.md").read_text("utf-8")
    notes.write_text(manual.partition("```json")[2].partition("```")[0])
    text = report(cli, demo, "--notes", notes)
    assert "The voucher was refused first" in text and "`[EMAIL-1] was charged all the same`" in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"version": 2, "marks": {}}', "is of version 2"),
        ('{"name": "a package"}', "is not a notes file"),
        ("my diary", "is not JSON"),
        ('{"version": 1, "marks": [{"event": "4"}]}', '"event" is not a whole number'),
        ('{"version": 1, "marks": [{"event": 4, "t": "noon"}]}', '"t" is not a time'),
        ('{"version": 1, "marks": [{"event": 4, "remark": []}]}', '"remark" is not text'),
    ],
)
def test_what_is_no_notes_file_is_refused(cli, demo, notes, text, cause):
    notes.write_text(text)
    assert cause in cli.refusal("open", demo, "--notes", notes)


def test_only_open_takes_a_missing_file(cli, demo, notes, tmp_path):
    cli("open", demo, "--notes", notes)
    assert not notes.exists()
    assert "no such notes file" in cli.refusal("export", demo, "--format", "md", "--notes", notes)
    assert "no such notes file" in cli.refusal("scrub", demo, "--out", tmp_path / "copy", "--notes", notes)


def test_notes_never_lie_in_a_bundle(cli, demo, notes):
    notes.symlink_to(demo / "notes.json")
    assert "inside the bundle" in cli.refusal("open", demo, "--notes", notes)
    assert "inside a bundle" in cli.refusal("open", demo.parent, "--notes", demo / "notes.json")


def test_a_mark_finds_its_event_by_time_kind_and_rank(cli, folder, notes):
    first, second, other = (5, "con", {"args": ["first"]}), (5, "con", {"args": ["second"]}), (5, "mark", {})
    mark_events(notes, folder(stream_of(first, second, other)) / LOG, {2: "this one"})
    renumbered = folder(stream_of((0, "mark", {}), other, first, second)) / LOG
    marked = report(cli, renumbered, "--notes", notes).partition("## Marks")[2].partition("##")[0]
    assert "`@4`" in marked and "second" in marked


def test_a_mark_on_a_live_session_holds_after_finalizing(cli, folder, notes):
    session = recorder()
    session.click("open", "Open")
    mark_events(notes, folder(session.live_files()), {1: "then it hung"})
    assert "then it hung" in report(cli, folder(session.files() | {LOG: None}), "--notes", notes)


def test_lost_marks_are_counted_and_other_sessions_marks_stay_out(cli, demo, notes, tmp_path):
    write_notes(
        notes,
        {"event": 1, "remark": "ours"},
        {"event": 1, "remark": "theirs", "session": "ses_other"},
        {"event": 1, "remark": "lost", "t": START - 5, "kind": "nav"},
        {"event": 10**9, "remark": "lost"},
    )
    ending = cli("export", demo, "--format", "md", "--notes", notes)
    assert "`ours`" in ending.out and "theirs" not in ending.out and "fits 2 marks" in ending.err
    assert "fits 2 marks" in cli("scrub", demo, "--out", tmp_path / "copy", "--notes", notes).err
    assert remarks_in(tmp_path / "copy" / SENDERS) == ["ours"]


@pytest.mark.parametrize("name", ["copy", "copy.zip"])
def test_remarks_get_the_copys_placeholders_and_stay_through_another_scrub(cli, demo, notes, tmp_path, name):
    mark_events(notes, demo, {9: "morag.tulloch@example.com and new@corp.example on Tiree"})
    copy, again = tmp_path / name, tmp_path / "again"
    cli("scrub", demo, "--out", copy, "--notes", notes, "--also", "Tiree")
    (remark,) = senders_remarks(cli, copy)
    assert remark.startswith("[EMAIL-1] and [EMAIL-2] on [") and "Tiree" not in remark
    cli("audit", copy)
    assert f"The sender's remark: `{remark}`" in report(cli, copy)
    assert "Remark: `" in report(cli, copy, "--notes", notes)

    cli("scrub", copy, "--out", again, "--notes", write_notes(notes, {"event": 10, "remark": "third@corp.example"}))
    assert senders_remarks(cli, again) == [remark, "[EMAIL-3]"]


def test_strict_replaces_a_remark_unless_it_is_kept(cli, demo, notes, tmp_path):
    mark_events(notes, demo, {9: "the ferry to Tiree, for morag.tulloch@example.com"})
    assert "--keep remark" in cli("scrub", demo, "--out", tmp_path / "a", "--notes", notes, "--strict").err
    assert senders_remarks(cli, tmp_path / "a")[0].startswith("[TEXT-")
    ending = cli("scrub", demo, "--out", tmp_path / "b", "--notes", notes, "--strict", "--keep", "remark")
    assert senders_remarks(cli, tmp_path / "b") == ["the ferry to Tiree, for [EMAIL-1]"] and "remark" not in ending.err


def test_a_remark_loses_what_was_dropped_and_a_mark_its_masked_kind(cli, folder, notes, tmp_path):
    path = folder(stream_of((0, "Mr Zorblat paid", {"coupon": "SPRING-SALE-20"}))) / LOG
    mark_events(notes, path, {1: "typed SPRING-SALE-20"})
    copy = tmp_path / "copy.ndjson"
    cli("scrub", path, "--out", copy, "--notes", notes, "--drop", "d.coupon")
    assert senders_remarks(cli, copy) == ["typed [FIELD-1]"]

    copy = tmp_path / "strict.ndjson"
    cli("scrub", path, "--out", copy, "--notes", notes, "--strict")
    assert "Zorblat" not in (tmp_path / f"strict.ndjson.{SENDERS}").read_text()
    assert "Remark: `typed" in report(cli, copy, "--notes", notes)


@pytest.mark.parametrize("name", ["copy.json", "copy.zip"])
def test_the_marks_of_one_file_lie_beside_it(cli, pikopod, notes, tmp_path, name):
    (tmp_path / "out").mkdir()
    copy, beside = tmp_path / "out" / name, tmp_path / "out" / f"{name}.{SENDERS}"
    mark_events(notes, pikopod, {1: "ask ann@corp.example"})
    assert cli.json("scrub", pikopod, "--out", copy, "--notes", notes)["notesFile"] == str(beside)
    assert "Sender: ask [EMAIL-" in cli("story", copy).out
    assert cli.json("list", tmp_path / "out")["count"] == 1

    copy.unlink()
    assert "already exists" in cli.refusal("scrub", pikopod, "--out", copy, "--notes", notes)
    assert not copy.exists()


def test_the_senders_words_are_inert(cli, folder):
    hostile = json.dumps({"version": 1, "marks": [{"event": 1, "remark": f"{HOSTILE}\n# `@all`"}]})
    path = folder(demo_files() | {SENDERS: hostile})
    for text in (cli("story", path).out, report(cli, path)):
        assert r"\x1b]0;title\x07" in text and "\x1b" not in text and "\n# `@all" not in text


def test_a_flood_of_marks_is_cut_short(cli, folder):
    marks = [{"event": 1, "remark": "x" * 9000}, *[{"event": 2}] * 1500]
    ending = cli("story", folder(demo_files() | {SENDERS: json.dumps({"version": 1, "marks": marks})}))
    assert ending.out.count("◆") == 1000 and "x" * 4001 not in ending.out and "only the first 1,000" in ending.err


def test_the_marks_of_a_stream_without_an_id_are_not_tried_on_a_session(cli, demo, folder, notes):
    mark_events(notes, folder(stream_of((0, "mark", {}))) / LOG, {1: "elsewhere"})
    ending = cli("export", demo, "--format", "md", "--notes", notes)
    assert "elsewhere" not in ending.out and "mark" not in ending.err


def test_a_damaged_senders_file_is_a_notice(cli, folder):
    path = folder(demo_files() | {SENDERS: '{"version": 7}'})
    assert f"{SENDERS}: is of version 7" in cli("story", path).err


def test_a_copy_without_marks_has_no_notes(cli, demo, notes, tmp_path):
    cli("scrub", demo, "--out", tmp_path / "copy", "--notes", write_notes(notes))
    assert SENDERS not in contents(tmp_path / "copy")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("name", ["-rf", "it's $(a) `b`!", "a\nb\x1b[2J'\\7", "é\u202e", os.fsdecode(b"\xff")])
def test_the_opening_command_gives_the_shell_any_path_as_it_is(name):
    command = opening_command(Folder(Path(name), Limits()), 12)
    assert command.isprintable()
    printed = subprocess.check_output(["bash", "-c", f"printf '%s\\0' {command}"])
    assert os.fsdecode(printed).split("\0") == ["trailview", "open", str(Path.cwd() / name), "--at", "@12", ""]
