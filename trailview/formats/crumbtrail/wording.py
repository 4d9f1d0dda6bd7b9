"""Small pieces of Crumbtrail's one-line forms."""

from __future__ import annotations

import re

from trailview.model.json import Json
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_number, as_text
from trailview.text.matching import without_origin
from trailview.text.times import duration
from trailview.text.words import one_line

Payload = dict[str, Json]

REDACTED = "[REDACTED]"
LONGEST_TYPED_VALUE = 2000
_MASKED = re.compile(r"[*\s]*\*[*\s]*|\[REDACTED\]")
_READABLE = re.compile(r"[^\s*]")
_TEST_ID = re.compile(r"\[data-testid=\"?([^\]\"]+)\"?\][^>]*$")
_TELLING_SELECTOR = re.compile(r"[\[#:]")
_BOOKKEEPING = ("redaction", "sessionId", "requestId", "traceId", "spanId", "correlation")
_CONTAINERS = ("form", "select", "textarea")  # Their text is that of everything inside them.
_NAMING_KEYS = ("name", "id", "accessibilityId", "componentName")
_MOST_PAIRS = 20
_LONGEST_LINE = 400
_LONGEST_NAME = 60


def words(payload: Payload, *keys: str) -> str:
    """The values under `keys`, as far as they are there, on one line."""
    if len(keys) == 1:  # The usual call, and there are many.
        value = payload.get(keys[0])
        return "" if value is None else one_line(as_text(value))
    return joined(*(words(payload, key) for key in keys))


def joined(*pieces: str | int) -> str:
    """With spaces between them, and without those that are empty or 0."""
    return " ".join(map(str, filter(None, pieces)))


def first_of(payload: Payload, *keys: str) -> str:
    for key in keys:
        if text := words(payload, key):
            return text
    return ""


def after(lead: str, text: str) -> str:
    """`text` after a leading word such as "at", or nothing where there is no text."""
    return f"{lead} {text}" if text else ""


def spoken(code: str) -> str:
    """A code such as `queue_full` as words."""
    return code.replace("_", " ").replace("-", " ")


def brief(value: Json, length: int = _LONGEST_NAME) -> str:
    if isinstance(value, dict) and "$redacted" in value:
        return REDACTED
    return one_line(value if isinstance(value, str) else jsonio.dumps(value), length)


def pairs(payload: Json) -> str:
    """A fair line for a payload of any kind."""
    if payload is None:
        return ""
    if not isinstance(payload, dict):
        return brief(payload, _LONGEST_LINE)
    told = [key for key in payload if key not in _BOOKKEEPING and not key.endswith("Summary")]
    return one_line(" ".join(f"{key}={brief(payload[key])}" for key in told[:_MOST_PAIRS]))


def took(ms: Json) -> str:
    ms = as_number(ms)
    return "" if ms is None else duration(ms)


def is_masked(text: str) -> bool:
    return _MASKED.fullmatch(text[:LONGEST_TYPED_VALUE]) is not None


def element_name(element: Json) -> str:
    """Its readable text in quotes, else its link, test id, name, id or tag. Asterisks name nothing."""
    if not isinstance(element, dict):
        return one_line(as_text(element)) or "an element"
    text = first_of(element, "txt", "label", "text")
    tag = words(element, "tag").lower()
    if _READABLE.search(text.replace(REDACTED, "")) and tag not in _CONTAINERS:
        return f'"{one_line(text, _LONGEST_NAME)}"'
    if link := words(element, "href"):
        return f"link {without_origin(link)}"
    for name in (_test_id(element), *(words(element, key) for key in _NAMING_KEYS)):
        if name and not is_masked(name):
            return name
    return tag or words(element, "role") or "an element"


def _test_id(element: Payload) -> str:
    in_the_path = _TEST_ID.search(words(element, "path"))
    return in_the_path[1] if in_the_path else words(element, "testID")


def element_key(element: Json) -> str:
    """The same for one element in any run. Its text counts only where nothing else tells it from its like."""
    path = words(as_dict(element), "path")
    if _TELLING_SELECTOR.search(path):
        return path
    return joined(path, first_of(as_dict(element), "id", "name", "sigRef") or element_name(element))
