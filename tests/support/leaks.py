"""Sensitive values and their look-alikes. Tokens are built at run time, so that no scanner trips on this file."""

import base64
import gzip
import json
import random
import string
from urllib.parse import quote

from trailview.model.privacy import PrivacyHints
from trailview.privacy.hits import leaves
from trailview.privacy.matching.known import KnownValues
from trailview.privacy.rules import Rules
from trailview.privacy.scanner import Scanner

DICE = random.Random(3)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(DICE.choices(alphabet, k=length))


def b64(text):
    return base64.b64encode(text.encode()).decode()


def hits_in(text):
    return list(leaves(Scanner(PrivacyHints(), Rules(), KnownValues([])).scan(text)))


def found(text):
    return [(hit.kind.name, hit.value) for hit in hits_in(text)]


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
