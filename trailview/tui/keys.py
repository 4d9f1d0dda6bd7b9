"""The one table of keys. It feeds the bindings, the footers, the help and the command palette."""

from __future__ import annotations

from typing import NamedTuple

from textual.binding import Binding, BindingType


class Key(NamedTuple):
    places: str  # The screens on which it works.
    keys: str
    action: str
    help: str
    hint: str = ""  # Its name in the footer, if it is shown there.

    @property
    def label(self) -> str:
        return " ".join(_NAMES.get(key, key) for key in self.keys.split())


_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "home": "Home",
    "end": "End",
    "tab": "Tab",
    "shift+tab": "Shift+Tab",
    "enter": "Enter",
    "escape": "Esc",
    "space": "Space",
    "ctrl+p": "Ctrl+P",
}
_LISTS = "explorer page picker review"
_ALL = f"{_LISTS} picture"

KEYS = (
    Key(f"{_ALL} dialog", "down j", "step(1)", "Move down"),
    Key(f"{_ALL} dialog", "up k", "step(-1)", "Move up"),
    Key(f"{_ALL} dialog", "pagedown", "page(1)", "Move down a screen"),
    Key(f"{_ALL} dialog", "pageup", "page(-1)", "Move up a screen"),
    Key(_LISTS, "g home", "edge(-1)", "Go to the first line"),
    Key(_LISTS, "G end", "edge(1)", "Go to the last line; resume following"),
    Key("explorer review", "tab", "pane(1)", "Next pane"),
    Key("explorer review", "shift+tab", "pane(-1)", "Previous pane"),
    Key(_LISTS, "enter", "enter", "Open the selected line: its detail, its fold, or the event it names", "open"),
    Key(f"{_ALL} dialog", "escape", "back", "Go back; never quits", "back"),
    Key("explorer page picker", "/", "search", "Search; in the detail pane and on a page, find in it", "search"),
    Key("explorer page", "n", "hit(1)", "Next hit"),
    Key("explorer page", "N", "hit(-1)", "Previous hit"),
    Key("explorer", "c", "cause", "Go to the cause of the selected failure, else of the worst", "cause"),
    Key("explorer", "e", "error(1)", "Next error", "next error"),
    Key("explorer", "E", "error(-1)", "Previous error"),
    Key("explorer", "]", "window(1)", "Next window of 500 events"),
    Key("explorer", "[", "window(-1)", "Previous window of 500 events"),
    Key("explorer", "t", "go_to", "Go to a time, a candidate, a request or @N"),
    Key("explorer page", "s", "show('story')", "Story: what was done, in plain words", "story"),
    Key("explorer", "f", "filter", "Filter the events", "filter"),
    Key("explorer", "=", "only_request", "Show only the selected event's request"),
    Key("explorer", "+", "only_kind", "Show only the selected event's kind"),
    Key("explorer", "-", "hide_kind", "Hide the selected event's kind"),
    Key("explorer", "b", "background", "Background events on or off"),
    Key("explorer", "F", "follow", "Follow a bundle that is still being written, or stop"),
    Key("explorer page", "x", "show('failures')", "Failures: what broke, where, and what set it off"),
    Key("explorer page", "r", "show('review')", "Review what is still inside, and scrub", "review"),
    Key("explorer page", "m", "show('report')", "Report in Markdown, for a ticket", "report"),
    Key("explorer page", "i", "show('environment')", "Release, build, environment and notices"),
    Key("explorer page", "o", "show('files')", "Files of the bundle", "files"),
    Key("explorer page", "d", "show('compare')", "Compare with another run"),
    Key("explorer", "v", "show('pictures')", "View screenshots"),
    Key("explorer page", "y", "copy", "Copy the selected line or value, or the report", "copy"),
    Key("explorer page", "Y", "copy_menu", "Copy JSON, the report or a command; save it, or show it bare"),
    Key("explorer page", "w", "save", "Write the report, the page or the incident to a file"),
    Key("explorer page", "z", "clock", "Clock time, or time since the start"),
    Key("picker", "f", "failing", "Failing bundles only, or all", "failing only"),
    Key("review", "v", "reveal", "Reveal or mask the selected value", "reveal"),
    Key("review", "space", "keep", "Keep the selected finding or file in the copy, or drop it", "keep"),
    Key("review", "a", "add", "Add text of your own to find", "add text"),
    Key("review", "w", "scrub", "Write the scrubbed copy", "scrub"),
    Key("picture", "left h", "pan(-1)", "Scroll left"),
    Key("picture", "right l", "pan(1)", "Scroll right"),
    Key("picture", "enter", "size", "Fitted, or full size", "fit/full size"),
    Key("picture", "n", "frame(1)", "Next frame", "frame"),
    Key("picture", "N", "frame(-1)", "Previous frame"),
    Key("picture", "]", "picture(1)", "Next picture", "next"),
    Key("picture", "[", "picture(-1)", "Previous picture"),
    Key("picture", "w", "save", "Write the picture to a file", "save"),
    Key("dialog", "tab", "switch", "In search: whole events too, or not"),
    Key(_ALL, "T", "app.next_theme", "Dark, light or the terminal's colours"),
    Key(_ALL, ": ctrl+p", "palette", "Command palette"),
    Key(_ALL, "?", "help", "Help", "help"),
    Key(_ALL, "q", "app.quit", "Quit", "quit"),
)


def keys_of(place: str) -> list[Key]:
    return [key for key in KEYS if place in key.places.split()]


def bindings_of(place: str) -> list[BindingType]:
    """With priority, so that a key acts before the next one is read, also when a slow link sends them at once."""
    return [
        Binding(name, key.action, key.help, show=False, priority=True)
        for key in keys_of(place)
        for name in key.keys.split()
    ]
