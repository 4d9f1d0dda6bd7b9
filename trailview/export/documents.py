"""The exports, with what the audit finds masked wherever the format allows it."""

from __future__ import annotations

from trailview.bundle.bundle import Bundle
from trailview.errors import TrailviewError
from trailview.export.har import har_of
from trailview.export.markdown import report
from trailview.model.notices import NoticeKind
from trailview.model.progress import Progress, no_progress
from trailview.text import jsonio
from trailview.text.inert import inert_json
from trailview.text.times import Clock


def export(core: Bundle, format_: str, clock: Clock, *, reveal: bool = False, progress: Progress = no_progress) -> str:
    if format_ == "jsonrpc":
        return _requests(core, reveal, progress)
    if format_ == "har" and not core.extras.holds_http:
        raise TrailviewError(
            f"{core.source.label}: {core.format.name} bundles hold no HTTP requests; try --format jsonrpc or md"
        )
    index = core.events(progress)
    # Where the bundle lies on this machine is nothing for a ticket.
    notices = [
        str(notice).replace(core.source.label, core.source.name)
        for notice in core.notices
        if notice.kind is not NoticeKind.LOCATION
    ]
    mask = str if reveal else core.auditor(progress).mask
    if format_ == "har":
        document = har_of(core.extras, index)
        document["log"]["entries"] = [
            jsonio.loads(mask(jsonio.dumps(entry)).encode(), jsonio.DEEPEST) for entry in document["log"]["entries"]
        ]
        return inert_json(jsonio.dumps(document, indent=True)) + "\n"
    return report(
        core.overview(),
        core.assessment().judgement.verdict,
        list(core.assessment().failures),
        core.story(),
        notices,
        clock,
        mask,
    )


def _requests(core: Bundle, reveal: bool, progress: Progress) -> str:
    requests = core.extras.rpc_requests()
    if requests is None:
        raise TrailviewError(
            f"{core.source.label}: {core.format.name} bundles hold no JSON-RPC calls; try --format har or md"
        )
    lines = [jsonio.dumps(request) for request in requests]
    if not reveal and (kinds := core.auditor(progress).kinds_in(lines)):
        core.notices.add(
            NoticeKind.ADVICE,
            f"the requests are written as they were sent, and hold audit findings: {', '.join(kinds)}",
        )
    return "".join(inert_json(line) + "\n" for line in lines)
