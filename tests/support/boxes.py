"""Boxes from HTML with inline styles, so that a layout test needs no replay."""

from html.parser import HTMLParser
from itertools import count

from trailview.model.page import Box, Entered, Purpose, Words
from trailview.page.css.properties import INHERITED, default_style

_VOID = ("br", "hr", "img", "input")
_PURPOSES = {
    Purpose.HEADING: "h1 h2 h3",
    Purpose.LINK: "a",
    Purpose.BUTTON: "button submit",
    Purpose.FIELD: "input textarea",
    Purpose.SELECT: "select",
    Purpose.CHECKBOX: "checkbox switch",
    Purpose.RADIO: "radio",
    Purpose.IMAGE: "img",
    Purpose.DIALOG: "dialog",
    Purpose.MESSAGE: "alert",
}
_PURPOSE_OF = {name: purpose for purpose, names in _PURPOSES.items() for name in names.split()}


def boxes(html):
    """A numeric `id` becomes the box's id. `entered` and `ticked` stand for what the user put in."""
    parser = _Parser()
    parser.feed(f"<body>{html}</body>")
    return parser.open[0][-1][0]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.ids = count(1000)
        self.open = [("", {}, {}, [])]

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        style = {name: value for name, value in self.open[-1][2].items() if name in INHERITED}
        style |= default_style(tag, attributes)
        for declaration in filter(None, attributes.get("style", "").split(";")):
            name, value = declaration.split(":")
            style[name.strip()] = value.strip()
        self.open.append((tag, attributes, style, []))
        if tag in _VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        tag, attributes, style, children = self.open.pop()
        purpose = _PURPOSE_OF.get(attributes.get("role") or attributes.get("type") or tag, Purpose.NONE)
        number = int(attributes.get("id") or next(self.ids))
        self.open[-1][-1].append(Box(number, tag, attributes, style, purpose, tuple(children), _entered(attributes)))

    def handle_data(self, data):
        self.open[-1][-1].append(Words(next(self.ids), data))


def _entered(attributes):
    if "ticked" in attributes:
        return Entered("", attributes["ticked"] == "yes")
    return Entered(attributes["entered"]) if "entered" in attributes else None
