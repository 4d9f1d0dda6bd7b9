"""A selector in the words that a story needs."""

from __future__ import annotations

import re

from trailview.text.words import one_line

_QUOTED = r'"((?:[^"\\]|\\.)*)"'
_NAMED = re.compile(rf'(?:internal:)?(?:role=\w+\[.*?name=|label=|text=|has-text=|attr=\[\w+=){_QUOTED}|text=([^"/].*)')
_UNNAMED = re.compile(rf"(?:internal:)?role=(\w+)|internal:testid=\[[\w-]+={_QUOTED}")
_ONLY_NARROWS = ("nth=", "visible=", "internal:control=", "internal:describe=")
_LONGEST = 120


def name_of(selector: str) -> str:
    """`"Order"` for a role with that name, `the status` for a bare role, and else the selector itself."""
    parts = [part for part in selector[:2000].split(" >> ") if not part.startswith(_ONLY_NARROWS)]
    if not parts:
        return "the page"
    if named := _NAMED.match(parts[-1]):
        return '"{}"'.format(one_line(re.sub(r"\\(.)", r"\1", named[1] or named[2] or ""), _LONGEST))
    if unnamed := _UNNAMED.match(parts[-1]):
        return f"the {unnamed[1]}" if unnamed[1] else one_line(unnamed[2], _LONGEST)
    return one_line(" ".join(parts).replace("internal:", ""), _LONGEST) or "the page"
