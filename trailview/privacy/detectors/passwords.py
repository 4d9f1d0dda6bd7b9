"""Passwords, their hashes, and PINs."""

from __future__ import annotations

import re

from trailview.model.privacy import PASSWORD, Confidence, Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    TOKENS,
    Candidate,
    NameDetector,
    Reach,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    WORDS,
    always,
    could_be_secret,
    is_real,
    is_sentence,
    looks_random,
    value_shaped,
    whole_value,
)
from trailview.text.matching import UUID

PASSWORD_HASH = Kind("password hash", "HASH")

_IN_CONNECTION_STRINGS = (
    r"[a-zA-Z]://[^\s/:@\"'<>?#]*:([^\s/\"<>]+)@[\w\[]",
    r"(?i)(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql)(?:\+\w+)?://[\w.%-]*:([^\s\"<>?]+)@\w",
    r"(?:\b[\w.-]+:([^\s:@\"']+)@(?:tcp|unix)\()",
    r"\bjdbc:oracle:\w+:\w+/([^\s@]+)@",
)
_IN_COMMANDS = (
    r"\b(?:curl|wget|http)\b[^\n]*?\s(?:-u|-a|--user|--auth|--proxy-user)[ =]?[\"']?[^\s:\"']*:([^\s\"']+)",
    r"\b(?:mysql|mysqldump|mysqladmin|mariadb)\b[^\n]*?\s-p[\"']?([^\s\"']+)",
    r"\b(?:sshpass|(?:docker|podman|az|oc) login|mongo(?:sh|dump)?|sqlcmd)\b[^\n]*?\s-[pP] ?[\"']?([^\s\"']+)",
    r"\bredis-cli\b[^\n]*?\s-a [\"']?([^\s\"']+)",
    r"(?i)\b(?:identified by|(?:with|encrypted) password|ConvertTo-SecureString)\s+[\"']([^\"'\n]+)[\"']",
)
_BCRYPT_OR_ARGON = r"\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}|\$argon2(?:id|i|d)\$[\w=,$+/]{30,}"

# Mixes of letters and digits that are something else: ids, algorithms, calls, addresses and quantities.
_NOTATION = re.compile(
    rf"{UUID}|\d+-\w+|(?i:sha|md|argon|pbkdf|v|step|utf)-?\d+\w*|[\w/.]+[(:].*|.+@.+\.[a-z]+|\d+[a-z]{{1,4}}"
)
_LABELS = ("Password", "Passwort", "Kennwort", "Mot de passe", "Contraseña", "Senha", "Wachtwoord", "Hasło", "Пароль")
_SHORTEST_POSSIBLE = 6


def _check_credential(password: Candidate) -> Confidence | None:
    is_port = password.value.isdigit() and password.after.startswith("/")
    if is_port or not is_real(password.value):
        return None
    return Confidence.HIGH


def _rate_password(value: str) -> Confidence | None:
    is_wording = value in _LABELS or (" " in value and is_sentence(value))
    if is_wording or not could_be_secret(value):
        return None
    if WORDS.fullmatch(value):
        return Confidence.MEDIUM
    return Confidence.HIGH


def _rate_possible_password(value: str) -> Confidence | None:
    """The name is doubtful, so the value has to look the part as well."""
    if len(value) < _SHORTEST_POSSIBLE or " " in value:
        return None
    if not could_be_secret(value) or _NOTATION.fullmatch(value):
        return None
    is_mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    if is_mixed or looks_random(value):
        return Confidence.MEDIUM
    return None


_POSSIBLE_PASSWORD = NameDetector(
    PASSWORD,
    names="pass|pw|userpass",
    cues="pass|pw",
    find=whole_value(_rate_possible_password),
    reach=Reach.PROSE,
    reads_digits=TOKENS,
)

DETECTORS = (
    *(
        ShapeDetector(PASSWORD, pattern, _check_credential, reads_digits=NO_DIGITS)
        for pattern in _IN_CONNECTION_STRINGS + _IN_COMMANDS
    ),
    ShapeDetector(PASSWORD_HASH, _BCRYPT_OR_ARGON, always(Confidence.MEDIUM), reads_digits=TOKENS),
    NameDetector(
        PASSWORD,
        names=(
            r"\w*(?:password|passwd|passphrase|passwort|pwd)|pass (?:word|phrase|code)|passcode|kennwort|contrase\w*a"
            r"|wachtwoord|has[lł]o|l[öo]senord|salasana|[şs]ifre|пароль|パスワード|密码|密碼|비밀번호"
            r"|senha|mot de passe|(?:security|secret) answer"
            r"|(?:db|smtp|mail|redis|admin|user|ftp|auth|store|key) (?:pass|pw)"
        ),
        cues="pass|pw|senha|kennwort|contrase|answer",
        find=whole_value(_rate_password),
        beyond_reach=_POSSIBLE_PASSWORD,
        reads_digits=NO_DIGITS,
    ),
    _POSSIBLE_PASSWORD,
    NameDetector(
        PASSWORD,
        names=(
            "pin|otp|totp|cvv|cvc"
            r"|(?:pin|otp|mfa|security|verification|recovery|backup|safe|door|gate|alarm) code"
        ),
        cues="pin|otp|cv[vc]|code",
        find=value_shaped(r"\d{3,10}|(?=.*\d)[A-Z0-9-]{6,24}"),
        reach=Reach.LINKED_PROSE,
        reads_digits=NO_DIGITS,
    ),
)
