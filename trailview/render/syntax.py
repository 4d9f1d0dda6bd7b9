"""Highlighting through pygments: JSON one visible line at a time, and a few lines of source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pygments.lexers import find_lexer_class_by_name
from pygments.lexers.data import JsonLexer
from pygments.token import Comment, Keyword, Name, Number, Punctuation, String, _TokenType, is_token_subtype

from trailview.render.styles import Style

_LEXER = JsonLexer(stripnl=False, ensurenl=False)
_STYLES = {
    Name.Tag: Style.KEY,
    Name.Function: Style.KEY,
    Name.Class: Style.KEY,
    Comment: Style.DIM,
    String: Style.STRING,
    Number: Style.NUMBER,
    Keyword: Style.CONSTANT,
    Punctuation: Style.DIM,
}


def json_spans(text: str) -> Iterator[tuple[str, Style]]:
    for token, piece in _LEXER.get_tokens(text):
        yield piece, _style_of(token)


def code_spans(lines: Sequence[str], language: str) -> list[list[tuple[str, Style]]]:
    """The spans of each line. Not `get_tokens`, which takes a stray carriage return for the end of one."""
    lexer = find_lexer_class_by_name(language or "text")(startinline=True)
    rows: list[list[tuple[str, Style]]] = [[]]
    for _start, token, text in lexer.get_tokens_unprocessed("\n".join(lines) + "\n"):
        first, *others = text.split("\n")
        rows[-1].append((first, _style_of(token)))
        rows += [[(piece, _style_of(token))] for piece in others]
    return rows[: len(lines)]


def _style_of(token: _TokenType) -> Style:
    for family, style in _STYLES.items():
        if is_token_subtype(token, family):
            return style
    return Style.PLAIN
