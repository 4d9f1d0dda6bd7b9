"""Whose request or script something is: the app's own, or somebody else's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property, lru_cache

from trailview.events.index import EventIndex
from trailview.model.events import Role
from trailview.model.facts import Call
from trailview.model.frames import Frame, Stack
from trailview.text.matching import origin_of, site_of, without_origin
from trailview.triage.traffic import Traffic


class Party(Enum):
    OWN = auto()
    THIRD = auto()  # The app may depend on it, as on a payment provider.
    TRACKER = auto()  # Analytics, advertising and monitoring, on which nothing should depend.
    EXTENSION = auto()


_TRACKING_HOST = re.compile(
    r"analytic|metri[ck]|telemetry|stats|beacon|pixel|(?<![a-z])(?:track(?:er|ing)?|collect(?:or)?|ads?|rum|ingest)\b"
    r"|doubleclick|googletagmanager|googlesyndication|segment\.|mixpanel|amplitude|hotjar|fullstory|posthog|plausible"
    r"|matomo|sentry|datadoghq|nr-data|bugsnag|logrocket|clarity\.ms|crashlytics|app-measurement|appsflyer"
    r"|facebook\.net|adservice|googleadservices|criteo|taboola|outbrain|adnxs|scorecardresearch|bat\.bing|snap\.licdn"
)
_TRACKING_PATH = re.compile(r"/(?:analytics|metrics|telemetry|beacon|pixel|collect|track|rum|vitals|pageviews?)$")
_TRACKING_FOLDER = re.compile(r"/(?:_vercel/(?:speed-)?insights|cdn-cgi/rum)\b")
# Whoever rents a place here is the app, far more often than a vendor.
_RENTED_HOST = re.compile(
    r"\.(?:cloudfront\.net|amazonaws\.com|azureedge\.net|azurewebsites\.net|herokuapp\.com|run\.app|appspot\.com"
    r"|cloudfunctions\.net|firebaseio\.com|supabase\.co|workers\.dev|pages\.dev|fly\.dev|onrender\.com"
    r"|railway\.app|vercel\.app|netlify\.app|b-cdn\.net)(?::\d+)?$"
)
_LIBRARY_HOST = re.compile(r"unpkg\.com|jsdelivr\.net|cdnjs\.|esm\.sh|skypack\.dev|ajax\.googleapis|code\.jquery")
_BUILT_FILE = re.compile(r"(?:^|/)(?:assets|_next|_nuxt|_app|static/js|build|packs)/.*[-.][\w-]{8,}\.m?js$")
_EXTENSION = re.compile(r"[a-z-]+-extension:|webkit-masked-url:")
_FEWEST_ROUTES_OF_A_BACKEND = 3
_FEWEST_OCCASIONS_OF_A_TRACKER = 3
_MOST_OCCASIONS_READ = 20
_WITH_A_CLICK_MS = 200
_LONGEST_URL = 400


class Parties:
    def __init__(self, index: EventIndex, traffic: Traffic, first_url: str) -> None:
        """`first_url` counts as a page, since a recording can lose its first events."""
        self._first_url = first_url
        self._index = index
        self._traffic = traffic
        self.of_url = lru_cache(1024)(self._party_of_url)

    def of_request(self, request: int) -> Party:
        """Or of an answer whose request was lost. A recorder gives ids only for the app's own backend."""
        call = self._index.fact(request).call
        party = Party.OWN if call is None else self.of_url(call.url)
        if party is Party.OWN and call is not None and self._is_a_blocked_beacon(request, call):
            return Party.TRACKER
        if party is not Party.EXTENSION and self._index.link(request) is not None:
            return Party.OWN
        if party is not Party.THIRD:
            return party
        return Party.TRACKER if self._index.fact(request).key in self._sent_on_any_occasion else party

    def _is_a_blocked_beacon(self, request: int, call: Call) -> bool:
        """An app can send its analytics through its own host, where a blocker knows them by their path."""
        answer = self._traffic.answer(request)
        if not call.is_write or answer is None or self._index.shape(answer).status:
            return False
        return _TRACKING_PATH.search(call.url[:_LONGEST_URL].partition("?")[0]) is not None

    def of_stacks(self, stacks: Sequence[Stack]) -> Party:
        """An error is the app's as soon as one frame is: it then broke off the app's own work."""
        frames = [frame for frame in stacks[0] if _is_telling(frame)] if stacks else []
        parties = {self._party_of_frame(frame) for frame in frames}
        if Party.EXTENSION in parties and self._party_of_frame(frames[0]) is Party.EXTENSION:
            return Party.EXTENSION
        if not parties or Party.OWN in parties:
            return Party.OWN
        return Party.TRACKER if Party.TRACKER in parties else Party.THIRD

    def _party_of_frame(self, frame: Frame) -> Party:
        if _EXTENSION.match(frame.origin or frame.file):
            return Party.EXTENSION
        if not frame.origin.startswith("http") or self._is_the_pages(frame.origin):
            return Party.OWN
        if _TRACKING_HOST.search(frame.origin):
            return Party.TRACKER
        is_from_the_apps_cdn = bool(_BUILT_FILE.search(frame.file)) or frame.origin in self._origins_of_the_app
        return Party.OWN if is_from_the_apps_cdn or not self._sites_of_pages else Party.THIRD

    def _party_of_url(self, url: str) -> Party:
        url = url[:_LONGEST_URL].lower()
        if _EXTENSION.match(url):
            return Party.EXTENSION
        origin = origin_of(url)
        path = without_origin(url).partition("?")[0]
        is_the_pages = not origin or self._is_the_pages(origin)
        if _TRACKING_FOLDER.search(path) or (not is_the_pages and _TRACKING_HOST.search(origin)):
            return Party.TRACKER
        if is_the_pages or not self._sites_of_pages or origin in self._backends:
            return Party.OWN
        return Party.TRACKER if _TRACKING_PATH.search(path) else Party.THIRD

    def _is_the_pages(self, origin: str) -> bool:
        return site_of(origin) in self._sites_of_pages or _RENTED_HOST.search(origin) is not None

    @cached_property
    def _sites_of_pages(self) -> set[str]:
        """Empty for a mobile app, whose requests all go elsewhere."""
        origins = {self._index.fact(page).origin for page in self._index.with_role(Role.NAVIGATION)}
        origins.add(origin_of(self._first_url))
        return {site_of(origin) for origin in origins if origin.startswith("http")}

    @cached_property
    def _first_of_each_route(self) -> list[int]:
        return [series[0] for series in self._traffic.series.values()]

    @cached_property
    def _sent_on_any_occasion(self) -> set[str]:
        """The keys of the writes that go with clicks on all sorts of things, which is how a tracker behaves."""
        keys = set()
        for key, series in self._traffic.series.items():
            call = self._index.fact(series[0]).call
            occasions = {self._occasion_of(request) for request in series[:_MOST_OCCASIONS_READ]}
            if call is not None and call.is_write and len(occasions) >= _FEWEST_OCCASIONS_OF_A_TRACKER:
                keys.add(key)
        return keys

    def _occasion_of(self, request: int) -> str:
        t = self._traffic.start(request)
        clicks = self._index.between(t - _WITH_A_CLICK_MS, t + _WITH_A_CLICK_MS, self._index.with_role(Role.ACTION))
        return self._index.fact(clicks[0]).key if clicks else ""

    @cached_property
    def _backends(self) -> set[str]:
        """An app's API can be on any host. It is asked for many things, or is all that the app asks."""
        calls = [self._index.fact(request).call for request in self._first_of_each_route]
        origins = [origin_of(call.url.lower()) for call in calls if call is not None]
        routes = Counter(origin for origin in origins if not _TRACKING_HOST.search(origin))
        if len(routes) == 1:
            return set(routes)
        return {origin for origin, count in routes.items() if count >= _FEWEST_ROUTES_OF_A_BACKEND}

    @cached_property
    def _origins_of_the_app(self) -> set[str]:
        """Those whose scripts call the app's own backend."""
        own = [request for request in self._first_of_each_route if self.of_request(request) is Party.OWN]
        return {frame.origin for request in own for frame in self._index.fact(request).frames}


def _is_telling(frame: Frame) -> bool:
    """The runtime and a library from a public CDN work for whoever calls them."""
    if _EXTENSION.match(frame.file):
        return True
    is_the_runtime = frame.line is None or frame.file.startswith(("<", "["))
    return not is_the_runtime and not _LIBRARY_HOST.search(frame.origin)
