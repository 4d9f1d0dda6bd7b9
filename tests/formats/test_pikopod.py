import json
import shlex

import pytest

from trailview.bundle.bundle import Bundle
from trailview.formats.pikopod.demo import incident
from trailview.formats.pikopod.incident import Incident
from trailview.formats.pikopod.marks import section_marks
from trailview.render.events import detail_lines
from trailview.text.times import Clock


@pytest.fixture
def file(folder):
    def write(value, name="incident.json", encoding="utf-8"):
        return folder({name: (value if isinstance(value, str) else json.dumps(value)).encode(encoding)}) / name

    return write


def changed(path, value):
    document = holder = incident()
    *parents, last = path.split(".")
    for parent in parents:
        holder = holder[parent]
    holder[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        ("schema_version", 2, "schema_version is 2"),
        ("schema_version", 1.0, "schema_version must be an integer"),
        ("schema_version", None, "schema_version is missing"),
        ("reporter", None, "reporter is an unknown field"),
        ("recording.retries", 1, "recording.retries is an unknown field"),
        ("recording.status", "503", "recording.status must be an integer"),
        ("recording.redacted", [{"s": 1}], "recording.redacted[0].s must be a string"),
        ("event.last_seen", "2026-03-14T10:41:07", "event.last_seen must be a time with a zone"),
        ("event.fingerprint", "", "event.fingerprint is missing"),
        ("recording", None, "recording.method is missing"),
    ],
)
def test_a_fault_is_refused_by_its_path_unless_lenient(cli, file, path, value, fault):
    faulty = file(changed(path, value))
    assert fault in cli.refusal("summary", faulty)
    assert fault in cli.json("story", faulty, "--lenient")["notices"][0]


def test_what_is_not_one_json_value_or_too_large(cli, file):
    assert "not a single JSON value" in cli.refusal("summary", file(json.dumps(incident()) + "{}"))
    assert "[1].event.kind" in cli.refusal("summary", file([incident(), changed("event.kind", 1)]))
    large = file(changed("recording.req_body", "x" * (8 << 20)))
    assert "limit of 8.0 MiB" in cli.refusal("summary", large)
    assert cli.json("summary", large, "--no-limits")["verdict"] == "fail"


def test_keys_match_as_in_go(cli, file):
    text = (
        '{"SCHEMA_VERSION":1,"Event":{"Fingerprint":"fp_1"},"event":{"kind":"x","level":null},'
        '"recording":{"method":"GET"}}'
    )
    assert cli.json("summary", file(text))["id"] == "fp_1"


@pytest.mark.parametrize(
    ("value", "encoding", "reason"),
    [([incident()], "utf-8", "array"), (incident(), "utf-8-sig", "BOM"), (incident(), "utf-16", "UTF-16")],
)
def test_what_only_pikopod_refuses_opens_with_a_notice(cli, file, value, encoding, reason):
    summary = cli.json("summary", file(value, encoding=encoding))
    assert [c["id"] for c in summary["candidates"]] == ["fp_3c8e51a0d503"] and reason in summary["notices"][0]
    assert (summary["id"] is None) == (reason == "array")


def test_an_empty_export_passes(cli, file):
    assert cli.json("summary", file([]))["verdict"] == "pass"


def test_every_replaced_value_is_marked(pikopod):
    shown = [row.text.strip() for row in detail_lines(Bundle.open(pikopod).events(), 1, Clock())]
    for row in (
        "POST /shipments/sh_k2m9x4tq/book",
        "‹token: sh_k2m9x4tq›",
        "authorization: <<SUBSTITUTE:authorization>>  ‹substituted›",
        '"account": "acct_w7r2pd",  ‹token›',
        "instructions  ‹dropped›",
        "message  ‹dropped›",
        '"key": "sh_k2m9x4tq",  ‹token›',
        '"grams": 2300,',
    ):
        assert row in shown


def test_marks_follow_array_elements_that_moved_up():
    listed = [{"s": "req_body", "p": "/0", "m": "DROP"}, {"s": "req_body", "p": "/2", "m": "TOKENIZE"}]
    marks = section_marks(Incident(0, {"recording": {"req_body": ["real", "token"], "redacted": listed}}), "req_body")
    assert marks == {("element 0",): "dropped", (1,): "token"}


def test_commands_are_quoted_and_never_begin_like_a_fingerprint(file, monkeypatch):
    name = "fp_1 $(reboot)'.json"
    monkeypatch.chdir(file(incident(), name).parent)
    assert shlex.split(Bundle.open(name).extras.offers(None)[0].text) == ["pikopod", "reproduce", f"./{name}"]


def test_one_incident_of_an_array_becomes_a_file_that_loads(cli, file):
    *commands, saved = Bundle.open(file([incident(), incident(429)])).extras.offers(4)
    assert commands[2].text == f"pikopod agent incidents import ./{saved.file_name}"
    assert json.loads(saved.text) == incident(429) and cli.json("summary", file(saved.text))["notices"] == []


def test_diff_goes_by_fingerprint_not_order(cli, file):
    assert cli.json("diff", file([incident(), incident(429)]), file([incident(429), incident()]))["differences"] == []
