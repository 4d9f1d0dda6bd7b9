"""What differs between any two runs and means nothing: ids, times and stand-ins, known by name or by shape."""

from __future__ import annotations

import re
from functools import lru_cache

from trailview.model.json import Json
from trailview.text.matching import UUID, route

_NAMES_KEPT = 4096
_LONGEST_READ = 2000
_DECIMALS = 9  # Sums in another order differ further down.


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_ID_ENDINGS = _words("id ids uuid guid ulid oid uid pk fk sid slug ref reference serial number no nr")
_OTHER_ENDINGS = _words(
    "at time times ts date datetime now ms millis milliseconds micros nanos ns seconds secs sec exp iat nbf jti took "
    "version ver v rev revision generation seq sequence tick lsn "
    "token hash sha md5 digest checksum signature sig fingerprint salt seed jwt otp pid port handle hostname pod"
)
_ANYWHERE = _words(
    "timestamp epoch duration elapsed latency uptime timing timings ttl expires expiry heartbeat "
    "cursor etag nonce csrf xsrf secret password traceparent tracing ratelimit redacted random"
)
_PAIRS = re.compile(
    r"\b(?:retry after|rate limit|last (?:seen|modified|login|updated?|sync)|(?:created|updated|modified) on"
    r"|(?:idempotency|api|cache|session|access) key|(?:confirmation|booking|tracking|verification|invite) code)\b"
)
_AMOUNTS = _words("total subtotal amount price balance sum cost revenue cents")
_NAME_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]?[a-z]+\d*|[A-Z]+(?![a-z])\d*")

_EPOCH_SECONDS = (1e9, 4e9)
_EPOCH_MILLISECONDS = 1e12  # And the ids that are made from a clock.
_NUMBER = re.compile(r"[-+]?\d{1,30}(?:\.\d+)?")
_STAND_IN = re.compile(r"\[[A-Z][A-Z_-]+\d*(?::[^\]]*)?\]|^\[(?:object|array|circular|bin)\b|<<\w+:|\*{3}|•{3}")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_TIME_FORMS = (
    r"\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+(?:Z|[+-][\d:]+)?)?",
    r"\b\d{1,4}[/.]\d\d?[/.]\d{2,4}\b",
    r"\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[APap][Mm]\b)?",
    rf"\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?:\d\d? {_MONTH}|{_MONTH} \d\d?)(?:,? \d{{4}})?",
    r"\b\d+(?:\.\d+)? ?(?:[mµun]?s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?)\b(?: ago)?",
    r"\b(?:\d+|an?|a few) ?[a-z]+ ago\b|\bjust now\b",
    r"\bPT[\d.HMS]+\b",
)
_ID_FORMS = (
    UUID,
    r"\beyJ[\w.=-]+",
    r"\b\d{1,3}(?:\.\d{1,3}){3}\b",
    r"\b[A-Za-z]{1,10}(?:[-_]\d+)+\b|#\d+",  # INV-2026-0042.
    r"(?i:\b(?:order|invoice|ticket|job|request|booking|id|no\.?|number) \d+\b)",
    r"(?<![\w+/-])(?=[\w+/-]{0,200}\d)(?=[\w+/-]{0,200}[A-Za-z])[\w+/-]{6,}=*",  # Letters and digits in one word.
    r"\b(?=(?:[a-z]{0,3}[A-Z]){5})[A-Za-z]{16,}=*",  # A token that happens to have no digit.
    r"(?<![\d.,])\d{6,}(?![\d.,])",
    r"(?<=[a-z\]]):\d{2,5}\b",
)
_INCIDENTAL = re.compile("|".join(_TIME_FORMS + _ID_FORMS))
_URL = re.compile(r"(?:https?|wss?)://\S+|/\S+")
_GAP = "\0"
_BETWEEN_GAPS = f'{_GAP} ,.:-/"'
_CACHE_BUSTERS = ("_", "t", "cb", "r", "rand", "since", "after")


@lru_cache(_NAMES_KEPT)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _NAME_WORD.findall(name[:_LONGEST_READ]))


def names_an_id(name: str) -> bool:
    words = _words_of(name)
    return bool(words) and words[-1] in _ID_ENDINGS and "by" not in words


@lru_cache(_NAMES_KEPT)
def is_incidental_name(name: str) -> bool:
    """The last word says what a field is: `orderId` is an id, and `idCount` a count."""
    words = _words_of(name)
    if not words or "by" in words:
        return False
    if names_an_id(name) or words[-1] in _OTHER_ENDINGS:
        return True
    return not _ANYWHERE.isdisjoint(words) or _PAIRS.search(" ".join(words)) is not None


def is_ignored(name: str, value: Json) -> bool:
    """Whether the value is an id, a time or a stand-in, and nothing else."""
    if isinstance(value, dict):
        return "$redacted" in value or (is_incidental_name(name) and not _holds_amounts(value))
    if isinstance(value, list):
        return is_incidental_name(name) and not any(isinstance(item, dict) for item in value)
    if is_incidental_name(name):
        return True
    if isinstance(value, str):
        return _is_ignored_text(name, value)
    return isinstance(value, int | float) and _is_epoch(name, value)


def _holds_amounts(members: dict[str, Json]) -> bool:
    """A `revision` may be a counter with its time, or a whole document."""
    return any(isinstance(member, list) or _is_amount(name) for name, member in members.items())


def _is_amount(name: str) -> bool:
    return not _AMOUNTS.isdisjoint(_words_of(name)[-1:])


def _is_epoch(name: str, number: float) -> bool:
    earliest, latest = _EPOCH_SECONDS
    return (earliest <= number < latest or number >= _EPOCH_MILLISECONDS) and not _is_amount(name)


def _is_ignored_text(name: str, text: str) -> bool:
    if _NUMBER.fullmatch(text):
        is_padded = text.isdigit() and text.startswith("00")
        return is_padded or _is_epoch(name, float(text))
    if _STAND_IN.search(text[:_LONGEST_READ]):
        return True
    rest = _without_incidentals(text)
    return _GAP in rest and not rest.strip(_BETWEEN_GAPS)


def meaning(scalar: Json) -> Json:
    """Equal for two values that differ only in the ids and times within them."""
    if isinstance(scalar, float):
        return round(scalar, _DECIMALS)
    if isinstance(scalar, str) and not _NUMBER.fullmatch(scalar):
        return _without_incidentals(scalar)
    return scalar


@lru_cache(_NAMES_KEPT)
def _without_incidentals(text: str) -> str:
    text = text[:_LONGEST_READ]
    if _URL.fullmatch(text):
        return "/".join(_INCIDENTAL.sub(":id", segment) for segment in route(text).split("/"))
    return _INCIDENTAL.sub(_GAP, text)


def is_keyed_by_ids(members: dict[str, Json]) -> bool:
    """Such an object is a list in all but form."""
    return bool(members) and all(map(_is_an_id, members))


def _is_an_id(key: str) -> bool:
    """Not `address1`, which is a name with a digit in it."""
    if key.isalnum() and key.rstrip("0123456789").isalpha():
        return False
    last_part = key.rpartition(":")[2]  # As in `Customer:12`.
    return last_part.isdigit() or _is_ignored_text("", key) or _is_ignored_text("", last_part)


def address(url: str) -> str:
    """`url` without the parameters that change each time that the same thing is asked for."""
    path, _, query = url.partition("?")
    if not query:
        return path
    kept = [parameter for parameter in query.split("&") if not _changes_each_time(parameter)]
    return f"{path}?{'&'.join(kept)}" if kept else path


def _changes_each_time(parameter: str) -> bool:
    name, _, value = parameter.partition("=")
    return name in _CACHE_BUSTERS or (not names_an_id(name) and is_ignored(name, value or name))
