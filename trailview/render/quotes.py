"""Lines for an event's screenshot, and for what it says."""

from __future__ import annotations

from collections.abc import Iterator

from trailview.model.quotes import Ground, Quote, Scene
from trailview.render.attachments import part_lines
from trailview.render.lines import Line, line
from trailview.render.styles import Style
from trailview.text import quotes

_INDENT = "  "


def scene_lines(scene: Scene, quote: Quote | None) -> list[Line]:
    """`quote` is None while the picture is being read."""
    lines = [*part_lines(scene.picture), *_quote_lines(scene, quote)]
    remainder = quotes.remainder(quote) if quote is not None and quote.left_out else ""
    if note := " · ".join(filter(None, (remainder, quotes.timing(scene)))):
        lines.append(_aside(note))
    return lines


def _quote_lines(scene: Scene, quote: Quote | None) -> Iterator[Line]:
    if quote is None:
        yield _aside("Reading its text by OCR…")
    elif quote.trouble:
        yield _aside(quote.trouble, Style.WARN)
    elif not quote.passages:
        yield _aside(quotes.NO_TEXT)
    else:
        yield from _passage_lines(scene, quote)


def _passage_lines(scene: Scene, quote: Quote) -> Iterator[Line]:
    for passage in quote.passages:
        caption = quotes.caption(passage.ground, quote)
        if passage.ground is Ground.NEW and scene.earlier is not None:
            caption += f" {scene.earlier.name}"
        yield _aside(f"{caption}:")
        for quoted in passage.lines:
            shown = line((f"{_INDENT}> ", Style.DIM), (quoted.text, Style.BOLD), hang=len(_INDENT) + 2)
            yield shown._replace(value=quoted.text)


def _aside(text: str, style: Style = Style.DIM) -> Line:
    return line((_INDENT + text, style), hang=len(_INDENT))
