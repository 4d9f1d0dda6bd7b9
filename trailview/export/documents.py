"""The documents of `export`, with what the audit finds masked wherever the format allows it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum

from trailview.bundle.bundle import Bundle
from trailview.errors import PlacedError
from trailview.export.har import har_entries, har_log
from trailview.export.markdown import Report
from trailview.export.notes import notes_of
from trailview.export.page_masking import masked_page
from trailview.export.screenshots import screenshots_of
from trailview.model.marks import Mark
from trailview.model.notices import NoticeKind
from trailview.model.page import Page
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.text.times import Clock


class DocumentFormat(StrEnum):
    MARKDOWN = "md"
    HAR = "har"
    JSON_RPC = "jsonrpc"


def export(
    bundle: Bundle,
    format: DocumentFormat,
    clock: Clock,
    *,
    reveal: bool = False,
    marks: Sequence[Mark] = (),
    progress: Progress = no_progress,
) -> str:
    """`marks` are the user's own. Only the report has a place for them."""
    match format:
        case DocumentFormat.MARKDOWN:
            return _markdown(bundle, clock, marks, progress, reveal=reveal)
        case DocumentFormat.HAR:
            return _har(bundle, progress, reveal=reveal)
        case DocumentFormat.JSON_RPC:
            return _json_rpc(bundle, progress, reveal=reveal)


def _markdown(bundle: Bundle, clock: Clock, marks: Sequence[Mark], progress: Progress, *, reveal: bool) -> str:
    assessment = bundle.assessment(progress)
    notes = notes_of(bundle, marks, progress, reveal=True)  # The report masks them.
    notices = _notices_for_a_ticket(bundle)
    report = Report(clock, _mask_for(bundle, progress, reveal=reveal))
    overview = bundle.overview(progress)
    screenshots = screenshots_of(bundle, assessment.failures, progress, reveal=reveal)
    report.add_title(overview, bundle.source.name, assessment.judgement)
    report.add_lead(assessment.failures, screenshots)
    report.add_recording(overview, bundle.source.name, notices)
    report.add_marks(notes)
    report.add_story(bundle.story(progress), assessment.judgement)
    if bundle.has_replay:
        report.add_page(_page_for(bundle, progress, reveal=reveal), has_failed=bool(assessment.failures))
    report.add_failures(assessment.failures, assessment.judgement, screenshots)
    report.add_noise(assessment.noise)
    report.add_environment(overview.environment)
    return report.text()


def _page_for(bundle: Bundle, progress: Progress, *, reveal: bool) -> Page:
    page = bundle.page_at_failure(progress)
    if reveal or page.root is None:
        return page
    return page._replace(root=masked_page(page.root, bundle.auditor(progress)))


def _notices_for_a_ticket(bundle: Bundle) -> list[str]:
    """Where the bundle lies on this machine is nothing for a ticket."""
    source = bundle.source
    told = [str(notice) for notice in bundle.notices if not notice.kind.is_local]
    return [text.replace(source.label, source.name) for text in told]


def _har(bundle: Bundle, progress: Progress, *, reveal: bool) -> str:
    if not bundle.extras.holds_http:
        raise _holds_no("HTTP requests", bundle)
    events = bundle.events(progress)
    mask = jsonio.dumps if reveal else bundle.auditor(progress).mask_entry
    entries = [jsonio.loads(mask(entry).encode(), jsonio.DEEPEST) for entry in har_entries(events, bundle.extras)]
    return inert_json(jsonio.dumps(har_log(entries), indent=True)) + "\n"


def _json_rpc(bundle: Bundle, progress: Progress, *, reveal: bool) -> str:
    """Never masked, since the requests are meant to be sent again."""
    requests = bundle.extras.rpc_requests()
    if requests is None:
        raise _holds_no("JSON-RPC calls", bundle)
    lines = [jsonio.dumps(request) for request in requests]
    if not reveal:
        _warn_of_findings(bundle, lines, progress)
    return "".join(inert_json(line) + "\n" for line in lines)


def _warn_of_findings(bundle: Bundle, lines: list[str], progress: Progress) -> None:
    kinds = ", ".join(bundle.auditor(progress).kinds_in(lines))
    if kinds:
        warning = f"the requests are written as they were sent, and hold audit findings: {kinds}"
        bundle.notices.add(NoticeKind.ADVICE, warning)


def _mask_for(bundle: Bundle, progress: Progress, *, reveal: bool) -> Callable[[str], str]:
    if reveal:
        return lambda text: text
    return bundle.auditor(progress).mask


def _holds_no(what: str, bundle: Bundle) -> PlacedError:
    others = " or ".join(_formats_of(bundle))
    return PlacedError(bundle.source.label, f"{bundle.format.name} bundles hold no {what}; try --format {others}")


def _formats_of(bundle: Bundle) -> list[DocumentFormat]:
    formats = []
    if bundle.extras.holds_http:
        formats.append(DocumentFormat.HAR)
    if bundle.extras.rpc_requests() is not None:
        formats.append(DocumentFormat.JSON_RPC)
    return [*formats, DocumentFormat.MARKDOWN]
