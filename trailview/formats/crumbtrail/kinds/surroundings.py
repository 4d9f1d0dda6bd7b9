"""The environment, and the many events that only describe the page and the browser."""

from __future__ import annotations

from collections.abc import Callable

from trailview.formats.crumbtrail.kinds.entry import Entry
from trailview.formats.crumbtrail.wording import (
    Payload,
    after,
    brief,
    element_name,
    first_of,
    joined,
    pairs,
    spoken,
    took,
    words,
)
from trailview.model.facts import Fact, Number, Numbers, Settings, Wording
from trailview.text.jsonio import as_dict, as_dicts, as_number, as_text
from trailview.text.matching import without_origin
from trailview.text.words import byte_size, counted, one_line

_NO_SETTINGS = ("kind", "flagChanges", "redaction")
_MOST_NUMBERS = 12
_MOST_NUMBERS_COMPARED = 100
_CURRENCY_SIGNS = ("$", "€", "£")


def environment(entry: Entry) -> Fact:
    d = entry.d
    viewport = as_dict(d.get("viewport"))
    text = joined(
        words(as_dict(d.get("browser")), "name", "version"),
        _mobile_setting(d),
        words(d, "os", "locale", "orientation"),
        f"{words(viewport, 'w')}×{words(viewport, 'h')}" if viewport else "",
        after("flags", pairs(_flags(d))),
    )
    settings = {key: value for key, value in d.items() if key not in _NO_SETTINGS}
    return Fact(Wording("env", text), detail=Settings(settings))


def _mobile_setting(d: Payload) -> str:
    device = as_dict(d.get("device"))
    system = words(device, "os", "osVersion") or words(as_dict(d.get("platform")), "os", "version")
    return joined(words(device, "model"), system, after("app", words(as_dict(d.get("app")), "version")))


def _flags(d: Payload) -> Payload:
    """Those that changed, or else all."""
    changes = as_dict(d.get("flagChanges"))
    if not changes:
        return as_dict(d.get("flags"))
    return {name: as_dict(as_dict(change).get("to")).get("value") for name, change in changes.items()}


def values_of(*keys: str) -> Callable[[Payload], str]:
    return lambda d: one_line(words(d, *keys))


def shown_numbers(entry: Entry) -> Fact:
    items = as_dicts(entry.d.get("items"))
    text = one_line(", ".join(words(item, "label", "value", "unit") for item in items[:_MOST_NUMBERS]))
    numbers = tuple(Number(words(item, "label"), _with_its_unit(item)) for item in items[:_MOST_NUMBERS_COMPARED])
    return Fact(Wording("shows", text), detail=Numbers(words(entry.d, "region"), numbers))


def _with_its_unit(item: Payload) -> str:
    unit = words(item, "unit")
    value = as_number(item.get("value"))
    if value is not None and unit in _CURRENCY_SIGNS:
        sign = "-" if value < 0 else ""
        return f"{sign}{unit}{abs(value):,.2f}"
    return words(item, "value") + unit if unit == "%" else words(item, "value", "unit")


def key_press(d: Payload) -> str:
    field = element_name(d["el"]) if d.get("el") else ""
    return joined(words(d, "code", "dir"), after("in", field))


def scroll(d: Payload) -> str:
    position = brief(d["pos"]) if d.get("pos") else ""
    return joined(element_name(d.get("el")), words(d, "dir"), after("to", position))


def performance(d: Payload) -> str:
    if d.get("metric") in ("cls", "cls.score"):  # A score, not a time.
        amount = words(d, "value")
    else:
        amount = took(d.get("duration", d.get("value", d.get("delay", d.get("startTime")))))
    resource = without_origin(words(d, "name")) if d.get("name") else ""
    return joined(words(d, "metric"), resource, amount)


def heartbeat(d: Payload) -> str:
    pieces = []
    if heap := as_number(d.get("heap")):
        pieces.append(f"heap {byte_size(heap)},")
    if d.get("dom"):
        pieces.append(f"{words(d, 'dom')} nodes")
    return joined(*pieces)


def storage_snapshot(d: Payload) -> str:
    stores = {name: store for name, store in d.items() if isinstance(store, dict | list) and name != "redaction"}
    return one_line("storage: " + ", ".join(f"{name} {len(store)}" for name, store in stores.items()))


def page_snapshot(d: Payload) -> str:
    return f"page snapshot, {counted(len(as_text(d.get('html'))), 'character')}"


def view_snapshot(d: Payload) -> str:
    if d.get("kind") == "crash-screenshot":
        return "screenshot at a crash"
    return joined("snapshot of the screen", words(d, "routePath"))


def capabilities(d: Payload) -> str:
    return f"what the SDK can record: {pairs(d)}"


def probe(d: Payload) -> str:
    if d.get("ok") is False:
        return joined(words(d, "name"), "failed", words(d, "error"))
    return joined(words(d, "name"), after("rows", words(d, "rowCount")), took(d.get("latencyMs")))


def codes_of(*keys: str) -> Callable[[Payload], str]:
    return lambda d: one_line(spoken(words(d, *keys)))


def layout(d: Payload) -> str:
    return f"{words(d, 'clientW') or '?'} px wide, overflow {words(d, 'overflowX') or 0}"


def listeners(d: Payload) -> str:
    return f"{words(d, 'total') or '?'} event listeners"


def policy_violation(d: Payload) -> str:
    verb = "would block" if d.get("disposition") == "report" else "blocked"
    return joined(
        first_of(d, "directive", "violatedDirective"), verb, first_of(d, "blocked", "blockedURI", "blockedUri")
    )
