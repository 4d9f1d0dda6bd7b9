"""A line, as pieces of text with their styles."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from trailview.model.json import Json
from trailview.render.styles import Style

Span = tuple[str, Style]


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    right: tuple[Span, ...] = ()  # Kept at the right edge.
    hang: int = 0  # The indent of wrapped rows.
    target: object = None  # What Enter acts on.
    path: str = ""  # Where `value` stands in its event.
    value: Json = None

    @property
    def text(self) -> str:
        left = _text_of(self.spans)
        right = _text_of(self.right)
        return f"{left}  {right}" if right else left


BLANK = Line()


def line(*spans: Span | str, right: Iterable[Span] = (), hang: int = 0, target: object = None) -> Line:
    """A bare string is a span without a style."""
    styled = tuple((span, Style.PLAIN) if isinstance(span, str) else span for span in spans)
    return Line(styled, right=tuple(right), hang=hang, target=target)


def _text_of(spans: Iterable[Span]) -> str:
    return "".join(text for text, _ in spans)
