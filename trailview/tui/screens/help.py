"""The help screen, made from the table of keys."""

from __future__ import annotations

from trailview.render.lines import BLANK, Line, line, padded
from trailview.render.overview import field_lines, section
from trailview.tui.keys import keys_of
from trailview.tui.screens.listing import PageScreen

_SIGNS = (
    ("✖ !", "an error; a warning, or in a trace a row written before the failure"),
    ("~", "joined by time alone: inferred, not recorded"),
    ("×12", "repeats folded into one row"),
    ("━ ▲", "on the timeline: this window, and the cursor"),
)
_FILTERS = (
    ("kind:net.*,clk", "by kind; * is any text, a comma means or"),
    ("level:error status:>=500", "by level and HTTP status"),
    ("request:ID d.table:orders", "by request, or any path in the event"),
    ('word "a phrase" /regex/', "by text; a leading - negates any term"),
)


class HelpScreen(PageScreen):
    def __init__(self, place: str) -> None:
        super().__init__("Help", lambda _job: _lines(place))


def _lines(place: str) -> list[Line]:
    lines = [line((padded(key.label, 11), "hotkey"), key.help, hang=11) for key in keys_of(place)]
    if place == "explorer":
        lines += [
            BLANK,
            section("Signs"),
            *field_lines(_SIGNS),
            BLANK,
            section("Filter terms", "all must hold"),
            *field_lines(_FILTERS),
        ]
    return lines
