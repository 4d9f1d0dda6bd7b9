"""JSON Lines that were pretty-printed, or made an array, as lines again."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice

_REFORMATTED = re.compile(rb'\s*(?:\[\s*\{\s*"|\{[ \r]*\n\s+")')
_RECORD_START = re.compile(r"[^\s,\[\]]")
_UNINDENTED_RECORD = re.compile(r"(?m)^ {0,4}\{")
_LINE_BREAK = re.compile(r"[\r\n]\s*")
_DECODER = json.JSONDecoder()
_LINES_IN_A_PIECE = 500


def is_reformatted(head: bytes) -> bool:
    return _REFORMATTED.match(head) is not None


def reflowed(data: bytes) -> Iterator[bytes]:
    """Pieces of whole lines, with one record on each."""
    lines = _one_record_a_line(data.decode("utf-8", "surrogateescape"))
    del data  # It can be hundreds of megabytes.
    while piece := "".join(islice(lines, _LINES_IN_A_PIECE)):
        yield piece.encode("utf-8", "surrogateescape")


def _one_record_a_line(text: str) -> Iterator[str]:
    end = 0
    while found := _RECORD_START.search(text, end):
        start = found.start()
        end = _record_end(text, start)
        yield _LINE_BREAK.sub("", text[start:end]) + "\n"


def _record_end(text: str, start: int) -> int:
    try:
        return _DECODER.raw_decode(text, start)[1]
    except (ValueError, RecursionError):  # Passed on as it is, to be reported as a damaged line.
        following = _UNINDENTED_RECORD.search(text, start + 1)
        return following.start() if following else len(text)
