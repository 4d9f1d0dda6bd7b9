"""Text for a screen with borders, in characters on whose width terminals agree.

One terminal draws a family as one picture of two cells and the next as four people. Such a sequence is shown in a
plainer form of the same width. Only what is drawn changes: whatever is copied or written stays as it was.
"""

from __future__ import annotations

import re
import unicodedata

from trailview.text.cells import cell_width

_PICTOGRAPH = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_MODIFIER = "[\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"  # Variation selectors, the keycap and skin tones.
_SEQUENCE = rf"{_PICTOGRAPH}{_MODIFIER}*(?:\u200d{_PICTOGRAPH}{_MODIFIER}*)+|.{_MODIFIER}+"
_LEFT_OVER = rf"{_MODIFIER}|[\u200d\u3164\uffa0]"  # With the joiner, and the two invisible Hangul fillers.
_FLAG_LETTER = "[\U0001f1e6-\U0001f1ff]"
_RESIZED = "[\u2630-\u2637\u268a-\u268f\u3248-\u324f\U0001d300-\U0001d376]"  # Tables of widths differ on these.
_ANY_DISPUTED = re.compile("|".join((_LEFT_OVER, _FLAG_LETTER, _RESIZED)))
_FIRST_FLAG_LETTER = 0x1F1E6
_LOOKALIKES = {"☰": "≡"}  # A page's menu button.
_UNKNOWN = "\ufffd"


def steady(text: str) -> str:
    """`text` must be inert already."""
    if text.isascii():
        return text
    if _ANY_DISPUTED.search(text):
        text = re.sub(_SEQUENCE, lambda found: _in_place_of(found[0], found[0][0]), text)
        text = re.sub(_LEFT_OVER, "", text)
        text = re.sub(_FLAG_LETTER, lambda found: chr(ord(found[0]) - _FIRST_FLAG_LETTER + ord("A")), text)
        text = re.sub(_RESIZED, lambda found: _in_place_of(found[0], _LOOKALIKES.get(found[0], _UNKNOWN)), text)
    if not text.isprintable():
        text = "".join(map(_if_known, text))
    return text


def _if_known(character: str) -> str:
    """A character that is too new for Python is likely to be so for the terminal."""
    return _in_place_of(character, _UNKNOWN) if unicodedata.category(character) == "Cn" else character


def _in_place_of(original: str, plainer: str) -> str:
    """As wide as `original`, so that columns which were measured with that stay in line."""
    return plainer + " " * (cell_width(original) - cell_width(plainer))
