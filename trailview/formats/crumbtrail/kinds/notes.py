"""What a story tells beside the user's actions: flagged bugs, gaps, and the state of the app and its connection."""

from __future__ import annotations

import re

from trailview.formats.crumbtrail.kinds.entry import Entry, Reading
from trailview.formats.crumbtrail.wording import Payload, first_of, is_masked, joined, pairs, spoken, words
from trailview.model.events import Role
from trailview.model.facts import Fact, Wording
from trailview.text.jsonio import as_number, as_text
from trailview.text.words import counted

# The SDK masks its own notes like anyone's, so they are known by the lengths of their words. `#` is any word.
_AUTOMATIC_NOTES = {
    "Auto captured after request returned 500": "a server error",
    "Auto-captured after error: #": "an error",
    "Auto-captured after error$": "an error",
    "Auto-captured after error:$": "an error",
    "Auto-captured after # rapid clicks on": "rapid clicks",
    "Auto-captured after # rapid requests to": "rapid requests",
    "Auto-captured after # responses slower than": "slow answers",
    "Auto-captured after the page was hidden with": "a form was left unsent",
}
_LONGEST_NOTE_READ = 200
_GAP_REASONS = {
    "unparsed_sql": "a database statement could not be read",
    "uninstrumented_client": "a database client is not being recorded",
    "missing_session_id": "a request did not say which session it belongs to",
    "capture_exception": "the recorder itself had an error",
    "scan_budget_exceeded": "there was too much to record",
    "window_miss": "something happened outside the recorded period",
    "sampled_out": "only a sample was recorded",
    "header_stripped": "a request lost the header that links it to the session",
    "request_unterminated": "the end of a request was not recorded",
    "delivery_failed": "events could not be delivered",
    "policy_unavailable": "the recorder could not load its settings",
}
_APP_STATES = {
    **dict.fromkeys(("active", "foreground", "resumed"), "The app came to the foreground"),
    **dict.fromkeys(("background", "paused"), "The app went to the background"),
    **dict.fromkeys(("terminate", "detached"), "The app was closed"),
    **dict.fromkeys(("inactive", "hidden", "unknown", "extension"), ""),  # Passed through on the way to another.
    "memory-warning": "The device ran low on memory",
    "restored": "The app was restored after the system had closed it",
}
_CONNECTIONS = {"wifi": "on Wi-Fi", "cellular": "on mobile data"}


def read_flag(d: Payload) -> Reading:
    return Reading(Role.OTHER if _automatic_reason(d) else Role.NOTE)


def _automatic_reason(d: Payload) -> str:
    note = as_text(d.get("note"))[:_LONGEST_NOTE_READ]
    for form, reason in _AUTOMATIC_NOTES.items():
        pattern = re.sub("[^ #$]", r"\\*", form) if is_masked(note) else form
        if re.match(pattern.replace("#", r"\S+") + r"(?!\S)", note):
            return reason
    return ""


def flag(entry: Entry) -> Fact:
    if reason := _automatic_reason(entry.d):
        return Fact(Wording("flag", f"automatic, after {reason}"), key="automatic flag")
    note = words(entry.d, "note")
    quoted = f': "{note}"' if note and not is_masked(note) else ""
    return Fact(Wording("report", f"a bug was flagged{quoted}", f"Reported a bug{quoted}"), key="report")


def gap(entry: Entry) -> Fact:
    d = entry.d
    reason = _GAP_REASONS.get(words(d, "reason")) or spoken(words(d, "reason")) or "no reason was given"
    if lost := as_number(d.get("droppedEventCount")):
        reason += f" ({counted(int(lost), 'event')} lost)"
    text = joined(reason, f"({words(d, 'detail')})" if d.get("detail") else "")
    return Fact(Wording("gap", text, f"The recording has a gap here: {reason}"), key="gap")


def lifecycle(entry: Entry) -> Fact:
    state = words(entry.d, "state")
    phrase = _APP_STATES.get(state, f"The app's state changed to {spoken(state)}")
    if not state or entry.d.get("kind") == "initial":
        phrase = ""
    return Fact(Wording("app", spoken(state), phrase), key=f"app {state}")


def connection(entry: Entry) -> Fact:
    d = entry.d
    state = first_of(d, "state", "status")
    is_initial = d.get("kind") == "initial"
    if d.get("connected") is False or state == "offline":
        phrase = "The device was offline" if is_initial else "The device went offline"
        return Fact(Wording("network", "offline", phrase), key="network offline")
    if d.get("connected") is True or state == "online":
        text = joined("online", _CONNECTIONS.get(words(d, "type"), ""))
        return Fact(Wording("network", text, "" if is_initial else f"The device went {text}"), key=f"network {text}")
    text = spoken(state) or pairs(d)
    return Fact(Wording("network", text, f"The connection changed: {text}" if state else ""), key=f"network {text}")
