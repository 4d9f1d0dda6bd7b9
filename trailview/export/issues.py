"""The JSON of `issues`."""

from __future__ import annotations

from trailview.catalog.issues import Issue, Tally
from trailview.export.replies import JsonObject, counts_json


def issues_json(tally: Tally, limit: int | None) -> JsonObject:
    shown = tally.issues[:limit]
    return {
        "sessions": tally.sessions,
        "failing": tally.failing,
        "damaged": [{"path": entry.path, "error": entry.problem} for entry in tally.damaged],
        "releases": tally.releases,
        "issues": [_issue_json(issue) for issue in shown],
        **counts_json(len(tally.issues), len(shown)),
    }


def _issue_json(issue: Issue) -> JsonObject:
    return {
        "fingerprint": issue.fingerprint,
        "message": issue.message,
        "frame": issue.frame,
        "sessions": len(issue.paths),
        "users": issue.users,
        "count": issue.times,
        "first": issue.first,
        "last": issue.last,
        "releases": {share.release: share.hit for share in issue.releases if share.hit},
        "paths": list(issue.paths),
    }
