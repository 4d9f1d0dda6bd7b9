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
_BOOKKEEPING = ("redaction", "sessionId", "requestId", "traceId", "spanId", "correlation")


def words(payload: Payload, *keys: str) -> str:
    """The values under `keys`, as far as they are there, on one line."""
    if len(keys) == 1:
        value = payload.get(keys[0])
        return "" if value is None else one_line(as_text(value))
    return joined(*(one_line(as_text(payload.get(key))) for key in keys))


def joined(*pieces: object) -> str:
    return " ".join(map(str, filter(None, pieces)))


def first_of(payload: Payload, *keys: str) -> str:
    for key in keys:
        if key in payload and (text := words(payload, key)):
            return text
    return ""


def brief(value: Json, length: int = 60) -> str:
    if isinstance(value, dict) and "$redacted" in value:
        return "[REDACTED]"
    return one_line(value if isinstance(value, str) else jsonio.dumps(value), length)


def pairs(payload: Json) -> str:
    """A fair line for a payload of any kind."""
    if not isinstance(payload, dict):
        return "" if payload is None else brief(payload, 400)
    told = [key for key in payload if key not in _BOOKKEEPING and not key.endswith("Summary")]
    return one_line(" ".join(f"{key}={brief(payload[key])}" for key in told[:20]))


def took(ms: Json) -> str:
    ms = as_number(ms)
    return "" if ms is None else duration(ms)


def is_masked(text: str) -> bool:
    return bool(re.fullmatch(r"[*\s]*\*[*\s]*|\[REDACTED\]", text[:2000]))


def element_name(element: Json) -> str:
    """Its readable text in quotes, else its link, test id, name, id or tag. Asterisks name nothing."""
    if not isinstance(element, dict):
        return one_line(as_text(element)) or "an element"
    text = first_of(element, "txt", "label", "text")
    tag = words(element, "tag").lower()
    # The text of a form or a list is that of everything inside it.
    if re.search(r"[^\s*]", text.replace("[REDACTED]", "")) and tag not in ("form", "select", "textarea"):
        return f'"{one_line(text, 60)}"'
    if link := words(element, "href"):
        return f"link {without_origin(link)}"
    test_id = re.search(r"\[data-testid=\"?([^\]\"]+)\"?\][^>]*$", words(element, "path"))
    names = (test_id[1] if test_id else words(element, "testID"), words(element, "name"), words(element, "id"))
    return next((name for name in names if name and not is_masked(name)), tag or "an element")


def element_key(element: Json) -> str:
    """The same for one element in any run. Its text counts only where nothing else tells it from its like."""
    path = words(as_dict(element), "path")
    if re.search(r"[\[#:]", path):
        return path
    return joined(path, first_of(as_dict(element), "id", "name", "sigRef") or element_name(element))
