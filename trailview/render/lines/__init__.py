"""Styled lines, which the commands print and the explorer draws.

Spans hold raw bundle text. `layout` is the only way out, and it makes every span inert.
"""

from trailview.render.lines.cells import padded, row_width
from trailview.render.lines.highlighting import highlighted
from trailview.render.lines.rows import layout
from trailview.render.lines.spans import BLANK, Line, Span, line
from trailview.text.cells import cell_width

__all__ = ["BLANK", "Line", "Span", "cell_width", "highlighted", "layout", "line", "padded", "row_width"]
