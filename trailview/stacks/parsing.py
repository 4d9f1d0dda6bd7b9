"""Frames from stack traces, and the first one that is the application's own."""

from __future__ import annotations

from collections.abc import Iterable

from trailview.model.frames import Frame, Stack
from trailview.stacks.chains import chain_in
from trailview.stacks.forms import frame_at
from trailview.stacks.libraries import is_own

__all__ = ["frame_at", "own_frame", "parse_stack"]


def parse_stack(stack: object) -> Stack:
    """The frames of a stack in any runtime's form, innermost first. Those of its root cause lead."""
    return tuple(frame for link in chain_in(stack) for frame in link.frames)


def own_frame(frames: Iterable[Frame]) -> Frame | None:
    """One that names no file counts only where none does, since it is libraries that come without symbols."""
    unplaced = None
    for frame in filter(is_own, frames):
        if frame.file:
            return frame
        unplaced = unplaced or frame
    return unplaced
