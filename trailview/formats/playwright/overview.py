"""A trace as a whole, from the first record of each context."""

from __future__ import annotations

from trailview.formats.exchanges.entries import Object, url_of
from trailview.formats.playwright.names import KNOWN_VERSIONS, NAME
from trailview.formats.playwright.trace import Trace
from trailview.model.json import Json
from trailview.model.notices import NoticeKind
from trailview.model.overview import Identity, Overview
from trailview.text.jsonio import as_dict, as_text
from trailview.text.matching import origin_of
from trailview.text.time_units import as_time
from trailview.text.words import one_line

_TELLING_OPTIONS = ("baseURL", "viewport", "locale", "timezoneId", "isMobile", "userAgent", "colorScheme")


def identity_of(trace: Trace) -> Identity:
    starts = [as_time(context.header.get("wallTime")) for context in trace.contexts]
    title = one_line(as_text(_stated(trace, "title")))
    return Identity(NAME, None, app=title, start=min(filter(None, starts), default=None))


def first_look_at(trace: Trace) -> Overview:
    _note_unknown_versions(trace)
    title = identity_of(trace).app
    options = _options(trace)
    environment = {
        "test": title,
        "browser": _stated(trace, "browserName"),
        "platform": _stated(trace, "platform"),
        **{name: options.get(name) for name in _TELLING_OPTIONS},
        "playwright": _stated(trace, "playwrightVersion"),
        "sdkLanguage": _stated(trace, "sdkLanguage"),
        "traceVersion": _stated(trace, "version"),
    }
    known = {name: value for name, value in environment.items() if value}
    return Overview(NAME, None, app=title, environment=known, is_complete=False, url=as_text(options.get("baseURL")))


def home_of(trace: Trace) -> str:
    """The origin of the app under test."""
    asked = [url_of(entry) for context in trace.libraries for _line, entry, _dom in context.entries[:1]]
    return origin_of(as_text(_options(trace).get("baseURL")) or "".join(asked[:1]))


def _stated(trace: Trace, key: str) -> Json:
    return next(filter(None, (context.header.get(key) for context in trace.contexts)), None)


def _options(trace: Trace) -> Object:
    return as_dict(_stated(trace, "options"))


def _note_unknown_versions(trace: Trace) -> None:
    for context in trace.contexts:
        version = context.header.get("version")
        if context.header and (type(version) is not int or version not in KNOWN_VERSIONS):
            known = f"{KNOWN_VERSIONS[0]} to {KNOWN_VERSIONS[-1]}"
            stated = one_line(as_text(version), 20) or "none"
            text = f"its trace version is {stated}, and trailview knows {known}; something may be missing or misread"
            trace.source.notices.add(NoticeKind.CONDITION, text)
