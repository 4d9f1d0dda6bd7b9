"""The characters that a terminal could act on, listed apart from the product's own list."""

from hypothesis import strategies as st

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_SEPARATORS_AND_BIDI = (*range(0x2028, 0x202F), *range(0x2066, 0x206A), 0x61C, 0x200E, 0x200F)
_LONE_SURROGATE = 0xD83D

ACTIVE = {chr(code) for code in (*_CONTROLS, *_SEPARATORS_AND_BIDI, _LONE_SURROGATE)}
any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from(sorted(ACTIVE)))
