"""A whole page: its toasts, then its dialogs, then what lies behind them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from trailview.model.page import Box
from trailview.page.layout.building import Front, build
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
    framed = _framed(fronts, width)
    body = () if part is None else trimmed(part.draw(width))
    if not any(front.is_dialog for front in fronts):
        return Screen([*framed, *(body or wrapped(_faint(_BLANK_PAGE), width))])
    if not body:
        return Screen(framed)
    return Screen(framed, behind=[_faint(_BEHIND.ljust(width, "─")[:width]), *body])


def _framed(fronts: Sequence[Front], width: int) -> Sequence[Row]:
    toasts = [front.part for front in fronts if not front.is_dialog]
    dialogs = [front.part for front in reversed(fronts) if front.is_dialog]  # The last one lies on top.
    return trimmed(stacked(Framed(part).draw(width) for part in toasts + dialogs))


def _faint(text: str) -> Row:
    return row_of(Run(text, Ink.FAINT))
