"""What a backend read from its database, and wrote to it."""

from __future__ import annotations

from trailview.formats.crumbtrail.kinds.backend import call_site
from trailview.formats.crumbtrail.kinds.database_codes import meaning_of
from trailview.formats.crumbtrail.kinds.entry import Entry
from trailview.formats.crumbtrail.thrown.messages import readable, short_name
from trailview.formats.crumbtrail.wording import Payload, after, brief, first_of, joined, pairs, took, words
from trailview.model.attachments import Attachments, RowChange
from trailview.model.facts import Fact, Wording
from trailview.model.outcomes import Problem
from trailview.text.jsonio import as_dict, as_number
from trailview.text.matching import template
from trailview.text.words import counted, one_line

_MOST_CHANGES = 12
_LONGEST_VALUE = 30


def row_write(entry: Entry) -> Fact:
    d = entry.d
    change = RowChange(as_dict(d.get("before")), as_dict(d.get("after")))
    row = _row_name(d)
    if change.before and (changes := _changes(change)):
        text = f"{row} {changes}"
    else:
        text = joined(words(d, "op"), row, _row_count(d) if not d.get("pk") else "")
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


def _row_count(d: Payload) -> str:
    count = as_number(d.get("rowCount"))
    return "" if count is None else f"({counted(int(count), 'row')})"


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
    text = joined(_statement_text(entry.d), _row_count(entry.d), took(entry.d.get("durationMs")))
    return Fact(Wording("db", text), frames=call_site(entry.d.get("callsite")))


def error(entry: Entry) -> Fact:
    """The SDK records no message, only a code."""
    d = entry.d
    code = words(d, "code")
    name = short_name(words(d, "errorName"))
    reason = one_line(readable(first_of(d, "message", "msg"))) or meaning_of(code, words(d, "engine"))
    if reason:
        reason = joined(reason, f"({code})" if code else "")
    else:
        reason = joined(name or "database error", code)
    place = words(d, "op", "table") if d.get("table") else _statement_text(d)
    message = f"{place} failed: {reason}" if d.get("table") else joined(reason, after("in", place))
    frames = call_site(d.get("callsite"))
    return Fact(Wording("db err", message), key=template(message), problem=Problem(message), frames=frames)


def bulk_read_text(d: Payload) -> str:
    return joined("read", words(d, "table", "rowCount"), "rows")


def _statement_text(d: Payload) -> str:
    return first_of(d, "shape", "sql") or words(d, "op", "table")
