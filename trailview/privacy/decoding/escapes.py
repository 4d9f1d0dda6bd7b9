"""Encodings that replace single characters, so that a hit can be traced back to its exact place."""

from __future__ import annotations

import html
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from html.entities import name2codepoint
from typing import NamedTuple
from urllib.parse import unquote

from trailview.privacy.hits import Hit

ESCAPES_WITH_DIGITS = rb"%[0a-fA-F]{2}|\\[ux]|&#"  # As a `DigitUse` template: another digit is another character.

_HEX = "[0-9a-fA-F]"
_UNICODE = rf"\\u[dD][89abAB]{_HEX}{{2}}\\u[dD][c-fC-F]{_HEX}{{2}}|\\u{_HEX}{{4}}"  # A surrogate pair is one.
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_UTF8_TAIL = f"(?:%[89abAB]{_HEX})"
_PERCENT_CHARACTER = f"%[cdCD]{_HEX}{_UTF8_TAIL}|%[eE]{_HEX}{_UTF8_TAIL}{{2}}|%[fF]{_HEX}{_UTF8_TAIL}{{3}}|%{_HEX}{{2}}"
# Those of HTML 4, which has the accented letters, and the later ones for signs in names and addresses.
_ENTITY_NAMES = "|".join([*filter(str.isalpha, name2codepoint), "apos", "commat", "period", "lowbar", "plus", "sol"])
_ENTITY = rf"&(?:#\d{{2,7}}|#[xX][0-9a-fA-F]{{2,6}}|{_ENTITY_NAMES});"
_WINDOWS_PATH = re.compile(r"(?<![A-Za-z])[A-Za-z]:\\(?![\\\"/]|u[0-9a-fA-F]{4})|(?<!\\)\\Users\\(?!\\)")


class Escaping(NamedTuple):
    pattern: re.Pattern[str]
    decode_one: Callable[[str], str]
    encode: Callable[[str], str]

    def occurs_in(self, text: str) -> bool:
        return self.pattern.search(text) is not None

    def decode(self, raw: str) -> str:
        return self.pattern.sub(lambda escape: self.decode_one(escape[0]), raw)

    def lift(self, raw: str, hits: Iterable[Hit], offset: int = 0) -> list[Hit]:
        """Hits in the decoded text as hits in `raw`, which itself begins at `offset`."""
        starts = []  # Of each escape, in the decoded text.
        ends = []
        shifts = [0]  # How far `raw` is ahead after so many escapes.
        for escape in self.pattern.finditer(raw):
            shift = shifts[-1] + len(escape[0]) - len(self.decode_one(escape[0]))
            starts.append(escape.start() - shifts[-1])
            ends.append(escape.end() - shift)
            shifts.append(shift)
        return [
            hit._replace(
                start=offset + hit.start + shifts[bisect_right(ends, hit.start)],
                end=offset + hit.end + shifts[bisect_left(starts, hit.end)],
                encoders=(*hit.encoders, self.encode),
            )
            for hit in hits
        ]


def _decode_backslashed(escape: str) -> str:
    letter = escape[1]
    if letter == "x":
        return chr(int(escape[2:], 16))
    if letter == "u":
        return str(json.loads(f'"{escape}"'))
    return _CONTROLS.get(letter, letter)


def _encode_backslashed(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _decode_percent(escape: str) -> str:
    return unquote(escape, errors="surrogateescape")


def _encode_percent(text: str) -> str:
    return re.sub(r'[%+/="\\\s]', lambda character: f"%{ord(character[0]):02X}", text)


def _decode_entity(escape: str) -> str:
    return html.unescape(escape) or "?"


def _encode_entities(text: str) -> str:
    return text.replace('"', "&quot;")


JSON = Escaping(re.compile(rf"{_UNICODE}|\\x{_HEX}{{2}}|\\[\"\\/nrtbf]"), _decode_backslashed, _encode_backslashed)
PERCENT = Escaping(re.compile(_PERCENT_CHARACTER), _decode_percent, _encode_percent)
_ENTITIES = Escaping(re.compile(_ENTITY), _decode_entity, _encode_entities)
# Beside a Windows path, `\n` and `\t` are a folder's first letter.
_BESIDE_A_PATH = Escaping(re.compile(rf'{_UNICODE}|\\["/]'), _decode_backslashed, _encode_backslashed)


def decoded_json_string(raw: str) -> str:
    """What `JSON.decode` gives for the inside of a string, but many times as fast where that is valid."""
    if "\\" not in raw:
        return raw
    try:
        return str(json.loads(f'"{raw}"', strict=False))
    except ValueError:
        return JSON.decode(raw)


def escaping_of(text: str) -> Escaping | None:
    """The escapes to undo before free text can be read, if it has any."""
    if "\\" in text:
        backslashes = _BESIDE_A_PATH if _WINDOWS_PATH.search(text) else JSON
        if backslashes.occurs_in(text):
            return backslashes
    if "&" in text and _ENTITIES.occurs_in(text):
        return _ENTITIES
    return None


def is_percent_encoded(text: str) -> bool:
    return "%" in text and PERCENT.occurs_in(text)
