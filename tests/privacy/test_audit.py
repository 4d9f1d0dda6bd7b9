"""Token-shaped values are built at run time, so that no scanner trips on this file."""

import base64
import gzip
import json
import random
import string
from urllib.parse import quote

import pytest
import zstandard

from tests.support.samples import COLD, LOG, START, demo_files, lines, recorder, stream_of, zipped
from trailview.model.privacy import PrivacyHints
from trailview.privacy.hits import leaves
from trailview.privacy.known import KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner

DICE = random.Random(3)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(DICE.choices(alphabet, k=length))


def b64(text):
    return base64.b64encode(text.encode()).decode()


def found(text):
    return [(hit.kind, hit.value) for hit in leaves(Scanner(PrivacyHints(), Rules(), KnownValues([])).scan(text))]


HEX = "0123456789abcdef"
PASSWORD = "Tw1ne!" + noise(6)
KEY_EDGE = "-----{} EC " + "PRIVATE KEY-----"
LEAKS = [
    ("AWS key", "AK" + "IA" + noise(16, string.ascii_uppercase), "id {} used"),
    ("Google key", "AI" + "za" + noise(35), "?key={}&v=3"),
    ("GitHub token", "github" + "_pat_" + noise(82), "{}"),
    ("GitLab token", "gl" + "pat-" + noise(20), "({})"),
    ("Stripe key", "rk" + "_live_" + noise(24), "{}."),
    ("Slack token", "xo" + "xp-" + noise(40), "{}"),
    ("messaging key", noise(10, "123456789") + ":AA" + noise(33), "bot token {}"),
    ("model provider key", "sk" + "-ant-" + noise(60), "密钥{}无效"),
    ("JWT", ".".join((b64('{"alg":"none"}').rstrip("="), b64('{"sub":"7"}').rstrip("="), noise(43))), "{}"),
    ("private key", f"{KEY_EDGE.format('BEGIN')}\n{noise(64)}\n{noise(20)}\n{KEY_EDGE.format('END')}", "key:\n{}\n"),
    ("authorization", noise(30), "Bearer {}"),
    ("authorization", b64("ada:" + PASSWORD), "sent Basic {}"),
    ("authorization", noise(30), '{{"name":"Authorization","value":"Token {}"}}'),
    ("cookie", noise(24), "Set-Cookie: visit={}; Path=/; SameSite=Lax"),
    ("signed URL", noise(44), "https://a.blob.test/f?sv=2024&sig={}"),
    ("password", PASSWORD, "amqp://app:{}@queue.internal/x"),
    ("password", PASSWORD, "Server=db;User Id=sa;Password={};Encrypt=true"),
    ("password", PASSWORD, "curl -u ada:{} https://a.test"),
    ("password", PASSWORD, "mysql -h db -p{} shop"),
    ("password", PASSWORD, "deploy --password {} now"),
    ("password", PASSWORD, "the password for ada is {}, do not share"),
    ("password", PASSWORD, '{{"value":"{}","name":"db_pwd"}}'),
    ("password", PASSWORD, '{{"password":"{}","password":"[REDACTED]"}}'),
    ("password", PASSWORD, '{{"a":1,"newPassword":"{}'),
    ("password", "correct horse staple", '{{"passphrase":"{}"}}'),
    ("password", PASSWORD, "changed the password of the admin account to {} today"),
    ("password", PASSWORD, "note=my+password+is+{}+ok"),
    ("password", "p@ss/" + noise(8), "postgres://app:{}@db/shop"),
    ("secret", noise(24), '<add key="ApiKey" value="{}"/>'),
    ("secret", noise(32, HEX), "- **AUTH_TOKEN**: `{}`"),
    ("street address", "Kaistrasse 36", '["street","{}"]'),
    ("secret", noise(32, HEX), "CLIENT_SECRET={}"),
    ("secret", noise(28), "<apiKey>{}</apiKey>"),
    ("email", "zoë.o'neil+a@post.example.org", "to <{}>"),
    ("email", "ada@example.org", '{{"{}":true}}'),
    ("phone", "+49 30 901820", "ring {} today"),
    ("phone", "2025550133", '{{"mobile":{}}}'),
    ("card", "3782 822463 10005", "paid by {}"),
    ("iban", "GB82 WEST 1234 5698 7654 32", "to {} on Monday"),
    ("national id", "219-09-9999", "ssn {}"),
    ("IP address", "81.2.69.160", "from {}:443"),
    ("IP address", "2a02:6b8::2:242", "[{}]"),
    ("user name", "nfarrow", "at C:\\Users\\{}\\temp\\new.js"),
    ("user name", "nfarrow", "file:///home/{}/app.js"),
    ("name", "Zoë van Dijk", '{{"customer":{{"name":"{}"}}}}'),
    ("street address", "12 Quay Lane", '{{"address_line1":"{}"}}'),
]
LOOK_ALIKES = [
    "password=[REDACTED]",
    "fd12:3456::1e28:2c7c",
    "INV-854-979-8185",
    "message=Invalid+token%3A+expired",
    "Bearer [TOKEN-3]",
    '{"token":"********"}',
    "api_key=${API_KEY}",
    "Password must be 12 characters",
    '{"password":"is required"}',
    '{"credentials":"include","max_tokens":40960,"long_hex_token":14}',
    "the bearer of bad news",
    f'{{"requestId":"{noise(32, HEX)}","commit":"{noise(40, HEX)}","nextPageToken":"{noise(30)}"}}',
    "00-" + noise(32, HEX) + "-4111111111111111-01",
    "took 12.4111111111111111 ms",
    "2026-03-14T10:01:47.95520417Z",
    "version 4.12.7.220",
    "Chrome/156.0.7.11",
    "10.0.0.7 127.0.0.1 ::1 fe80::1",
    "logo@2x.png react@18.2.0 git@github.com:a/b.git",
    "/srv/node_modules/x/home/a/b.js /home/runner/work",
    "/api/password/reset",
    '{"name":"Export CSV","keep":["password","email"]}',
    "sha384-" + base64.b64encode(DICE.randbytes(48)).decode(),
]
ENCODINGS = {
    "percent": lambda text: "/go?next=" + quote(text, safe=""),
    "base64": lambda text: f"blob {b64(text)} end",
    "base64url": lambda text: "/t/" + base64.urlsafe_b64encode(text.encode()).decode().rstrip("="),
    "json": lambda text: json.dumps({"inner": text}),
    "escaped json": lambda text: '["' + "".join(f"\\u{ord(character):04x}" for character in text) + '"]',
    "gzip": lambda text: base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode(),
}


@pytest.mark.parametrize("encoding", ["plain", *ENCODINGS])
@pytest.mark.parametrize("leak", range(len(LEAKS)))
def test_each_family_is_found_in_each_encoding(leak, encoding):
    kind, value, frame = LEAKS[leak]
    assert found(ENCODINGS.get(encoding, str)(frame.format(value))) == [(kind, value)]


@pytest.mark.parametrize("position", range(len(LOOK_ALIKES)))
def test_look_alikes_are_left_alone(position):
    assert found(LOOK_ALIKES[position]) == []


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
    assert typed == ["M", "Mo", "Mor", "Mora", "Morag"] * 2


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
    assert {f["kind"] for f in report["findings"]} == {"typed text", "screenshot"}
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
        ("at 11 Quay Lane", "at 12 Quay Lane"),
        ("seen 7f3a9c01b2d5", "seen 7f3a9c01b2d4"),
    ],
)
def test_a_leak_is_not_hidden_by_a_clean_line_that_differs_only_in_digits(cli, folder, harmless, leak):
    told = {"known.json": '{"street": "12 Quay Lane", "secret": "7f3a9c01b2d4"}'}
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
