"""Whether files hold some words at all, told from their bytes. It spares most of a folder's bundles being parsed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

from trailview.events.fulltext import unescaped
from trailview.files.lines import TextFile
from trailview.search.terms import Terms, folded

_WORD = re.compile(r"[^\W_]+")
_JSON_START = re.compile(rb"\s*(?:[{\[]|\Z)")
_BYTES_PER_CHARACTER = 16  # At most, as JSON inside JSON escapes it.


def may_hold(files: Iterable[TextFile], terms: Terms) -> bool:
    """Only letters and digits are looked for, since every format has its own way to escape the signs between."""
    missing = {word for term in terms.each for word in _WORD.findall(unicodedata.normalize("NFC", term.typed))}
    overlap = _BYTES_PER_CHARACTER * max(map(len, missing), default=0)
    for file in files:
        tail = b""
        for block in file.blocks():
            if not tail and not _JSON_START.match(block):  # Then it must be read, so that its damage is told.
                return True
            text = tail + block
            missing = _not_in(text, missing)
            if not missing:
                return True
            tail = text[-overlap:]
        if file.damage:  # Another file may stand in for it.
            return True
    return not missing


def _not_in(data: bytes, words: set[str]) -> set[str]:
    lowered = data.lower()
    missing = {word for word in words if word.lower().encode() not in lowered}
    if all(map(str.isascii, missing)):
        return missing
    text = folded(unquote(unescaped(data.decode("utf-8", "replace"))))
    return {word for word in missing if folded(word) not in text}
