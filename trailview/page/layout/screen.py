"""A whole page: its toasts, then its dialogs, then what lies behind them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.model.page import Box
from trailview.page.layout.building import build
from trailview.page.layout.parts import Framed
from trailview.page.layout.rows import Ink, Row, Run, row_of, stacked, trimmed
from trailview.page.layout.wrapping import wrapped

_BLANK_PAGE = "The page is blank."
_BEHIND = "── behind the dialog "


class Screen(NamedTuple):
    front: Sequence[Row]
    behind: Sequence[Row] = ()  # What a dialog covers.


def lay_out(root: Box, width: int, *, ascii_only: bool = False) -> Screen:
    width = max(width, 1)
    part, fronts = build(root, ascii_only=ascii_only)
    toasts = [front.part for front in fronts if not front.is_dialog]
    dialogs = [front.part for front in reversed(fronts) if front.is_dialog]  # The last one lies on top.
    framed = trimmed(stacked(Framed(front).draw(width) for front in toasts + dialogs))
    body = () if part is None else trimmed(part.draw(width))
    if dialogs and body:
        return Screen(framed, behind=[_faint(_BEHIND.ljust(width, "─")[:width]), *body])
    if not dialogs and not body:
        body = wrapped(_faint(_BLANK_PAGE), width)
    return Screen([*framed, *body])


def _faint(text: str) -> Row:
    return row_of(Run(text, Ink.FAINT))
