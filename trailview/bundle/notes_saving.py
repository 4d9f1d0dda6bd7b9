"""Saving the user's marks to the notes file that they named."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from trailview.errors import PlacedError
from trailview.files.notes import NOTES, notes_text, read_notes
from trailview.files.saving import check_place, replace
from trailview.files.source import Source
from trailview.formats.locate import lies_in_a_bundle
from trailview.model.marks import Mark


def check_notes_place(path: Path, source: Source, *, is_a_bundle: bool = True) -> None:
    """Raises TrailviewError unless marks may be saved there. `source` may also be a folder of bundles."""
    check_place(path, source.path if is_a_bundle else None)
    target = Path(os.path.realpath(path))
    if target.name.endswith(NOTES):
        raise PlacedError(str(path), "is named like the notes that come with a copy, which are never changed")
    if not is_a_bundle and lies_in_a_bundle(target, source.limits):
        raise PlacedError(str(path), "lies inside a bundle, which is never changed; choose a place outside it")


def update_notes(path: Path, *, removed: Sequence[Mark], added: Sequence[Mark]) -> tuple[Mark, ...]:
    """Returns all that the file now holds. It is read first, since another explorer may have written to it."""
    kept = [mark for mark in read_notes(path, may_be_missing=True) if mark not in removed]
    marks = tuple(dict.fromkeys([*kept, *added]))
    replace(path, notes_text(marks).encode())
    return marks
