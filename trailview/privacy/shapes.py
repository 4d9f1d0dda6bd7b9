"""The shapes that give a value away wherever it stands. Patterns are re2; a group marks the value."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from trailview.privacy import checks
from trailview.privacy.checks import Seen, Verdict
from trailview.privacy.providers import PROVIDERS
from trailview.privacy.shadow import LETTER


class Rule(NamedTuple):
    kind: str
    pattern: str
    check: Callable[[Seen], Verdict] = checks.token


_A, _U = "[[:alnum:]]", r"[\w-]"
_EDGE = "(?:^|[^[:alnum:]])"
_KEY_EDGE = r"-----{}[ +](?:[A-Z0-9]+[ +])*PRIVATE[ +]KEY(?:[ +]BLOCK)?-----"
_USER = rf"[\w{LETTER}\x1a][\w.{LETTER}\x1a-]*"
_OCTET = r"\d{1,3}"
_GROUPS = "[0-9a-fA-F]{0,4}"

RULES = (
    *(Rule(kind, f"{_EDGE}({'|'.join(shapes)})") for kind, shapes in PROVIDERS.items()),
    Rule(
        "JWT", rf"eyJ{_U}{{8,}}\.(?:{_U}*\.{_U}+\.{_U}+\.{_U}+|e[yw]{_U}{{4,}}(?:\.{_U}*)?)", lambda _seen: checks.HIGH
    ),
    Rule(
        "private key",
        _KEY_EDGE.format("BEGIN")
        + r"(?:[\w\s+/=:,.\\-]{20,}?"
        + _KEY_EDGE.format("END")
        + r"|(?:\s*[A-Za-z0-9+/=]{16,})+)",
        lambda _seen: checks.HIGH,
    ),
    Rule(
        "password hash",
        r"\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}|\$argon2(?:id|i|d)\$[\w=,$+/]{30,}",
        lambda _seen: checks.MEDIUM,
    ),
    Rule("webhook", r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{30,})"),
    Rule("webhook", r"discord(?:app)?\.com/api/webhooks/\d+/([\w-]{30,})"),
    Rule("webhook", r"webhook\.office\.com/webhookb2/([\w@/-]{60,})"),
    Rule("authorization", r"\b(?:[Bb]earer|BEARER)[ +]+([\w.~+/-]{8,}=*)", checks.bearer),
    Rule("authorization", r"\b[Bb]asic[ +]+([A-Za-z0-9+/]{6,}=*)", checks.basic),
    Rule("password", r"[a-zA-Z]://[^\s/:@\"'<>?#]*:([^\s/\"<>]+)@[\w\[]", checks.credential),
    Rule(
        "password",
        r"(?i)(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql)(?:\+\w+)?://[\w.%-]*:([^\s\"<>?]+)@\w",
        checks.credential,
    ),
    Rule("password", r"(?:\b[\w.-]+:([^\s:@\"']+)@(?:tcp|unix)\()", checks.credential),
    Rule("password", r"\bjdbc:oracle:\w+:\w+/([^\s@]+)@", checks.credential),
    Rule("token", rf"[a-z]://({_A}{{20,}})@\w"),
    Rule(
        "password",
        r"\b(?:curl|wget|http)\b[^\n]*?\s(?:-u|-a|--user|--auth|--proxy-user)[ =]?[\"']?[^\s:\"']*:([^\s\"']+)",
        checks.credential,
    ),
    Rule("password", r"\b(?:mysql|mysqldump|mysqladmin|mariadb)\b[^\n]*?\s-p[\"']?([^\s\"']+)", checks.credential),
    Rule(
        "password",
        r"\b(?:sshpass|(?:docker|podman|az|oc) login|mongo(?:sh|dump)?|sqlcmd)\b[^\n]*?\s-[pP] ?[\"']?([^\s\"']+)",
        checks.credential,
    ),
    Rule("password", r"\bredis-cli\b[^\n]*?\s-a [\"']?([^\s\"']+)", checks.credential),
    Rule(
        "password",
        r"(?i)\b(?:identified by|(?:with|encrypted) password|ConvertTo-SecureString)\s+[\"']([^\"'\n]+)[\"']",
        checks.credential,
    ),
    Rule(
        "signed URL",
        r"(?i)[?&;](?:x-amz-signature|x-goog-signature|x-amz-security-token|signature|sig|hmac)=([\w%+/=~-]{16,})",
    ),
    Rule(
        "email",
        rf"[\w{LETTER}][\w.+'{LETTER}-]{{0,63}}@(?:[A-Za-z0-9{LETTER}-]+\.)+(?:[a-z{LETTER}]{{2,24}}\b|[A-Z][a-z]{{1,23}}\b|[A-Z]{{2,24}}\b|{LETTER}{{2,24}})",
        checks.email,
    ),
    Rule("card", r"\b(?:\d{14,19}|\d{4}(?:[ +-]\d{4}){3}|\d{4}[ +-]\d{6}[ +-]\d{4,5})\b", checks.card),
    Rule("iban", checks.iban_pattern(), checks.iban),
    Rule("phone", r"\+[1-9](?:[ .-]?(?:\(\d{1,4}\)|\d)){6,14}\b", checks.phone),
    Rule("phone", r"(?:\b1[ .-])?(?:\([2-9]\d\d\)[ +]?|\b[2-9]\d\d[.-])\d{3}[ .-]\d{4}\b", checks.phone),
    Rule("national id", r"\b\d{3}-\d\d-\d{4}\b", checks.social_security),
    Rule(
        "national id",
        r"\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]\b",
        lambda seen: None if seen.meaning == "id" else checks.LOW,
    ),
    Rule("national id", r"\b\d{3}\.\d{3}\.\d{3}-\d\d\b", checks.brazilian_cpf),
    Rule("national id", r"\b[XYZ\d]\d{7}-?[A-Z]\b", checks.spanish_dni),
    Rule("national id", r"\b[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]\b", checks.chinese_id),
    Rule("national id", r"\b[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]\b", lambda _seen: checks.MEDIUM),
    Rule("IP address", rf"\b{_OCTET}(?:\.{_OCTET}){{3}}\b", checks.address),
    Rule("IP address", rf"\b[23][0-9a-fA-F]{{3}}:(?:{_GROUPS}:){{1,6}}[0-9a-fA-F]{{1,4}}\b", checks.address),
    Rule("user name", rf"(?:(?:^|[^\w.\]-])|/var|/usr|/export|/@fs)/home/({_USER})/", checks.account),
    Rule("user name", rf"/Users/({_USER})", checks.account),
    Rule(
        "user name",
        rf"(?i)(?:\\|\b[a-z]:/)(?:Users|Documents and Settings)[\\/]+({_USER}(?: {_USER})?)[\\/]",
        checks.account,
    ),
    Rule("user name", rf"(?i)\b[a-z]:\\+Users\\+({_USER})", checks.account),
)
