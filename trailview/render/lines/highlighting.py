"""Restyling spans: JSON by its syntax, and the words that a search matched."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from trailview.render.lines.spans import Span
from trailview.render.styles import Style


def lexed(spans: Iterable[Span]) -> Iterator[Span]:
    """`spans`, with each one of JSON split into its tokens."""
    for text, style in spans:
        if style == Style.JSON:
            from trailview.render.syntax import json_spans  # Pygments is slow to import, and most lines hold no JSON.

            yield from json_spans(text)
        else:
            yield text, style


def highlighted(spans: Iterable[Span], terms: Iterable[str]) -> tuple[Span, ...]:
    """`spans` with every occurrence of a term, in any letter case, styled as a match."""
    longest_first = sorted((term for term in terms if term), key=len, reverse=True)
    if not longest_first:
        return tuple(spans)
    pattern = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)
    return tuple(piece for span in lexed(spans) for piece in _split_at_matches(span, pattern))


def _split_at_matches(span: Span, pattern: re.Pattern[str]) -> Iterator[Span]:
    text, style = span
    position = 0
    for match in pattern.finditer(text):
        if match.start() > position:
            yield text[position : match.start()], style
        yield match[0], Style.MATCH
        position = match.end()
    if position < len(text):
        yield text[position:], style
