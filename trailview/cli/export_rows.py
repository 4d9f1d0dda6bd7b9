"""`trailview export --format jsonl`. Each row leaves as soon as its bundle is read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from trailview.catalog.entries import each_after
from trailview.cli.choosing import Choice, choose, damage_notices, opener_of
from trailview.cli.invocation import Invocation
from trailview.cli.output import print_document, print_notices
from trailview.cli.progress import progress_bar
from trailview.export.fleet_rows import FleetRows
from trailview.files.saving import check_destination, staged, write_private
from trailview.formats.locate import nothing_in
from trailview.formats.walking import Found


def export_rows(call: Invocation, root: str, destination: Path | None, *, reveal: bool) -> None:
    place = call.locate(root)
    listed, notices = choose(call, place, Choice())
    if not listed and not isinstance(place, Found):
        raise nothing_in(place)
    if destination is not None:
        for entry in listed:
            check_destination(destination, entry.found.source.path)
    label = place.source.label if isinstance(place, Found) else place.label
    rows = FleetRows(label, call.config.privacy, reveal=reveal)

    def lines() -> Iterator[str]:
        for entry in each_after(opener_of(call).read, listed, bar):
            notices.extend(damage_notices([entry]))
            yield from rows.lines_of(entry)

    with progress_bar("Exporting") as bar:
        if destination is None:
            for text in lines():
                bar.make_way()
                print_document(text)
        else:
            with staged(destination) as draft:
                write_private(draft, (text.encode() for text in lines()))
    print_notices(call.with_settings(notices))
