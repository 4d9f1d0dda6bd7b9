"""The failures' screenshots for a report, with their text masked."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from trailview.bundle.bundle import Bundle
from trailview.export.markdown import Screenshot
from trailview.model.failures import Failure
from trailview.model.progress import Progress
from trailview.model.quotes import Quote, QuotedLine

_MOST_QUOTED = 3  # Each takes seconds.
_WITHHELD = "(left out, since it holds a finding)"


def screenshots_of(
    bundle: Bundle, failures: Sequence[Failure], progress: Progress, *, reveal: bool
) -> dict[int, Screenshot]:
    """By their failure's rank, from 1."""
    screenshots: dict[int, Screenshot] = {}
    for rank, failure in enumerate(failures, 1):
        scene = bundle.scene_of(failure, progress) if failure.screenshot else None
        if scene is None:
            continue
        quote = bundle.quote(scene, progress) if len(screenshots) < _MOST_QUOTED else None
        if quote is not None and not reveal:
            quote = masked_quote(quote, bundle.auditor(progress).mask_picture_text)
        screenshots[rank] = Screenshot(scene, quote)
    return screenshots


def masked_quote(quote: Quote, mask: Callable[[str], str]) -> Quote:
    """The picture's text is masked as a whole: a value's label, or the start of a key, may not be among the quoted."""
    masked_rows = mask("\n".join(quote.rows)).split("\n")

    def masked(line: QuotedLine) -> QuotedLine:
        row = quote.rows[line.row]
        is_untouched = masked_rows.count(row) == quote.rows.count(row)
        if is_untouched:
            return line._replace(text=mask(line.text))
        if len(masked_rows) == len(quote.rows):
            return line._replace(text=masked_rows[line.row])
        return line._replace(text=_WITHHELD)  # A placeholder stands for several rows.

    passages = tuple(passage._replace(lines=tuple(map(masked, passage.lines))) for passage in quote.passages)
    return quote._replace(passages=passages, rows=tuple(masked_rows))
