"""The passwords that a test typed, or has in its source."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from trailview.formats.playwright.calls import Call
from trailview.formats.playwright.page.nodes import VALUE, is_a_secret_field
from trailview.formats.playwright.trace import Trace
from trailview.formats.secret_fields import names_a_secret
from trailview.model.json import Json
from trailview.model.privacy import SCRUBBED
from trailview.text import jsonio
from trailview.text.jsonio import as_text

_A_PASSWORD_FIELD = re.compile(r'resolved to .*<input [^>]*type="password"')
_CONSTANT = re.compile(r"""\b([A-Za-z_]\w{1,60}) ?= ?(["'`])([^"'`\n]{1,200})\2""")
_USE = re.compile(r"(\w+['\"]?: ?|\([^()]*\)\.(?:fill|type)\(|(?:fill|type)\([^(),]*, ?)(\w+)")
_LONGEST_LINE = 500


def typed_passwords(trace: Trace, calls: Sequence[Call]) -> set[str]:
    typed = {typed_by(call) for call in calls if _is_aimed_at_a_secret(call)}
    for context in trace.libraries:
        for snapshot in context.of_type("frame-snapshot"):
            if VALUE.encode() in snapshot.dom:
                typed.update(_secrets_in(jsonio.loads(snapshot.dom, jsonio.DEEPEST)))
    return {value for value in typed if value.strip() and not SCRUBBED.fullmatch(value)}


def constants_in(source: str) -> dict[str, str]:
    """The names to which a test's source gives a string, with that."""
    return {match[1]: match[3] for match in _CONSTANT.finditer(source)}


def passwords_among(constants: Mapping[str, str], source: str) -> set[str]:
    """A file holds other tests than the one that ran. Their passwords show by where they are used."""
    uses = [use for line in source.splitlines() for use in _USE.finditer(line[:_LONGEST_LINE])]
    return {constants[use[2]] for use in uses if use[2] in constants and names_a_secret(use[1])}


def typed_by(call: Call) -> str:
    typed = call.params.get("value", call.params.get("text"))
    return typed if isinstance(typed, str) else ""


def _is_aimed_at_a_secret(call: Call) -> bool:
    if not typed_by(call):
        return False
    target = as_text(call.params.get("selector") or call.params.get("locator")).rpartition(" >> ")[2]
    return names_a_secret(target) or any(map(_A_PASSWORD_FIELD.search, call.log))


def _secrets_in(dom: Json) -> Iterator[str]:
    waiting = [dom]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict) and VALUE in node and is_a_secret_field(node):
            yield as_text(node[VALUE])
