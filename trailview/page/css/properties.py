"""The properties that are resolved, and the values that a browser gives them where no style sheet does."""

from __future__ import annotations

from collections.abc import Mapping

INHERITED = ("visibility", "white-space", "list-style-type")
TRACKED = frozenset(
    (
        *INHERITED,
        *("display", "opacity", "animation-name", "content-visibility", "cursor"),
        *("position", "float", "flex-direction", "flex-wrap", "grid-template-columns"),
        *("inset", "justify-content", "place-items"),
        *("left", "right", "top", "bottom", "width"),
        *("inset", "flex-basis", "height", "grid-column", "text-align"),
        *("margin", "margin-left", "margin-right", "padding", "padding-left", "padding-right"),
    )
)

_TAGS_BY_DISPLAY = {
    "none": "#comment head title meta link style script template datalist area param source track rp noscript "
    "defs desc metadata symbol clippath mask",
    "block": "#document html body address article aside blockquote center dd details dialog dir div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend main menu nav ol optgroup option p pre "
    "search section summary ul text foreignobject",
    "list-item": "li",
    "inline-block": "button input select textarea meter progress img svg video canvas iframe",
    "table": "table",
    "table-caption": "caption",
    "table-row-group": "thead tbody tfoot",
    "table-row": "tr",
    "table-cell": "td th",
    "table-column": "col colgroup",
    "contents": "slot",
}
_DISPLAY_OF_TAG = {tag: display for display, tags in _TAGS_BY_DISPLAY.items() for tag in tags.split()}
_PRESENTATION_ATTRIBUTES = ("display", "visibility", "opacity")  # SVG takes these as attributes.
_OWN_STYLE_OF_TAG = {
    "pre": {"white-space": "pre"},
    "ol": {"list-style-type": "decimal"},
    "ul": {"list-style-type": "disc"},
    "menu": {"list-style-type": "disc"},
}


def default_style(tag: str, attributes: Mapping[str, str]) -> dict[str, str]:
    style = {"display": _DISPLAY_OF_TAG.get(tag, "inline"), **_OWN_STYLE_OF_TAG.get(tag, {})}
    for name in _PRESENTATION_ATTRIBUTES:
        if name in attributes:
            style[name] = attributes[name]
    if _is_hidden_by_default(tag, attributes):
        style["display"] = "none"
    return style


def _is_hidden_by_default(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag == "dialog" and "open" not in attributes:
        return True
    if tag == "input" and attributes.get("type", "").lower() == "hidden":
        return True
    # A popover is opened without any change to the DOM, so a replay never shows it open.
    return "hidden" in attributes or ("popover" in attributes and tag != "dialog")
