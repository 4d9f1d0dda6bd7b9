"""Typed text and clipboard text, which MCEC logs as they are."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from trailview.formats.mcec.facts import typed_text
from trailview.formats.mcec.run import Run
from trailview.model.privacy import SCRUBBED, PrivacyHints, Spot

_KEPT = frozenset(("ts", "at", "sessionId", "direction", "jsonrpc", "startedAt", "timestamp"))


def hints(run: Run, transcript: str) -> PrivacyHints:
    values: dict[int, list[tuple[str, str]]] = {}
    for request in run.requests:
        tool, arguments = request.call
        kind, text = (
            ("clipboard text", arguments.get("text"))
            if tool == "clipboard"
            else ("typed text", typed_text(tool, arguments))
        )
        found = [(request.line, kind, text)]
        if request.partner:
            found.append(
                (request.partner.line, kind, request.partner.result.get("text") if tool == "clipboard" else text)
            )
        for line, kind, value in found:
            if isinstance(value, str) and value.strip() and not SCRUBBED.fullmatch(value):
                values.setdefault(line, []).append((kind, value))

    def spots(file: str, line: int, text: str) -> Iterator[Spot]:
        for kind, value in values.get(line, ()) if file == transcript else ():
            yield from (Spot(start, end, kind, value) for start, end in _spellings(value, text))

    return PrivacyHints(_KEPT, image_kind="screenshot", spots=spots, spot_cues=(b'"direction"',) * bool(values))


def _spellings(value: str, line: str) -> Iterator[tuple[int, int]]:
    """Where `value` is the whole of a `text` or of a typing command, in JSON or in JSON inside a string."""
    for depth, pattern in (
        (1, r'"(?:text"\s*:\s*"|command"\s*:\s*"(?i:chars):)((?:\\.|[^"\\])*+)"'),
        (2, r'(\\"|\\u0022)text\1\s*:\s*\1((?:(?:\\\\|\\u005[cC])(?:\\u....|\\.|.)|(?!\1)\\.|[^"\\])*+)\1'),
    ):
        for match in re.finditer(pattern, line):
            decoded = match[depth]
            try:
                for _ in range(depth):
                    decoded = json.loads(f'"{decoded}"')
            except ValueError:
                continue  # Not a string at this depth after all.
            if decoded == value:
                yield match.span(depth)
