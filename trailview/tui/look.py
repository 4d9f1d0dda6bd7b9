"""Colours. They all come from the 256-colour palette, so that they look the same over SSH."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.theme import BUILTIN_THEMES, Theme

from trailview.render.lines import Span, row_width

THEMES = ("dark", "light", "terminal")
_COLOURS = {
    #            dark       light      terminal
    "":         ("#d0d0d0", "#303030", "default"),
    "dim":      ("#8a8a8a", "#6c6c6c", "default"),
    "border":   ("#585858", "#a8a8a8", "default"),
    "bold":     ("#eeeeee", "#121212", "default"),
    "title":    ("#eeeeee", "#121212", "default"),
    "accent":   ("#5fafd7", "#005f87", "cyan"),
    "error":    ("#ff8787", "#af0000", "red"),
    "alarm":    ("#ff8787", "#af0000", "red"),
    "warn":     ("#d7af5f", "#875f00", "magenta"),
    "ok":       ("#87d787", "#005f00", "green"),
    "action":   ("#d7afff", "#8700af", "default"),
    "net":      ("#87afd7", "#005faf", "cyan"),
    "db":       ("#5fd7af", "#005f5f", "green"),
    "key":      ("#87afd7", "#005faf", "cyan"),
    "string":   ("#afd787", "#005f00", "green"),
    "number":   ("#ffaf87", "#af5f00", "magenta"),
    "constant": ("#d7afff", "#8700af", "magenta"),
    "match":    ("#ffd75f", "#af005f", "default"),
    "added":    ("#87d787", "#005f00", "green"),
    "removed":  ("#ff8787", "#af0000", "red"),
    "hotkey":   ("#5fafd7", "#005f87", "default"),
}  # fmt: skip
_GROUNDS = {
    "page": ("#1c1c1c", "#ffffff"),
    "bar": ("#303030", "#e4e4e4"),
    "cursor": ("#444444", "#d7d7ff"),
    "resting": ("#262626", "#eeeeee"),  # The cursor of a pane without the focus.
}
_BOLD = ("bold", "title", "alarm", "match", "hotkey")


def default_theme() -> str:
    """With 16 colours or none, the terminal's own are the only ones sure to suit its background."""
    environ = os.environ
    has_many = environ.get("COLORTERM") or any(
        word in environ.get("TERM", "") for word in ("256", "direct", "kitty", "ghostty", "alacritty")
    )
    if "NO_COLOR" in environ or not (has_many or os.name == "nt"):
        return "terminal"
    return "light" if environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15") else "dark"


def textual_theme(name: str) -> Theme:
    if name == "terminal":
        return BUILTIN_THEMES["ansi-dark"]
    column = THEMES.index(name)
    ground, ink = _GROUNDS["page"][column], _COLOURS[""][column]
    return Theme(
        f"trailview-{name}",
        _COLOURS["accent"][column],
        foreground=ink,
        background=ground,
        surface=ground,
        dark=name == "dark",
    )


@cache
def _style(theme: str, name: str, ground: str) -> Style:
    column = THEMES.index(theme)
    bold, underline = name in _BOLD or None, name == "match" or None
    if theme != "terminal":
        return Style(color=_COLOURS[name][column], bgcolor=_GROUNDS[ground][column], bold=bold, underline=underline)
    is_reversed = ground == "cursor"
    colour = "default" if is_reversed else _COLOURS[name][column]
    return Style(color=colour, bgcolor="default", bold=bold, underline=underline, reverse=is_reversed or None)


def segments(theme: str, spans: Iterable[Span], ground: str = "page") -> list[Segment]:
    """`spans` must have been through `layout`, which makes them inert."""
    return [Segment(text, _style(theme, name, ground)) for text, name in spans if text]


def filled(spans: list[Span], width: int) -> list[Span]:
    return [*spans, (" " * (width - row_width(spans)), "")]


def strip(parts: list[Segment], width: int) -> Strip:
    return Strip(parts).simplify().adjust_cell_length(width)
