"""The page showed an error after an action. Where another failure explains it, it is only that one's `shown`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from trailview.model.events import Fault, Role
from trailview.model.outcomes import Problem
from trailview.model.page import Said, Saying, Tone
from trailview.triage.cases import Case, Evidence
from trailview.triage.triggers import USER_ROLES

_REPLAY_LEAD_MS = 20
_PROMPTLY_MS = 3000
_AS_AN_OBJECT = re.compile(r"""\bname"?: ?["'](\w+)["'], ?"?message"?: ?["']([^"]+)""")


def detect(evidence: Evidence) -> Iterator[Case]:
    for said in evidence.witness.said:
        if said.how is Saying.BLANK or not said.tells_of_trouble:
            continue
        way = evidence.triggers.way_to(said.t + _REPLAY_LEAD_MS) or _recent_action(evidence, said)
        if not way or _is_a_check_while_typing(evidence, said, way[0]):
            continue
        text = _as_a_sentence(said.text)
        yield Case(
            fault=Fault.SHOWN,
            problem=Problem(text),
            event=way[0],
            t=said.t,
            headline=f'The page showed "{text}"',
            evidence=evidence.with_answers(way[1:]),
            said=said,
        )


def _recent_action(evidence: Evidence, said: Said) -> list[int]:
    events = evidence.events
    recent = events.between(said.t - _PROMPTLY_MS, said.t, events.with_role(*USER_ROLES))
    return evidence.triggers.way_to(events.times[recent[-1]]) if recent else []


def _is_a_check_while_typing(evidence: Evidence, said: Said, action: int) -> bool:
    return said.tone is Tone.REFUSAL and evidence.events.shape(action).role is Role.INPUT


def _as_a_sentence(text: str) -> str:
    """A page can show an error as the object that it is."""
    error = _AS_AN_OBJECT.search(text)
    return f"{error[1]}: {error[2]}" if error else text
