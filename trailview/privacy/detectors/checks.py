"""The checks that several families of detectors share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from trailview.model.privacy import Confidence
from trailview.privacy.detectors.api import Candidate, Check, Find, Part
from trailview.privacy.placeholders import ANY_PLACEHOLDER

SPACED_DIGITS = r"\+?[\d(][\d ().+/-]{4,26}\d(?![\w:])"
WORDS = re.compile(r"[A-Za-z][a-z]*(?:[A-Z_.-][a-z]+)*|[A-Z_]+|(?:\+[a-z]+)+")

_MASKS = r"[\W_]*|[*•●xX#._ -]+|.{0,12}(?:\*{3}|•{3}|x{6}).*"
_TEMPLATES = r"\$\{.*|\$[A-Z_]+|\{\{.*|\{\w*\}|<[\w -]*>|%\w+%|%[sd]|:\w+|#\{.*"
_PROMPTS = r"(?:your|my|insert|enter|replace)[_ -].*|.*[_ -]here"
_CODE = r"(?:process\.env|os\.environ|env|import\.meta|this|self|req|config)[.\[].*"
_SCRIPT = (
    r"(?:async ?)?function\b.*|\(?[\w, ]*\)? ?=>.*|![01](?:[,;}].*)?|void|(?:string|int|id)!\W*"
    r"|(?-i:[a-z_$][A-Za-z]*)\.[a-z]*(?:password|secret|token|key|name|login)(?:\.value)?(?:[(),;}].*)?"
)
# Minified script, such as `e.pw`. Only a secret is tested for it, since logins and mailboxes look the same.
_MEMBER_OF_A_VARIABLE = re.compile(r"[a-z_$]{1,2}\.[a-z_$][A-Za-z_$.]*(?:[(),;}|&?].*)?")
_STATUS_WORDS = (
    r"true|false|null|none|nil|undefined|nan|n/a|unknown|empty|unset|not[_ ]?set|redacted|masked|hidden|filtered"
    r"|removed|omitted?|required|optional|missing|invalid|valid|expired|present|absent|string|number|boolean|object"
    r"|text|include|same-origin|yes|no|on|off|ok|set|error|failed|success|pending|enabled|disabled|default|bearer"
    r"|basic|refresh|access|reset|changed|incorrect|wrong|weak|strong|placeholder|todo|tbd|(?:current|new)-password"
)
_NOT_A_VALUE = re.compile("|".join((_MASKS, _TEMPLATES, _PROMPTS, _CODE, _SCRIPT, _STATUS_WORDS)), re.IGNORECASE)
_ALWAYS_A_VALUE_FROM = 200

_SENTENCE_WORD = re.compile(
    r"(?i)\b(?:must|required|invalid|incorrect|is|are|was|too|enter|your|the|should|least|not|does|forgot|confirm"
    r"|password|please|cannot)\b"
)
_PATH_OR_URL = re.compile(r"[.~]{0,2}/[a-z_.-]+[/.][\w./:-]*$|[A-Z]:\\|https?://")
_SHORTEST_SECRET = 4

_TURN = re.compile(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]|[A-Z]{2}[a-z]")
_SHORTEST_RANDOM = 12
_RANDOMNESS_SAMPLE = 200
_FEWEST_TURNS = 3
_CHARACTERS_PER_TURN = 8

_TOKEN_PREFIX = 4
_TOKEN_TAIL = 16
_FEWEST_DISTINCT_IN_TAIL = 5


def is_real(value: str) -> bool:
    """Whether this is a value at all, and not a placeholder, a mask, a template or a status word."""
    if ANY_PLACEHOLDER.search(value):
        return False
    return len(value) >= _ALWAYS_A_VALUE_FROM or not _NOT_A_VALUE.fullmatch(value)


def is_sentence(value: str) -> bool:
    """Whether this reads as a message about a field, rather than as its value."""
    return _SENTENCE_WORD.search(value) is not None


def looks_random(value: str) -> bool:
    """Whether letters, digits and case take turns more often than they do in words."""
    if len(value) < _SHORTEST_RANDOM or " " in value:
        return False
    sample = value[:_RANDOMNESS_SAMPLE]
    return len(_TURN.findall(sample)) >= max(_FEWEST_TURNS, len(sample) // _CHARACTERS_PER_TURN)


def could_be_secret(value: str) -> bool:
    if _PATH_OR_URL.match(value) or _MEMBER_OF_A_VARIABLE.fullmatch(value):
        return False
    return len(value) >= _SHORTEST_SECRET and "\n" not in value


def digits_of(value: str) -> str:
    return re.sub("[^0-9]", "", value)


def stands_alone(number: Candidate) -> bool:
    """Not the decimals of a number, nor a piece of a longer id."""
    continues_something = re.search(r"(?:\d[.,]|[0-9a-f]{4}-)$", number.before)
    is_continued = re.match(r"\.\d|-[0-9a-f]{2}", number.after)
    return not continues_something and not is_continued


def always(confidence: Confidence) -> Check:
    """The check for a pattern that needs no second look."""
    return lambda _candidate: confidence


def check_token(token: Candidate) -> Confidence | None:
    """Passes over the examples in documentation, which end in words or in a few repeated characters."""
    is_varied = len(set(token.value[-_TOKEN_TAIL:])) >= _FEWEST_DISTINCT_IN_TAIL
    is_words = re.fullmatch("[a-z_-]+", token.value[_TOKEN_PREFIX:])
    if is_real(token.value) and is_varied and not is_words:
        return Confidence.HIGH
    return None


def whole_value(rate: Callable[[str], Confidence | None]) -> Find:
    """Finds all of a value or none of it."""

    def find(value: str) -> Iterator[Part]:
        confidence = rate(value)
        if confidence is not None:
            yield Part(0, len(value), confidence)

    return find


def value_shaped(pattern: str) -> Find:
    """Finds a value that matches `pattern` as a whole."""

    def find(value: str) -> Iterator[Part]:
        if re.fullmatch(pattern, value) and not is_sentence(value):
            yield Part(0, len(value), Confidence.MEDIUM)

    return find


def value_beginning(pattern: str, fits: Callable[[str], bool]) -> Find:
    """For values with spaces in them, whose end in running text only their own shape can tell."""

    def find(value: str) -> Iterator[Part]:
        match = re.match(pattern, value)
        if match and fits(match[0]):
            yield Part(0, match.end(), Confidence.MEDIUM)

    return find


def _is_reference_number(text: str) -> bool:
    is_decimal = re.fullmatch(r"\d\.\d+", text)
    return len(digits_of(text)) >= 6 and not is_decimal


find_reference_number = value_beginning(r"[A-Z\d]+(?:[ .-][A-Z\d]+)*(?!\w)", _is_reference_number)
