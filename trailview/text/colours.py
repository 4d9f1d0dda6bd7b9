"""The colour codes that loggers put into their messages."""

from __future__ import annotations

import re

_COLOUR_CODE = r"(?:\x1b\[|\x9b)[0-9;:]{0,64}[mK]"  # Tools such as grep and gcc erase the line after each colour.


def without_colours(text: str) -> str:
    """Every other control sequence stays, to be shown as the escape that it is."""
    if "\x1b" not in text and "\x9b" not in text:
        return text
    return re.sub(_COLOUR_CODE, "", text)
