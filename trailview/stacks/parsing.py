"""Frames from stack traces, and the first one that is the application's own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from trailview.model.frames import Frame
from trailview.text.matching import origin_of

_LONGEST_STACK = 20_000
_MOST_LINES = 200
_LONGEST_LINE = 500
_LONGEST_FILE = 300
_LONGEST_FUNCTION = 200

# The patterns stay text until a stack is met, since compiling them all would slow every start.
_PLACE = r"(?P<file>\S.*?):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?"
_FORMS = (
    rf"at .*?eval at (?P<function>\S+) \({_PLACE}\), .*",  # V8, inside eval
    rf"at (?:async )?(?P<function>[^(]+?) ?\({_PLACE}\)",  # V8 and the JVM
    rf"at (?:async )?(?P<function>){_PLACE}",
    rf"(?:async\*)?(?P<function>[^@]*)@{_PLACE}",  # Firefox and Safari
    r"(?P<function>)(?P<file>[a-z-]+://\S+?):(?P<line>\d{1,9}):(?P<column>\d{1,9})",  # Safari, in an unnamed function
    r'File "(?P<file>[^"]+)", line (?P<line>\d{1,9})(?P<column>)(?:, in (?P<function>.+))?',  # Python
)
_NOT_OWN_FILES = (
    r"node_modules[/\\]|site-packages[/\\]|/\.vite/deps/"  # Libraries
    r"|^node:|^internal/|^ext:|^bun:|/lib/python3"  # Runtimes
    r"|^<anonymous>|^\[native code\]|^native$|^self-hosted|^resource:|^[a-z-]+-extension:"  # Browsers
    r"|^webpack/(?:runtime|bootstrap)"
)
_SERVED_FROM = r"^https?://[^/]*/(?=.)|^file://|^webpack(?:-internal)?://[^/]*/(?:\([\w-]+\)/)?(?:\./)?"
_OLD_NODE_MODULES = r"(?:events|net|timers|domain|module|fs|vm|_(?:stream|http|tls)_\w+)\.js"  # Before `node:`.
_RUNTIME_FUNCTIONS = ("java.", "jdk.", "sun.", "android.", "com.android.", "kotlin.")


def parse_stack(stack: object) -> tuple[Frame, ...]:
    """The frames of a V8, Firefox, Safari, JVM or Python stack, innermost first."""
    if not isinstance(stack, str):
        return ()
    return _frames(stack[:_LONGEST_STACK])


@lru_cache(512)
def _frames(stack: str) -> tuple[Frame, ...]:
    frames = []
    for line in stack.split("\n", _MOST_LINES)[:_MOST_LINES]:
        frame = _parse_line(line.strip()[:_LONGEST_LINE])
        if frame is not None:
            frames.append(frame)
    if stack.startswith("Traceback"):  # Python puts the innermost frame last.
        frames.reverse()
    return tuple(frames)


def _parse_line(line: str) -> Frame | None:
    for form in _FORMS:
        if match := re.fullmatch(form, line):
            return _matched_frame(match)
    return None


def _matched_frame(match: re.Match[str]) -> Frame | None:
    function = match["function"] or ""
    if ": " in function:  # A message that ends in an address.
        return None
    file = match["file"]
    if re.fullmatch(_OLD_NODE_MODULES, file):
        file = f"node:{file}"
    column = int(match["column"] or 0)
    return frame_at(file, int(match["line"]), column or None, function)


def frame_at(file: str, line: int | None, column: int | None = None, function: str = "") -> Frame:
    """A frame whose file has lost the origin and query that only say where it was served from."""
    origin = origin_of(file)
    if "://" in file:
        file = re.sub(_SERVED_FROM, "", file).partition("?")[0]
    return Frame(file[:_LONGEST_FILE], line, column, function=function[:_LONGEST_FUNCTION], origin=origin)


def own_frame(frames: Iterable[Frame]) -> Frame | None:
    for frame in frames:
        if _is_own(frame):
            return frame
    return None


@lru_cache(1024)
def _is_own(frame: Frame) -> bool:
    return not re.search(_NOT_OWN_FILES, frame.file) and not frame.function.startswith(_RUNTIME_FUNCTIONS)
