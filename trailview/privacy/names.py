"""Telling names: what a key or label says about the value under it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from trailview.privacy.checks import HIGH, LOW, MEDIUM, digits_of, is_real, looks_random, passes_luhn
from trailview.privacy.hits import Confidence, Hit, Rank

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
_SENTENCE = re.compile(
    r"(?i)\b(?:must|required|invalid|incorrect|is|are|was|too|enter|your|the|should|least|not|does|forgot|confirm|password|please|cannot)\b"
)
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_CAPITALISED = r"[^\W\d_a-z][^\W\d_]*(?:['’.-][^\W\d_]+)*\.?"
_FULL_NAME = re.compile(rf"{_CAPITALISED}(?:,?[ +](?:(?:van|von|de|der|da|di|la|bin|al) )*{_CAPITALISED}){{0,4}}")
_STREET = re.compile(
    r"\d{1,5}[A-Za-z]?,?[ +]+[^\W\d_][^\n]{3,120}|[^\W\d_][^\d\n:=/]{3,60}[ +]\d{1,4}[A-Za-z]?\b[^\n]{0,80}"
)
_HARMLESS_COOKIES = re.compile(
    r"(?i)path|domain|expires|max-age|samesite|priority|theme|lang|language|locale|currency|tz|timezone|.*consent.*"
)
PAIR_NAMES = frozenset(("name", "key", "field", "header", "label", "param", "column", "variable", "Name", "Key"))
PAIR_VALUES = re.compile(r"(?i)(?:new|old|string|default|current)?_?val(?:ue)?s?|v")

# Text without any of these has no label worth looking up.
LABEL_CUE = (
    r"(?i)(?:pass|pw|senha|kennwort|contrase|pin|otp|cv[vc]|code|auth|cookie|secret|token|key|credential|mnemonic|bearer|jwt|pat|signature|invite"
    r"|sess|sid|[cx]srf|phone|mobile|cell|tel|fax|msisdn|whatsapp|number|pan|card|ssn|sin|nino|cpf|dni|bsn|aadhaar|pesel|security|insurance|licen"
    r"|tax|national|iban|account|dob|birth|name|holder|display|nick|street|addr|strasse)[\w.\]-]*[\"']?(?:[ \t]*[=:>]"
    r"|/| \S)"
)
_LABEL = re.compile(
    r"(?<![\w.-])(?P<name>-{0,2}[A-Za-z_][\w.\[\]-]{0,60}+)[\"']?"
    r"(?=(?P<sign>[ \t]*(?:=>|:=|={1,3}|:(?!//))[ \t]*|>|(?: (?:for \S+ )?(?:is|was|(?:set|changed"
    r"|reset) to)(?: now)?:?)? +))"
)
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
        lead = re.search(r"([A-Za-z]{2,12}) $", text[max(match.start("name") - 13, 0) : match.start("name")])
        meaning = meaning_of(match["name"])
        if lead and meaning in ("", "secret?"):
            meaning = meaning_of(f"{lead[1]} {match['name']}")
        sign, start = match["sign"].strip(), match.end("sign")
        if sign == ">" and text[match.start("name") - 1 : match.start("name")] != "<":
            continue
        if sign[:1] not in ("=", ":", ">") and not match["name"].startswith("--"):
            meaning = (
                doubtful(meaning) if meaning not in ("cookie", "authorization") and (sign or meaning != "pin") else ""
            )
        if meaning in SILENT:
            continue
        if quoted := _QUOTED_VALUE.match(text, start):
            yield *quoted.span(2), meaning
        elif bare := _WITH_SPACES.get(meaning, _ONE_WORD).match(text, start):
            yield start, start + len(_trimmed(bare[0])), meaning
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


def judge(meaning: str, text: str) -> Iterator[Hit]:
    """What part of `text`, which stands under a name with this meaning, is sensitive."""

    def hit(start: int, end: int, kind: str, confidence: Confidence) -> Iterator[Hit]:
        if is_real(text[start:end]):
            yield Hit(start, end, kind, confidence, text[start:end], Rank.NAME)

    if meaning in ("cookie", "cookies") and "=" in text.rstrip("="):
        for match in re.finditer(r"([^\s=;,]{1,200})=\"?([^\s;,\"]+)", text[:20_000]):
            if not _HARMLESS_COOKIES.fullmatch(match[1]) and len(value := _trimmed(match[2])) >= 8:
                yield from hit(
                    match.start(2), match.start(2) + len(value), "cookie", HIGH if looks_random(value) else LOW
                )
    elif meaning == "authorization":
        given = re.match(r"\s*(?:[A-Za-z][\w-]{1,20}[ +]+)?((?:\w+=\"?[^\s,\"]*\"?, ?)*[^\s)]{8,})", text)
        if given and not re.fullmatch(r"[A-Za-z][a-z_-]*[.,]?", given[1]):
            yield from hit(*given.span(1), "authorization", HIGH)
    elif found := _whole_value(meaning, text.strip()):
        start = len(text) - len(text.lstrip())
        yield from hit(start, start + len(found[0]), found[1], found[2]) if is_real(text.strip()) else ()


def _whole_value(meaning: str, value: str) -> tuple[str, str, Confidence] | None:
    if meaning.startswith(("password", "secret", "cookie")):
        confidence = _secrecy(meaning, value)
        kind = "cookie" if meaning.startswith("cookie") else meaning.rstrip("?")
        return None if confidence is None else (value, kind, confidence)
    if meaning == "pin":
        return (value, "password", MEDIUM) if re.fullmatch(r"\d{3,10}|(?=.*\d)[A-Z0-9-]{6,24}", value) else None
    if meaning in ("phone", "card"):
        match = re.match(r"\+?[\d(][\d ().+/-]{4,26}\d(?![\w:])", value)
        digits = digits_of(match[0]) if match else ""
        fits = (
            7 <= len(digits) <= 15 and not re.match(r"\d{4}-\d\d-\d\d|\d+\.\d+$", value)
            if meaning == "phone"
            else 12 <= len(digits) <= 19 and passes_luhn(digits)
        )
        return (match[0], meaning, MEDIUM) if match and fits else None
    if meaning in ("national id", "account"):
        match = re.match(r"[A-Z\d]+(?:[ .-][A-Z\d]+)*(?!\w)", value)
        kind = "bank account" if meaning == "account" else meaning
        return (
            (match[0], kind, MEDIUM)
            if match and len(digits_of(match[0])) >= 6 and not re.fullmatch(r"\d\.\d+", match[0])
            else None
        )
    if meaning == "birth date":
        return (
            (value, meaning, MEDIUM) if re.fullmatch(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:T[\d:.Z+-]+)?", value) else None
        )
    if meaning in ("name", "name?"):
        match = _FULL_NAME.match(value)
        if meaning == "name?":
            return (
                (value, "name", LOW) if match and match[0] == value and " " in value and not value.isupper() else None
            )
        name = match[0] if match else value if re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+){0,2}", value) else ""
        return (name, "name", MEDIUM) if len(name) > 1 and not _SENTENCE.search(value) else None
    if meaning == "handle":
        return (
            (value, "user name", LOW)
            if re.fullmatch(r"[^\W\d_][\w.]{3,30}", value) and value.lower() not in _COMMON_LOGINS
            else None
        )
    if meaning == "street" and _STREET.fullmatch(value) and not _SENTENCE.search(value):
        return value, "street address", MEDIUM
    return None


_COMMON_LOGINS = ("admin", "root", "user", "guest", "test", "anonymous", "postgres", "system", "username", "demo")


def _secrecy(meaning: str, value: str) -> Confidence | None:
    if (
        len(value) < 4
        or "\n" in value
        or re.match(r"(?:https?:/|[.~]{0,2})/[a-z_.-]+[/.][\w./:-]*$|[A-Z]:\\|https?://", value)
    ):
        return None
    is_words = re.fullmatch(r"[A-Za-z][a-z]*(?:[A-Z_.-][a-z]+)*|[A-Z_]+", value) is not None
    if meaning == "password":
        return (
            None if (" " in value and _SENTENCE.search(value)) or value == "Password" else MEDIUM if is_words else HIGH
        )
    if meaning == "password?":
        is_mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
        is_notation = re.fullmatch(rf"{_UUID}|\d+-\w+|(?i:sha|md|argon|pbkdf|v|step|utf)-?\d+\w*|[\w/.]+[(:].*", value)
        return (
            MEDIUM
            if len(value) >= 6 and (is_mixed or looks_random(value)) and not is_notation and " " not in value
            else None
        )
    if " " in value:
        return (
            MEDIUM
            if meaning == "secret"
            and len(value) > 20
            and re.fullmatch("[a-z ]+", value)
            and not _SENTENCE.search(value)
            else None
        )
    if meaning == "secret?":
        is_id = re.fullmatch(
            rf"{_UUID}|[a-z]+_\d{{8}}_\w+|.*[:/].*[:/].*|[a-z]+(?:[_:.-][a-z0-9]+)+|[0-9a-f]{{,31}}", value
        )
        return MEDIUM if looks_random(value) and not is_id else None
    if is_words:
        return (
            LOW if len(value) >= 8 and value.isalpha() and value.islower() else MEDIUM if looks_random(value) else None
        )
    return HIGH if len(value) >= (10 if value.replace(".", "").replace(",", "").isdigit() else 6) else None
