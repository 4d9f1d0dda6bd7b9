"""JSON highlighting through pygments, one visible line at a time."""

from __future__ import annotations

from collections.abc import Iterator

from pygments.lexers.data import JsonLexer
from pygments.token import Keyword, Name, Number, Punctuation, String, is_token_subtype

_LEXER = JsonLexer(stripnl=False, ensurenl=False)
_STYLES = ((Name.Tag, "key"), (String, "string"), (Number, "number"), (Keyword, "constant"), (Punctuation, "dim"))


def json_spans(text: str) -> Iterator[tuple[str, str]]:
    for token, piece in _LEXER.get_tokens(text):
        yield piece, next((style for family, style in _STYLES if is_token_subtype(token, family)), "")
