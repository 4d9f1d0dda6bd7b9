"""What a backend read from its database, and wrote to it."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.backend import call_site
from trailview.formats.crumbtrail.kinds.entry import Entry
from trailview.formats.crumbtrail.wording import Payload, after, brief, first_of, joined, pairs, took, words
from trailview.model.attachments import Attachments, RowChange
from trailview.model.facts import Fact, Wording
from trailview.model.outcomes import Problem
from trailview.text.jsonio import as_dict
from trailview.text.matching import template
from trailview.text.words import one_line

_MOST_CHANGES = 12
_LONGEST_VALUE = 30


def row_write(entry: Entry) -> Fact:
    d = entry.d
    change = RowChange(as_dict(d.get("before")), as_dict(d.get("after")))
    row = _row_name(d)
    if change.before and (changes := _changes(change)):
        text = f"{row} {changes}"
    else:
        text = joined(words(d, "op"), row)
    return Fact(
        Wording("db", one_line(text)),
        subject=row,
        key=words(d, "op", "table"),
        frames=call_site(d.get("callsite")),
        attachments=Attachments(parts=(change,)),
    )


def _row_name(d: Payload) -> str:
    """Such as `orders#7`."""
    key = ",".join(brief(value) for value in as_dict(d.get("pk")).values())
    return f"{words(d, 'table')}#{key}" if key else words(d, "table")


def _changes(change: RowChange) -> str:
    changes = [
        f"{name} {brief(change.before.get(name), _LONGEST_VALUE)} → {brief(value, _LONGEST_VALUE)}"
        for name, value in change.after.items()
        if change.before.get(name) != value
    ]
    return ", ".join(changes[:_MOST_CHANGES])


def bulk_write(entry: Entry) -> Fact:
    text = joined(words(entry.d, "op", "table", "rowCount"), "rows")
    return Fact(Wording("db", text), key=words(entry.d, "op", "table"))


def row_read(entry: Entry) -> Fact:
    d = entry.d
    key = joined("read", words(d, "table"))
    text = joined(key, pairs(d.get("row") or d.get("pk")))
    return Fact(Wording("db", text), subject=_row_name(d), key=key, returned=d.get("row"))


def statement(entry: Entry) -> Fact:
    text = joined(_statement_text(entry.d), took(entry.d.get("durationMs")))
    return Fact(Wording("db", text), frames=call_site(entry.d.get("callsite")))


def error(entry: Entry) -> Fact:
    d = entry.d
    reason = first_of(d, "message", "msg") or words(d, "errorName", "code") or "a database error"
    message = joined(reason, after("in", _statement_text(d)))
    frames = call_site(d.get("callsite"))
    return Fact(Wording("db err", message), key=template(message), problem=Problem(message), frames=frames)


def _statement_text(d: Payload) -> str:
    return first_of(d, "shape", "sql") or words(d, "op", "table")
