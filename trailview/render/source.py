"""Lines for a stack, and for the source around its frame."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from trailview.model.facts import Fact
from trailview.model.failures import Failure
from trailview.model.frames import Excerpt, Site, Stack
from trailview.render.lines import Line, Span, line
from trailview.render.styles import Style

if TYPE_CHECKING:  # The first screen does not wait for it to be imported.
    from trailview.stacks.sources import Sources

_MOST_FRAMES = 200
_LONGEST_MARKED_LINE = 400
_LONGEST_OTHER_LINE = 120
_TAB_SIZE = 4


def stack_lines(fact: Fact, caused: Failure | None, sources: Sources) -> list[Line]:
    """The app's own frame with its source, and for something that went wrong the stack around it."""
    own = sources.site_at(fact.stacks, caused)
    if not fact.problem:
        return [] if own is None else list(_own_lines(own, sources))
    if own is None:
        return [_frame_line(site, Style.DIM) for site in _sites(fact.frames, sources)]
    stacks = fact.stacks if caused is None else (*fact.stacks, *caused.stacks)
    return list(_folded_lines(_sites_around(own, stacks, sources), own, sources))


def _sites_around(own: Site, stacks: Sequence[Stack], sources: Sources) -> list[Site]:
    for stack in stacks:
        sites = _sites(stack, sources)
        if own in sites:
            return sites
    return [own]


def _sites(stack: Stack, sources: Sources) -> list[Site]:
    return [sources.site(frame) for frame in stack[:_MOST_FRAMES]]


def _folded_lines(sites: Sequence[Site], own: Site, sources: Sources) -> Iterator[Line]:
    """Runs of frames that are not the app's are folded. The event's JSON has them all."""
    is_own_shown = False
    for is_own, group in groupby(sites, lambda site: site.is_own):
        run = list(group)
        if not is_own and len(run) > 1:
            yield line((f"  {len(run)} frames in libraries and the runtime", Style.DIM))
            continue
        for site in run:
            if site == own and not is_own_shown:
                yield from _own_lines(own, sources)
                is_own_shown = True
            else:
                yield _frame_line(site, Style.DIM)


def _own_lines(own: Site, sources: Sources) -> Iterator[Line]:
    yield _frame_line(own, Style.BOLD)
    if excerpt := sources.excerpt(own):
        yield from excerpt_lines(excerpt, own.frame.file, indent=2)
    elif advice := sources.advice([own.frame]):
        yield line((f"     {advice}", Style.DIM), hang=5)


def _frame_line(site: Site, style: Style) -> Line:
    frame = site.frame
    text = f"{frame}:{frame.column}" if frame.column and not frame.is_minified else str(frame)
    return Line((("  at ", Style.DIM), (text, style)), hang=5, target=site, value=text)


def excerpt_lines(excerpt: Excerpt, frame_file: str, *, indent: int) -> Iterator[Line]:
    """The file is named only where the frame, which stands above, does not already say which it is."""
    from trailview.render.syntax import code_spans  # Deferred: pygments is slow to import.

    margin = " " * indent
    name = "" if frame_file.endswith(excerpt.name) else f"in {excerpt.name}"
    if caption := ", ".join(filter(None, (name, excerpt.note))):
        yield line((f"{margin}  {caption}", Style.DIM), hang=indent + 2)
    width = len(str(excerpt.first + len(excerpt.lines) - 1))
    code = textwrap.dedent("\n".join(excerpt.lines).expandtabs(_TAB_SIZE)).split("\n")
    for number, spans in enumerate(code_spans(code, excerpt.language), excerpt.first):
        is_marked = number == excerpt.marked
        sign, style = ("▸", Style.ALARM) if is_marked else (" ", Style.DIM)
        gutter = f"{margin}{sign} {number:>{width}} │ "
        shown = _clipped(spans, _LONGEST_MARKED_LINE if is_marked else _LONGEST_OTHER_LINE)
        yield Line(((gutter, style), *shown), hang=len(gutter), value=excerpt.lines[number - excerpt.first])


def _clipped(spans: Sequence[Span], room: int) -> Iterator[Span]:
    """After lexing, since a string that is cut open would colour the lines below it."""
    for text, style in spans:
        if len(text) > room:
            yield text[:room] + "…", style
            return
        yield text, style
        room -= len(text)
