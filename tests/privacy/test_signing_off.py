"""What a scrub owes the one who signs it off: nothing left that it knew of, and a true account of the rest."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.leaks import KEY_EDGE, noise
from tests.support.samples import LOG, stream_of
from trailview.files.compression import BLOCK

RECEIPT = "trailview-receipt.json"
FIRST_RECEIPT = Path(__file__).parent.parent / "data" / "receipt-1.json"


def logged(*texts):
    return stream_of(*((at, "con", {"lv": "log", "args": [text]}) for at, text in enumerate(texts)))


@pytest.mark.parametrize("lines_before_the_edge", [1, 2])
@pytest.mark.parametrize("is_a_key", [False, True])
def test_no_chunks_edge_parts_a_value_from_what_announces_it(folder, scrubbed, is_a_key, lines_before_the_edge):
    secret = noise(40)
    block = ["db:", "  password: |", f"    {secret}"]
    if is_a_key:
        block = [KEY_EDGE.format("BEGIN"), "Proc-Type: 4,ENCRYPTED", secret, KEY_EDGE.format("END")]
    before = "".join(line + "\n" for line in block[:lines_before_the_edge])
    padding = "idle\n" * 100
    padding += "." * (BLOCK - len(padding) - len(before) - 1) + "\n"
    text = padding + "\n".join(block) + "\nidle\n"
    copy = (scrubbed(folder(logged("hello") | {"server.log": text})) / "server.log").read_text()
    assert secret not in copy
    assert copy.startswith(padding) and copy.endswith("\nidle\n")


@pytest.mark.parametrize(
    "content",
    ["Zébu Müllerei\r\n".encode("cp1252"), "Ze\u0301bu Mu\u0308llerei\n".encode(), "Other\rZébu Müllerei\r".encode()],
)
def test_a_list_is_read_however_it_was_saved(folder, scrubbed, tmp_path, content):
    names = tmp_path / "names.txt"
    names.write_bytes(content)
    copy = scrubbed(folder(logged("box 4 for zébu müllerei")), "--also-from", names)
    assert "llerei" not in (copy / LOG).read_text()


def test_an_entry_that_matches_nothing_is_named_by_its_place_alone(cli, folder, tmp_path):
    allowed = tmp_path / "allow.txt"
    allowed.write_text("ada@gmail.com\n\nbob@gmail.com\n")
    options = ["--also", "Heronsgate", "--also", "Nosuchword", "--allow-from", allowed]
    notices = cli.json("audit", folder(logged("ada@gmail.com of Heronsgate")), *options, code=1)["notices"]
    assert notices[-2:] == ["--also: nothing matches value 2", f"--allow-from {allowed}: nothing matches line 3"]


def test_the_closing_message_and_the_receipt_say_what_was_kept(cli, folder, tmp_path):
    allowed = tmp_path / "allow.txt"
    allowed.write_text("ada@gmail.com\n")
    source = folder(
        logged("ada@gmail.com wrote to bob@gmail.com", "from 81.2.69.142") | {"a.png": b"\x89PNG\r\n\x1a\n"}
    )
    copy = tmp_path / "copy"
    told = cli("scrub", source, "--out", copy, "--allow-from", allowed, "--min-confidence=high").out
    assert "It still holds 2 other values that the rules find. It lacks 1 file." in told
    text = (copy / RECEIPT).read_text()
    receipt = json.loads(text)
    assert {kept["reason"] for kept in receipt["kept"]} == {"allowed", "below the least confidence asked for"}
    assert (receipt["version"], receipt["omitted"][0]["file"]) == (1, "a.png")
    assert "gmail" not in text and "81.2" not in text
    assert "a scrubbed copy, by its receipt: 1 value replaced, 2 kept, 1 file left out" in cli("summary", copy).err


def test_a_receipt_gives_no_finding_and_gives_way_to_the_next(cli, folder, scrubbed):
    copy = scrubbed(folder(logged("ada@gmail.com", "password: hunter2go")))
    assert cli.json("audit", copy)["findings"] == []
    assert json.loads((scrubbed(copy) / RECEIPT).read_text())["replaced"] == []


def test_the_receipt_of_a_copy_that_is_one_file_is_printed(cli, folder, tmp_path):
    stream = folder(logged("ada@gmail.com")) / LOG
    lone = tmp_path / "lone" / "stream.ndjson"
    lone.parent.mkdir()
    lone.write_bytes(stream.read_bytes())
    assert '{"version":1,' in cli("scrub", lone, "--out", tmp_path / "copy.ndjson").out


@pytest.mark.parametrize(
    ("receipt", "words"),
    [
        (FIRST_RECEIPT.read_bytes(), "a scrubbed copy, by its receipt: 3 values replaced, 1 kept, 1 file left out"),
        (b'{"version": 2}', "of a version that this trailview does not know"),
        (b"{", "cannot be read"),
    ],
)
def test_a_copy_opens_with_any_receipt(cli, folder, receipt, words):
    assert words in cli("story", folder(logged("hello") | {RECEIPT: receipt})).err


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no SIGHUP")
def test_a_dropped_link_leaves_no_draft(folder, tmp_path):
    source = folder(logged(*(f"ada{number}@gmail.com {noise(12)}" for number in range(4000))))
    out = tmp_path / "out"
    out.mkdir()
    command = [sys.executable, "-m", "trailview", "scrub", source, "--out", out / "copy.zip"]

    def as_over_ssh():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=as_over_ssh) as scrub:
        while scrub.poll() is None and not any(path.is_file() for path in out.rglob("*")):
            time.sleep(0.005)
        scrub.send_signal(signal.SIGHUP)
    assert (scrub.returncode, list(out.iterdir())) == (128 + signal.SIGHUP, [])


def test_the_closing_message_folds_what_there_is_much_of(cli, folder, tmp_path):
    pictures = {f"frames/{number}.png": b"\x89PNG\r\n\x1a\n" for number in range(12)}
    source = folder(logged(*(f"x{number}@gmail.com" for number in range(30))) | pictures)
    told = cli("scrub", source, "--out", tmp_path / "copy").out
    assert "frames/* (12 files)" in told and "[EMAIL-" not in told
