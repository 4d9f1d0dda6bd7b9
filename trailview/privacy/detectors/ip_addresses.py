"""Public IP addresses."""

from __future__ import annotations

import ipaddress
import re

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    Candidate,
    DigitUse,
    Role,
    ShapeDetector,
)

IP_ADDRESS = Kind("IP address", "IP")

_V4 = r"\b\d{1,3}(?:\.\d{1,3}){3}\b"
_V6 = r"\b[23][0-9a-fA-F]{3}:(?:[0-9a-fA-F]{0,4}:){1,6}[0-9a-fA-F]{1,4}\b"

_COMMONEST_PRIVATE = ("127.", "10.", "192.168.")
_FOR_DOCUMENTATION = (
    ipaddress.ip_network("192.0.2.0/24"),
    ipaddress.ip_network("198.51.100.0/24"),
    ipaddress.ip_network("203.0.113.0/24"),
    ipaddress.ip_network("2001:db8::/32"),
)
_BEFORE_A_VERSION = re.compile(
    r"(?i:version|\bver|\bv|build|release|firmware|\bsdk|\boid|section)\W{0,4}$|(?<![\w/])[A-Z][A-Za-z.-]*/$|\w@$|rv:$"
    r"|[~^]$|[=<>]=$"
)
_FEWEST_V6_COLONS = 3
_SHORTEST_V6 = 11


def _check_v4(candidate: Candidate) -> Confidence | None:
    if candidate.value.startswith(_COMMONEST_PRIVATE):  # Without the cost of parsing.
        return None
    try:
        address = ipaddress.IPv4Address(candidate.value)
    except ValueError:
        return None
    if _is_part_of_more(candidate) or _is_called_a_version(candidate):
        return None
    if _looks_like_a_version(address) and candidate.role is not Role.IP_ADDRESS:
        return None
    return _rate(address)


def _is_part_of_more(candidate: Candidate) -> bool:
    return bool(re.search(r"\d\.$", candidate.before) or re.match(r"\.\d|-(?:alpha|beta|rc)", candidate.after))


def _is_called_a_version(candidate: Candidate) -> bool:
    if candidate.role is Role.VERSION or candidate.value.endswith(".0.0"):
        return True
    return _BEFORE_A_VERSION.search(candidate.before) is not None


def _looks_like_a_version(address: ipaddress.IPv4Address) -> bool:
    """Such as 1.4.2.7, but not 8.8.4.4."""
    return max(address.packed) < 10 and len(set(address.packed)) > 2


def _check_v6(candidate: Candidate) -> Confidence | None:
    is_too_short = candidate.value.count(":") < _FEWEST_V6_COLONS and len(candidate.value) < _SHORTEST_V6
    ends_a_longer_one = re.search(r"(?:\b[0-9a-fA-F]{1,4}|:):$", candidate.before)
    if is_too_short or ends_a_longer_one:
        return None
    try:
        address = ipaddress.IPv6Address(candidate.value)
    except ValueError:
        return None
    return _rate(address)


def _rate(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> Confidence | None:
    if any(address in network for network in _FOR_DOCUMENTATION):
        return Confidence.LOW
    if address.is_global and not address.is_multicast:
        return Confidence.MEDIUM
    return None


DETECTORS = (
    ShapeDetector(IP_ADDRESS, _V4, _check_v4, reads_digits=DigitUse(rb"0\.0+\.0+\.0")),
    ShapeDetector(IP_ADDRESS, _V6, _check_v6, reads_digits=DigitUse(rb"[0a-fA-F\1]{4}:[0a-fA-F\1]*:")),
)
