"""What tells one person's device or whereabouts."""

from __future__ import annotations

import ipaddress
import re

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import NO_DIGITS, Candidate, DigitUse, NameDetector, Reach, ShapeDetector
from trailview.privacy.detectors.checks import always, value_shaped
from trailview.privacy.detectors.ip_addresses import IP_ADDRESS
from trailview.privacy.detectors.words import is_ordinary
from trailview.privacy.shadow import OTHER_CHARACTER

DEVICE = Kind("device", "DEVICE", can_be_token=False)
PLACE = Kind("coordinates", "PLACE", can_be_token=False)

_MAC = r"\b(?:[0-9A-Fa-f]{2}(?::[0-9A-Fa-f]{2}){5}|[0-9A-Fa-f]{2}(?:-[0-9A-Fa-f]{2}){5})\b"
_DOTTED_MAC = r"\b[0-9a-f]{4}\.[0-9a-f]{4}\.[0-9a-f]{4}\b"
_MACHINES = r"(?i:MacBook|iMac|Mac-(?:mini|Studio)|iPhone|iPad|Laptop|PC|Pixel|Galaxy|ThinkPad|MBP)"
_OWNERS_MACHINE = rf"\b([A-Za-z]{{2,20}})['{OTHER_CHARACTER}]?s[- ]{_MACHINES}\b"
_ADDRESS_IN_A_HOST = r"(?:[A-Za-z][-.]?|\b)(\d{1,3}(?:-\d{1,3}){3})\.[A-Za-z][\w-]*\.[A-Za-z]"
_PAIR = r"(?i:@|geo:|\b(?:ll|latlng|center|location|coords?|near)[=:] ?)(-?\d{1,2}\.\d{4,}, ?-?\d{1,3}\.\d{4,})"
_NOBODYS = ("00" * 6, "ff" * 6, "020000000000")
_NOT_OWNERS = ("thi", "it", "hi", "window", "user", "customer", "a", "support")


def _check_mac(address: Candidate) -> Confidence | None:
    is_part_of_more = re.search(r"[0-9A-Fa-f]{2}[:-]$", address.before) or re.match(r"[:-]\w\w\b", address.after)
    if is_part_of_more or re.sub("[:-]", "", address.value).lower() in _NOBODYS:
        return None
    return Confidence.MEDIUM


def _check_dotted_mac(address: Candidate) -> Confidence | None:
    return Confidence.LOW if re.search("[a-f]", address.value) and re.search(r"\d", address.value) else None


def _check_owner(owner: Candidate) -> Confidence | None:
    """With a space before the machine, only an apostrophe tells an owner from a plural."""
    is_possessive = owner.after.startswith(("'s", "’s", "s-"))
    if not is_possessive or owner.value.lower() in _NOT_OWNERS or (owner.value.islower() and is_ordinary(owner.value)):
        return None
    return Confidence.MEDIUM


def _check_address_in_a_host(address: Candidate) -> Confidence | None:
    try:
        is_public = ipaddress.IPv4Address(".".join(str(int(part)) for part in address.value.split("-"))).is_global
    except ValueError:
        return None
    return Confidence.MEDIUM if is_public else None


DETECTORS = (
    ShapeDetector(DEVICE, _MAC, _check_mac, reads_digits=DigitUse(rb"(?:[0a-fA-F]{2}[:-]){5}")),
    ShapeDetector(DEVICE, _DOTTED_MAC, _check_dotted_mac, reads_digits=NO_DIGITS),
    ShapeDetector(DEVICE, _OWNERS_MACHINE, _check_owner, reads_digits=NO_DIGITS),
    ShapeDetector(IP_ADDRESS, _ADDRESS_IN_A_HOST, _check_address_in_a_host, reads_digits=DigitUse(rb"0-0+-0+-0")),
    ShapeDetector(PLACE, _PAIR, always(Confidence.MEDIUM), reads_digits=NO_DIGITS),
    NameDetector(
        DEVICE,
        names="imei|imsi|iccid|meid|idfa|idfv|gaid|udid|(?:device|advertising|android) id",
        cues="imei|imsi|iccid|idf[av]|udid|device|advertising",
        find=value_shaped(r"[\dA-Fa-f][\dA-Fa-f-]{13,44}"),
        reach=Reach.PROSE,
        reads_digits=NO_DIGITS,
    ),
    NameDetector(
        PLACE,
        names="lat|lng|lon|latitude|longitude|coordinates",
        cues="lat|lng|lon",
        find=value_shaped(r"-?\d{1,3}\.\d{3,}"),
        reads_digits=NO_DIGITS,
    ),
)
