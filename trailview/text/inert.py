"""Inert text: the one place where bundle strings are made safe to show."""

from __future__ import annotations

import json
import re

# Controls, bidi overrides, invisible separators, lone surrogates and tag characters. The two
# joiners (U+200C, U+200D) stay, because Persian, Indic scripts and emoji are spelt with them.
_UNSAFE_BEYOND_C0 = (
    "\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e007f"
)
_UNSAFE = f"[\x00-\x1f{_UNSAFE_BEYOND_C0}]"  # Compiled on first use, which most runs never come to.
_NAMED = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_ASCII_FORMS = str.maketrans(
    {
        "→": "->", "←": "<-", "↔": "<>", "…": "...", "·": "-", "×": "x", "–": "-", "—": "-", "▸": ">",
        "▾": "v", "✖": "X", "✔": "+", "◆": "*", "●": "*", "•": "*", "▲": "^", "›": ">", "‹": "<", "─": "-", "━": "=",
        "│": "|", "┃": "#", "╭": "+", "╮": "+", "╰": "+", "╯": "+", "▁": "_", "▂": ".", "▃": ":",
        "▄": "-", "▅": "=", "▆": "+", "▇": "*", "█": "#", "↑": "^", "↓": "v", "’": "'", "“": '"', "”": '"',
    }
)  # fmt: skip


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character in _NAMED:
        return _NAMED[character]
    code = ord(character)
    if code <= 0xFF:
        return f"\\x{code:02x}"
    if code <= 0xFFFF:
        return f"\\u{code:04x}"
    return f"\\U{code:08x}"


def _json_escape(match: re.Match[str]) -> str:
    return json.dumps(match[0]).strip('"')


def inert(text: str, *, ascii_only: bool = False) -> str:
    """`text` on one line, with everything a terminal could act on spelt out as visible escapes."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, _escape, text)
    if ascii_only and not text.isascii():
        text = re.sub("[^ -~]", _escape, text.translate(_ASCII_FORMS))
    return text


def inert_block(text: str, *, ascii_only: bool = False) -> str:
    """Like `inert`, for text whose line breaks are meant."""
    return "\n".join(inert(line, ascii_only=ascii_only) for line in text.split("\n"))


def inert_json(document: str, *, ascii_only: bool = False) -> str:
    """Serialised JSON with the same value, but with those characters escaped that `inert` would spell out."""
    if document.isascii() and "\x7f" not in document:
        return document
    unsafe = "[^\0-~]" if ascii_only else f"[{_UNSAFE_BEYOND_C0}]"
    return re.sub(unsafe, _json_escape, document)
