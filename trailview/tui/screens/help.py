"""The help screen, made from the table of keys."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.render.lines import BLANK, Line, line, padded
from trailview.render.overview import field_lines, section
from trailview.render.styles import Style
from trailview.tui.keys import Job, Key, Place
from trailview.tui.screens.text import TextScreen
from trailview.tui.widgets.footer import Hint

_LABEL_WIDTH = 11
_SIGNS = (
    ("✖ !", "an error; a warning, or in a trace a row written before the failure"),
    ("~", "joined by time alone: inferred, not recorded"),
    ("×12", "repeats, or the keystrokes in one field, folded into one row"),
    ("━ ▲", "on the timeline: this window, and the cursor"),
)
_FILTERS = (
    ("kind:net.*,clk", "by kind; * is any text, a comma means or"),
    ("level:error status:>=500", "by level and HTTP status"),
    ("request:ID d.table:orders", "by request, or any path in the event"),
    ('word "a phrase" /regex/', "by text; a leading - negates any term"),
)


class HelpScreen(TextScreen):
    def __init__(self, place: Place, keys: Sequence[Key]) -> None:
        lines: list[Line] = []
        for job in Job:
            if of_the_job := [_key_line(key) for key in keys if key.job is job]:
                lines += [section(job.value), *of_the_job, BLANK]
        if place is Place.EXPLORER:
            lines += [section("Signs"), *field_lines(_SIGNS), BLANK]
            lines += [section("Filter terms", "all must hold"), *field_lines(_FILTERS), BLANK]
        super().__init__("Help", lines[:-1])

    def hints(self) -> list[Hint]:
        return [Hint("↓", "more"), *super().hints()]


def _key_line(key: Key) -> Line:
    return line((padded(key.label, _LABEL_WIDTH), Style.HOTKEY), key.help, hang=_LABEL_WIDTH)
