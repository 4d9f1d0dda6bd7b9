"""A snapshot as a plain tree: with its style sheets, its frames, and what its fields hold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urljoin

from trailview.errors import ReplayError
from trailview.files.limits import Limits
from trailview.formats.exchanges.entries import Object, url_of
from trailview.formats.playwright.page.snapshots import Place, Shot, Snapshots
from trailview.formats.playwright.trace import Trace
from trailview.formats.secret_fields import names_a_secret
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text

VALUE = "__playwright_value_"
TARGET = "__playwright_target__"
_OWN_PREFIX = "__playwright_"
_SHADOW_ROOT = "__playwright_shadow_root_"
_ADOPTED_SHEET = "__playwright_style_sheet_"
_IN_A_FRAME = "/snapshot/"
_LEFT_OUT = ("script", "noscript", "meta", "base")
_SHADOW_TREE = {"style": "display: contents"}
_LONGEST_MASK = 20


@dataclass(slots=True, eq=False)
class Node:
    """What has not changed from one snapshot to the next is the same object."""

    tag: str
    attributes: Mapping[str, str]
    children: tuple[Node | str, ...] = ()


def is_a_secret_field(attributes: Object) -> bool:
    """A password that the user chose to see is of the type `text`, so the field's names count too."""
    if attributes.get("type") in ("checkbox", "radio", "button", "submit"):
        return False
    return names_a_secret(" ".join(as_text(attributes.get(key)) for key in ("type", "name", "id", "autocomplete")))


class Sheets:
    """The style sheets that a page links to, from the answers to its requests."""

    def __init__(self, trace: Trace) -> None:
        self._trace = trace
        entries = [entry for context in trace.libraries for _line, entry, _dom in context.entries]
        named = [
            (url_of(each), trace.members.named_by(as_dict(each.get("response")).get("content"))) for each in entries
        ]
        self._members = {url: member for url, member in named if member is not None}
        self._texts: dict[str | None, str] = {}

    def text_of(self, href: str, shot: Shot) -> str:
        """Empty where it was not recorded. A script may have changed it since it was loaded."""
        try:
            url = urljoin(shot.url, href)
        except ValueError:
            return ""
        members = self._trace.members
        overrides = [each for each in as_dicts(shot.stored.get("resourceOverrides")) if each.get("url") == url]
        member = next(filter(None, map(members.named_by, overrides)), self._members.get(url))
        if member not in self._texts:
            data = members.read(member, self._trace.source.limits.style_bytes)
            self._texts[member] = "" if data is None else data.decode("utf-8", "replace") or " "
        return self._texts[member]


class TreeMaker:
    """For the snapshots of one stretch, in turn."""

    def __init__(self, snapshots: Snapshots, sheets: Sheets, limits: Limits) -> None:
        self._snapshots = snapshots
        self._sheets = sheets
        self._limits = limits
        self._made: dict[int, tuple[object, Node | None]] = {}  # By the id of what is stored, which it keeps alive.
        self._frames_met = 0
        self._steps_left = 0

    def tree_of(self, shot: Shot) -> Node:
        self._steps_left = self._limits.page_nodes
        root = self._element(self._snapshots.root_of(shot), shot, 0, is_inner=False)
        return root or Node("html", {})

    def _element(self, place: Place, shot: Shot, depth: int, *, is_inner: bool) -> Node | None:
        """`is_inner` holds in a frame or a shadow tree, whose style sheets must not reach the page around them."""
        if made := self._made.get(id(place.node)):
            return made[1]
        self._count_a_step(depth)
        frames_before = self._frames_met
        node = self._made_anew(place, shot, depth, is_inner=is_inner)
        if self._frames_met == frames_before:  # What a frame holds can change under an unchanged element.
            self._made[id(place.node)] = (place.node, node)
        return node

    def _count_a_step(self, depth: int) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            raise ReplayError.past_limit(f"{self._limits.page_nodes:,} nodes in a page")
        if depth > self._limits.page_depth:
            raise ReplayError.past_limit(f"{self._limits.page_depth:,} levels in a page")

    def _made_anew(self, place: Place, shot: Shot, depth: int, *, is_inner: bool) -> Node | None:
        name, *rest = as_list(place.node) or [""]
        tag = as_text(name).lower()
        stored = as_dict(rest[0]) if rest else {}
        if not tag or tag in _LEFT_OUT:
            return None
        if tag in ("link", "style") or _ADOPTED_SHEET in stored:
            return None if is_inner else self._sheet(tag, stored, place, shot)
        if tag in ("iframe", "frame") and (content := self._content_of_frame(stored, shot, depth)):
            return content
        if _SHADOW_ROOT in stored:
            return Node("span", _SHADOW_TREE, tuple(self._children(place, shot, depth, is_inner=True)))
        children = tuple(self._children(place, shot, depth, is_inner=is_inner))
        return _with_slots_filled(Node(tag, _attributes_of(tag, stored, children), children))

    def _children(self, parent: Place, shot: Shot, depth: int, *, is_inner: bool) -> Iterator[Node | str]:
        for stored in parent.node[2:]:
            place = self._snapshots.resolved(parent._replace(node=stored))
            if isinstance(place.node, str):
                yield place.node
            elif child := self._element(place, shot, depth + 1, is_inner=is_inner):
                yield child

    def _sheet(self, tag: str, stored: Object, place: Place, shot: Shot) -> Node | None:
        attributes = {"media": as_text(stored.get("media"))}
        if tag == "link":
            is_a_sheet = as_text(stored.get("rel")).lower() == "stylesheet" and "disabled" not in stored
            return (
                Node("style", attributes, (self._sheets.text_of(as_text(stored.get("href")), shot),))
                if is_a_sheet
                else None
            )
        texts = [self._snapshots.resolved(place._replace(node=child)).node for child in place.node[2:]]
        rules = as_text(stored.get(_ADOPTED_SHEET)) + "".join(text for text in texts if isinstance(text, str))
        return Node("style", attributes, (rules,)) if rules else None

    def _content_of_frame(self, stored: Object, around: Shot, depth: int) -> Node | None:
        self._frames_met += 1
        shot = self._snapshots.of_frame(as_text(stored.get("src")).rpartition(_IN_A_FRAME)[2], around)
        root = None if shot is None else self._element(self._snapshots.root_of(shot), shot, depth + 1, is_inner=True)
        if root is None:
            return None
        bodies = [child for child in root.children if isinstance(child, Node) and child.tag == "body"]
        return Node("div", _attributes_of("div", stored, ()), bodies[0].children if bodies else ())


def _with_slots_filled(host: Node) -> Node:
    """A shadow tree comes first among its host's children, and shows the others in its slots."""
    first = host.children[0] if host.children else None
    if not isinstance(first, Node) or first.attributes is not _SHADOW_TREE:
        return host
    return Node(host.tag, host.attributes, (_filled(first, host.children[1:]),))


def _filled(node: Node, light: tuple[Node | str, ...]) -> Node:
    if node.tag == "slot":
        name = node.attributes.get("name", "")
        assigned = tuple(child for child in light if _slot_of(child) == name)
        return Node("span", dict(_SHADOW_TREE), assigned or node.children)
    children = tuple(_filled(child, light) if isinstance(child, Node) else child for child in node.children)
    return Node(node.tag, node.attributes, children)


def _slot_of(child: Node | str) -> str:
    return child.attributes.get("slot", "") if isinstance(child, Node) else ""


def _attributes_of(tag: str, stored: Object, children: tuple[Node | str, ...]) -> dict[str, str]:
    attributes = {name: as_text(value) for name, value in stored.items() if not name.startswith(_OWN_PREFIX)}
    if TARGET in stored:
        attributes[TARGET] = as_text(stored[TARGET])
    if "__playwright_dialog_open_" in stored:
        attributes["open"] = ""
    if "__playwright_popover_open_" in stored:
        attributes.pop("popover", None)
    elif "popover" in stored:
        attributes["hidden"] = ""
    if "__playwright_checked_" in stored:
        attributes["aria-checked"] = as_text(stored["__playwright_checked_"])
    elif VALUE in stored:
        value = as_text(stored[VALUE])
        attributes["value"] = "•" * min(len(value), _LONGEST_MASK) if is_a_secret_field(stored) else value
    if stored.get("__playwright_selected_") == "true":
        attributes["aria-selected"] = "true"
    if tag == "select":
        attributes["value"] = ", ".join(_chosen_among(children))
    return attributes


def _chosen_among(children: tuple[Node | str, ...]) -> Iterator[str]:
    for child in children:
        if isinstance(child, Node) and child.attributes.get("aria-selected") == "true":
            yield "".join(text for text in child.children if isinstance(text, str)).strip()
        elif isinstance(child, Node):
            yield from _chosen_among(child.children)
