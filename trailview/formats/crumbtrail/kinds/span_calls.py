"""The HTTP request that an OpenTelemetry span stands for, by the old attribute names or the new."""

from __future__ import annotations

from trailview.formats.crumbtrail.wording import Payload, first_of, words
from trailview.model.facts import SAFE_METHODS, Call, Vantage
from trailview.text.jsonio import as_dict, as_text

_VANTAGES = {"2": Vantage.SERVER, "SERVER": Vantage.SERVER, "3": Vantage.OUTGOING, "CLIENT": Vantage.OUTGOING}
_UNSPECIFIED = ("", "0", "UNSPECIFIED")
_METHODS = (*SAFE_METHODS, "POST", "PUT", "PATCH", "DELETE")


def call_of_span(d: Payload) -> Call | None:
    """Without attributes, a span's name tells: by convention it is the method and the route."""
    kind = as_text(d.get("kind")).upper().removeprefix("SPAN_KIND_")
    vantage = Vantage.SERVER if kind in _UNSPECIFIED else _VANTAGES.get(kind)
    attributes = as_dict(d.get("attributes"))
    first_word, _, rest = words(d, "name").removeprefix("HTTP ").partition(" ")
    is_named_for_a_route = first_word in _METHODS and rest.startswith("/")
    method = first_of(attributes, "http.request.method", "http.method")
    if vantage is None or not (method or is_named_for_a_route):
        return None
    method = method or first_word
    url = first_of(attributes, "url.full", "http.url", "http.target", "url.path", "http.route")
    if not url:
        url = rest if is_named_for_a_route else first_of(attributes, "server.address", "net.peer.name")
    return Call(method, url, is_write=method not in SAFE_METHODS, vantage=vantage)
