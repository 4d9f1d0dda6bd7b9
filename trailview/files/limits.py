"""Size limits: ten to twenty times what the producers write."""

from __future__ import annotations

import sys
from typing import NamedTuple

from trailview.errors import LimitError
from trailview.text.jsonio import DEEPEST, USUAL_DEPTH, USUAL_VALUES
from trailview.text.words import byte_size

MIB = 1 << 20
_DEEPEST_PAGE = 490  # Each level takes two of JSON.


class Limits(NamedTuple):
    stream_bytes: int = 1024 * MIB
    stream_lines: int = 5_000_000
    line_bytes: int = 32 * MIB
    json_values: int = USUAL_VALUES
    json_depth: int = USUAL_DEPTH
    json_bytes: int = 256 * MIB
    archive_entries: int = 50_000
    archive_bytes: int = 4096 * MIB
    incident_bytes: int = 8 * MIB
    incident_array_bytes: int = 128 * MIB
    replay_chunk_bytes: int = 64 * MIB
    page_nodes: int = 200_000
    page_text: int = 4_000_000  # Characters.
    page_depth: int = 200
    style_bytes: int = 16 * MIB
    selector_steps: int = 20_000_000
    source_bytes: int = 128 * MIB  # Of one source file or source map.
    source_files: int = 200_000
    map_segments: int = 8_000_000

    def check_file(self, where: str, size: int | None) -> None:
        """Raises LimitError if a file of this size is too large to hold in memory. An unknown size passes."""
        if size is not None and size > self.json_bytes:
            raise LimitError(where, f"{byte_size(self.json_bytes)} for one file")


NO_LIMITS = Limits._make(sys.maxsize for _ in Limits._fields)._replace(json_depth=DEEPEST, page_depth=_DEEPEST_PAGE)
