import gzip
import json

import pytest
import zstandard

from tests.support.samples import COLD, LOG, START, demo_files, lines, recorder, stream_of, zipped


def test_findings_are_grouped_placed_and_masked(cli, demo):
    report = cli.json("audit", demo, code=1)
    emails = [finding for finding in report["findings"] if finding["kind"] == "email"]
    assert {(f["file"], f["group"], f["confidence"]) for f in emails} == {
        (name, "EMAIL-1", "low") for name in (COLD, LOG, "search.jsonl")
    }
    assert b"morag" in demo_files()[LOG].splitlines()[emails[0]["line"] - 1] and emails[0]["path"] == "d.args.0"
    assert "tulloch" not in (json.dumps(report) + cli("audit", demo, code=1).out).lower()
    assert cli("audit", demo, "--reveal", code=1).out.count("morag.tulloch@example.com") == 1


def test_first_letters_of_a_field_that_was_masked_later(cli, demo):
    typed = [f["preview"] for f in cli.json("audit", demo, "--reveal", code=1)["findings"] if f["kind"] == "typed text"]
    assert typed == ["M", "Mo", "Mor", "Mora"] * 2  # The whole first name is known from the address.


def test_key_codes_that_spell_a_masked_value(cli, folder):
    field = {"tag": "INPUT", "id": "pin"}
    keys = [
        (at, "key", {"key": "*", "code": f"Digit{digit}", "dir": "dn", "el": field}) for at, digit in enumerate("4071")
    ]
    findings = cli.json(
        "audit", folder(stream_of(*keys, (9, "inp", {"el": field, "val": "****"}))), "--reveal", code=1
    )["findings"]
    assert {(f["kind"], f["preview"]) for f in findings} == {("key presses", "4071")}


def test_mcec_keeps_typed_text_and_screenshots(cli, mcec):
    report = cli.json("audit", mcec, code=1)
    assert {f["kind"] for f in report["findings"]} == {"name", "screenshot"}  # What was typed is a name.
    assert {entry["file"] for entry in report["unchecked"]} == {
        "failure-capture.png",
        "screenshot.png",
        "tool-calls.jsonl",
    }


def test_pikopods_tokens_are_no_leak(cli, pikopod):
    assert cli.json("audit", pikopod)["verdict"] == "none-found"
    assert "safe" not in cli("audit", pikopod).out


@pytest.fixture
def quiet():
    session = recorder()
    session.request("GET", "/api/notes")
    return session.files()


@pytest.mark.parametrize(
    "extra",
    [
        {"recording.webm": b"\x1a\x45\xdf\xa3"},
        {"core": bytes(range(256))},
        {"logs.zip": zipped({"a": b"b"})},
        {"meta.json": b'{"id": '},
        {LOG: b"garbage\n"},
        {"x.gz": gzip.compress(b"text" * 99)[:-9]},
    ],
)
def test_what_cannot_be_checked_is_never_cleared(cli, folder, quiet, extra):
    cli("audit", folder(quiet))
    assert [entry["file"] for entry in cli.json("audit", folder(quiet | extra), code=3)["unchecked"]] == list(extra)


def test_unknown_files_their_names_and_keys_are_read_and_masked(cli, folder, quiet):
    path = folder(
        quiet
        | {
            "from ada@example.org.txt": "",
            "x.bin": gzip.compress(zstandard.compress(b'one\n{"bo@example.org": {"to": "cy@example.org"}}')),
        }
    )
    report = cli.json("audit", path, code=1)
    assert [(f["file"], f["line"], f["path"]) for f in report["findings"]] == [
        ("from [EMAIL-1].txt", None, "file name"),
        ("x.bin", 2, "[EMAIL-2]"),
        ("x.bin", 2, "[EMAIL-2].to"),
    ]


@pytest.mark.parametrize(
    ("harmless", "leak"),
    [
        ("from 10.12.69.160", "from 81.12.69.160"),
        ("paid 4111 1111 1111 1112", "paid 4111 1111 1111 1111"),
        ("cvv=12", "cvv=123"),
        ("to ada%41example.org", "to ada%40example.org"),
        ("at 11 Quay Side", "at 12 Quay Side"),
        ("seen 7f3a9c01b2d5", "seen 7f3a9c01b2d4"),
    ],
)
def test_a_leak_is_not_hidden_by_a_clean_line_that_differs_only_in_digits(cli, folder, harmless, leak):
    told = {"known.json": '{"street": "12 Quay Side", "secret": "7f3a9c01b2d4"}'}
    path = folder(stream_of((0, "con", {"msg": harmless}), (1, "con", {"msg": leak})) | told)
    assert [f["line"] for f in cli.json("audit", path, code=1)["findings"] if f["file"] == LOG] == [2]


def test_late_events_in_the_plain_log_are_audited(cli, folder, quiet):
    late = lines([{"t": START, "k": "con", "d": {"msg": "ada@example.org"}}])
    report = cli.json("audit", folder(quiet | {LOG: quiet[LOG] + late}), code=1)
    assert report["findings"][0]["file"] == LOG and "lacks" in report["notices"][0]


def test_files_beside_the_bundle_in_an_archive_are_not_cleared(cli, folder, quiet):
    path = (
        folder({"a.zip": zipped({f"s/{name}": data for name, data in quiet.items()} | {"notes.txt": b"hello"})})
        / "a.zip"
    )
    assert cli.json("audit", path, code=3)["unchecked"][0]["file"] == "../notes.txt"


def test_rules_add_and_allow(cli, folder, demo):
    lists = folder({"also": "oban\n".encode("utf-16"), "allow": "MORAG.tulloch@example.com\r\nMorag\r\n"})

    def kinds(*options):
        return {finding["kind"] for finding in cli.json("audit", demo, *options, code=1)["findings"]}

    assert kinds("--also-from", lists / "also", "--allow-from", lists / "allow") == {
        "named value",
        "phone",
        "Stripe key",
    }
    assert kinds("--min-confidence", "high") == {"Stripe key"}
