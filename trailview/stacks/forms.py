"""How each runtime writes one frame of a stack."""

from __future__ import annotations

import re

from trailview.model.frames import Frame
from trailview.text.matching import origin_of

_LONGEST_LINE = 600
_LONGEST_FILE = 300
_LONGEST_FUNCTION = 200

# The patterns stay text until a line may need them, since compiling them all would slow every start.
_LINE = r"(?P<line>\d{1,9})"
_PLACE = rf"(?P<file>\S.*?):{_LINE}(?::(?P<column>\d{{1,9}}))?"
_JVM_METHOD = r"(?:[\w.@-]*/){0,2}(?P<function>[\w$.<>-]+)"  # After its class loader and module.
_AFTER_AT = (
    rf".*?eval at (?P<function>\S+) \({_PLACE}\), .*",  # V8, inside eval
    rf"{_JVM_METHOD}\((?P<file>[^:()]+):{_LINE}\)(?: ~?\[.*\])?",  # Logback adds the jar.
    rf"(?:async )?(?P<function>[^(]+?) ?\((?:address at )?{_PLACE}\)(?: \{{|,)?",  # V8 and Hermes
    rf"(?P<function>[^\s(]+)\(.*\)(?: \[0x\w+\])? in (?P<file>.+):(?:line )?{_LINE}",  # .NET and Mono
    rf"{_JVM_METHOD}\((?:Native Method|Unknown Source|SourceFile)\)(?: ~?\[.*\])?",
    r"(?P<function>[^\s(]+\.[^\s(]+)\([^()]*\)",  # .NET, without symbols
    rf"(?:async )?{_PLACE}(?: \{{|,)?",  # V8, in an unnamed function
)
_AFTER_A_NUMBER_SIGN = (
    rf"\d+ +(?P<function>.+?) \({_PLACE}\)",  # Dart
    rf"\d+ (?P<file>\S+)\({_LINE}\): (?P<function>[^(]+).*",  # PHP
)
_FIREFOX_AND_SAFARI = rf"(?:[\w ]+\*)?(?P<function>[^@]*)@{_PLACE}"
_PYTHON = rf'File "(?P<file>[^"]+)", line {_LINE}(?:, in (?P<function>.+))?'
_APPLE = (
    r"\d+ +(?P<file>\S.*?)\s+0x[0-9a-f]+ (?P<function>.+?)(?: \+ \d+)?"
    rf"(?: \((?P<source>[^\s():]+):{_LINE}\))?"
)
_GO = rf"(?P<file>(?:[A-Za-z]:)?[^\s:]+\.(?:go|s)):{_LINE}(?: \+0x[0-9a-f]+)?(?: fp=.*)?"
_GO_CALL = r"(?:created by )?(?P<function>\S+?)(?:\([^()]*\))?(?: in goroutine \d+)?"
_BY_A_SIGN = (
    ("://", rf"(?P<file>[a-z-]+://\S+?):{_LINE}:(?P<column>\d{{1,9}})"),  # Safari, in an unnamed function
    ("@", _FIREFOX_AND_SAFARI),
    ('File "', _PYTHON),
    (" 0x", _APPLE),
    (".dart ", rf"(?P<file>\S+\.dart) {_LINE}:(?P<column>\d{{1,9}}) +(?P<function>.+)"),  # Dart's terse form
    (".rb:", rf"(?:from )?(?P<file>\S+\.rb):{_LINE}:in [`'](?P<function>[^']+)'.*"),
)
_SERVED_FROM = r"^https?://[^/]*/(?=.)|^file://|^webpack(?:-internal)?://[^/]*/(?:\([\w-]+\)/)?(?:\./)?"
_OLD_NODE_MODULES = r"(?:events|net|timers|domain|module|fs|vm|_(?:stream|http|tls)_\w+)\.js"  # Before `node:`.
_METRO_QUERY = "//&"


def frame_on(line: str, line_before: str) -> Frame | None:
    """The frame that a line states, if any. Go names the function on the line before."""
    line = line.strip()[:_LONGEST_LINE]
    if line.startswith("at "):
        return _first_match(_AFTER_AT, line.removeprefix("at "))
    if line.startswith("#"):
        return _first_match(_AFTER_A_NUMBER_SIGN, line.removeprefix("#"))
    if ".go:" in line or ".s:" in line:
        return _go_frame(line, line_before.strip()[:_LONGEST_LINE])
    return _first_match(tuple(form for sign, form in _BY_A_SIGN if sign in line), line)


def _first_match(forms: tuple[str, ...], line: str) -> Frame | None:
    for form in forms:
        if match := re.fullmatch(form, line):
            return _matched_frame(match.groupdict(""))
    return None


def _matched_frame(parts: dict[str, str]) -> Frame | None:
    function = parts.get("function", "")
    if ": " in function:  # A message that ends in an address.
        return None
    file = parts.get("source") or parts.get("file", "")
    if re.fullmatch(_OLD_NODE_MODULES, file):
        file = f"node:{file}"
    return frame_at(file, _number(parts.get("line")), _number(parts.get("column")) or None, function)


def _number(digits: str | None) -> int | None:
    return int(digits) if digits else None


def _go_frame(line: str, line_before: str) -> Frame | None:
    place = re.fullmatch(_GO, line)
    if place is None:
        return None
    call = re.fullmatch(_GO_CALL, line_before)
    return frame_at(place["file"], int(place["line"]), function=call["function"] if call else "")


def frame_at(file: str, line: int | None, column: int | None = None, function: str = "") -> Frame:
    """A frame whose file has lost the origin and query that only say where it was served from."""
    origin = origin_of(file)
    if "://" in file:
        file = re.sub(_SERVED_FROM, "", file).partition("?")[0].partition(_METRO_QUERY)[0]
    return Frame(file[:_LONGEST_FILE], line, column, function=function[:_LONGEST_FUNCTION], origin=origin)
