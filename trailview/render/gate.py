"""Lines for the audit of many bundles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from trailview.catalog.gate import Gated
from trailview.privacy.report import AuditVerdict
from trailview.render.lines import BLANK, Line, line
from trailview.render.privacy import CAVEAT, unchecked_line
from trailview.render.styles import Style
from trailview.text.words import counted

_STYLES = {AuditVerdict.LEAKS: Style.ERROR, AuditVerdict.UNCHECKED: Style.WARN, AuditVerdict.NONE_FOUND: Style.DIM}
_VERDICT_WIDTH = 12


def gate_lines(bundles: Sequence[Gated]) -> Iterator[Line]:
    counts = Counter(bundle.verdict for bundle in bundles)
    totals = f": {counts[AuditVerdict.LEAKS]:,} with findings, {counts[AuditVerdict.UNCHECKED]:,} not fully checked"
    yield line((counted(len(bundles), "bundle"), Style.BOLD), totals)
    yield BLANK
    for bundle in bundles:
        yield from _bundle_lines(bundle)
    yield BLANK
    yield line((CAVEAT, Style.DIM))


def _bundle_lines(bundle: Gated) -> Iterator[Line]:
    indent = " " * _VERDICT_WIDTH
    yield line((bundle.verdict.ljust(_VERDICT_WIDTH), _STYLES[bundle.verdict]), bundle.path)
    kinds = Counter({place.group: place.kind for place in bundle.findings}.values())
    if kinds:
        yield line(indent, ", ".join(f"{kind} ×{count:,}" for kind, count in kinds.most_common()), hang=_VERDICT_WIDTH)
    for entry in bundle.unchecked:
        yield line(indent, *unchecked_line(entry).spans, hang=_VERDICT_WIDTH)
