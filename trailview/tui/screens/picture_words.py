"""What the picture view says about the frame that it shows."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.media.reels import Shot
from trailview.model.timing import Timing
from trailview.render.lines import Line, cell_width, line, padded
from trailview.render.styles import Style
from trailview.text.inert import inert
from trailview.text.times import Clock, duration
from trailview.tui.widgets.picture_lens import FULL_SIZE, Lens

_SHORTEST_NAME = 16
_SINCE_THE_FIRST_FRAME = Clock(start=0, relative=True)


def heading(name: str, notes: Sequence[str], width: int) -> Line:
    """A long name gives way to the notes."""
    about = "".join(f" · {note}" for note in notes)
    room = max(width - cell_width(about), _SHORTEST_NAME)
    if cell_width(inert(name)) > room:
        name = padded(name, room)
    return line((name, Style.TITLE), (about, Style.DIM))


def zoom_note(lens: Lens) -> str:
    if lens.zoom == FULL_SIZE:
        return "full size"
    share = f"{1 / lens.scale:.0%}"
    return f"fitted, {share}" if lens.zoom is None else f"zoom {share}"


def frame_notes(shot: Shot) -> list[str]:
    """Which frame it is, and where in the video. Nothing for a still."""
    if shot.total == 1 and shot.ms is None:
        return []
    notes = [f"frame {shot.number + 1}"]
    if shot.total is not None:
        notes = [f"frame {shot.number + 1} of {shot.total}"]
    if shot.ms is not None:
        notes.append(_SINCE_THE_FIRST_FRAME.time(round(shot.ms)).strip().removeprefix("+"))
    return notes


def time_note(shot: Shot, timing: Timing, clock: Clock) -> str:
    t = timing.start if shot.ms is None else timing.start + round(shot.ms)
    if timing.is_inferred:
        return f"~{clock.stamp(t)}, if it began with the session"
    return clock.stamp(t)


def outside_note(shot: Shot, timing: Timing, cursor: float) -> str:
    """Empty unless `shot` is the nearest that a video has to a cursor that lies outside it."""
    if shot.ms is None:
        return ""
    if cursor < timing.start:
        return f"The cursor lies {duration(timing.start - cursor)} before the video; this is its first frame."
    last = timing.start + shot.ms
    is_held = timing.end is not None and cursor <= timing.end and not shot.damage  # A still screen makes no frames.
    if shot.is_last and cursor > last and not is_held:
        return f"The cursor lies {duration(cursor - last)} after this, the video's last frame."
    return ""
