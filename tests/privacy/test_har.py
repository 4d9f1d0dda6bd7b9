import base64
import hashlib
import json
import shutil
import subprocess
import zipfile

import pytest

from tests.support.hars import KAYAK_SECRETS, LOGIN, START, at, har_of, messages_in
from trailview.formats.exchanges.writing import Message, entry

FORM = "application/x-www-form-urlencoded"
TOKEN = "Zt7Kq2Xw9Lm4Vb8Rn3Pd"


@pytest.fixture
def scrub(cli, folder, tmp_path):
    def scrubbed(*entries, options=()):
        cli("scrub", folder({"a.har": har_of(*entries)}) / "a.har", "--out", tmp_path / "copy.har", *options)
        return json.loads((tmp_path / "copy.har").read_text())["log"]["entries"]

    return scrubbed


def names_and_keys(value):
    if isinstance(value, dict):
        return {key: member if key == "name" else names_and_keys(member) for key, member in value.items()}
    return [names_and_keys(member) for member in value] if isinstance(value, list) else None


def header(message, name):
    return next(each["value"] for each in message["headers"] if each["name"] == name)


@pytest.mark.parametrize("options", [(), ("--strict",), ("--drop", "d.response.content.text")])
def test_a_copy_of_a_recorded_login_keeps_its_shape_and_loses_its_secrets(cli, tmp_path, options):
    copy = tmp_path / "copy.har"
    cli("scrub", LOGIN, "--out", copy, *options)
    assert [secret for secret in KAYAK_SECRETS if secret in copy.read_text()] == []
    assert names_and_keys(json.loads(copy.read_text())) == names_and_keys(json.loads(LOGIN.read_text()))
    assert messages_in(cli.json("explain", copy))[0].endswith("from POST 127.0.0.1:4180/api/bookings")


@pytest.mark.skipif(not shutil.which("mitmdump"), reason="mitmproxy is not installed")
@pytest.mark.parametrize("options", [(), ("--strict",), ("--also", "127.0.0.1")])
def test_mitmproxy_loads_a_copy(cli, tmp_path, options):
    def flows_in(path):
        command = ["mitmdump", "--set", f"confdir={tmp_path}", "-n", "-r", path]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.count("<<")

    cli("scrub", LOGIN, "--out", tmp_path / "copy.har", *options)
    assert flows_in(tmp_path / "copy.har") == flows_in(LOGIN) > 0


def test_a_masked_export_has_no_cookie_either(cli):
    exported = cli("export", LOGIN, "--format=har").out
    assert [secret for secret in KAYAK_SECRETS if secret in exported] == []


def test_every_cookie_value_goes_but_a_word_in_one_stays_elsewhere(scrub):
    sent = Message(headers={"Cookie": 'lang=en; seen=1; from=shop.test; id="ab12cd34ef"'})
    answer = Message('{"lang":"en","id":"ab12cd34ef"}', headers={"Set-Cookie": "a=b; Expires=Wed, 21 Oct 2037\nc=d"})
    (copy,) = scrub(at(0, "GET /en", 200, answer, sent))
    assert header(copy["request"], "Cookie") == 'lang=[COOKIE-1]; seen=[COOKIE-2]; from=[COOKIE-3]; id="[COOKIE-4]"'
    assert [each["value"] for each in copy["request"]["cookies"]][:2] == ["[COOKIE-1]", "[COOKIE-2]"]
    assert header(copy["response"], "Set-Cookie") == "a=[COOKIE-5]; Expires=Wed, 21 Oct 2037\nc=[COOKIE-6]"
    assert copy["request"]["url"] == "https://shop.test/en"
    assert copy["response"]["content"]["text"] == '{"lang":"en","id":"[COOKIE-4]"}'


@pytest.mark.parametrize(
    "name", ["Authorization", "Proxy-Authorization", "X-Api-Key", "X-CSRFToken", "X-Session-Id", "x-amz-security-token"]
)
def test_a_credential_header_goes_however_it_looks(scrub, name):
    (copy,) = scrub(at(0, "GET /", 200, Message(), Message(headers={name: "hunter", "Accept-Language": "en"})))
    assert "hunter" not in json.dumps(copy)
    assert header(copy["request"], "Accept-Language") == "en"


def test_an_oauth_code_goes_from_every_place_and_a_voucher_stays(scrub):
    landing = f"https://shop.test/back?code={TOKEN}"
    copies = scrub(
        at(0, "GET /authorize", 302, Message(headers={"Location": landing})),
        entry(START + 50, f"GET {landing}", 200, Message(), Message(headers={":path": f"/back?code={TOKEN}"})),
        at(99, "GET /cart?code=SPRING20", 200, Message(), Message(headers={"Referer": landing})),
    )
    assert TOKEN not in json.dumps(copies)
    assert copies[2]["request"]["url"].endswith("code=SPRING20")


def test_a_long_saml_response_goes_whole(scrub):
    message = base64.b64encode(b"".join(hashlib.sha256(bytes([each])).digest() for each in range(250))).decode()
    escaped = message.replace("+", "%2B").replace("=", "%3D")
    (copy,) = scrub(at(0, "POST /acs", 200, Message(), Message(f"SAMLResponse={escaped}&RelayState=home", FORM)))
    assert copy["request"]["postData"]["text"] == "SAMLResponse=[SAML-1]&RelayState=home"
    assert copy["request"]["postData"]["params"][0] == {"name": "SAMLResponse", "value": "[SAML-1]"}


def test_a_password_is_known_by_its_field_and_spares_its_namesakes(scrub):
    page = at(0, "GET /", 200, Message('<input name="f2" type="password">', "text/html"))
    _page, copy = scrub(page, at(9, "POST /in", 200, Message(), Message("password_hint=pet&f2=password", FORM)))
    assert copy["request"]["postData"]["text"] == "password_hint=pet&f2=[PASSWORD-1]"
    assert copy["request"]["postData"]["params"][1] == {"name": "f2", "value": "[PASSWORD-1]"}


def test_a_public_script_and_the_servers_address_are_no_findings(cli, folder):
    script = "/* ada@lib.org */ var u={lastName:name,password:pw1234x,ip:'93.184.216.7'}"
    made = at(0, "GET /app.js", 200, Message(script, "text/javascript", {"X-Backend": "93.184.216.34"}))
    path = folder({"a.har": har_of(made | {"serverIPAddress": "93.184.216.34"})})
    assert cli.json("audit", path)["findings"] == []


def test_a_script_still_loses_a_live_token_and_one_that_was_made_for_the_user_is_data(scrub):
    public = at(0, "GET /app.js", 200, Message(f'var t="{TOKEN}"', "text/javascript"))
    personal = Message('me={"email":"ada@corp.io"}', "text/javascript", {"Cache-Control": "private"})
    signed_in = Message(headers={"Authorization": f"Bearer {TOKEN}"})
    copies = scrub(public, at(9, "GET /me.js", 200, personal, signed_in))
    texts = [copy["response"]["content"]["text"] for copy in copies]
    assert texts == ['var t="[TOKEN-1]"', 'me={"email":"[EMAIL-1]"}']


@pytest.mark.parametrize(
    ("body", "left"), [(b'{"to":"ada@corp.io"}', b'{"to":"[EMAIL-1]"}'), (bytes(range(40)), b"[BINARY-1]")]
)
def test_a_body_in_base64_stays_base64(scrub, body, left):
    made = at(0, "GET /thing")
    made["response"]["content"] |= {"encoding": "base64", "text": base64.b64encode(body).decode()}
    (copy,) = scrub(made)
    assert base64.b64decode(copy["response"]["content"]["text"], validate=True) == left


def test_a_url_keeps_a_form_that_parsers_take(scrub):
    (copy,) = scrub(entry(START, "GET https://ada:Tern-58x@acmecorp.test/a"), options=("--also", "acmecorp"))
    assert copy["request"]["url"] == "https://ada:%5BPASSWORD-1%5D@VALUE-1.test/a"


def test_a_finding_has_its_entry_in_its_path(cli, folder):
    path = folder({"a.har": har_of(at(0, "GET /"), at(9, "GET /me", 200, Message('{"mail":"ada@corp.io"}')))})
    (finding,) = cli.json("audit", path, code=1)["findings"]
    assert finding["path"] == "log.entries.1.response.content.text.mail"


def test_a_cut_off_file_is_scrubbed_to_its_end_and_not_cleared(cli, folder, tmp_path):
    data = har_of(at(0, "GET /"), at(9, "GET /me", 200, Message(), Message(headers={"Cookie": f"sid={TOKEN}"})))
    path = folder({"a.har": data[: data.rindex(b'"response"')]}) / "a.har"
    assert "not valid JSON throughout" in cli("audit", path, code=1).out
    cli("scrub", path, "--out", tmp_path / "copy.har")
    assert TOKEN not in (tmp_path / "copy.har").read_text()


def test_the_bodies_in_playwrights_zip_get_the_names_of_their_new_bytes(cli, tmp_path):
    cli("scrub", LOGIN.with_suffix(".har.zip"), "--out", tmp_path / "copy.zip")
    with zipfile.ZipFile(tmp_path / "copy.zip") as copy:
        members = {name: copy.read(name) for name in copy.namelist()}
    assert [secret for secret in KAYAK_SECRETS if secret.encode() in b"".join(members.values())] == []
    posted = [each["request"].get("postData") for each in json.loads(members["har.har"])["log"]["entries"]]
    names = [body["_file"] for body in posted if body]
    assert names
    assert [hashlib.sha1(members[name]).hexdigest() for name in names] == [name[:40] for name in names]


@pytest.mark.parametrize(
    ("call", "sent"),
    [
        ("GET /live", Message(headers={"Sec-WebSocket-Protocol": f"access_token, {TOKEN}"})),
        ("POST /api/refresh", Message(f'{{"rt":"{TOKEN}"}}')),
        ("POST /ws", Message(f'<wsse:Password Type="PasswordText">{TOKEN}</wsse:Password>', "text/xml")),
        (f"GET /cb?code={TOKEN[:9]}", Message()),
    ],
)
def test_credentials_in_less_usual_places(scrub, call, sent):
    assert TOKEN[:9] not in json.dumps(scrub(at(0, call, 200, Message(), sent)))
