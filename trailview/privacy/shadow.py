"""Running re2 on text without losing offsets, and without tripping over lone surrogates."""

from __future__ import annotations

import codecs
import re
from typing import Any

import re2

# How a pattern names the characters that are not ASCII.
LETTER = r"\xe9"  # An accented Latin, a Greek or a Cyrillic letter.
OTHER_CHARACTER = r"\x1a"

_LETTERS = re.compile("[\xc0-\u052f\u1e00-\u1fff]")
_OTHER_CHARACTERS = re.compile("[^\0-\x7f\xe9]")
_HANDLER = "trailview.shadow"
_MOST_MEMORY = 96 << 20


def shadow(text: str) -> bytes:
    """One byte for each character: ASCII as it is, `é` for other alphabets' letters, a control for the rest."""
    return text.encode("ascii", _HANDLER)


def _shadow_of_a_run(error: UnicodeError) -> tuple[bytes, int]:
    """The codec calls it for each run of other characters, and passes the ASCII far faster than `re` would."""
    assert isinstance(error, UnicodeEncodeError)
    run = error.object[error.start : error.end].replace("\xa0", " ")
    return _OTHER_CHARACTERS.sub("\x1a", _LETTERS.sub("\xe9", run)).encode("latin-1"), error.end


codecs.register_error(_HANDLER, _shadow_of_a_run)


def compiled(pattern: bytes) -> Any:
    """An re2 pattern to run on a shadow."""
    return re2.compile(pattern, _options())


def compiled_set(patterns: list[str]) -> Any:
    """An re2 set, whose `Match` gives the positions of the patterns that occur in a shadow."""
    pattern_set = re2.Set.SearchSet(_options())
    for pattern in patterns:
        pattern_set.Add(pattern.encode("latin-1"))
    pattern_set.Compile()
    return pattern_set


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.log_errors = False
    options.max_mem = _MOST_MEMORY
    return options
