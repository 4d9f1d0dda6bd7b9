"""The shapes that give a value away wherever it stands. Patterns are re2; a group marks the value."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from trailview.privacy import checks
from trailview.privacy.checks import Seen, Verdict
from trailview.privacy.shadow import LETTER


class Rule(NamedTuple):
    kind: str
    pattern: str
    check: Callable[[Seen], Verdict] = checks.token


_A, _U, _H = "[A-Za-z0-9]", r"[\w-]", "[0-9a-f]"
_EDGE = "(?:^|[^A-Za-z0-9])"
_PROVIDERS = {
    "AWS key": r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|ABSK[A-Za-z0-9+/]{100,}=*|amzn\.mws\.[0-9a-f-]{36}",
    "Google key": rf"AIza{_U}{{35}}|ya29\.[\w.-]{{20,}}|GOCSPX-{_U}{{24,}}|1//0{_U}{{40,}}|AAAA{_U}{{7}}:APA91b{_U}{{100,}}",
    "Azure key": rf"[\w~.]{{3}}\dQ~[\w~.-]{{31,34}}|{_A}{{52}}JQQJ9{_A}{{27,}}",
    "cloud key": rf"do[opr]_v1_{_H}{{64}}|LTAI{_A}{{12,20}}\b|AKID{_A}{{32}}|HRKU-{_U}{{30,}}|fo1_{_U}{{40,}}|fm[12][ar]?_[\w+/=-]{{60,}}"
    rf"|nf[pcoub]_{_A}{{36}}|vc[pikar]_{_A}{{24,}}|rnd_{_A}{{24,}}|sbp_{_H}{{40}}|sb_secret_{_U}{{20,}}|pscale_(?:tkn|pw|oauth)_[\w=.-]{{32,}}"
    rf"|dapi{_H}{{32}}|v1\.0-{_H}{{24}}-{_H}{{100,}}|cf(?:k|ut|at)_{_A}{{40,}}|tskey-[a-z]+-{_U}{{20,}}|pul-{_H}{{40}}|{_A}{{14}}\.atlasv1\.{_U}{{60,}}",
    "vault token": rf"hv[sbr]\.{_U}{{24,}}|dp\.(?:pt|st|sa|ct)\.[\w.-]{{40,}}|ops_eyJ[\w+/=-]{{60,}}|AGE-SECRET-KEY-1[A-Z0-9]{{58}}",
    "GitHub token": rf"gh[pousr]_{_A}{{30,}}|github_pat_\w{{40,}}",
    "GitLab token": rf"gl(?:pat|ptt|rt|dt|ft|cbt|oas|soat|imt|agent)-[\w.-]{{19,}}\w|GR1348941{_U}{{20}}",
    "Atlassian token": rf"AT(?:ATT|CTT)3[\w=-]{{40,}}|ATBB{_A}{{28,}}|BBDC-[\w+/]{{40,}}",
    "registry token": rf"npm_{_A}{{36}}|pypi-AgE{_U}{{40,}}|rubygems_{_H}{{48}}|dckr_(?:pat|oat)_{_U}{{24,}}|oy2[a-z0-9]{{43}}|AKCp{_A}{{60,}}|CCIPAT_\w{{40,}}|bkua_{_H}{{40}}|sq[upa]_{_H}{{40}}",
    "Stripe key": rf"[sr]k_(?:live|test|prod)_{_A}{{16,}}|whsec_[A-Za-z0-9+/=]{{24,}}|(?:pi|seti)_{_A}{{14,}}_secret_{_A}{{14,}}",
    "payment key": rf"sq0(?:atp|csp)-{_U}{{22,}}|EAAA{_U}{{56,}}|access_token\$(?:production|sandbox)\$\w+\${_H}{{32}}|rzp_(?:live|test)_{_A}{{14,}}"
    rf"|shp(?:at|ca|pa|ss)_[0-9a-fA-F]{{32}}|access-(?:production|development|sandbox)-[0-9a-f-]{{36}}|FLWSECK(?:_TEST)?-\w{{12,}}(?:-X)?|pdl_(?:live|sdbx)_apikey_\w{{30,}}",
    "Slack token": rf"xox[abeoprs][.-][\w.-]{{18,}}\w|xapp-\d-{_U}{{20,}}",
    "messaging key": rf"SG\.{_U}{{16,32}}\.{_U}{{30,}}|SK{_H}{{32}}\b|key-{_H}{{32}}\b|{_H}{{32}}-us\d\d?\b|x(?:key|smtp)sib-{_H}{{64}}-{_A}{{16}}"
    rf"|(?:bot)?\d{{8,10}}:AA{_U}{{32,}}|[MNO]{_U}{{23,27}}\.{_U}{{6}}\.{_U}{{27,}}|re_{_A}{{8}}_{_A}{{24}}|EAA[B-Z]{_A}{{80,}}",
    "model provider key": rf"sk-(?:ant|proj|svcacct|admin|or|lf)-{_U}{{20,}}|sk-{_A}{{32,}}|hf_{_A}{{30,}}|gsk_{_A}{{40,}}|r8_{_A}{{32,}}|pplx-{_A}{{40,}}"
    rf"|xai-{_A}{{40,}}|nvapi-{_U}{{40,}}|lsv2_(?:pt|sk)_\w{{32,}}|pcsk_\w{{40,}}|tvly-{_U}{{24,}}",
    "service token": rf"lin_(?:api|oauth)_{_A}{{32,}}|ntn_{_A}{{40,}}|secret_{_A}{{43}}|PMAK-{_H}{{24}}-{_H}{{34}}|sntry[su]_[\w+/=]{{40,}}|gl(?:sa|c)_[\w+/=]{{32,}}"
    rf"|NR(?:AK|II|AA)-{_U}{{27,}}|pat{_A}{{14}}\.{_H}{{64}}|pat-(?:na|eu)\d-[0-9a-f-]{{36}}|figd_{_U}{{36,}}|sl\.(?:u\.)?{_U}{{100,}}|phx_{_A}{{40,}}"
    rf"|CFPAT-{_U}{{40,}}|dt0c01\.[A-Z0-9]{{24}}\.[A-Z0-9]{{64}}|sk\.eyJ{_U}{{20,}}\.{_U}{{20,}}",
}
_KEY_EDGE = r"-----{}[ +](?:[A-Z0-9]+[ +])*PRIVATE[ +]KEY(?:[ +]BLOCK)?-----"
_USER = rf"[\w{LETTER}\x1a][\w.{LETTER}\x1a-]*"
_OCTET = r"\d{1,3}"
_GROUPS = "[0-9a-fA-F]{0,4}"

RULES = (
    *(Rule(kind, f"{_EDGE}({pattern})") for kind, pattern in _PROVIDERS.items()),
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
        r"(?i)(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?|mssql)(?:\+\w+)?://[\w.%-]*:([^\s\"<>@]+)@\w",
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
        rf"[\w{LETTER}][\w.+'{LETTER}-]{{0,63}}@(?:[A-Za-z0-9{LETTER}-]+\.)+[A-Za-z{LETTER}]{{2,24}}",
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
