"""A recording of a page's DOM and its changes, whoever made it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from trailview.model.json import EMPTY
from trailview.model.page import Entered
from trailview.model.progress import Progress


class TextNode(NamedTuple):
    id: int
    text: str


class ElementNode(NamedTuple):
    id: int
    tag: str
    attributes: Mapping[str, str]
    children: Sequence[ElementNode | TextNode]


class Snapshot(NamedTuple):
    t: float
    document: ElementNode
    width: int
    height: int
    entered: Mapping[int, Entered] = EMPTY  # By id, what was put into fields before it, the latest last.


class Addition(NamedTuple):
    parent: int
    before: int | None  # The sibling that it stands in front of. None appends it.
    node: ElementNode | TextNode


class AttributeChange(NamedTuple):
    id: int
    name: str
    value: str | None  # None where the recorder cannot tell "removed" from "set to empty".


class Mutation(NamedTuple):
    """Its parts apply in the order of its fields."""

    t: float
    removals: Sequence[int]
    additions: Sequence[Addition]
    attributes: Sequence[AttributeChange]
    texts: Sequence[TextNode]


class Input(NamedTuple):
    t: float
    id: int
    entered: Entered


class Click(NamedTuple):
    t: float
    id: int


class Resize(NamedTuple):
    t: float
    width: int
    height: int


class Navigation(NamedTuple):
    t: float
    url: str


class Tick(NamedTuple):
    """Nothing that shows, but the recorder was still running."""

    t: float


Record = Snapshot | Mutation | Input | Click | Resize | Navigation | Tick


class Stretch(NamedTuple):
    """An unbroken part of a replay that can be played without any other."""

    start: float
    read: Callable[[Progress], Iterator[Record]]  # Raises ReplayError where the rest of it cannot be read.
    lacks: str = ""  # Why it has no snapshot to begin with. Its text is then searched, but no page is built.
    continues: bool = False  # The stretch before it leads right up to it.
    cut_off: str = ""  # Why nothing is known after its last record. Empty where nothing more happened.
    caveat: str = ""
    masked_under: str = ""  # An attribute under which the recorder masks text, but for text that is changed in place.


class Still(NamedTuple):
    """A copy of the page's HTML at one moment, without its style sheets."""

    t: float
    read: Callable[[], str]


class Surroundings(NamedTuple):
    """What the events say about the page, each list in time order."""

    visits: Sequence[Navigation] = ()
    loads: Sequence[float] = ()  # When a page was loaded, and not merely changed by its script.
    actions: Sequence[float] = ()
    stills: Sequence[Still] = ()
    first_url: str | None = None
    first_paints: Sequence[float] = ()  # One for each load, also where the load's own event is lost.
