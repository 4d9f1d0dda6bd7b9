"""Whether the value under a telling name is what the name suggests."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from trailview.model.privacy import Confidence
from trailview.privacy.checks import HIGH, LOW, MEDIUM, Verdict, digits_of, is_real, looks_random, passes_luhn
from trailview.privacy.hits import Hit, Rank
from trailview.text.matching import UUID

_Found = Iterator[tuple[int, int, Confidence]]
_SENTENCE = re.compile(
    r"(?i)\b(?:must|required|invalid|incorrect|is|are|was|too|enter|your|the|should|least|not|does|forgot|confirm"
    r"|password|please|cannot)\b"
)
_WORDS = r"[A-Za-z][a-z]*(?:[A-Z_.-][a-z]+)*|[A-Z_]+|(?:\+[a-z]+)+"
_LOCATION = r"[.~]{0,2}/[a-z_.-]+[/.][\w./:-]*$|[A-Z]:\\|https?://"
_NOTATION = rf"{UUID}|\d+-\w+|(?i:sha|md|argon|pbkdf|v|step|utf)-?\d+\w*|[\w/.]+[(:].*|.+@.+\.[a-z]+|\d+[a-z]{{1,4}}"
_ID = rf"{UUID}|[a-z]+_\d{{8}}_\w+|.*[:/].*[:/].*|[a-z]+(?:[_:.-][a-z0-9]+)+|[0-9a-f]{{,31}}"
_CAPITALISED = r"[^\W\d_a-z][^\W\d_]*(?:['’.-][^\W\d_]+)*\.?"
_FULL_NAME = rf"{_CAPITALISED}(?:,?[ +](?:(?:van|von|de|der|da|di|la|bin|al) )*{_CAPITALISED}){{0,4}}"
_STREET = r"\d{1,5}[A-Za-z]?,?[ +]+[^\W\d_][^\n]{3,120}|[^\W\d_][^\d\n:=/]{3,60}[ +]\d{1,4}[A-Za-z]?\b[^\n]{0,80}"
_DIGITS = r"\+?[\d(][\d ().+/-]{4,26}\d(?![\w:])"
_PLAIN_COOKIES = r"(?i)path|domain|expires|max-age|samesite|priority|theme|lang|language|locale|currency|tz|.*consent.*"
_COMMON_LOGINS = ("admin", "root", "user", "guest", "test", "anonymous", "postgres", "system", "username", "demo")


def judge(meaning: str, text: str) -> Iterator[Hit]:
    """What part of `text`, which stands under a name with this meaning, is sensitive."""
    kind, find = _JUDGES[meaning]
    value = text.strip()
    offset = len(text) - len(text.lstrip())
    for start, end, confidence in find(value) if is_real(value) or kind == "cookie" else ():
        if is_real(value[start:end]):
            yield Hit(offset + start, offset + end, kind, confidence, value[start:end], Rank.NAME)


def _whole(rate: Callable[[str], Verdict]) -> Callable[[str], _Found]:
    def find(value: str) -> _Found:
        if (confidence := rate(value)) is not None:
            yield 0, len(value), confidence

    return find


def _leading(pattern: str, fits: Callable[[str], object]) -> Callable[[str], _Found]:
    """For values with spaces in them, whose end in running text only their own shape can tell."""

    def find(value: str) -> _Found:
        if (match := re.match(pattern, value)) and fits(match[0]):
            yield 0, match.end(), MEDIUM

    return find


def _could_be_secret(value: str) -> bool:
    return len(value) >= 4 and "\n" not in value and not re.match(_LOCATION, value)


def _password(value: str) -> Verdict:
    if not _could_be_secret(value) or value == "Password" or (" " in value and _SENTENCE.search(value)):
        return None
    return MEDIUM if re.fullmatch(_WORDS, value) else HIGH


def _doubtful_password(value: str) -> Verdict:
    if not _could_be_secret(value) or len(value) < 6 or " " in value or re.fullmatch(_NOTATION, value):
        return None
    return MEDIUM if (re.search(r"\d", value) and re.search("[A-Za-z]", value)) or looks_random(value) else None


def _secret(value: str) -> Verdict:
    if not _could_be_secret(value):
        return None
    if " " in value:  # Only a recovery phrase has spaces.
        return MEDIUM if re.fullmatch("[a-z ]{21,}", value) and not _SENTENCE.search(value) else None
    if re.fullmatch(_WORDS, value):
        return LOW if re.fullmatch("[a-z]{8,}", value) else MEDIUM if looks_random(value) else None
    return HIGH if len(value) >= (10 if re.fullmatch(r"[\d.,]+", value) else 6) else None


def _doubtful_secret(value: str) -> Verdict:
    return MEDIUM if _could_be_secret(value) and looks_random(value) and not re.fullmatch(_ID, value) else None


def _cookies(value: str) -> _Found:
    if "=" not in value.rstrip("="):
        yield from _whole(_secret)(value)
        return
    for match in re.finditer(r"([^\s=;,]{1,200})=\"?([^\s;,\")]{8,})", value[:20_000]):
        if not re.fullmatch(_PLAIN_COOKIES, match[1]):
            yield *match.span(2), HIGH if looks_random(match[2]) else LOW


def _authorization(value: str) -> _Found:
    match = re.match(r"(?:[A-Za-z][\w-]{1,20}[ +]+)?((?:\w+=\"?[^\s,\"]*\"?, ?)*[^\s)]{8,})", value)
    if match and not re.fullmatch(r"[A-Za-z][a-z_-]*[.,]?", match[1]):
        yield *match.span(1), HIGH


def _name(value: str) -> _Found:
    match = re.match(_FULL_NAME, value)
    if _SENTENCE.search(value) or len(value) < 2:
        return
    if match and (len(value) > 60 or re.search(r"\d| [a-z]", value[match.end() :])):
        yield 0, match.end(), MEDIUM  # The rest is the sentence going on.
    elif match or re.fullmatch(r"[^\W\d_]+(?: [^\W\d_]+){0,2}", value):
        yield 0, len(value), MEDIUM


def _doubtful_name(value: str) -> Verdict:
    return LOW if " " in value and not value.isupper() and re.fullmatch(_FULL_NAME, value) else None


def _handle(value: str) -> Verdict:
    return LOW if re.fullmatch(r"[^\W\d_][\w.]{3,30}", value) and value.lower() not in _COMMON_LOGINS else None


def _shaped(pattern: str) -> Callable[[str], _Found]:
    return _whole(lambda value: MEDIUM if re.fullmatch(pattern, value) and not _SENTENCE.search(value) else None)


def _is_phone(text: str) -> bool:
    return 7 <= len(digits_of(text)) <= 15 and not re.match(r"\d{4}-\d\d-\d\d|\d+\.\d+$", text)


def _is_card(text: str) -> bool:
    return 12 <= len(digits_of(text)) <= 19 and passes_luhn(digits_of(text))


_number = _leading(
    r"[A-Z\d]+(?:[ .-][A-Z\d]+)*(?!\w)", lambda text: len(digits_of(text)) >= 6 and not re.fullmatch(r"\d\.\d+", text)
)
_JUDGES: dict[str, tuple[str, Callable[[str], _Found]]] = {
    "password": ("password", _whole(_password)),
    "password?": ("password", _whole(_doubtful_password)),
    "pin": ("password", _shaped(r"\d{3,10}|(?=.*\d)[A-Z0-9-]{6,24}")),
    "secret": ("secret", _whole(_secret)),
    "secret?": ("secret", _whole(_doubtful_secret)),
    "authorization": ("authorization", _authorization),
    "cookie": ("cookie", _cookies),
    "cookies": ("cookie", _cookies),
    "phone": ("phone", _leading(_DIGITS, _is_phone)),
    "card": ("card", _leading(_DIGITS, _is_card)),
    "national id": ("national id", _number),
    "account": ("bank account", _number),
    "birth date": ("birth date", _shaped(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:T[\d:.Z+-]+)?")),
    "name": ("name", _name),
    "name?": ("name", _whole(_doubtful_name)),
    "handle": ("user name", _whole(_handle)),
    "street": ("street address", _shaped(_STREET)),
}
