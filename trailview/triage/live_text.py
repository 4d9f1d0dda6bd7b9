"""Text that a poll put on the page is no answer to whatever the user happened to do before it."""

from __future__ import annotations

from trailview.model.events import Role
from trailview.model.page import Said, Saying, Tone
from trailview.triage.cases import Evidence

_DRAWN_WITHIN_MS = 150
_REPLAY_LEAD_MS = 30


def without_live_text(evidence: Evidence) -> Evidence:
    said = [each for each in evidence.witness.said if not _is_live_text(evidence, each)]
    return evidence._replace(witness=evidence.witness._replace(said=said))


def _is_live_text(evidence: Evidence, said: Said) -> bool:
    if said.how is not Saying.SENTENCE or said.tone is not Tone.PLAIN:
        return False
    return evidence.triggers.action_before(said.t) is None and follows_only_polls(evidence, said.t)


def follows_only_polls(evidence: Evidence, t: float) -> bool:
    """Whether a change to the page came right after answers, all of which were to polls."""
    events = evidence.events
    answers = events.between(t - _DRAWN_WITHIN_MS, t + _REPLAY_LEAD_MS, events.with_role(Role.RESPONSE))
    requests = [request for request in map(events.partner, answers) if request is not None]
    return bool(requests) and all(map(evidence.triggers.is_background, requests))
