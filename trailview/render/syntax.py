"""JSON highlighting through pygments, one visible line at a time."""

from __future__ import annotations

from collections.abc import Iterator

from pygments.lexers.data import JsonLexer
from pygments.token import Keyword, Name, Number, Punctuation, String, _TokenType, is_token_subtype

from trailview.render.styles import Style

_LEXER = JsonLexer(stripnl=False, ensurenl=False)
_STYLES = {
    Name.Tag: Style.KEY,
    String: Style.STRING,
    Number: Style.NUMBER,
    Keyword: Style.CONSTANT,
    Punctuation: Style.DIM,
}


def json_spans(text: str) -> Iterator[tuple[str, Style]]:
    for token, piece in _LEXER.get_tokens(text):
        yield piece, _style_of(token)


def _style_of(token: _TokenType) -> Style:
    for family, style in _STYLES.items():
        if is_token_subtype(token, family):
            return style
    return Style.PLAIN
