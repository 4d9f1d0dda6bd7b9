"""The changes that lead from one snapshot to the next. A node that stays keeps its id, so that only news is new."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field

from trailview.errors import ReplayError
from trailview.formats.playwright.page.nodes import TARGET, Node
from trailview.model.replay import Addition, AttributeChange, ElementNode, Mutation, TextNode


@dataclass(slots=True)
class _Live:
    id: int
    node: Node | str
    children: list[_Live] = field(default_factory=list)


class Mirror:
    """The page as the last snapshot left it."""

    def __init__(self, root: Node, most_nodes: int) -> None:
        self._last_id = 0
        self._most_nodes = most_nodes
        self._built = 0
        self._targets: dict[int, str] = {}
        self._elements: dict[int, _Live] = {}
        self._mutation = _Changes()
        self._root, html = self._build(root)
        self.document = ElementNode(0, "#document", {}, (html,))

    def changed_to(self, root: Node, t: float) -> Mutation:
        self._mutation = _Changes()
        self._built = 0
        self._update(self._root, root)
        changes = self._mutation
        return Mutation(t, changes.removals, changes.additions, changes.attributes, changes.texts)

    def target_of(self, call_id: str) -> int | None:
        """Older versions name the call, and leave their marks."""
        return next(
            (id_ for id_, stated in reversed(self._targets.items()) if not stated or stated.endswith(call_id)), None
        )

    def value_of(self, id_: int) -> str | None:
        live = self._elements.get(id_)
        return live.node.attributes.get("value") if live and isinstance(live.node, Node) else None

    def _build(self, node: Node | str) -> tuple[_Live, ElementNode | TextNode]:
        self._last_id += 1
        self._built += 1
        if self._built > self._most_nodes:  # A few references can stand for any number of nodes.
            raise ReplayError.past_limit(f"{self._most_nodes:,} nodes in a page")
        live = _Live(self._last_id, node)
        if isinstance(node, str):
            return live, TextNode(live.id, node)
        self._note_target(live, node)
        built = [self._build(child) for child in node.children]
        live.children = [child for child, _recorded in built]
        return live, ElementNode(live.id, node.tag, _shown(node), [recorded for _child, recorded in built])

    def _note_target(self, live: _Live, node: Node) -> None:
        self._targets.pop(live.id, None)
        if TARGET in node.attributes:
            self._targets[live.id] = node.attributes[TARGET]
            self._elements[live.id] = live

    def _update(self, live: _Live, node: Node | str) -> None:
        old = live.node
        live.node = node
        if old is node:
            return
        if isinstance(node, str):
            if node != old:
                self._mutation.texts.append(TextNode(live.id, node))
        elif isinstance(old, Node):
            self._note_target(live, node)
            self._update_attributes(live.id, _shown(old), _shown(node))
            self._update_children(live, node)

    def _update_attributes(self, id_: int, old: dict[str, str], new: dict[str, str]) -> None:
        changed = [name for name in {**old, **new} if old.get(name) != new.get(name)]
        self._mutation.attributes += [AttributeChange(id_, name, new.get(name)) for name in changed]

    def _update_children(self, parent: _Live, node: Node) -> None:
        partners = _partners(parent.children, node.children)
        kept = {partner.id for partner in partners if partner is not None}
        self._mutation.removals += [child.id for child in parent.children if child.id not in kept]
        children: deque[_Live] = deque()
        for child, partner in zip(reversed(node.children), reversed(partners), strict=True):
            if partner is None:
                partner, recorded = self._build(child)
                self._mutation.additions.append(Addition(parent.id, children[0].id if children else None, recorded))
            else:
                self._update(partner, child)
            children.appendleft(partner)
        parent.children = list(children)


@dataclass
class _Changes:
    removals: list[int] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    attributes: list[AttributeChange] = field(default_factory=list)
    texts: list[TextNode] = field(default_factory=list)


def _shown(node: Node) -> dict[str, str]:
    return {name: value for name, value in node.attributes.items() if name != TARGET}


def _partners(old: list[_Live], new: tuple[Node | str, ...]) -> list[_Live | None]:
    """For each new child the old one that it continues, in the same order: itself, or else a like one that has gone."""
    staying = {id(child) for child in new if isinstance(child, Node)}
    itself = {id(live.node): position for position, live in enumerate(old) if id(live.node) in staying}
    alike: dict[Hashable, deque[int]] = {}
    for position, live in enumerate(old):
        if id(live.node) not in staying:
            alike.setdefault(_likeness(live.node), deque()).append(position)
    partners: list[_Live | None] = []
    passed = -1
    for child in new:
        waiting = alike.get(_likeness(child), deque())
        while waiting and waiting[0] <= passed:
            waiting.popleft()
        found = itself.get(id(child), waiting[0] if waiting else -1)
        partners.append(old[found] if found > passed else None)
        passed = max(passed, found)
    return partners


def _likeness(node: Node | str) -> Hashable:
    return None if isinstance(node, str) else (node.tag, node.attributes.get("id"), node.attributes.get("role"))
