"""E-mail addresses."""

from __future__ import annotations

import re

from trailview.model.privacy import Confidence, Kind
from trailview.privacy.detectors.api import (
    NO_DIGITS,
    Candidate,
    ShapeDetector,
)
from trailview.privacy.detectors.checks import (
    is_real,
)
from trailview.privacy.shadow import LETTER

EMAIL = Kind("email", "EMAIL", can_be_token=False)

_LOCAL_PART = rf"[\w{LETTER}][\w.+'{LETTER}-]{{0,63}}"
_SUBDOMAINS = rf"(?:[A-Za-z0-9{LETTER}-]+\.)+"
_TOP_LEVEL = rf"(?:[a-z{LETTER}]{{2,24}}\b|[A-Z][a-z]{{1,23}}\b|[A-Z]{{2,24}}\b|{LETTER}{{2,24}})"
_AT_DOMAIN = f"@{_SUBDOMAINS}{_TOP_LEVEL}"

_FILE_ENDINGS = frozenset(
    "bundle jsbundle "
    "avif cjs css dart gif gz htm html ico java jpeg jpg js json jsx kt lock map mjs patch pdf php png rb "
    "scss service socket svelte svg swift tgz timer ts tsx ttf txt vue wasm webp woff yaml yml".split()
)
_VERSION_CONTROL_LOGINS = ("git", "hg")
_EXAMPLE_DOMAIN = re.compile(r"(?:^|\.)(?:example\.(?:com|org|net)|example|test|invalid|localhost)$")
_NOBODY = ("noreply", "donotreply")


def _check(address: Candidate) -> Confidence | None:
    local_part, _, domain = address.value.lower().rpartition("@")
    is_file_name = domain.rpartition(".")[2] in _FILE_ENDINGS
    is_a_frame = re.match(r":\d+:\d", address.after)  # As Firefox, Safari and Hermes write one.
    is_a_package = re.match(r"\d+\.\d+", domain)
    if is_file_name or is_a_frame or is_a_package or local_part in _VERSION_CONTROL_LOGINS:
        return None
    if _is_login_in_a_url(address) or _is_masked(local_part, address.before):
        return None
    if _EXAMPLE_DOMAIN.search(domain) or local_part.replace("-", "") in _NOBODY:
        return Confidence.LOW
    return Confidence.HIGH


def _is_login_in_a_url(address: Candidate) -> bool:
    is_before_the_path = re.search(r"://[^/\s]*$", address.before)
    begins_user_or_password = re.search(r"(?:://|[:!*$])$", address.before)
    return bool(is_before_the_path and begins_user_or_password)


def _is_masked(local_part: str, before: str) -> bool:
    # With a letter added, a status word is none: `error@` is a real mailbox.
    return before.endswith("*") or not is_real(local_part + "a")


DETECTORS = (ShapeDetector(EMAIL, _LOCAL_PART + _AT_DOMAIN, _check, reads_digits=NO_DIGITS, cue=_AT_DOMAIN),)
