"""Telling names: what a key or label says about the value under it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from trailview.privacy.hits import PLACEHOLDER

# A meaning that ends in `?` is a doubtful one: the value has to look the part as well.
_PEOPLE = (
    "customer|contact|owner|author|buyer|member|person|patient|employee|recipient|sender|payee|payer|guest|shipping"
    "|billing|passenger|holder|beneficiary"
)
_MEANINGS = tuple(
    (meaning, re.compile(rf"(?:^|.* )(?:{endings})"))
    for meaning, endings in (
        (
            "id",
            r"(?:page|next|continuation|cursor|sync|cancel|cancellation|design|idempotency|cache|public|publishable"
            r"|primary|foreign|sort|partition|row|routing|dedupe?|storage|i18n|translation|query|object|site) (?:token"
            r"|key)",
        ),
        (
            "password",
            r"\w*(?:password|passwd|passphrase|passwort|pwd)|pass (?:word|phrase|code)|passcode|kennwort|contrase\w*a"
            r"|senha|mot de passe|(?:db|smtp|mail|redis|admin|user|ftp|auth|store|key) (?:pass|pw)",
        ),
        ("password?", r"pass|pw|userpass"),
        ("pin", r"pin|otp|totp|cvv|cvc|(?:pin|otp|mfa|security|verification|recovery|backup) code"),
        ("authorization", r"authorization"),
        ("cookie", r"cookie"),
        ("cookies", r"cookies"),
        (
            "secret",
            r"\w*(?:secret|token|apikey)|credentials?|secret key base|mnemonic|(?:api|access|secret|private|signing"
            r"|encryption|master|account|client|licen[sc]e|subscription|auth|app|application|admin|service|shared"
            r"|session|deploy|ssh|hmac|functions) ?key",
        ),
        (
            "secret?",
            r"key|auth|bearer|jwt|pat|signature|invite|session|sid|\w*sess(?:ion)? ?id|csrf|xsrf|(?:auth|authorization"
            r"|invite|reset|access) code|code verifier",
        ),
        (
            "phone",
            r"(?:\w*phone|mobile|cell|tel|fax|msisdn|whatsapp|telefon|telefono)(?: (?:number|num|no))?|phonenumber"
            r"|contact number",
        ),
        ("card", r"pan|(?:card|cc) ?(?:number|num|no)|credit card|card"),
        (
            "national id",
            r"ssn|sin|nino|cpf|dni|bsn|aadhaar|pesel|personnummer|passport|(?:social security|national insurance"
            r"|passport|drivers? licen[sc]e)(?: (?:number|no))?|(?:national|tax|steuer) id(?: number)?",
        ),
        ("account", r"iban|(?:bank )?account (?:number|no)|bank account"),
        ("birth date", r"dob|birth ?(?:date|day)|date of birth"),
        (
            "name",
            rf"(?:first|last|full|given|family|middle|maiden|legal|real|sur|fore|card ?holder|{_PEOPLE}) ?name|(?:card"
            rf"|account) ?holder|name on card",
        ),
        ("name?", r"display|display ?name|ship to|bill to|signed by"),
        ("handle", r"user ?name|nick(?: ?name)?|screen name|handle"),
        ("ip", r"ip|ip addr(?:ess)?|remote addr(?:ess)?|forwarded for"),
        ("street", r"street(?: (?:address|name))?|(?:address|addr)(?: line)?|line|strasse"),
        ("person", rf"(?:{_PEOPLE}|user|client|profile)s?"),
        ("version", r"version|ver|release|build|user agent|ua|firmware|sdk|dotnet"),
        (
            "id",
            r"id|ids|uuid|guid|hash|sha|digest|checksum|etag|commit|trace ?parent|timestamp|sku|(?:order|invoice"
            r"|tracking|serial) (?:number|no)",
        ),
    )
)
_TRAILING = re.compile(
    r"(?: (?:\d+|value|val|str|string|raw|plain|plaintext|b|base|hex|header|confirm|confirmation|again|old|new|prod"
    r"|dev))+$"
)
PAIR_NAMES = frozenset(("name", "key", "field", "header", "label", "param", "column", "variable", "Name", "Key"))
PAIR_VALUES = re.compile(r"(?i)(?:new|old|string|default|current)?_?val(?:ue)?s?|v")

# Text without any of these has no label worth looking up.
LABEL_CUE = (
    r"(?i)(?:pass|pw|senha|kennwort|contrase|pin|otp|cv[vc]|code|auth|cookie|secret|token|key|credential|mnemonic|bearer|jwt|pat|signature|invite"
    r"|sess|sid|[cx]srf|phone|mobile|cell|tel|fax|msisdn|whatsapp|number|pan|card|ssn|sin|nino|cpf|dni|bsn|aadhaar|pesel|security|insurance|licen"
    r"|tax|national|iban|account|dob|birth|name|holder|display|nick|street|addr"
    r"|strasse)[\w.\]-]*[\"'`*]{0,2}(?:[ \t]*[=:>]"
    r"|/| \S)"
)
_LABEL = re.compile(
    r"(?<![\w.-])(?P<name>-{0,2}[A-Za-z_][\w.\[\]-]{0,60}+)[\"'`*]{0,2}"
    r"(?=(?P<sign>[ \t]*(?:=>|:=|={1,3}|:(?!//)(?:\*\* )?)[ \t]*(?:[|>]-?\r?\n +)?|>| +))"
)
_LINKING_WORD = re.compile(r" (?:is|was|to|now|as):? +")
_ATTRIBUTES = re.compile(r"""(?i)\b(?:name|key|id)=["']([^"'<>]{1,60})["'][^<>]{0,200}?\bvalue=["']([^"'<>]+)""")
_SEGMENT = re.compile(r"(?<=/)([A-Za-z][\w-]{1,40})/(?=([^/?#&\s\"']+))")
_QUOTED_VALUE = re.compile(r"([\"'`])((?:(?!\1)[^\n]){1,4000})\1")
_TO_THE_END = re.compile(r"[^\n\"'|&]{1,4000}")
_TO_A_STOP = re.compile(r"[^\n\"|&;,<=]{1,200}")
_ONE_WORD = re.compile(r"(?:(?![&;,][\w .%-]{1,30}=|</)[^\s\"`]){1,8000}")
_WITH_SPACES = {"cookie": _TO_THE_END, "cookies": _TO_THE_END, "authorization": _TO_THE_END} | dict.fromkeys(
    ("phone", "card", "national id", "account", "name", "name?", "street"), _TO_A_STOP
)
_SECRETS = ("password", "secret")
SILENT = ("", "id", "kept", "version", "ip", "person", "unlabelled")


@lru_cache(8192)
def meaning_of(name: str) -> str:
    if len(name) > 80:
        return ""
    words = " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", name)).lower()
    if words == "line":
        return ""
    words = _TRAILING.sub("", words)
    return next((meaning for meaning, pattern in _MEANINGS if pattern.fullmatch(words)), "")


def doubtful(meaning: str) -> str:
    """The meaning of a name that merely stands before a value, as in prose, a path or a list."""
    if meaning in _SECRETS:
        return meaning + "?"
    return (
        meaning
        if meaning in ("password?", "secret?", "authorization", "cookie", "phone", "card", "national id", "pin")
        else ""
    )


def labelled(text: str) -> Iterator[tuple[int, int, str]]:
    """The stretches of `text` that follow a telling label, each with the label's meaning."""
    for match in _LABEL.finditer(text):
        if match.start() and PLACEHOLDER.match(text, match.start() - 1):  # `[PASSWORD-1]` labels nothing.
            continue
        lead = re.search(r"([A-Za-z]{2,12}) $", text[max(match.start("name") - 13, 0) : match.start("name")])
        meaning = meaning_of(match["name"])
        if lead and meaning in ("", "secret?"):
            meaning = meaning_of(f"{lead[1]} {match['name']}")
        sign, start = match["sign"].strip(), match.end("sign")
        if sign == ">" and text[match.start("name") - 1 : match.start("name")] != "<":
            continue
        starts = [start]
        if not sign and not match["name"].startswith("--"):  # Prose: "the password for ada is …".
            meaning = doubtful(meaning) if meaning not in ("cookie", "authorization") else ""
            linked = _LINKING_WORD.finditer(text, match.end(), match.end() + 60) if meaning else ()
            starts = starts * (meaning != "pin") + [word.end() for word in linked]
        for start in starts if meaning not in SILENT else ():
            if quoted := _QUOTED_VALUE.match(text, start):
                yield *quoted.span(2), meaning
            elif bare := _WITH_SPACES.get(meaning, _ONE_WORD).match(text, start):
                yield start, start + len(_trimmed(bare[0])), meaning
    for match in _ATTRIBUTES.finditer(text) if "<" in text else ():
        if (meaning := meaning_of(match[1])) not in SILENT:
            yield *match.span(2), meaning
    for match in _SEGMENT.finditer(text):
        if (meaning := doubtful(meaning_of(match[1]))) and not re.search(r"\.\w{1,5}(?::\d+)*\)?$", match[2]):
            yield *match.span(2), meaning


def _trimmed(value: str) -> str:
    """Without the punctuation of the sentence around it."""
    while value and (
        value[-1] in " .,;:'\\\r"
        or any(
            value[-1] == shut and value.count(shut) > value.count(opening) for opening, shut in ("()", "[]", "{}", "<>")
        )
    ):
        value = value[:-1]
    return value
