"""Lines for a bundle's files and their contents."""

from __future__ import annotations

from trailview.bundle.bundle import Bundle
from trailview.files.lines import TextFile
from trailview.files.source import Source
from trailview.render.json_tree import json_lines, text_lines
from trailview.render.lines import BLANK, Line, line, padded
from trailview.render.overview import section
from trailview.text import jsonio
from trailview.text.words import byte_size

_MOST_SHOWN = 2 << 20


def file_list(bundle: Bundle) -> list[Line]:
    lines = []
    for name, size, plane in sorted(
        bundle.extras.files(), key=lambda one: ("/" in one.name, one.plane != "hot", one.name)
    ):
        shown_size = "not opened" if size is None else byte_size(size)
        lines.append(
            line(
                (padded(plane or "", 5 * bool(plane) or 1), "accent" if plane == "hot" else "dim"),
                (f"{shown_size:>10}  ", "dim"),
                name,
                target=name,
            )
        )
    if advice := bundle.extras.reading_advice():
        lines += [
            BLANK,
            section("The producer's reading order"),
            *(line(f"{step}. {text}", hang=3) for step, text in enumerate(advice, 1)),
        ]
    return lines


def file_lines(source: Source, name: str) -> list[Line]:
    """Text, JSON or Markdown. A link stays text. Raises UnreadableError."""
    source.open(name).close()
    data = bytearray()
    for block in TextFile(source, name).blocks():
        data += block
        if len(data) > _MOST_SHOWN:
            break
    if b"\0" in data[:4096]:
        return [line((f"Binary data, {byte_size(source.size(name) or 0)}. There is nothing to show as text.", "dim"))]
    text = data[:_MOST_SHOWN].decode("utf-8", "replace")
    cut = [BLANK, line((f"Only the first {byte_size(_MOST_SHOWN)} of this file are shown.", "warn"))] * (
        len(data) > _MOST_SHOWN
    )
    if text.lstrip()[:1] in ("{", "["):
        value = jsonio.opened(text.strip())
        return [*(json_lines(value) if not isinstance(value, str) else text_lines(text, "json")), *cut]
    rows = markdown_lines if name.endswith(".md") else text_lines
    return [*(rows(text) if text else ()), *cut]


def markdown_lines(text: str) -> list[Line]:
    """The text as it is written, with its headings standing out."""
    return [row._replace(spans=((row.text, "title"),)) if row.text.startswith("#") else row for row in text_lines(text)]
