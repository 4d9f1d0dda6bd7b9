"""Each call of a test once, although the runner and the browser's context both record it."""

from __future__ import annotations

from dataclasses import dataclass, field

from trailview.formats.exchanges.entries import Object
from trailview.formats.playwright.trace import Context, Trace
from trailview.model.json import Json
from trailview.text.colours import without_colours
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_text

_CONTAINERS = ("hook", "fixture", "test.step")
_CATEGORIES = (*_CONTAINERS, "expect", "pw:api", "attach", "test.attach")


@dataclass(eq=False)
class Half:
    """What one context recorded of a call."""

    context: Context
    before: Object
    after: Object = field(default_factory=dict)  # Empty where the call never ended.
    log: list[Object] = field(default_factory=list)

    @property
    def id(self) -> str:
        return as_text(self.before.get("callId"))

    @property
    def error(self) -> str:
        error = self.after.get("error")
        return without_colours(as_text(as_dict(error).get("message") or as_dict(error).get("value") or error or None))


@dataclass(eq=False)
class Call:
    """Where only one context recorded it, that is its `outer` half."""

    outer: Half  # The runner's, where there is one.
    api: Half | None = None
    parent: Call | None = None

    @property
    def is_the_runners(self) -> bool:
        return self.outer is not self.api

    @property
    def category(self) -> str:
        """The runner's word for it, which older versions put only in front of its id."""
        if not self.is_the_runners:
            return "expect" if self.method == "expect" else "pw:api"
        stated = [as_text(self.outer.before.get("method")), self.outer.id.partition("@")[0]]
        return next((word for word in stated if word in _CATEGORIES), "pw:api")

    @property
    def is_a_container(self) -> bool:
        return self.category in _CONTAINERS

    @property
    def method(self) -> str:
        return "" if self.api is None else as_text(self.api.before.get("method"))

    @property
    def title(self) -> str:
        before = self.outer.before
        title = as_text(before.get("title") or before.get("apiName")) or self.method
        return f"{title} {as_text(before.get('subtitle'))}".strip()

    @property
    def params(self) -> Object:
        return as_dict((self.api or self.outer).before.get("params"))

    @property
    def stack(self) -> list[Object]:
        stated = as_dicts(self.outer.before.get("stack"))
        if stated or self.api is None:
            return stated
        return self.api.context.call_sites.get(self.api.id, [])

    @property
    def error(self) -> str:
        """Without a runner, an old `expect` that failed has only its result to show for it."""
        if self.outer.error or self.is_the_runners:
            return self.outer.error
        matches = as_dict(self.outer.after.get("result")).get("matches")
        has_failed = self.method == "expect" and matches is bool(self.params.get("isNot"))
        return "Expect failed" if has_failed else ""

    @property
    def log(self) -> list[str]:
        """Some releases keep a check's log only in its result."""
        if self.api is None:
            return []
        messages = [entry.get("message") for entry in self.api.log]
        messages = messages or as_list(as_dict(self.api.after.get("result")).get("log"))
        return [without_colours(as_text(message)) for message in messages]


def steps_of(trace: Trace) -> list[Call]:
    """The runner's, for which no other member is read."""
    if trace.runner is None:
        return []
    steps: dict[str, Call] = {}
    for half in _halves_in(trace.runner):
        steps[half.id] = Call(half, parent=steps.get(as_text(half.before.get("parentId"))))
    return list(steps.values())


def calls_of(trace: Trace) -> list[Call]:
    calls = steps_of(trace)
    steps = [step for step in calls if not step.is_a_container]
    by_id = {step.outer.id: step for step in steps}
    by_moment = {_moment_of(step.outer): step for step in steps if step.outer.before.get("wallTime")}
    for half in (half for context in trace.libraries for half in _halves_in(context)):
        step_id = as_text(half.before.get("stepId")) or half.id
        step = by_id.get(step_id) or by_moment.get(_moment_of(half))
        if step is None:
            calls.append(Call(half, half))
        elif step.api is None:
            step.api = half
        else:  # One step can take several calls.
            step.api.log += half.log
    return calls


def _moment_of(half: Half) -> tuple[str, Json]:
    """Before version 7, only this ties the two halves."""
    name = as_text(half.before.get("apiName")).partition("(")[0]
    return name.rpartition(".")[2], as_text(half.before.get("wallTime"))


def _halves_in(context: Context) -> list[Half]:
    halves: dict[str, Half] = {}
    for record in context.of_type("before", "after", "log"):
        id_ = as_text(record.stored.get("callId"))
        if record.type == "before":
            halves[id_] = Half(context, record.stored)
        elif id_ in halves and record.type == "after":
            halves[id_].after = record.stored
        elif id_ in halves:
            halves[id_].log.append(record.stored)
    return list(halves.values())
