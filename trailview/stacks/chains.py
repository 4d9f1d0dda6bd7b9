"""The exceptions in a stack trace, where one was caused by another."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from trailview.model.frames import Stack
from trailview.stacks.forms import frame_on
from trailview.text.colours import without_colours

_LONGEST_TRACE = 100_000  # A JVM's root comes last, after hundreds of frames.
_MOST_LINES = 2000
_MOST_FRAMES = 200
_MOST_HEADING_LINES = 20

_TRACEBACK = "Traceback (most recent call last)"
_PYTHON_LINKS = ("The above exception was the direct cause", "During handling of the above exception")
_FIRST_OF_A_GROUP = "+-+-"
_NEXT_OF_A_GROUP = "+---"
_CAUSE_LEADS = ("Caused by: ", "caused by: ", "[cause]: ")
_ASIDES = ("Suppressed: ", "[errors]: ")
_INNER_EXCEPTION = r"\s---> (?:\(Inner Exception #\d+\) )?(?=\w+(?:\.\w+)+[:\s])"
_END_OF_INNER = "--- End of inner exception"
_GOROUTINE = "goroutine "


class Link(NamedTuple):
    """One exception of a chain."""

    heading: str  # Its name and message, as they are written. Firefox and Safari write none.
    frames: Stack


def chain_in(trace: object) -> tuple[Link, ...]:
    """The root cause first, and then each exception that wraps it."""
    if not isinstance(trace, str) or not trace:
        return ()
    return _chain(trace[:_LONGEST_TRACE])


@lru_cache(256)
def _chain(trace: str) -> tuple[Link, ...]:
    trace = without_colours(trace)
    if _TRACEBACK in trace or trace.lstrip().startswith('File "'):
        return tuple(_python_chain(_lines(trace)))
    if "--->" in trace and re.search(_INNER_EXCEPTION, trace):
        return tuple(_dotnet_chain(trace))
    if ".go:" in trace:
        return (_go_link(_lines(trace)),)
    return tuple(_link(lines) for lines in reversed(_causes(_lines(trace))))


def _lines(trace: str) -> list[str]:
    return [line.rstrip() for line in trace.split("\n", _MOST_LINES)[:_MOST_LINES]]


def _frames(lines: list[str]) -> Stack:
    return tuple(filter(None, map(frame_on, lines, ["", *lines])))


def _link(lines: list[str]) -> Link:
    heading = []
    for line in lines[:_MOST_HEADING_LINES]:
        if line.lstrip().startswith("at ") or frame_on(line, ""):
            break
        heading.append(line)
    return Link("\n".join(heading).strip(), _frames(lines)[:_MOST_FRAMES])


def _causes(lines: list[str]) -> list[list[str]]:
    """The lines of each exception, outermost first. What is only attached to one is left out, with its own causes."""
    causes: list[list[str]] = [[]]
    aside_depth = None
    for line in lines:
        text = line.lstrip()
        depth = len(line) - len(text)
        if aside_depth is not None and _is_inside(text, depth, aside_depth):
            continue
        aside_depth = depth if text.startswith(_ASIDES) else None
        if text.startswith(_CAUSE_LEADS):
            causes.append([text.partition(": ")[2]])
        elif aside_depth is None:
            causes[-1].append(line)
    return causes


def _is_inside(text: str, depth: int, aside_depth: int) -> bool:
    """The JVM indents a suppressed exception's cause as far as itself. Node does so with the outer error's."""
    return depth > aside_depth or (depth == aside_depth and not text.startswith("[cause]"))


def _dotnet_chain(trace: str) -> list[Link]:
    """The headings run inwards, and the stacks then run outwards."""
    *outer_headings, rest = re.split(_INNER_EXCEPTION, trace.partition("---> (Inner Exception #1)")[0])
    root, *outer_stacks = rest.split(_END_OF_INNER)
    links = [_link(_lines(root))]
    for heading in reversed(outer_headings):
        stack = outer_stacks.pop(0) if outer_stacks else ""
        links.append(Link(heading.strip(), _frames(_lines(stack))[:_MOST_FRAMES]))
    return links


def _go_link(lines: list[str]) -> Link:
    """The goroutine that panicked is the first."""
    starts = [number for number, line in enumerate(lines) if line.startswith(_GOROUTINE)]
    if len(starts) > 1:
        lines = lines[: starts[1]]
    is_headed = not lines[0].startswith(_GOROUTINE) and not _frames(lines[:2])
    return Link(lines[0] if is_headed else "", _frames(lines)[:_MOST_FRAMES])


def _python_chain(lines: list[str]) -> list[Link]:
    """Python writes the root first. Of a group of exceptions, the first member counts as its cause."""
    sections: list[list[str]] = [[]]
    groups: list[Link] = []
    for line in lines:
        text = line.lstrip()
        if text.startswith(_NEXT_OF_A_GROUP):
            break
        if text.startswith(_FIRST_OF_A_GROUP):
            groups = [*map(_python_link, sections), *groups]
            sections = [[]]
        elif _without_margin(line).startswith(_PYTHON_LINKS):
            sections.append([])
        else:
            sections[-1].append(_without_margin(line))
    return [*map(_python_link, sections), *groups]


def _without_margin(line: str) -> str:
    """A group of exceptions is drawn with a rule down its left."""
    text = line.lstrip()
    return text[2:] if text[:2] in ("| ", "+ ", "|") else line


def _python_link(lines: list[str]) -> Link:
    """The innermost frame comes last, and the heading after it."""
    starts = [number for number, line in enumerate(lines) if _TRACEBACK in line]
    if starts:
        lines = lines[starts[0] + 1 :]
    frames = _frames([line for line in lines if line.lstrip().startswith('File "')])
    headings = [line for line in lines if line[:1].strip() and not line.startswith('File "')]
    return Link(headings[0] if headings else "", frames[::-1][:_MOST_FRAMES])
