"""The places in which a recording repeats a password. It can be a word such as `admin`, so only values count."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator
from urllib.parse import quote_plus

from trailview.model.privacy import PASSWORD, SCRUBBED, SensitiveSpan
from trailview.text import jsonio

_QUOTE = r"""\\*["'`]"""
_TYPING = r"(?:fill|type|pressSequentially|insertText)\(|(?:Fill|Type|Insert|sequentially) "
_VALUE_KEYS = r'"(?:value|text|string|expected|s|__playwright_value_)": ?|\\": ?|(?<!")[,=:] '
_BEFORE_IN_A_RECORD = re.compile(rf"(?:{_TYPING}|{_VALUE_KEYS}){_QUOTE}\Z|\w=\Z")
_BEFORE_ELSEWHERE = re.compile(rf"{_QUOTE}\Z|\w=\Z|: \Z")
_BEFORE_A_NAME = re.compile(
    rf"\b(?:type|name|id|for|class|autocomplete)(?:=|: )(?:{_QUOTE})?\Z|(?:By\w+|locator)\({_QUOTE}\Z"
)
_AFTER = re.compile(rf"{_QUOTE}(?!:)|[&\r\n]|\\n|\Z")
_LOOKED_BACK = 40


class Passwords:
    def __init__(self, values: Iterable[str], record_files: Container[str]) -> None:
        """In `record_files`, most strings are the format's own."""
        real = sorted(value for value in values if value.strip() and not SCRUBBED.fullmatch(value))
        self._values = {spelling: value for value in real for spelling in _spellings_of(value)}
        self._record_files = record_files
        self.cues = tuple(spelling.encode("utf-8", "replace") for spelling in self._values)

    def find_spans(self, file: str, _line: int, text: str) -> Iterator[SensitiveSpan]:
        before_a_value = _BEFORE_IN_A_RECORD if file in self._record_files else _BEFORE_ELSEWHERE
        for spelling, value in self._values.items():
            if spelling not in text:  # `re` keeps only 512 patterns, and would compile each anew.
                continue
            for match in re.finditer(re.escape(spelling), text):
                before = text[max(match.start() - _LOOKED_BACK, 0) : match.start()]
                is_a_value = before_a_value.search(before) and not _BEFORE_A_NAME.search(before)
                if is_a_value and _AFTER.match(text, match.end()):
                    yield SensitiveSpan(match.start(), match.end(), PASSWORD, value)


def _spellings_of(value: str) -> list[str]:
    return [quote_plus(value, errors="replace"), jsonio.dumps(value)[1:-1]]
