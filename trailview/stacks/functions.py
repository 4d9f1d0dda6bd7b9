"""The name of the function around a place in JavaScript or TypeScript.

A source map does not hold it, and the name at the caller's place is often an alias. So it is read from the text,
going outwards by indentation. Whatever is not plainly a named function gives no name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

_MOST_LINES_UP = 2000
_LONGEST_HEADING = 600
_CLOSERS = (")", "}", "]")
_COMMENT_STARTS = ("//", "/*", "*")

# In a heading, closed brackets are collapsed: § stands for (…), and ¤ for {…}.
_STRING_OR_COMMENT = r"""'[^']*'|"[^"]*"|`[^`]*`|/\*.*?\*/|//.*"""
_NAME = r"(?P<name>[\w$#]+)"
_SIGNATURE = r"\s*(?:<[^§]*>)?\s*§\s*(?::[^{=;]+)?"
_CONTROL = r"\b(?:if|for|for await|while|switch|catch|with)\s*§"
_MODIFIERS = r"(?:(?:export|default|const|let|var|public|private|protected|static|override|readonly|async|get|set)\s+)*"
_ASSIGNED = rf"{_MODIFIERS}{_NAME}\s*(?::[^=§]+=|[=:])\s*(?:async\b\s*)?"
_HEADINGS = (
    rf"{_MODIFIERS}function\b[\s*]*{_NAME}{_SIGNATURE}\{{",
    rf"{_ASSIGNED}function\b[\s*]*{_SIGNATURE}\{{",
    rf"{_ASSIGNED}(?:{_SIGNATURE}|[\w$]+\s*)=>(?:\s*\{{|(?![^;,]*[;,]))",
    rf"{_MODIFIERS}\*?(?!{_CONTROL}|function\b){_NAME}{_SIGNATURE}\{{",
)
_MAY_OPEN_A_FUNCTION = r"=>|\bfunction\b|\bclass\s+[\w${]|§\s*(?::[^{=;]+)?\{"


def function_around(lines: Sequence[str], line: int, column: int) -> str:
    """Counted from zero. Empty where it cannot be told."""
    for heading in _headings(lines, line, column):
        if len(heading) > _LONGEST_HEADING:
            return ""
        collapsed = _collapsed(heading)
        if name := _name_in(collapsed):
            return name
        if _may_open_a_function(collapsed):
            return ""
    return ""


def _headings(lines: Sequence[str], line: int, column: int) -> Iterator[str]:
    """What stands before the place, and then what opens each block around it. `}) {` is joined to its beginning."""
    heading = lines[line][:column].strip()
    depth = _indent(lines[line])
    for above in reversed(lines[max(line - _MOST_LINES_UP, 0) : line]):
        text = above.strip()
        if not text or text.startswith(_COMMENT_STARTS):
            continue
        is_continued = heading.startswith((*_CLOSERS, "{"))
        if _indent(above) < depth:
            yield heading
            heading = text
            depth = _indent(above)
        elif _indent(above) == depth and is_continued:
            heading = f"{text} {heading}"
    yield heading


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _collapsed(heading: str) -> str:
    text = re.sub(_STRING_OR_COMMENT, "", heading)
    while True:
        shorter = re.sub(r"\{[^(){}]*\}", "¤", re.sub(r"\([^(){}]*\)", "§", text))
        if shorter == text:
            return " ".join(text.split())
        text = shorter


def _name_in(heading: str) -> str:
    for form in _HEADINGS:
        match = re.match(form, heading)
        if match and not _may_open_a_function(heading[match.end() :]):
            return match["name"]
    return ""


def _may_open_a_function(heading: str) -> bool:
    return re.search(_MAY_OPEN_A_FUNCTION, re.sub(_CONTROL, "", heading)) is not None
