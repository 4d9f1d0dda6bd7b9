import base64
import errno
import gzip
import json
import re
import stat
import zipfile
from urllib.parse import unquote

import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.leaks import ENCODINGS, LEAKS
from tests.support.samples import COLD, LOG, START, contents, demo_files, lines, recorder
from trailview.privacy import copier
from trailview.privacy.fields import files as field_files

DECODINGS = {
    "percent": lambda text: unquote(text.removeprefix("/go?next=")),
    "base64": lambda text: base64.b64decode(text.split()[1] + "==").decode(),
    "base64url": lambda text: base64.urlsafe_b64decode(text.removeprefix("/t/") + "==").decode(),
    "json": lambda text: json.loads(text)["inner"],
    "escaped json": lambda text: json.loads(text)[0],
    "gzip": lambda text: gzip.decompress(base64.b64decode(text + "==")).decode(),
}
PLACES = {
    COLD: (
        lambda text: zstandard.compress(lines([{"t": START, "k": "con", "d": {"msg": text}}])),
        lambda data: json.loads(unzstd(data))["d"]["msg"],
    ),
    "meta.json": (
        lambda text: json.dumps({"id": "s", "x": [text]}, indent=1).encode("utf-16"),
        lambda data: json.loads(data)["x"][0],
    ),
    "keys.json": (lambda text: json.dumps({text: 1}).encode(), lambda data: next(iter(json.loads(data)))),
    "deep/debug.log.gz": (lambda text: gzip.compress(text.encode()), lambda data: gzip.decompress(data).decode()),
}


def unzstd(data):
    return zstandard.ZstdDecompressor().decompressobj().decompress(data)


@settings(max_examples=250)
@given(st.sampled_from(LEAKS), st.lists(st.sampled_from(list(ENCODINGS)), max_size=4), st.sampled_from(list(PLACES)))
def test_a_value_is_gone_from_any_place_under_any_encodings(folder, scrubbed, leak, stack, place):
    _, value, frame = leak
    text = frame.format(value)
    for name in stack:
        text = ENCODINGS[name](text)
    write, read = PLACES[place]
    text = read((scrubbed(folder({LOG: b""} | {place: write(text)})) / place).read_bytes())
    for name in reversed(stack):
        text = DECODINGS[name](text)
    assert re.sub(r'"?\[[A-Z-]+-1\]"?', "<>", text) == re.sub('"?<>"?', "<>", frame.format("<>"))


def test_the_copy_explains_the_same_and_states_true_sizes(cli, demo, scrubbed):
    before, copy = contents(demo), scrubbed(demo)
    assert contents(demo) == before and cli.json("audit", copy)["findings"] == []
    assert cli.json("explain", copy)["failures"] == cli.json("explain", demo)["failures"]
    assert [(e["t"], e["d"].get("requestId")) for e in cli.every_event(copy)] == [
        (e["t"], e["d"].get("requestId")) for e in cli.every_event(demo)
    ]
    after = contents(copy)
    assert {name for name in before if before[name] != after[name]} == {
        COLD,
        LOG,
        "index.json",
        "search.jsonl",
        "manifest.json",
    }
    manifest = json.loads(after["manifest.json"])
    assert all(
        entry["bytes"] == len(after[entry["path"]])
        for plane in ("hot", "cold")
        for entry in manifest[plane]["artifacts"]
    )
    assert manifest["cold"]["compression"]["sourceRawBytes"] == len(after[LOG])
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (copy, *copy.rglob("*")))


def test_one_placeholder_in_every_spelling_and_cut_short(folder, scrubbed):
    session = recorder(customer={"full_name": "Ishbel MacAulay"})
    notes = "ISHBEL MACAULAY, /u/Ishbel%20MacAulay, q=ishbel+macaulay, Ishbel Mac…, and Ishbel alone"
    copy = scrubbed(folder(session.files() | {"notes.md": notes, "Ishbel MacAulay.txt": ""}))
    assert (copy / "notes.md").read_text() == "[NAME-1], /u/[NAME-1], q=[NAME-1], [NAME-1]…, and [NAME-1] alone"
    assert (copy / "[NAME-1].txt").exists()


def test_first_letters_go_from_their_own_field_only(folder, scrubbed):
    session = recorder()
    session.type("name", "Rose Tremain")
    session.log("log", "Rose tea added")
    copy = contents(
        scrubbed(folder(session.files() | {"llm.md": "| user typed; input[id]; Ros |\n| input; typed Ro |"}))
    )
    assert copy[LOG].count(b"Rose") == 1 and copy[LOG].count(b'"val":"[TYPED-1]"') == 4
    assert copy["llm.md"] == b"| user typed; input[id]; [TYPED-1] |\n| input; typed [TYPED-1] |"


def test_a_second_scrub_numbers_on(demo, scrubbed):
    log = (scrubbed(scrubbed(demo, "--also", "Tiree"), "--also", "Oban", "--also", "email") / LOG).read_bytes()
    assert b"07:15 [VALUE-2] to [VALUE-1]" in log and b"[EMAIL-1]" in log


def test_a_stale_stream_stays_stale(cli, folder, scrubbed):
    files = demo_files()
    copy = scrubbed(folder(files | {LOG: files[LOG] + lines([{"t": START, "k": "x", "d": {}}])}))
    assert cli.json("window", copy, "--filter=kind:x")["count"] == 1


def test_media_is_left_out_unless_kept(cli, mcec, tmp_path, scrubbed):
    reply = cli.json("scrub", mcec, "--out", tmp_path / "copy.zip")
    assert [entry["file"] for entry in reply["omitted"]] == ["failure-capture.png", "screenshot.png"]
    transcript = zipfile.ZipFile(tmp_path / "copy.zip").read("tool-calls.jsonl")
    assert b"iVBOR" not in transcript and b"chars:[NAME-1]" in transcript
    without_pictures = [failure | {"screenshot": None} for failure in cli.json("explain", mcec)["failures"]]
    assert cli.json("explain", tmp_path / "copy.zip")["failures"] == without_pictures
    kept = contents(scrubbed(mcec, "--keep-media"))
    assert b"iVBOR" in kept["tool-calls.jsonl"] and kept["screenshot.png"] == demo_files("mcec")["screenshot.png"]


def test_a_pikopod_copy_is_a_file_that_passes_validation(cli, pikopod, scrubbed):
    copy = scrubbed(pikopod, "--also", "overnight")
    assert json.loads(copy.read_bytes())["recording"]["req_body"]["service"] == "[VALUE-1]"
    assert cli.json("summary", copy)["notices"] == []


def test_destinations_that_are_refused(cli, demo, folder):
    assert "already exists" in cli.refusal("scrub", demo, "--out", folder({}))
    assert "inside the bundle" in cli.refusal("scrub", demo, "--out", demo / "copy")
    assert "inside the bundle" in cli.refusal("export", demo, "--format=md", "--out", demo / "report.md")


@pytest.mark.parametrize(
    ("mishap", "code"), [(OSError(errno.ENOSPC, "No space left on device"), 2), (KeyboardInterrupt(), 130)]
)
def test_the_copy_appears_whole_or_not_at_all(cli, demo, tmp_path, monkeypatch, mishap, code):
    write = copier.write_private

    def failing(path, blocks):
        write(path, blocks)
        if path.name == "index.json":
            raise mishap

    monkeypatch.setattr(copier, "write_private", failing)
    cli("scrub", demo, "--out", tmp_path / "copy", code=code)
    assert list(tmp_path.iterdir()) == [demo]


def test_a_copy_that_fails_its_own_audit_is_not_written(cli, demo, tmp_path, monkeypatch):
    monkeypatch.setattr(field_files, "replaced", lambda text, *_: text)
    assert "would still hold a finding" in cli.refusal("scrub", demo, "--out", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [demo]


def test_a_token_is_gone_when_cut_at_either_end_and_a_phone_when_dialled_at_home(folder, scrubbed):
    token = next(value for kind, value, _ in LEAKS if kind == "Stripe key")
    text = f'{token}\n"{token[:20]}" …{token[-18:]}\n+447412345678 07412345678'
    copy = scrubbed(folder({LOG: b"", "notes.txt": text}))
    assert (copy / "notes.txt").read_text() == '[KEY-1]\n"[KEY-1]" …[KEY-1]\n[PHONE-1] [PHONE-1]'


def test_columns_blocks_and_compression_headers(folder, scrubbed):
    hidden = b"ada@example.org"
    files = {
        "people.csv": 'id,full_name,note\n1,"Lovelace, Ada",Plain Words\n',
        "config.yml": "secret: |\n  q8Zr2LmX9vTb\nother: 1\n",
        "log.gz": b"\x1f\x8b\x08\x08\0\0\0\0\0\3" + hidden + b"\0" + gzip.compress(b"text")[10:],
        "log.zst": b"\x50\x2a\x4d\x18\x0f\0\0\0" + hidden + zstandard.compress(b"text"),
    }
    copy = contents(scrubbed(folder({LOG: b""} | files)))
    assert copy["people.csv"].endswith(b'1,"[NAME-1]",Plain Words\n') and b"  [SECRET-1]\nother" in copy["config.yml"]
    assert hidden not in copy["log.gz"] + copy["log.zst"]
    assert gzip.decompress(copy["log.gz"]) == unzstd(copy["log.zst"]) == b"text"


def test_a_placeholder_is_not_taken_for_a_label(folder, scrubbed):
    copy = scrubbed(folder({LOG: b"", "a.txt": "password=Tw1ne-4417\nTw1ne-4417 build77abc"}))
    assert (copy / "a.txt").read_text().endswith("[PASSWORD-1] build77abc")


def test_a_copy_that_would_lose_events_is_not_written(cli, demo, tmp_path, monkeypatch):
    monkeypatch.setattr(field_files, "replaced", lambda *_: "")
    assert "the copy would have" in cli.refusal("scrub", demo, "--out", tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [demo]


def test_mcec_clipboard_text_goes_from_the_request_and_the_response(folder, scrubbed):
    envelope = json.dumps({"ok": True, "result": {"text": "pasted words"}})
    call = {"name": "clipboard", "arguments": {"text": "copied words"}}
    payloads = {
        "request": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
        "response": {"jsonrpc": "2.0", "id": 1, "result": {"content": [{"type": "text", "text": envelope}]}},
    }
    transcript = lines(
        {"ts": "2026-03-14T10:00:00Z", "direction": direction, "payload": payload}
        for direction, payload in payloads.items()
    )
    copy = scrubbed(folder(demo_files("mcec") | {"tool-calls.jsonl": transcript}))
    expected = transcript.replace(b"copied words", b"[CLIPBOARD-1]").replace(b"pasted words", b"[CLIPBOARD-2]")
    assert (copy / "tool-calls.jsonl").read_bytes() == expected


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        pytest.param("dear ada@example.org", ("--also", "dear ada"), "[EMAIL-1]", id="overlapping"),
        pytest.param("amqp://app:Tw1ne%21x@queue/a", (), "amqp://app:[PASSWORD-1]@queue/a", id="partly escaped"),
        pytest.param("a password=Tw1ne%21x b", (), "a password=[PASSWORD-1] b", id="escaped after a label"),
    ],
)
def test_hits_that_meet_leave_one_placeholder(folder, scrubbed, text, options, expected):
    copy = scrubbed(folder({LOG: b"", "a.txt": text}), *options)
    assert (copy / "a.txt").read_text() == expected
