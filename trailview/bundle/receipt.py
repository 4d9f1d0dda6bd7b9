"""Telling the reader of a scrubbed copy that it is one."""

from __future__ import annotations

from trailview.errors import PlacedError
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.privacy import RECEIPT, RECEIPT_VERSION
from trailview.text import jsonio
from trailview.text.jsonio import as_dict, as_dicts, as_list, as_number
from trailview.text.words import counted


def note_receipt(source: Source) -> None:
    """Anyone can write a receipt, so it is only quoted."""
    if source.lone_file is None and source.has(RECEIPT):
        source.notices.add(NoticeKind.CONDITION, _told(source), topic=RECEIPT)


def _told(source: Source) -> str:
    try:
        receipt = as_dict(jsonio.loads(TextFile(source, RECEIPT).read()))
    except (ValueError, PlacedError):
        return f"a scrubbed copy, whose {RECEIPT} cannot be read"
    if receipt.get("version") != RECEIPT_VERSION:
        return f"a scrubbed copy, whose {RECEIPT} is of a version that this trailview does not know"
    how = "strictly scrubbed" if as_dict(receipt.get("rules")).get("strict") is True else "scrubbed"
    counts = [f"{counted(_distinct(receipt.get('replaced')), 'value')} replaced"]
    if kept := _distinct(receipt.get("kept")):
        counts.append(f"{kept:,} kept")
    if omitted := len(as_list(receipt.get("omitted"))):
        counts.append(f"{counted(omitted, 'file')} left out")
    return f"a {how} copy, by its receipt: {', '.join(counts)}"


def _distinct(entries: Json) -> int:
    return int(sum(as_number(entry.get("distinct")) or 0 for entry in as_dicts(entries)))
