"""From a place in a member, as a finding has it, to the time of what stands there."""

from __future__ import annotations

from collections.abc import Sequence

from trailview.formats.exchanges.members import holders_in
from trailview.formats.playwright.calls import Call
from trailview.formats.playwright.trace import Context, Trace
from trailview.text.jsonio import as_dict, as_text


def time_at(trace: Trace, calls: Sequence[Call], file: str, line: int) -> float | None:
    for context in trace.contexts:
        if file == context.name:
            return _time_of_record(trace, calls, context, line)
        for entry_line, entry, _dom in context.entries:
            is_its_line = file == context.network_name and line == entry_line
            if is_its_line or file in map(trace.members.named_by, holders_in(entry)):
                return trace.start_of(context, entry)
    return None


def _time_of_record(trace: Trace, calls: Sequence[Call], context: Context, line: int) -> float | None:
    """That of its call, if it belongs to one."""
    stored = next((record.stored for record in context.records() if record.line == line), {})
    stored = as_dict(stored.get("snapshot")) or stored
    id_ = as_text(stored.get("callId"))
    for call in calls:
        if id_ in (call.outer.id, call.api and call.api.id):
            return trace.time_of(call.outer.context, call.outer.before.get("startTime"))
    return trace.time_of(context, stored.get("time") or stored.get("timestamp"))
