"""Gathering the content of one block: running text, and the blocks that interrupt it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from trailview.page.layout.columns import columns_of
from trailview.page.layout.parts import Paragraph, Part, stack_of
from trailview.page.layout.rows import Ink, Run, row_of
from trailview.text.inert import inert

_WHITE_SPACE = re.compile("[ \t\r\n\f\xa0]+")
_UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff]")  # Pages are full of these, and a browser draws nothing.
_KEEPS_SPACES = ("pre", "pre-wrap", "break-spaces")
_KEEPS_BREAKS = (*_KEEPS_SPACES, "pre-line")
_TAB_WIDTH = 4


def seen(text: str) -> str:
    return text if text.isascii() else _UNSEEN.sub("", text)


def collapsed(text: str) -> str:
    return _WHITE_SPACE.sub(" ", seen(text))


class Flow:
    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self._parts: list[Part] = []
        self._beside: list[Part] = []
        self._lines: list[list[Run]] = []
        self._runs: list[Run] = []
        self._owes_space = False

    def add_text(self, text: str, ink: Ink, source: int, white_space: str = "") -> None:
        if white_space not in _KEEPS_BREAKS:
            self._add_collapsed(text, ink, source)
            return
        for number, line in enumerate(seen(text).replace("\r\n", "\n").split("\n")):
            if number:
                self.add_break()
            if white_space not in _KEEPS_SPACES:
                self._add_collapsed(line, ink, source)
            elif line:
                self.add_runs([self._run(line.expandtabs(_TAB_WIDTH), ink, source)])

    def _add_collapsed(self, text: str, ink: Ink, source: int) -> None:
        text = collapsed(text)
        if text.startswith(" "):
            self.add_space()
        if words := text.strip(" "):
            self.add_runs([self._run(words, ink, source)])
            self._owes_space = text.endswith(" ")

    def _run(self, text: str, ink: Ink, source: int) -> Run:
        return Run(inert(text, ascii_only=self._ascii_only), ink, source)

    def add_runs(self, runs: Iterable[Run]) -> None:
        if self._owes_space and self._runs:
            self._runs.append(Run(" "))
        self._owes_space = False
        self._runs += runs

    def add_space(self) -> None:
        self._owes_space = True

    def add_break(self) -> None:
        self._lines.append(self._runs)
        self._runs = []

    def add_block(self, part: Part) -> None:
        self.end_line()
        self._parts.append(part)

    def add_beside(self, part: Part) -> None:
        """A float, or an inline block of several rows. It shares its rows with the text and its like around it."""
        self._end_paragraph()
        self._beside.append(part)

    def end_line(self) -> None:
        self._end_paragraph()
        if part := columns_of(self._beside, wraps=True):
            self._parts.append(part)
        self._beside = []

    def finish(self) -> Part | None:
        self.end_line()
        return stack_of(self._parts)

    def _end_paragraph(self) -> None:
        if self._runs:
            self.add_break()
        if not self._lines:
            return
        rows = [row_of(*runs) if _has_ink(runs) else row_of() for runs in self._lines]
        self._lines = []
        if any(row.runs for row in rows):
            self._beside.append(Paragraph(rows))


def _has_ink(runs: list[Run]) -> bool:
    return any(not run.text.isspace() for run in runs)
