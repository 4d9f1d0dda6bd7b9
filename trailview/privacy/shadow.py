"""Running re2 on text without losing offsets, and without tripping over lone surrogates."""

from __future__ import annotations

import re
from typing import Any

import re2

LETTER = r"\xe9"


def shadow(text: str) -> bytes:
    """One byte for each character: ASCII as it is, `é` for other alphabets' letters, a control for the rest."""
    if not text.isascii():
        text = re.sub("[\xc0-\u052f\u1e00-\u1fff]", "\xe9", text.replace("\xa0", " "))
        text = re.sub("[^\0-\x7f\xe9]", "\x1a", text)
    return text.encode("latin-1")


def options() -> Any:
    chosen = re2.Options()
    chosen.encoding = re2.Options.Encoding.LATIN1
    chosen.log_errors = False
    chosen.max_mem = 96 << 20
    return chosen


def compiled(pattern: str | bytes) -> Any:
    return re2.compile(pattern.encode("latin-1") if isinstance(pattern, str) else pattern, options())
