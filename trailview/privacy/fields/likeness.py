"""Cutting text into values that can be read, telling which are alike, and guessing which are personal."""

from __future__ import annotations

import html
import re

from trailview.model.privacy import SCRUBBED

_MARKUP = re.compile(r"\s*<(?:!doctype|[a-z][\w-]*[\s>])", re.IGNORECASE)
_TAG = re.compile(r"(</?[A-Za-z][^<>]*+>)")
_ATTRIBUTE_VALUE = re.compile(r"""=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_STAND_IN = re.compile(rf"{SCRUBBED.pattern}|(?:\[|%5B)REDACTED(?:_KEY)?(?:\]|%5D)")
_FOLDABLE = re.compile(
    rf"{SCRUBBED.pattern}|\d{{4}}-\d\d-\d\d[T ]\d\d:[\d:.]++|(?<!\d)1[5-9]\d{{11}}(?!\d)"
    r"|\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b"
    r"|(?<![^\W_])(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{8,64}(?![^\W_])"
    r"|(?<![\d.])\d{1,6}\.\d++(?!\.\d)|(?P<digits>\d(?:[ ()./-]{0,2}\d)*+)|\*++(?:\s++\*++)*+"
)
_LONG_NUMBER = 7  # Digits. It may be a phone's or an account's.
_WORD = re.compile(r"[^\W_]+")

_SIGNS = (
    (re.compile(r"(?<![^\W_])[A-ZÀ-Þ][a-zß-ÿ]++,? [A-ZÀ-Þ][a-zß-ÿ]++(?![\w/])"), 4),  # A name.
    (re.compile(r"(?<![\d.])\d(?:[ ()-]{0,2}\d){6}"), 4),
    (re.compile(r"\w(?:@|%40)\w|(?:^|\s)@\w"), 3),
    (re.compile(r"[^\W\x00-\x7f]"), 2),
    (re.compile(r"(?<![\w/])(?=\w{0,40}?[a-z]\d{1,4}[A-Za-z])\w{8}"), 2),  # A token or a password.
    (re.compile(r"(?<![^\W_])[A-Z][a-z]{2}"), 1),
    (SCRUBBED, 1),  # Where the rules found something, there is often more.
    (re.compile(r"^\s*at \S.*:\d+\)?$|[{;] ?[a-z-]{3,30}: ?[^;]{1,80};|^Mozilla/"), -4),  # Frames, styles, browsers.
)
_OF_PEOPLE = re.compile(r"(?i)user|customer|owner|author|nick|handle|display|contact|note|comment|addr|name$|\bval")
_OF_THE_APP = re.compile(r"(?i)body|after|before|args|\.txt|page\.(?:text|input)|storage|msg|message|label")
_OF_MACHINES = re.compile(r"(?i)\.(?:style|script|etag|traceparent|charset|len|\w*hash8|date)$|browser\.|userAgent")


def pieces_of(text: str) -> list[str]:
    """The lines of a text, or the text and attributes of markup, without those that say nothing."""
    pieces = _in_markup(text) if _MARKUP.match(text) else [text]
    lines = [line.strip() for piece in pieces for line in piece.split("\n")]
    return [line for line in lines if _WORD.search(_STAND_IN.sub("", line))]


def _in_markup(markup: str) -> list[str]:
    pieces = []
    for position, part in enumerate(_TAG.split(markup)):
        if position % 2:
            pieces += ["".join(quoted) for quoted in _ATTRIBUTE_VALUE.findall(part)]
        else:
            pieces.append(part)
    return [html.unescape(piece) for piece in pieces]


def folded(text: str) -> str:
    """Equal for texts that differ only in short numbers, times, ids, placeholders and the length of masks."""
    return _FOLDABLE.sub(_fold, text)


def _fold(match: re.Match[str]) -> str:
    digits = match["digits"] or ""
    return digits if sum(map(str.isdigit, digits)) >= _LONG_NUMBER else "#"


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(folded(text).casefold()))


def suspicion(field: str, text: str) -> int:
    """Higher for what is likelier to be personal."""
    score = sum(weight for sign, weight in _SIGNS if sign.search(text))
    if not _WORD.search(folded(text)):
        score -= 2
    if _OF_PEOPLE.search(field):
        score += 2
    if _OF_THE_APP.search(field):
        score += 2
    if _OF_MACHINES.search(field):
        score -= 6
    return score
