"""Whether an error in the page only repeats the failure of a request, by its words."""

from __future__ import annotations

import re

from trailview.triage.cases import Case

_NETWORK_WORDS = re.compile(
    r"failed to fetch(?! dynamically)|fetch failed|network ?error|network request failed|load failed|request failed"
    r"|status code|http (?:error|failure)|\bhttp \d{3}|(?:request|signal) timed out|timeout of \d"
    r"|\bcors\b|net::err_|axioserror|httperror",
    re.IGNORECASE,
)
_SHORTEST_TELLING_REASON = 4


def echoes(error: Case, failed_request: Case) -> bool:
    text = str(error.problem)
    problem = failed_request.problem
    if problem.status >= 400 and re.search(
        rf"(?:^|(?i:status|code|http|with|error)\W{{1,3}}){problem.status}\b", error.problem.text
    ):
        return True
    if len(problem.text) >= _SHORTEST_TELLING_REASON and problem.text.casefold() in text.casefold():
        return True
    names_another_status = re.search(r"\b[45]\d\d\b", text) is not None and bool(problem.status)
    return _NETWORK_WORDS.search(text) is not None and not names_another_status


def is_about_the_network(text: str) -> bool:
    return _NETWORK_WORDS.search(text) is not None
