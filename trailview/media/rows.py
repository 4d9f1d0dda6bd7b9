"""Which runs of a picture's text stand on one line."""

from __future__ import annotations

from trailview.model.pictures import Box, PictureText, TextRun


def rows_of(text: PictureText) -> list[list[TextRun]]:
    """From the top, and each from the left."""
    rows: list[list[TextRun]] = []
    for run in sorted(text, key=lambda run: run.box.middle):
        if rows and are_level(rows[-1][0].box, run.box):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [sorted(row, key=lambda run: run.box.left) for row in rows]


def are_level(one: Box, other: Box) -> bool:
    return abs(one.middle - other.middle) < min(one.height, other.height) / 2
