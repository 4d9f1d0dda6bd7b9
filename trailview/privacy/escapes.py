"""Encodings that replace single characters, so that a hit can be traced back to its exact place."""

from __future__ import annotations

import html
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from trailview.privacy.hits import Hit


class Escaping(NamedTuple):
    pattern: re.Pattern[str]
    decode_one: Callable[[str], str]
    encode: Callable[[str], str]

    def decode(self, raw: str) -> str:
        return self.pattern.sub(lambda match: self.decode_one(match[0]), raw)

    def lift(self, raw: str, hits: Iterable[Hit], offset: int = 0) -> list[Hit]:
        """Hits in the decoded text as hits in `raw`, which itself begins at `offset`."""
        ends, shifts, shift = [], [0], 0  # After each escape: where it ends decoded, and how far `raw` is ahead.
        starts = []
        for match in self.pattern.finditer(raw):
            starts.append(match.start() - shift)
            shift += len(match[0]) - len(self.decode_one(match[0]))
            ends.append(match.end() - shift)
            shifts.append(shift)
        return [
            hit._replace(
                start=offset + hit.start + shifts[bisect_right(ends, hit.start)],
                end=offset + hit.end + shifts[bisect_left(starts, hit.end)],
                encoders=(*hit.encoders, self.encode),
            )
            for hit in hits
        ]


_SHORT = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_UNICODE = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}"
_BYTE, _TAIL = "[0-9a-fA-F]", "%[89abAB][0-9a-fA-F]"


def _backslashed(escape: str) -> str:
    if escape[1] == "x":
        return chr(int(escape[2:], 16))
    return str(json.loads(f'"{escape}"')) if escape[1] == "u" else _SHORT.get(escape[1], escape[1])


def _json_escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


JSON = Escaping(re.compile(rf"{_UNICODE}|\\x{_BYTE}{{2}}|\\[\"\\/nrtbf]"), _backslashed, _json_escaped)
# Beside a Windows path, `\n` and `\t` are a folder's first letter.
BESIDE_A_PATH = Escaping(re.compile(rf'{_UNICODE}|\\["/]'), _backslashed, _json_escaped)
PERCENT = Escaping(
    re.compile(rf"%[cdCD]{_BYTE}{_TAIL}|%[eE]{_BYTE}(?:{_TAIL}){{2}}|%[fF]{_BYTE}(?:{_TAIL}){{3}}|%{_BYTE}{{2}}"),
    lambda escape: unquote(escape, errors="surrogateescape"),
    lambda text: re.sub(r'[%+/="\\\s]', lambda match: f"%{ord(match[0]):02X}", text),
)
ENTITIES = Escaping(
    re.compile(r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|quot|amp|lt|gt|apos|nbsp|commat|period);"),
    lambda escape: html.unescape(escape) or "?",
    lambda text: text.replace('"', "&quot;"),
)
_WINDOWS_PATH = re.compile(r"(?<![A-Za-z])[A-Za-z]:\\(?![\\\"/]|u[0-9a-fA-F]{4})|(?<!\\)\\Users\\(?!\\)")


def escaping_of(text: str) -> Escaping | None:
    """The escapes to undo before free text can be read, if it has any."""
    if "\\" in text:
        escaping = BESIDE_A_PATH if _WINDOWS_PATH.search(text) else JSON
        if escaping.pattern.search(text):
            return escaping
    return ENTITIES if "&" in text and ENTITIES.pattern.search(text) else None
