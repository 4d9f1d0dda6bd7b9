"""The tests that a selector is made of: features, pseudo-classes, and ways to join them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cssselect2 import parser
from tinycss2.nth import parse_nth

from trailview.errors import ReplayError
from trailview.model.page import Entered
from trailview.page.css.likenesses import Likeness, Likenesses
from trailview.page.dom import Element, Text

_FEATURES_IN_A_STEP = 10
_OPERATORS: dict[str | None, Callable[[str, str], bool]] = {
    None: lambda _value, _wanted: True,
    "=": str.__eq__,
    "~=": lambda value, wanted: wanted in value.split(),
    "|=": lambda value, wanted: wanted in (value, value.partition("-")[0]),
    "^=": str.startswith,
    "$=": str.endswith,
    "*=": str.__contains__,
}
_ATTRIBUTE_OF_STATE = {"disabled": "disabled", "required": "required", "open": "open", "modal": "open"}
_ALWAYS_TRUE = ("defined", "enabled", "link", "any-link")


class Probe:
    """What tests may ask during one look at a page, in which that does not change."""

    def __init__(self, entered: Mapping[int, Entered], most_steps: int) -> None:
        self.entered = entered
        self.is_volatile = False  # Set by a test whose answer can change without a change to the element or above it.
        self.volatile_answers: list[tuple[Test, bool]] = []
        self._most_steps = most_steps
        self.steps = 0
        self._places: dict[tuple[Element, bool], tuple[list[Element], int]] = {}
        self._likenesses: dict[Element, Likeness] = {}

    def runs(self, test: Test, element: Element) -> bool:
        """The test's answer, which is also noted if it is volatile."""
        self.spend()
        self.is_volatile = False
        answer = test(element, self)
        if self.is_volatile:
            self.volatile_answers.append((test, answer))
        return answer

    def likeness_above(self, element: Element, known: Likenesses) -> Likeness:
        parent = element.parent
        if parent is None:
            return known.top
        if parent not in self._likenesses:
            self._likenesses[parent] = known.of(parent, self.likeness_above(parent, known))
            self.spend(len(self._likenesses[parent].features) // _FEATURES_IN_A_STEP)
        return self._likenesses[parent]

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > self._most_steps:
            raise ReplayError.past_limit(f"{self._most_steps:,} steps to match a page's selectors")

    def among_siblings(self, element: Element, *, of_its_type: bool = False) -> tuple[list[Element], int]:
        """The elements under its parent, and its position among them."""
        self.is_volatile = True
        if (element, of_its_type) not in self._places:
            siblings = element.parent.child_elements() if element.parent else [element]
            self.spend(len(siblings))
            if of_its_type:
                siblings = [sibling for sibling in siblings if sibling.tag == element.tag]
            for index, sibling in enumerate(siblings):
                self._places[sibling, of_its_type] = (siblings, index)
        return self._places[element, of_its_type]


Test = Callable[[Element, Probe], bool]


def never(_element: Element, _probe: Probe) -> bool:
    return False


def all_of(tests: Sequence[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]

    def test_all(element: Element, probe: Probe) -> bool:
        for test in tests:  # noqa: SIM110 - the hottest loop of styling, and `all` takes twice as long.
            if not test(element, probe):
                return False
        return True

    return test_all


def any_of(tests: Sequence[Test]) -> Test:
    def test_any(element: Element, probe: Probe) -> bool:
        probe.spend(len(tests))
        return any(test(element, probe) for test in tests)

    return test_any


def none_of(tests: Sequence[Test]) -> Test:
    test_any = any_of(tests)
    return lambda element, probe: not test_any(element, probe)


def of_feature(simple: Any) -> Test:
    if isinstance(simple, parser.ClassSelector):
        class_name = simple.class_name
        return lambda element, _probe: class_name in element.classes
    if isinstance(simple, parser.LocalNameSelector):
        tag = simple.lower_local_name
        return lambda element, _probe: element.tag == tag
    if isinstance(simple, parser.IDSelector):
        return lambda element, _probe: element.attributes.get("id") == simple.ident
    return lambda element, _probe: _has_attribute(element, simple)


def _has_attribute(element: Element, simple: Any) -> bool:
    value = element.attributes.get(simple.lower_name)
    if value is None:
        return False
    wanted = simple.value or ""
    if simple.case_sensitive is False:
        return _OPERATORS[simple.operator](value.lower(), wanted.lower())
    return _OPERATORS[simple.operator](value, wanted)


def of_pseudo_class(simple: Any) -> Test:
    """A state that a replay does not hold, such as `:hover` or `:focus`, is taken to be off."""
    name = getattr(simple, "name", "defined")  # A namespace has no name, and restricts nothing here.
    if name in _ALWAYS_TRUE:
        return all_of([])
    if name in _ATTRIBUTE_OF_STATE:
        return lambda element, _probe: _ATTRIBUTE_OF_STATE[name] in element.attributes
    if name.endswith(("-child", "-of-type")):
        return _of_position(name, getattr(simple, "arguments", ()))
    return _STATES.get(name, never)


def _is_root(element: Element, _probe: Probe) -> bool:
    return element.tag == "html"


def _is_empty(element: Element, probe: Probe) -> bool:
    probe.is_volatile = True
    return all(isinstance(child, Text) and not child.words.text for child in element.children)


def _is_checked(element: Element, probe: Probe) -> bool:
    probe.is_volatile = True
    entered = probe.entered.get(element.id)
    return entered is not None and entered.is_checked is True


def _shows_placeholder(element: Element, probe: Probe) -> bool:
    probe.is_volatile = True
    entered = probe.entered.get(element.id)
    return "placeholder" in element.attributes and (entered is None or not entered.value)


def _is_invalid(element: Element, probe: Probe) -> bool:
    """Only that a required field is empty can be told, and one that the page filled in looks empty too."""
    if "required" not in element.attributes or "disabled" in element.attributes:
        return False
    probe.is_volatile = True
    entered = probe.entered.get(element.id)
    if entered is not None:
        is_a_checkbox = element.attributes.get("type") == "checkbox"
        return not entered.is_checked if is_a_checkbox else not entered.value
    if element.tag == "select":  # Its first option is chosen, which counts unless it only asks for a choice.
        return any("disabled" in option.attributes for option in element.child_elements()[:1])
    return True


_STATES: dict[str, Test] = {
    "invalid": _is_invalid,
    "valid": lambda element, probe: not _is_invalid(element, probe),
    "root": _is_root,
    "empty": _is_empty,
    "checked": _is_checked,
    "placeholder-shown": _shows_placeholder,
}


def _of_position(name: str, arguments: Sequence[Any]) -> Test:
    """`first-`, `last-`, `only-`, `nth-` and `nth-last-`, each of `child` or of `type`."""
    try:
        formula = parse_nth(arguments) if name.startswith("nth-") else (0, 1)
    except (StopIteration, AttributeError, ValueError):  # tinycss2 raises these for some formulas that are cut short.
        formula = None
    if formula is None:
        return never
    stride, offset = formula

    def test(element: Element, probe: Probe) -> bool:
        siblings, index = probe.among_siblings(element, of_its_type=name.endswith("-of-type"))
        if name.startswith("only-"):
            return len(siblings) == 1
        distance = (len(siblings) - index if "last-" in name else index + 1) - offset
        if stride == 0:
            return distance == 0
        return bool(distance % stride == 0 and distance // stride >= 0)

    return test


def has(test: Test, combinator: str, *, is_deep: bool) -> Test:
    def test_relatives(element: Element, probe: Probe) -> bool:
        probe.is_volatile = True
        for relative in _relatives(element, combinator, probe, is_deep=is_deep):
            probe.spend()
            if test(relative, probe):
                return True
        return False

    return test_relatives


def _relatives(element: Element, combinator: str, probe: Probe, *, is_deep: bool) -> Iterator[Element]:
    if combinator in "+~":
        siblings, index = probe.among_siblings(element)
        nearest = siblings[index + 1 : index + 2] if combinator == "+" else siblings[index + 1 :]
    else:
        nearest = element.child_elements()
    for relative in nearest:
        yield relative
        if is_deep:
            yield from relative.descendants()
