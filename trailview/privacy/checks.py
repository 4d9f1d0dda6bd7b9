"""Second looks at what a pattern matched. Each gives a confidence, or None for a look-alike."""

from __future__ import annotations

import ipaddress
import re
from typing import NamedTuple

from trailview.model.privacy import Confidence
from trailview.privacy.hits import PLACEHOLDER
from trailview.privacy.packing import decoded_base64

LOW, MEDIUM, HIGH = Confidence
Verdict = Confidence | None


class Seen(NamedTuple):
    value: str
    before: str
    after: str
    meaning: str  # Of the name that it stands under.


_FILE_ENDINGS = frozenset(
    "avif cjs css dart gif gz htm html ico java jpeg jpg js json jsx kt lock map mjs patch pdf php png rb "
    "scss service socket svelte svg swift tgz timer ts tsx ttf txt vue wasm webp woff yaml yml".split()
)
_EXAMPLE_DOMAIN = re.compile(r"(?:^|\.)(?:example\.(?:com|org|net)|example|test|invalid|localhost)$")
_ISSUERS = re.compile(
    r"4\d{15}(?:\d{3})?|(?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720|220[0-4])\d{12}|3[47]\d{13}"
    r"|(?:6011|64[4-9]\d|65\d\d|62\d\d|35[2-8]\d|6759|676[1-3]|5018|5020|5038|6304)\d{12}(?:\d{3})?|3(?:0[0-5]|[68]\d)\d{11}"
)
_TEST_CARDS = re.compile(
    r"424242|411111|40000|401288|555555555555|510510|378282246|371449635|6011111|60110009|30569309|35660020|2223003"
)
_DOCUMENTATION = tuple(
    map(ipaddress.ip_network, ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32"))
)
_BEFORE_A_VERSION = re.compile(
    r"(?i:version|\bver|\bv|build|release|firmware|\bsdk|\boid|section)\W{0,4}$|(?<![\w/])[A-Z][A-Za-z.-]*/$|\w@$|rv:$"
)
_SHARED_ACCOUNTS = frozenset(
    "admin administrator all app circleci default deploy docker ec2-user git guest index jenkins linuxbrew me "
    "name node public runner runneradmin shared site travis ubuntu user username users vagrant vscode vsts "
    "www you".split()
)
_IBAN_COUNTRIES = {
    15: "NO",
    16: "BE",
    18: "DK FI FO GL NL",
    19: "MK SI",
    20: "AT BA EE KZ LT LU XK",
    21: "CH HR LI LV",
    22: "BG BH CR DE GB GE IE ME RS VA",
    23: "AE GI IL",
    24: "AD CZ ES MD PK RO SA SE SK TN",
    25: "PT",
    26: "IS TR",
    27: "FR GR IT MC SM",
    28: "AL AZ CY DO GT HU LB PL",
    29: "BR EG PS QA UA",
    30: "JO KW MU",
    31: "MT",
}  # By the length of their numbers.
_NOT_A_VALUE = re.compile(
    r"(?i)[\W_]*|[*•●xX#._ -]+|.{0,12}(?:\*{3}|•{3}|x{6}).*|\$\{.*|\$[A-Z_]+|\{\{.*|\{\w*\}|<[\w -]*>|%\w+%|%[sd]|:\w+"
    r"|#\{.*"
    r"|(?:your|my|insert|enter|replace)[_ -].*|.*[_ -]here|(?:process\.env|os\.environ|env|import\.meta|this|self|req"
    r"|config)[.\[].*"
    r"|true|false|null|none|nil|undefined|nan|n/a|unknown|empty|unset|not[_ ]?set|redacted|masked|hidden|filtered"
    r"|removed|omitted?"
    r"|required|optional|missing|invalid|valid|expired|present|absent|string|number|boolean|object|text|include|same-origin"
    r"|yes|no|on|off|ok|set|error|failed|success|pending|enabled|disabled|default|bearer|basic|refresh|access|reset|changed"
    r"|incorrect|wrong|weak|strong|placeholder|todo|tbd|(?:current|new)-password"
)


def is_real(value: str) -> bool:
    """Whether this is a value at all, and not a placeholder, a mask, a template or a status word."""
    return not PLACEHOLDER.search(value) and not (len(value) < 200 and _NOT_A_VALUE.fullmatch(value))


def looks_random(value: str, least: int = 12) -> bool:
    """Whether letters, digits and case take turns more often than they do in words."""
    changes = len(re.findall(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]|[A-Z]{2}[a-z]", value[:200]))
    return len(value) >= least and " " not in value and changes >= max(3, min(len(value), 200) // 8)


def digits_of(value: str) -> str:
    return re.sub("[^0-9]", "", value)


def passes_luhn(digits: str) -> bool:
    return (
        sum(
            int(digit) if place % 2 == 0 else sum(divmod(2 * int(digit), 10))
            for place, digit in enumerate(reversed(digits))
        )
        % 10
        == 0
    )


def _stands_alone(seen: Seen) -> bool:
    """Not the decimals of a number, nor a piece of a longer id."""
    return not re.search(r"(?:\d[.,]|[0-9a-f]{4}-)$", seen.before) and not re.match(r"\.\d|-[0-9a-f]{2}", seen.after)


def token(seen: Seen) -> Verdict:
    body = seen.value[-16:]
    return HIGH if is_real(seen.value) and len(set(body)) > 4 and not re.fullmatch("[a-z_-]+", seen.value[4:]) else None


def credential(seen: Seen) -> Verdict:
    return HIGH if is_real(seen.value) and not (seen.value.isdigit() and seen.after.startswith("/")) else None


def bearer(seen: Seen) -> Verdict:
    is_prose = re.fullmatch(r"[A-Za-z][a-z_.-]*(?:[A-Z][a-z]+){0,3}[.=]?|[A-Z_]+", seen.value)
    return HIGH if is_real(seen.value) and not is_prose else None


def basic(seen: Seen) -> Verdict:
    data = decoded_base64(seen.value)
    return HIGH if data and b":" in data and data.decode("utf-8", "surrogateescape").isprintable() else None


def email(seen: Seen) -> Verdict:
    local, _, domain = seen.value.lower().rpartition("@")
    in_a_url = re.search(r"://[^/\s]*$", seen.before) and re.search(r"(?:://|[:!*$])$", seen.before)
    if (
        domain.rpartition(".")[2] in _FILE_ENDINGS
        or in_a_url
        or local in ("git", "hg")
        or not is_real(local + "a")
        or seen.before.endswith("*")
    ):
        return None
    return LOW if _EXAMPLE_DOMAIN.search(domain) or local.replace("-", "") in ("noreply", "donotreply") else HIGH


def card(seen: Seen) -> Verdict:
    digits = digits_of(seen.value)
    if (
        seen.meaning in ("id", "kept")
        or not _ISSUERS.fullmatch(digits)
        or not passes_luhn(digits)
        or not _stands_alone(seen)
    ):
        return None
    if re.search(r"(?i:trace|span|request|tracking|imei|nonce|snowflake)\w{0,6}\W{1,4}$", seen.before):
        return None
    return LOW if _TEST_CARDS.match(digits) else HIGH


def iban(seen: Seen) -> Verdict:
    plain = re.sub("[ +-]", "", seen.value).upper()
    return HIGH if int("".join(str(int(character, 36)) for character in plain[4:] + plain[:4])) % 97 == 1 else None


def iban_pattern() -> str:
    """One form for each length, so that a word after a spaced IBAN is not taken for part of it."""
    forms = (
        rf"(?:{countries.replace(' ', '|')})\d\d(?:[ +-]?[A-Z0-9]){{{length - 4}}}"
        for length, countries in _IBAN_COUNTRIES.items()
    )
    return rf"(?i)\b(?:{'|'.join(forms)})\b"


def phone(seen: Seen) -> Verdict:
    international = seen.value.startswith("+")
    if re.search(r"[\w)]$|\w-$|#$", seen.before) or (
        not international and (seen.meaning in ("id", "kept") or not _stands_alone(seen))
    ):
        return None
    import phonenumbers

    try:
        number = phonenumbers.parse(seen.value, "US")
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_valid_number(number):
        return (
            LOW if re.search(r"55501\d\d$|2079460\d{3}$", digits_of(seen.value)) else HIGH if international else MEDIUM
        )
    is_written_as_one = international or seen.value.startswith("(")
    return (
        LOW
        if is_written_as_one and len(digits_of(seen.value)) >= 10 and phonenumbers.is_possible_number(number)
        else None
    )


def social_security(seen: Seen) -> Verdict:
    if not _stands_alone(seen) or seen.before.endswith("-") or seen.meaning == "id":
        return None
    area, group, serial = seen.value.split("-")
    return LOW if area in ("000", "666") or area >= "900" or group == "00" or serial == "0000" else MEDIUM


def brazilian_cpf(seen: Seen) -> Verdict:
    digits = [int(digit) for digit in digits_of(seen.value)]
    fits = all(
        sum(d * (count + 1 - at) for at, d in enumerate(digits[:count])) * 10 % 11 % 10 == digits[count]
        for count in (9, 10)
    )
    return HIGH if fits else None


def spanish_dni(seen: Seen) -> Verdict:
    if seen.meaning in ("id", "kept") or not _stands_alone(seen):  # A time can end in eight digits and a Z.
        return None
    number = int(seen.value[:-1].translate(str.maketrans("XYZ", "012", "-")))
    return MEDIUM if "TRWAGMYFPDXBNJZSQVHLCKE"[number % 23] == seen.value[-1] else None


def chinese_id(seen: Seen) -> Verdict:
    total = sum(int(digit) * 2 ** (17 - at) for at, digit in enumerate(seen.value[:17]))
    return MEDIUM if "10X98765432"[total % 11] == seen.value[-1].upper() and seen.meaning != "id" else None


def address(seen: Seen) -> Verdict:
    if seen.value.startswith(("127.", "10.", "192.168.")):  # The commonest, without the cost of parsing.
        return None
    try:
        parsed = ipaddress.ip_address(seen.value)
    except ValueError:
        return None
    if parsed.version == 4:
        is_part = re.search(r"\d\.$", seen.before) or re.match(r"\.\d|-(?:alpha|beta|rc)", seen.after)
        is_version = seen.meaning == "version" or _BEFORE_A_VERSION.search(seen.before) or seen.value.endswith(".0.0")
        if is_part or is_version or (max(parsed.packed) < 10 and len(set(parsed.packed)) > 2 and seen.meaning != "ip"):
            return None
    elif (seen.value.count(":") < 3 and len(seen.value) < 11) or re.search(r"(?:\b[0-9a-fA-F]{1,4}|:):$", seen.before):
        return None
    if any(parsed in network for network in _DOCUMENTATION):
        return LOW
    return MEDIUM if parsed.is_global and not parsed.is_multicast else None


def account(seen: Seen) -> Verdict:
    is_route = re.fullmatch(r"[\d-]+|[0-9a-f-]{32,}|.*\.(?:html?|js|css|png|php|aspx?)", seen.value) or re.search(
        r"(?i)/(?:api|scim|v\d)/Users/$", seen.before
    )
    return MEDIUM if seen.value.lower() not in _SHARED_ACCOUNTS and is_real(seen.value) and not is_route else None
