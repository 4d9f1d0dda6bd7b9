"""The one table of keys. It says what a key does, and feeds the footers, the help and the command palette."""

from __future__ import annotations

from enum import Enum, Flag, auto
from typing import NamedTuple


class Place(Flag):
    """Where a key works: on a kind of screen, or in a pane that has keys of its own."""

    EXPLORER = auto()
    PAGE = auto()  # The explorer's pane.
    TEXT = auto()
    REQUESTS = auto()
    PICKER = auto()
    ISSUES = auto()
    HITS = auto()  # Of a search inside many sessions.
    REVIEW = auto()
    PICTURE = auto()
    PICTURE_TEXT = auto()
    DIALOG = auto()


class Job(Enum):
    """The headings of the help, in its order."""

    HERE = "On this screen"
    TRIAGE = "What broke?"
    SUPPORT = "What did the customer do, and see?"
    SHARE = "Review and hand over"
    FIND = "Find and filter"
    MOVE = "Move"
    GENERAL = "General"


class Key(NamedTuple):
    places: Place
    names: str  # Separated by spaces.
    action: str  # "step(1)" calls `action_step(1)` on the first of the screen's `handlers` that has it.
    help: str
    hint: str = ""  # Its name in the footer, if it is shown there.
    asks: bool = False  # It opens a field, so the letters after it are text.
    in_palette: bool = True
    job: Job = Job.HERE

    @property
    def labels(self) -> list[str]:
        return [_LABELS.get(name, name) for name in self.names.split()]

    @property
    def label(self) -> str:
        return " ".join(self.labels)


_LABELS = {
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
    "ctrl+z": "Ctrl+Z",
}
_SEARCHED = Place.EXPLORER | Place.TEXT
_BUNDLE = _SEARCHED | Place.REQUESTS
_ROOT = Place.PICKER | Place.ISSUES | Place.HITS
_LISTS = _BUNDLE | _ROOT | Place.REVIEW
_LINES = _LISTS | Place.PICTURE_TEXT
_SCREENS = _LINES | Place.PICTURE
_ANYWHERE = _SCREENS | Place.DIALOG


def _for(job: Job, *keys: Key) -> tuple[Key, ...]:
    return tuple(key._replace(job=job) for key in keys)


# In the order of the footer, which drops hints from the end where it is narrow, but keeps help and quit.
KEYS = (
    *_for(
        Job.MOVE,
        Key(_ANYWHERE, "down j", "step(1)", help="Move down", in_palette=False),
        Key(_ANYWHERE, "up k", "step(-1)", help="Move up", in_palette=False),
        Key(_ANYWHERE, "pagedown", "screenful(1)", help="Move down a screen", in_palette=False),
        Key(_ANYWHERE, "pageup", "screenful(-1)", help="Move up a screen", in_palette=False),
        Key(_LINES, "g home", "edge(-1)", help="Go to the first line", in_palette=False),
        Key(_LINES, "G end", "edge(1)", help="Go to the last line; resume following", in_palette=False),
        Key(Place.EXPLORER | Place.REVIEW, "tab", "pane(1)", help="Next pane"),
        Key(Place.EXPLORER | Place.REVIEW, "shift+tab", "pane(-1)", help="Previous pane"),
        Key(
            _LISTS | Place.DIALOG,
            "enter",
            "enter",
            help="Open the selected line: its detail, its fold, or the event it names",
            hint="open",
        ),
        Key(_ANYWHERE, "escape", "back", help="Go back; never quits", hint="back"),
        Key(Place.EXPLORER, "]", "window(1)", help="Next window of 500 events"),
        Key(Place.EXPLORER, "[", "window(-1)", help="Previous window of 500 events"),
        Key(Place.EXPLORER, "t", "go_to", help="Go to a time, a candidate, a request or @N", asks=True),
    ),
    *_for(
        Job.TRIAGE,
        Key(
            Place.EXPLORER,
            "c",
            "cause",
            help="Go to the cause of the selected failure, else of the worst",
            hint="cause",
        ),
        Key(Place.EXPLORER, "e", "error(1)", help="Next error", hint="next error"),
        Key(Place.EXPLORER, "E", "error(-1)", help="Previous error"),
        Key(_BUNDLE, "x", "failures", help="Failures: what broke, where and why; and what was set aside"),
        Key(_BUNDLE, "W", "who_else", help="Who else hit this failure? Lists those sessions"),
        Key(_BUNDLE, "R", "requests", help="Requests, as in a browser's network tab"),
        Key(_BUNDLE, "i", "environment", help="Release, build, environment and notices"),
        Key(_BUNDLE, "o", "files", help="Files of the bundle", hint="files"),
        Key(_BUNDLE, "d", "compare", help="Compare with another run", asks=True),
        Key(_BUNDLE, "O", "edit", help="Open the line of source in $VISUAL or $EDITOR"),
    ),
    *_for(
        Job.SUPPORT,
        Key(_BUNDLE, "p", "page", help="Page: what the user saw at the cursor, or hide it", hint="page"),
        Key(Place.EXPLORER, ".", "moment(1)", help="While the page is shown: next action or change"),
        Key(Place.EXPLORER, ",", "moment(-1)", help="While the page is shown: previous action or change"),
        Key(Place.EXPLORER, "space", "play", help="While the page is shown: play it through; any key stops"),
        Key(_BUNDLE, "s", "story", help="Story: what was done, in plain words", hint="story"),
        Key(Place.EXPLORER, "F", "follow", help="Follow a bundle that is still being written, or stop"),
        Key(Place.EXPLORER, "v", "pictures", help="View screenshots, or the video at the cursor"),
    ),
    *_for(
        Job.FIND,
        Key(
            _SEARCHED | Place.PICKER,
            "/",
            "search",
            help="Search; in the detail, the page or a text, find in it",
            hint="search",
            asks=True,
        ),
        Key(_SEARCHED | Place.PICTURE_TEXT, "n", "hit(1)", help="Next hit"),
        Key(_SEARCHED | Place.PICTURE_TEXT, "N", "hit(-1)", help="Previous hit"),
        Key(Place.EXPLORER, "f", "filter", help="Filter the events", hint="filter", asks=True),
        Key(Place.EXPLORER, "=", "only_request", help="Show only the selected event's request"),
        Key(Place.EXPLORER, "+", "only_kind", help="Show only the selected event's kind"),
        Key(Place.EXPLORER, "-", "hide_kind", help="Hide the selected event's kind"),
        Key(Place.EXPLORER, "b", "background", help="Background events on or off"),
    ),
    *_for(
        Job.SHARE,
        Key(_BUNDLE, "r", "review", help="Review what is still inside, and scrub", hint="review"),
        Key(_BUNDLE | Place.REVIEW, "m", "report", help="Report in Markdown, for a ticket", hint="report"),
        Key(_SEARCHED, "M", "mark", help="Mark the selected event, or edit its remark", asks=True),
        Key(_SEARCHED, "U", "unmark", help="Remove the selected event's mark"),
        Key(_SEARCHED, "}", "next_mark(1)", help="Next mark"),
        Key(_SEARCHED, "{", "next_mark(-1)", help="Previous mark"),
        Key(_SEARCHED, "S", "save_marks", help="Save the marks to a notes file", asks=True),
        Key(_BUNDLE, "y", "copy", help="Copy the selected line or value, or the report", hint="copy"),
        Key(_BUNDLE, "Y", "copy_menu", help="Copy JSON, the report or a command; save it, or show it bare"),
        Key(_BUNDLE, "w", "save", help="Write the report, the text or the incident to a file", asks=True),
    ),
    Key(Place.TEXT, "v", "reveal", help="In the story: reveal what the audit masks, or mask it again"),
    Key(Place.PAGE, "right", "moment(1)", help="Next action or change", in_palette=False),
    Key(Place.PAGE, "left", "moment(-1)", help="Previous action or change", in_palette=False),
    Key(Place.REQUESTS, "S", "sort", help="Sort by time, the longest first, or the worst first", hint="sort"),
    Key(Place.REQUESTS, "f /", "filter", help="Filter the requests", hint="filter", asks=True),
    Key(Place.REQUESTS, "space", "unfold", help="Unfold the selected poll, or fold it again", hint="unfold"),
    Key(Place.REQUESTS, "]", "window(1)", help="Move down 500 rows"),
    Key(Place.REQUESTS, "[", "window(-1)", help="Move up 500 rows"),
    Key(Place.PICKER, "s", "search_inside", help="Search inside the listed sessions", hint="search", asks=True),
    Key(Place.PICKER, "tab", "other_tab", help="Issues: each failure once, with who is hit", hint="issues"),
    Key(Place.PICKER, "f", "failing", help="Failing bundles only, or all", hint="failing"),
    Key(Place.PICKER, "S", "sort", help="Sort by time, user, release, failure or length", hint="sort"),
    Key(Place.PICKER | Place.HITS, "y", "copy_path", help="Copy the session's path", hint="copy path"),
    Key(Place.PICKER | Place.ISSUES, "F", "follow", help="Take in new sessions as they come, or stop"),
    Key(Place.ISSUES, "tab", "other_tab", help="From the issues back to the sessions", hint="sessions"),
    Key(Place.ISSUES, "y", "copy", help="Copy who is hit by the issue", hint="copy"),
    Key(Place.HITS, "/ s", "search", help="Search the same sessions for other words", hint="search", asks=True),
    Key(Place.HITS, "tab", "switch", help="Search their whole events too, or not", hint="whole events"),
    Key(Place.REVIEW, "v", "reveal", help="Reveal or mask the selected value", hint="reveal"),
    Key(Place.REVIEW, "space", "keep", help="Keep or remove the selected finding, file or value", hint="keep"),
    Key(Place.REVIEW, "a", "add", help="Add text of your own to find", hint="add text", asks=True),
    Key(Place.REVIEW, "r", "other_tab", help="What remains in the copy, or the findings again"),
    Key(Place.REVIEW, "f /", "filter", help="Filter the list", asks=True),
    Key(Place.REVIEW, "d", "drop_field", help="In what remains: drop the whole field, or put it back"),
    Key(Place.REVIEW, "s", "strict", help="Strict: replace all but the structure, or not"),
    Key(Place.REVIEW, "K", "keep_field", help="In what remains: keep the field although strict is on"),
    Key(Place.REVIEW, "o", "read_pictures", help="Read the text in pictures and video too, or not"),
    Key(Place.REVIEW, "n", "find_names", help="Add the people and places that a model finds, or not"),
    Key(Place.REVIEW, "S", "save_decisions", help="Save the decisions to a trailview.toml", asks=True),
    Key(Place.REVIEW, "w", "scrub", help="Write the scrubbed copy", hint="scrub", asks=True),
    Key(Place.PICTURE, "left h", "pan(-1)", help="Scroll left"),
    Key(Place.PICTURE, "right l", "pan(1)", help="Scroll right"),
    Key(Place.PICTURE, "t", "text", help="The picture's text, to read, find and copy"),
    Key(Place.PICTURE, "+ =", "zoom(1)", help="Zoom in"),
    Key(Place.PICTURE, "-", "zoom(-1)", help="Zoom out"),
    Key(Place.PICTURE, "enter", "size", help="Fitted, or full size", hint="fit/full size"),
    Key(Place.PICTURE, "tab", "outline(1)", help="Next of the review's findings"),
    Key(Place.PICTURE, "shift+tab", "outline(-1)", help="Previous finding"),
    Key(Place.PICTURE, "n", "frame(1)", help="Next frame"),
    Key(Place.PICTURE, "N", "frame(-1)", help="Previous frame"),
    Key(Place.PICTURE, ".", "skip(1)", help="In a video: one second on"),
    Key(Place.PICTURE, ",", "skip(-1)", help="In a video: one second back"),
    Key(Place.PICTURE, ">", "skip(10)", help="In a video: ten seconds on"),
    Key(Place.PICTURE, "<", "skip(-10)", help="In a video: ten seconds back"),
    Key(Place.PICTURE, "g home", "edge(-1)", help="First frame"),
    Key(Place.PICTURE, "G end", "edge(1)", help="Last frame"),
    Key(Place.PICTURE, "]", "picture(1)", help="Next picture"),
    Key(Place.PICTURE, "[", "picture(-1)", help="Previous picture"),
    Key(Place.PICTURE, "v", "other_kind", help="From the screenshots to the video, or back"),
    Key(Place.PICTURE, "w", "save", help="Write the picture, or the video's frame, to a file", hint="save", asks=True),
    Key(Place.PICTURE_TEXT, "/", "search", help="Find in the text", hint="find", asks=True),
    Key(Place.PICTURE_TEXT, "y", "copy", help="Copy the selected line", hint="copy line"),
    Key(Place.PICTURE_TEXT, "Y", "copy_menu", help="Copy all the text, save it, or show it bare", hint="all"),
    Key(Place.PICTURE_TEXT, "enter", "enter", help="Show the selected line in the picture", hint="show it"),
    Key(Place.PICTURE_TEXT, "t", "back", help="Back to the picture"),
    Key(Place.PICTURE_TEXT, "w", "save", help="Write the text to a file", asks=True),
    Key(Place.DIALOG, "tab", "switch", help="In a path: complete it. In search: whole events too, or not"),
    Key(Place.DIALOG, "shift+tab", "switch_pictures", help="In search: the text in pictures too, or not"),
    *_for(
        Job.GENERAL,
        Key(_BUNDLE | Place.PICTURE, "z", "clock", help="Clock time, or time since the start"),
        Key(_SCREENS, "T", "next_theme", help="Dark, light or the terminal's colours"),
        Key(_SCREENS, ": ctrl+p", "palette", help="Command palette", asks=True, in_palette=False),
        Key(_SCREENS, "?", "help", help="Help", hint="help"),
        Key(_ANYWHERE, "ctrl+z", "suspend", help="Suspend; the shell's fg comes back. Not on Windows"),
        Key(_SCREENS, "q", "leave", help="Quit", hint="quit"),
    ),
)


def keys_of(place: Place) -> list[Key]:
    return [key for key in KEYS if place in key.places]


def keys_that_ask() -> set[str]:
    return {name for key in KEYS if key.asks for name in key.names.split()}
