"""Colours. They all come from the 256-colour palette, so that they look the same over SSH."""

from __future__ import annotations

import os
from collections.abc import Iterable
from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.theme import BUILTIN_THEMES
from textual.theme import Theme as TextualTheme

from trailview.render.lines import Line, Span, layout, line, row_width
from trailview.render.styles import Style


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    TERMINAL = "terminal"

    @property
    def next(self) -> Theme:
        themes = list(Theme)
        return themes[(themes.index(self) + 1) % len(themes)]


class Ground(Enum):
    """What a row is drawn on."""

    PLAIN = auto()
    BAR = auto()
    CURSOR = auto()
    RESTING_CURSOR = auto()  # The cursor of a pane that is not the active one.


class _Colours(NamedTuple):
    dark: str
    light: str
    terminal: str = "default"

    def under(self, theme: Theme) -> str:
        return {Theme.DARK: self.dark, Theme.LIGHT: self.light, Theme.TERMINAL: self.terminal}[theme]


_INKS = {
    Style.PLAIN:    _Colours("#d0d0d0", "#303030", "default"),
    Style.DIM:      _Colours("#8a8a8a", "#6c6c6c", "default"),
    Style.BORDER:   _Colours("#585858", "#a8a8a8", "default"),
    Style.BOLD:     _Colours("#eeeeee", "#121212", "default"),
    Style.TITLE:    _Colours("#eeeeee", "#121212", "default"),
    Style.ACCENT:   _Colours("#5fafd7", "#005f87", "cyan"),
    Style.ERROR:    _Colours("#ff8787", "#af0000", "red"),
    Style.ALARM:    _Colours("#ff8787", "#af0000", "red"),
    Style.WARN:     _Colours("#d7af5f", "#875f00", "magenta"),
    Style.OK:       _Colours("#87d787", "#005f00", "green"),
    Style.ACTION:   _Colours("#d7afff", "#8700af", "default"),
    Style.NETWORK:  _Colours("#87afd7", "#005faf", "cyan"),
    Style.DATABASE: _Colours("#5fd7af", "#005f5f", "green"),
    Style.KEY:      _Colours("#87afd7", "#005faf", "cyan"),
    Style.STRING:   _Colours("#afd787", "#005f00", "green"),
    Style.NUMBER:   _Colours("#ffaf87", "#af5f00", "magenta"),
    Style.CONSTANT: _Colours("#d7afff", "#8700af", "magenta"),
    Style.MATCH:    _Colours("#ffd75f", "#af005f", "default"),
    Style.MARK:     _Colours("#5fffff", "#005f87", "cyan"),
    Style.ADDED:    _Colours("#87d787", "#005f00", "green"),
    Style.REMOVED:  _Colours("#ff8787", "#af0000", "red"),
    Style.HOTKEY:   _Colours("#5fafd7", "#005f87", "default"),
    Style.LINK:     _Colours("#5fafd7", "#005f87", "cyan"),
    Style.CLICKED:  _Colours("#d7afff", "#8700af", "default"),
    Style.APPEARED: _Colours("#d7af5f", "#875f00", "default"),
}  # fmt: skip
_GROUNDS = {
    Ground.PLAIN: _Colours("#1c1c1c", "#ffffff"),
    Ground.BAR: _Colours("#303030", "#e4e4e4"),
    Ground.CURSOR: _Colours("#444444", "#d7d7ff"),
    Ground.RESTING_CURSOR: _Colours("#262626", "#eeeeee"),
}
_BOLD = (Style.BOLD, Style.TITLE, Style.ALARM, Style.MATCH, Style.MARK, Style.HOTKEY, Style.CLICKED)
_UNDERLINED = (Style.MATCH, Style.LINK, Style.CLICKED)
_REVERSED = (Style.CLICKED, Style.APPEARED)
_COLOURFUL_TERMINALS = ("256", "direct", "kitty", "ghostty", "alacritty")
_LIGHT_BACKGROUNDS = ("7", "15")  # As COLORFGBG numbers them.


class Look(NamedTuple):
    """Turns styled lines into what Textual draws."""

    theme: Theme
    ascii_only: bool

    def rows(self, shown: Line, width: int, *, wrap: bool = False) -> list[list[Span]]:
        return layout(shown, width, wrap=wrap, ascii_only=self.ascii_only)

    def row(self, shown: Line, width: int) -> list[Span]:
        return self.rows(shown, width)[0]

    def glyph(self, glyph: str) -> str:
        if not self.ascii_only:
            return glyph
        text, _style = self.row(line(glyph), 1)[0]
        return text

    def segments(self, spans: Iterable[Span], ground: Ground = Ground.PLAIN) -> list[Segment]:
        """`spans` must come from `rows`, which makes them inert."""
        return [Segment(text, _rich_style(self.theme, style, ground)) for text, style in spans if text]

    def filled(self, spans: list[Span], width: int, ground: Ground = Ground.PLAIN) -> list[Segment]:
        """Like `segments`, with the ground drawn on to `width`."""
        padding = " " * (width - row_width(spans))
        return self.segments([*spans, (padding, Style.PLAIN)], ground)


def default_theme() -> Theme:
    """With 16 colours or none, the terminal's own are the only ones sure to suit its background."""
    if "NO_COLOR" in os.environ or not _has_many_colours():
        return Theme.TERMINAL
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return Theme.LIGHT if background in _LIGHT_BACKGROUNDS else Theme.DARK


def _has_many_colours() -> bool:
    if os.name == "nt" or os.environ.get("COLORTERM"):
        return True
    terminal = os.environ.get("TERM", "")
    return any(word in terminal for word in _COLOURFUL_TERMINALS)


def textual_theme(theme: Theme) -> TextualTheme:
    if theme is Theme.TERMINAL:
        return BUILTIN_THEMES["ansi-dark"]
    ground = _GROUNDS[Ground.PLAIN].under(theme)
    return TextualTheme(
        f"trailview-{theme}",
        primary=_INKS[Style.ACCENT].under(theme),
        foreground=_INKS[Style.PLAIN].under(theme),
        background=ground,
        surface=ground,
        dark=theme is Theme.DARK,
    )


@cache
def _rich_style(theme: Theme, style: Style, ground: Ground) -> RichStyle:
    rich_style = RichStyle(color=_INKS[style].under(theme), bgcolor=_GROUNDS[ground].under(theme))
    if style in _BOLD:
        rich_style += RichStyle(bold=True)
    if style in _UNDERLINED:
        rich_style += RichStyle(underline=True)
    if style in _REVERSED:
        rich_style += RichStyle(reverse=True)
    if theme is Theme.TERMINAL and ground is Ground.CURSOR:
        rich_style += RichStyle(color="default", reverse=True)
    return rich_style
