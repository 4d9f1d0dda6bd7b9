"""Typed text and clipboard text, which MCEC logs as they are."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from trailview.formats.mcec.calls import typed_text
from trailview.formats.mcec.records import Record
from trailview.formats.mcec.run import Run
from trailview.formats.mcec.structure import layout
from trailview.model.json import Json
from trailview.model.privacy import SCRUBBED, TYPED_TEXT, Kind, PrivacyHints, SensitiveSpan

_CLIPBOARD_TEXT = Kind("clipboard text", "CLIPBOARD")
_SCREENSHOT = Kind("screenshot", "IMAGE")

_KEPT_KEYS = frozenset(("ts", "at", "sessionId", "direction", "jsonrpc", "startedAt", "timestamp"))
_TRANSCRIPT_LINE = b'"direction"'

_TEXT_OR_COMMAND = re.compile(r'"(?:text"\s*:\s*"|command"\s*:\s*"(?i:chars):)(?P<value>(?:\\.|[^"\\])*+)"')
_TEXT_INSIDE_A_STRING = re.compile(
    r'(\\"|\\u0022)text\1\s*:\s*\1(?P<value>(?:(?:\\\\|\\u005[cC])(?:\\u....|\\.|.)|(?!\1)\\.|[^"\\])*+)\1'
)
_TIMES_ESCAPED = {_TEXT_OR_COMMAND: 1, _TEXT_INSIDE_A_STRING: 2}


class _Leak(NamedTuple):
    line: int
    kind: Kind
    value: Json


def hints(run: Run, transcript: str) -> PrivacyHints:
    leaks = _leaks_by_line(run)

    def find_spans(file: str, line: int, text: str) -> Iterator[SensitiveSpan]:
        if file != transcript:
            return
        for leak in leaks.get(line, ()):
            for start, end in _places_of(leak.value, text):
                yield SensitiveSpan(start, end, leak.kind, value=leak.value)

    cues = (_TRANSCRIPT_LINE,) if leaks else ()
    return PrivacyHints(
        _KEPT_KEYS, image_kind=_SCREENSHOT, find_spans=find_spans, span_cues=cues, layout=layout(transcript)
    )


def _leaks_by_line(run: Run) -> dict[int, list[_Leak]]:
    leaks: dict[int, list[_Leak]] = {}
    for request in run.requests:
        for leak in _possible_leaks(request):
            if _is_clear_text(leak.value):
                leaks.setdefault(leak.line, []).append(leak)
    return leaks


def _possible_leaks(request: Record) -> Iterator[_Leak]:
    """In a request, and in its response, which may echo what was typed or give what the clipboard held."""
    tool, arguments = request.call
    response = request.partner
    if tool == "clipboard":
        yield _Leak(request.line, _CLIPBOARD_TEXT, arguments.get("text"))
        if response:
            yield _Leak(response.line, _CLIPBOARD_TEXT, response.result.get("text"))
    else:
        typed = typed_text(tool, arguments)
        yield _Leak(request.line, TYPED_TEXT, typed)
        if response:
            yield _Leak(response.line, TYPED_TEXT, typed)


def _is_clear_text(value: Json) -> bool:
    return isinstance(value, str) and bool(value.strip()) and not SCRUBBED.fullmatch(value)


def _places_of(value: str, line: str) -> Iterator[tuple[int, int]]:
    """Where `value` is the whole of a `text` or of a typing command, in JSON or in JSON inside a string."""
    for pattern, times in _TIMES_ESCAPED.items():
        for match in pattern.finditer(line):
            if _unescaped(match["value"], times) == value:
                yield match.span("value")


def _unescaped(text: str, times: int) -> str | None:
    """None if it is not a string at this depth after all."""
    try:
        for _ in range(times):
            text = json.loads(f'"{text}"')
    except ValueError:
        return None
    return text
