"""How another process finds a bundle that this one has found."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from trailview.files.limits import Limits
from trailview.files.source import Folder
from trailview.formats.locate import locate, only_bundle
from trailview.formats.registry import FORMATS
from trailview.formats.walking import Found


class Address(NamedTuple):
    path: str
    limits: Limits
    folder_of: str | None = None  # The name of the format, for a folder, which then need not be recognised again.

    def found(self) -> Found:
        for format_ in FORMATS:
            if format_.name == self.folder_of:
                return Found(Folder(Path(self.path), self.limits, self.path), format_)
        return only_bundle(locate(self.path, self.limits))


def address_of(found: Found) -> Address | None:
    """None for one of several in an archive, which each process would have to unpack anew."""
    source = found.source
    if found.format is None or source.path is None:
        return None
    if isinstance(source, Folder):
        return Address(source.label, source.limits, found.format.name)
    file = (source.container or source).label
    return Address(file, source.limits) if os.path.isfile(file) else None
