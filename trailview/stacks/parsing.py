"""Frames from stack traces, and the first one that is the application's own."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from trailview.model.frames import Frame

_MOST_LINES = 200
_PLACE = r"(?P<file>\S.*?):(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?"
_FORMS = (
    rf"at .*?eval at (?P<function>\S+) \({_PLACE}\), .*",  # V8, inside eval
    rf"at (?:async )?(?P<function>[^(]+?) ?\({_PLACE}\)",  # V8 and the JVM
    rf"at (?:async )?(?P<function>){_PLACE}",
    rf"(?:async\*)?(?P<function>[^@]*)@{_PLACE}",  # Firefox and Safari
    r"(?P<function>)(?P<file>[a-z-]+://\S+?):(?P<line>\d{1,9}):(?P<column>\d{1,9})",  # Safari, in an unnamed function
    r'File "(?P<file>[^"]+)", line (?P<line>\d{1,9})(?P<column>)(?:, in (?P<function>.+))?',  # Python
)
_NOT_OWN = (
    r"node_modules[/\\]|site-packages[/\\]|/\.vite/deps/|^node:|^internal/|^<anonymous>|^\[native code\]|^native$"
    r"|^ext:|^bun:|^self-hosted|^resource:|^[a-z-]+-extension:|^webpack/(?:runtime|bootstrap)|/lib/python3"
)
_OLD_NODE_MODULES = r"(?:events|net|timers|domain|module|fs|vm|_(?:stream|http|tls)_\w+)\.js"  # Before `node:`.
_RUNTIME_FUNCTIONS = ("java.", "jdk.", "sun.", "android.", "com.android.", "kotlin.")


def parse_stack(stack: object) -> tuple[Frame, ...]:
    """The frames of a V8, Firefox, Safari, JVM or Python stack, innermost first."""
    return _frames(stack[:20_000]) if isinstance(stack, str) else ()


@lru_cache(512)
def _frames(stack: str) -> tuple[Frame, ...]:
    frames = []
    for row in stack.split("\n", _MOST_LINES)[:_MOST_LINES]:
        row = row.strip()[:500]
        if match := next(filter(None, (re.fullmatch(form, row) for form in _FORMS)), None):
            function = match["function"] or ""
            file = f"node:{match['file']}" if re.fullmatch(_OLD_NODE_MODULES, match["file"]) else match["file"]
            if ": " not in function:  # Otherwise it is a message that ends in an address.
                frames.append(frame_at(file, int(match["line"]), int(match["column"] or 0) or None, function))
    return tuple(reversed(frames) if stack.startswith("Traceback") else frames)


def frame_at(file: str, line: int | None, column: int | None = None, function: str = "") -> Frame:
    """A frame whose file has lost the origin and query that only say where it was served from."""
    if "://" in file:
        file = re.sub(
            r"^https?://[^/]*/(?=.)|^file://|^webpack(?:-internal)?://[^/]*/(?:\([\w-]+\)/)?(?:\./)?", "", file
        ).partition("?")[0]
    return Frame(file[:300], line, column, function[:200])


def own_frame(frames: Iterable[Frame]) -> Frame | None:
    return next(filter(_is_own, frames), None)


@lru_cache(1024)
def _is_own(frame: Frame) -> bool:
    return not re.search(_NOT_OWN, frame.file) and not frame.function.startswith(_RUNTIME_FUNCTIONS)
