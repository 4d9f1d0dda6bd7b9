"""An error's name and message, without what the runtime and the recorder put around or instead of them."""

from __future__ import annotations

import re

from trailview.model.json import Json
from trailview.text.colours import without_colours
from trailview.text.words import one_line

NO_MESSAGE = "an error without a message"
_LONGEST_TEXT = 2000
_LONGEST_REMARK = 60
_TRAILING_SIGNS = " :;,.-–—=(\"'"

# The patterns stay text until an error is met, since compiling them would slow every start.
_REDACTED = r"\[REDACTED\]|\[(?:dropped|redacted|summarized|truncated|masked|hashed):[\w:.-]*\]|[*\s]*\*[*\s]*"
_SAYS_NOTHING = r"\[object \w+\]|\[(?:Object|Circular|Unserializable|Array\(\d+\))\]|\{\}|\[\]|#<\w+>|undefined|null"
_LEAD = (
    r"(?:(?:Uncaught(?: \(in promise\)| exception)?:?|uncaught exception:|Unhandled [Ee]xception[.:]"
    r'|Unhandled Promise [Rr]ejection:|Exception in thread "[^"]*"|Error:(?= Uncaught))\s+)*'
)
_NAME = r"(?:[\w$]+(?:\.|::))+[A-Z][\w$]*|[\w$]*(?:Error|Exception|ErrorResponse|ExceptionGroup)|Invariant Violation"
_NAMED = rf"(?s)(?P<name>{_NAME})(?: \[\w+\]| \(0x\w+\))?(?::\s+(?P<message>.*)|:?)"
_PLAIN_NAMES = ("Error", "Exception", "error", "Object", "errorString", "wrapError", "wrapErrors", "fundamental")


def is_redacted(value: Json) -> bool:
    if isinstance(value, dict):
        return "$redacted" in value
    return isinstance(value, str) and re.fullmatch(_REDACTED, value[:_LONGEST_TEXT].strip()) is not None


def readable(value: Json) -> str:
    """Its text, or nothing where it is no text or only stands in for some."""
    if not isinstance(value, str):
        return ""
    text = without_colours(value[:_LONGEST_TEXT]).strip()
    return "" if is_redacted(text) or re.fullmatch(_SAYS_NOTHING, text) else text


def name_and_message(heading: str) -> tuple[str, str]:
    """The two parts of such as `Uncaught TypeError: x is null`. The name is empty where there is none."""
    heading = re.sub(_LEAD, "", without_colours(heading[:_LONGEST_TEXT]).strip(), count=1)
    named = re.fullmatch(_NAMED, heading)
    if named is None:
        return "", heading
    return named["name"], named["message"] or ""


def short_name(name: str) -> str:
    """Without its package, and nothing for a name that every error has."""
    name = one_line(name).rpartition(".")[2]
    return "" if name in _PLAIN_NAMES else name


def error_words(name: str, message: Json, code: str = "") -> str:
    """Such as `TypeError: x is null`. Where the message cannot be read, plain words say so."""
    name = short_name(name)
    if text := one_line(readable(message)):
        return f"{name}: {text}" if name and not text.startswith(name) else text
    known = " ".join(filter(None, (name, code)))
    if is_redacted(message):
        return f"{known} (its message was redacted)" if known else "an error whose message was redacted"
    return known or NO_MESSAGE


def before_quoting(text: str, error: str) -> str:
    """`text` up to where it repeats the error's name or its message."""
    for part in filter(None, name_and_message(error)):
        repetition = rf"(?<![\w$])(?:nested exception is )?(?:[\w$]+\.)*{re.escape(part)}(?!\w)"
        text = re.split(repetition, text[:_LONGEST_TEXT], maxsplit=1)[0]
    return text


def remark(text: str) -> str:
    """What stands around an error's own words, kept short so that those stay in view."""
    first_line = readable(text).partition("\n")[0]
    shortened = _in_whole_words(one_line(first_line.partition(". ")[0].rstrip(_TRAILING_SIGNS)))
    return "" if shortened.strip("[]").lower() in ("error", "err", "uncaught", "exception") else shortened


def _in_whole_words(text: str) -> str:
    """Half of an address or of a card's number could no longer be found and masked."""
    if len(text) <= _LONGEST_REMARK:
        return text
    kept = text[:_LONGEST_REMARK].rpartition(" ")[0]
    return kept.rstrip("0123456789 +-()") + "…"
